//! Shows the cells: in the flat theme as one sprite, and in a lit theme as a sheet of sprites that a shader lays out.

use bevy::{ecs::system::SystemParam, prelude::*, sprite::Anchor};

use super::{
    lit_cells::LitTextures,
    scene::Shown,
    sprites::{BoardRoot, picture, size_of_area},
    view::{View, shows_board},
};
use crate::{
    app::{
        activity::Activity,
        command::Showing,
        frame::{Frame, Stage},
        simulation::{Canvas, Playback, Reading, render_sync},
        toasts::Toasts,
    },
    paint::{self, Pace},
    sim,
};

#[derive(Component)]
struct FlatCells;

/// What was last painted.
#[derive(Default)]
struct Painted {
    reading: Option<Reading>,
    was_panning: bool,
    second: f64,
    has_explained_dimming: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<LitTextures>()
        .add_systems(Startup, spawn)
        .add_systems(
            Frame,
            (aim_canvas, render_sync, paint_cells.run_if(shows_board))
                .chain()
                .in_set(Stage::Present),
        );
}

fn spawn(
    root: Single<Entity, With<BoardRoot>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let image = images.add(picture(sim::Rect::new(0, 0, 1, 1), vec![0; 4]));
    commands.spawn((
        FlatCells,
        Sprite::from_image(image),
        Anchor::TOP_LEFT,
        ChildOf(*root),
    ));
}

fn aim_canvas(mut canvas: ResMut<Canvas>, view: Res<View>, shown: Res<Shown>) {
    canvas.aim((view.place.showing == Showing::Board).then_some(shown.lens));
}

#[derive(SystemParam)]
struct Subject<'w> {
    shown: Res<'w, Shown>,
    playback: Res<'w, Playback>,
    time: Res<'w, Time<Real>>,
}

#[derive(SystemParam)]
struct Screen<'w, 's> {
    flat: Single<'w, 's, (&'static mut Sprite, &'static mut Visibility), With<FlatCells>>,
    lit: ResMut<'w, LitTextures>,
    images: ResMut<'w, Assets<Image>>,
}

fn paint_cells(
    mut painted: Local<Painted>,
    subject: Subject,
    mut canvas: ResMut<Canvas>,
    mut screen: Screen,
    mut activity: ResMut<Activity>,
    mut toasts: ResMut<Toasts>,
) {
    let lens = subject.shown.lens;
    let was_fading = canvas.compositor.cells.is_fading();
    let was_panning = std::mem::replace(&mut painted.was_panning, canvas.is_panning());
    let is_current = painted.reading.as_ref() == canvas.reading()
        && canvas.compositor.has_same_setting(&subject.shown);
    if !was_fading && is_current {
        return;
    }

    let now = subject.time.elapsed_secs_f64();
    // After a rest, a fade begins with this frame, however long ago the last one was.
    let longest = if was_fading || was_panning || subject.playback.is_playing() {
        0.25
    } else {
        1.0 / 60.0
    };
    let seconds = subject
        .time
        .delta_secs_f64()
        .min(now - painted.second)
        .min(longest);
    let pace = Pace {
        seconds,
        speed: subject.playback.fade_speed(),
    };
    let (sprite, visibility) = &mut *screen.flat;
    if let Some(lit) = canvas.compositor.light_cells(&subject.shown, pace) {
        screen.lit.show(&lit, lens.viewport, &mut screen.images);
        visibility.set_if_neq(Visibility::Hidden);
    } else if let Some(mut image) = screen.images.get_mut(&sprite.image) {
        let mut frame = paint::Frame::reusing(image.data.take().unwrap_or_default(), lens.viewport);
        canvas
            .compositor
            .cells
            .paint(&mut frame, lens.camera, &lens.look, pace);
        *image = picture(lens.viewport.rect(), frame.into_bytes());
        sprite.custom_size = Some(size_of_area(lens.viewport.rect()));
        visibility.set_if_neq(Visibility::Inherited);
        screen.lit.hide();
    }
    painted.reading = canvas.reading().cloned();
    painted.second = now;
    activity.keep_awake();
    if canvas.compositor.cells.is_dimming() && lens.look.is_flat() && !painted.has_explained_dimming
    {
        painted.has_explained_dimming = true;
        toasts
            .tell("Restless cells are dimmed, so that they do not flash. Look can allow flicker.");
    }
}
