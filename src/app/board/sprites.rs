//! Shows the scene: one sprite for the cells, and one for each ring, zone, ripple and caption. Their textures are the
//! compositor's pictures, pixel for pixel, so the window looks as an export does.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    sprite::Anchor,
};

use super::{scene::Shown, view::View};
use crate::{
    app::{
        activity::Activity,
        frame::{Frame, Stage},
        simulation::{Canvas, Grid, Playback},
        toasts::Toasts,
    },
    paint::{self, Board, Layer, Lens, Pace, Patch},
    sim,
};

/// The parent of the board's sprites. Its children are placed in pixels, from the board's top left.
#[derive(Component)]
struct BoardRoot;

#[derive(Component, Default)]
struct CellsSprite {
    lens: Option<Lens>,
    painted: Option<crate::history::Moment>,
    painted_at: f64,
    has_explained_dimming: bool,
}

#[derive(Component)]
pub struct MarkSprite {
    pub layer: Layer,
    patch: Arc<Patch>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(
        Frame,
        (place_board, paint_cells, show_marks).in_set(Stage::Present),
    );
}

fn texture(area: sim::Rect, bytes: Vec<u8>) -> Image {
    let extent = Extent3d {
        width: area.width as u32,
        height: area.height as u32,
        depth_or_array_layers: 1,
    };
    Image::new(
        extent,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

fn size_of_area(area: sim::Rect) -> Vec2 {
    Vec2::new(area.width as f32, area.height as f32)
}

fn spawn(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let image = images.add(texture(sim::Rect::new(0, 0, 1, 1), vec![0; 4]));
    commands.spawn((
        BoardRoot,
        Transform::default(),
        Visibility::default(),
        children![(
            CellsSprite::default(),
            Sprite::from_image(image),
            Anchor::TOP_LEFT
        )],
    ));
}

fn place_board(
    mut root: Single<&mut Transform, With<BoardRoot>>,
    window: Single<&Window>,
    view: Res<View>,
) {
    let corner = Vec2::new(view.place.corner.x as f32, view.place.corner.y as f32);
    let from_middle = corner - window.physical_size().as_vec2() / 2.0;
    let points_a_pixel = 1.0 / window.scale_factor();
    root.translation = Vec3::new(from_middle.x, -from_middle.y, 0.0) * points_a_pixel;
    root.scale = Vec3::new(points_a_pixel, points_a_pixel, 1.0);
}

#[derive(SystemParam)]
struct Subject<'w> {
    grid: Res<'w, Grid>,
    shown: Res<'w, Shown>,
    playback: Res<'w, Playback>,
    time: Res<'w, Time<Real>>,
}

fn paint_cells(
    cells: Single<(&mut CellsSprite, &mut Sprite)>,
    subject: Subject,
    mut canvas: ResMut<Canvas>,
    mut images: ResMut<Assets<Image>>,
    mut activity: ResMut<Activity>,
    mut toasts: ResMut<Toasts>,
) {
    let (mut cells, mut sprite) = cells.into_inner();
    let lens = subject.shown.lens;
    let moment = subject.grid.replay().moment();
    let was_fading = canvas.compositor.cells.is_fading();
    let was_panning = canvas.is_panning;
    canvas.is_panning = cells.lens != Some(lens);
    let is_current =
        cells.painted.as_ref() == Some(moment) && canvas.compositor.has_same_light(&subject.shown);
    if !was_fading && !canvas.is_panning && is_current {
        return;
    }
    let Some(mut image) = images.get_mut(&sprite.image) else {
        return;
    };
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
        .min(now - cells.painted_at)
        .min(longest);
    let pace = Pace {
        seconds,
        speed: subject.playback.fade_speed(),
    };
    let board = if canvas.synced.as_ref() == Some(moment) {
        Board::Same
    } else {
        Board::Changed
    };
    let mut frame = paint::Frame::reusing(image.data.take().unwrap_or_default(), lens.viewport);
    canvas.compositor.paint_cells(
        &mut frame,
        subject.grid.world(),
        board,
        &subject.shown,
        pace,
    );
    *image = texture(lens.viewport.rect(), frame.into_bytes());
    sprite.custom_size = Some(size_of_area(lens.viewport.rect()));
    canvas.synced = Some(moment.clone());
    cells.lens = Some(lens);
    cells.painted = Some(moment.clone());
    cells.painted_at = now;
    activity.keep_awake();
    if canvas.compositor.cells.is_dimming() && lens.look.is_flat() && !cells.has_explained_dimming {
        cells.has_explained_dimming = true;
        toasts
            .tell("Restless cells are dimmed, so that they do not flash. Look can allow flicker.");
    }
}

/// Keeps a sprite for each of the compositor's patches. One whose mark has changed takes the new picture.
fn show_marks(
    shown: Res<Shown>,
    root: Single<Entity, With<BoardRoot>>,
    mut sprites: Query<(Entity, &mut MarkSprite, &mut Sprite, &mut Transform)>,
    mut canvas: ResMut<Canvas>,
    mut images: ResMut<Assets<Image>>,
    mut activity: ResMut<Activity>,
    mut commands: Commands,
) {
    if !shown.is_changed() {
        return;
    }
    activity.keep_awake();
    let patches = canvas.compositor.draw_marks(&shown);
    let is_current = |mark: &MarkSprite| {
        let mut visible = patches.iter().filter(|drawn| drawn.patch.area().is_some());
        visible.any(|drawn| Arc::ptr_eq(&drawn.patch, &mark.patch))
    };
    let (mut current, mut spare): (Vec<_>, Vec<_>) = sprites
        .iter_mut()
        .partition(|(_, mark, ..)| is_current(mark));
    for (index, drawn) in patches.iter().enumerate() {
        let Some(area) = drawn.patch.area() else {
            continue;
        };
        let layer = drawn.marks[0].layer();
        let place = Transform::from_xyz(area.x as f32, -area.y as f32, 1.0 + index as f32);
        if let Some((.., transform)) = current
            .iter_mut()
            .find(|(_, mark, ..)| Arc::ptr_eq(&mark.patch, &drawn.patch))
        {
            **transform = place;
            continue;
        }
        let picture = texture(area, drawn.patch.bytes().to_vec());
        let custom_size = Some(size_of_area(area));
        let Some(reused) = spare.iter().position(|(_, mark, ..)| mark.layer == layer) else {
            let mark = MarkSprite {
                layer,
                patch: drawn.patch.clone(),
            };
            let sprite = Sprite {
                custom_size,
                ..Sprite::from_image(images.add(picture))
            };
            commands.spawn((mark, sprite, Anchor::TOP_LEFT, place, ChildOf(*root)));
            continue;
        };
        let (_, mut mark, mut sprite, mut transform) = spare.swap_remove(reused);
        if let Some(mut image) = images.get_mut(&sprite.image) {
            *image = picture;
        }
        mark.patch = drawn.patch.clone();
        sprite.custom_size = custom_size;
        *transform = place;
    }
    for (entity, ..) in spare {
        commands.entity(entity).despawn();
    }
}
