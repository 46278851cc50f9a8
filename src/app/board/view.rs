//! The board's place in the window, and its camera.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    app::{
        activity::Activity,
        command::{AddHandler, Beside, BoardPlace, Framing, Posture, Region, Showing, ViewCommand},
        events::WorldEvent,
        frame::{Frame, Stage},
        preferences::Preferences,
        simulation::{Grid, Playback, Twins},
    },
    history::{Cue, Shot},
    paint::{self, Camera, Director, Spot, Viewport},
    sim,
};

const GLIDE_SECONDS: f64 = 0.2;
/// Whole pixels a cell look even, and are worth a board this much of its full size.
const LEAST_SNAPPED: f64 = 0.88;
/// A stage with a shorter side than so many points has no room to give up for that.
const LEAST_STAGE_TO_SNAP: f32 = 420.0;

/// The camera on its way.
#[derive(Clone, Copy)]
struct Glide {
    from: Camera,
    to: Camera,
    seconds: f64,
}

#[derive(Resource)]
pub struct View {
    pub place: BoardPlace,
    pub camera: Camera,
    pub framing: Framing,
    director: Director,
    glide: Option<Glide>,
    last_place: Option<BoardPlace>,
    /// The size of the stage with no sheet open.
    full_stage: Viewport,
}

impl Default for View {
    fn default() -> Self {
        let viewport = Viewport {
            width: 640,
            height: 480,
        };
        Self {
            place: BoardPlace {
                showing: Showing::Board,
                corner: Spot::default(),
                viewport,
                posture: Posture::Level,
                beside: Beside::Cards,
                stage: Region {
                    corner: Spot::default(),
                    size: viewport,
                },
                pixels_per_point: 1.0,
                zoom: 1.0,
            },
            camera: Camera {
                centre: Spot::default(),
                scale: 8.0,
            },
            framing: Framing::Fit,
            director: Director::default(),
            glide: None,
            last_place: None,
            full_stage: viewport,
        }
    }
}

impl View {
    pub fn viewport(&self) -> Viewport {
        self.place.viewport
    }

    #[cfg(test)]
    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    /// Where the camera is, or is on its way to.
    fn goal(&self) -> Camera {
        self.glide.map_or(self.camera, |glide| glide.to)
    }

    fn glide_to(&mut self, to: Camera) {
        self.glide = Some(Glide {
            from: self.camera,
            to,
            seconds: 0.0,
        });
    }

    fn glide_on(&mut self, seconds: f64) {
        let Some(glide) = &mut self.glide else {
            return;
        };
        glide.seconds += seconds;
        let left = (1.0 - glide.seconds / GLIDE_SECONDS).max(0.0);
        self.camera = glide.from.towards(glide.to, 1.0 - left.powi(3));
        if left == 0.0 {
            self.glide = None;
        }
    }

    /// The window's size, whichever way the board is turned.
    pub fn window(&self) -> Viewport {
        let Viewport { width, height } = self.viewport();
        match self.place.posture {
            Posture::Level => Viewport { width, height },
            Posture::Turned => Viewport {
                width: height,
                height: width,
            },
        }
    }

    /// How many pixels the stage's middle lies from the viewport's.
    fn stage_offset(&self) -> Spot {
        let Region { corner, size } = self.place.stage;
        let whole = self.viewport();
        Spot {
            x: (corner.x + (f64::from(size.width) - f64::from(whole.width)) / 2.0).round(),
            y: (corner.y + (f64::from(size.height) - f64::from(whole.height)) / 2.0).round(),
        }
    }

    fn move_to(&mut self, place: BoardPlace) {
        let before = self.stage_offset();
        let last = std::mem::replace(&mut self.place, place);
        if place.beside == Beside::Cards {
            self.full_stage = place.stage.size;
        }
        // What the player was looking at moves out from under a sheet, and back when that closes.
        let is_for_sheet =
            last.viewport == place.viewport && [last.beside, place.beside].contains(&Beside::Sheet);
        if is_for_sheet && self.framing == Framing::Free {
            let after = self.stage_offset();
            let mut goal = self.goal();
            goal.pan(Spot {
                x: after.x - before.x,
                y: after.y - before.y,
            });
            self.glide_to(goal);
        }
    }

    /// The cells on the stage, if the player has chosen them.
    pub fn chosen_area(&self) -> Option<sim::Rect> {
        match self.framing {
            Framing::Fit | Framing::Script => None,
            Framing::Area(area) => Some(area),
            Framing::Free | Framing::Follow => {
                let Spot { x, y } = self.stage_offset();
                let mut on_stage = self.goal();
                on_stage.pan(Spot { x: -x, y: -y });
                Some(on_stage.area_in(self.full_stage))
            }
        }
    }

    /// These cells as large as the stage allows, and in a large window as near its middle.
    fn fitted(&self, area: sim::Rect) -> Camera {
        let Region { corner, size } = self.place.stage;
        let exact = Camera::framing(area, size);
        let is_small = (size.width.min(size.height) as f32)
            < LEAST_STAGE_TO_SNAP * self.place.pixels_per_point;
        let mut camera = if is_small || exact.snapped().scale < LEAST_SNAPPED * exact.scale {
            exact
        } else {
            exact.snapped()
        };
        // Pressed against a card, a small board would look lopsided.
        if is_small {
            camera.pan(self.stage_offset());
            return camera;
        }
        let shift = |start: f64, room: u32, cells: i64, whole: u32| {
            let half = cells as f64 * camera.scale / 2.0;
            let middle = f64::from(whole) / 2.0;
            let nearest = middle.max(start + half).min(start + f64::from(room) - half);
            (nearest - middle).round()
        };
        let viewport = self.viewport();
        let by = Spot {
            x: shift(corner.x, size.width, area.width, viewport.width),
            y: shift(corner.y, size.height, area.height, viewport.height),
        };
        camera.pan(by);
        camera
    }
}

pub fn shows_board(view: Res<View>) -> bool {
    view.place.showing == Showing::Board
}

pub fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .add_systems(PreUpdate, glide)
        .add_systems(Frame, move_camera.in_set(Stage::Describe))
        .add_handler(handle_view);
}

fn handle_view(In(command): In<ViewCommand>, mut view: ResMut<View>) {
    match command {
        ViewCommand::PlaceBoard(place) => view.move_to(place),
        ViewCommand::Frame(framing) => {
            view.framing = framing;
            let here = view.camera;
            view.glide_to(here);
        }
        ViewCommand::Pan(by) => {
            view.glide = None;
            view.camera.pan(by);
            view.framing = Framing::Free;
        }
        ViewCommand::Pinch { factor, at, by } => {
            let viewport = view.viewport();
            view.glide = None;
            view.camera.pan(by);
            view.camera.zoom(factor, at, viewport);
            view.framing = Framing::Free;
        }
        ViewCommand::Zoom { factor, at } => {
            let mut goal = view.goal();
            goal.zoom(factor, at, view.viewport());
            view.glide_to(goal);
            view.framing = Framing::Free;
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Run<'w> {
    grid: Res<'w, Grid>,
    twins: Res<'w, Twins>,
    playback: Res<'w, Playback>,
}

pub(super) fn move_camera(
    mut view: ResMut<View>,
    mut activity: ResMut<Activity>,
    mut events: MessageReader<WorldEvent>,
    Run {
        grid,
        twins,
        playback,
    }: Run,
    preferences: Res<Preferences>,
    time: Res<Time<Real>>,
) {
    let world = paint::widest(&twins).unwrap_or(grid.world());
    let place = view.place;
    let last_place = view.last_place.replace(place);
    // Another run brings its own camera.
    let has_run_changed = WorldEvent::has_run_changed(&mut events);
    let has_card_moved = last_place.is_some_and(|last| {
        last.stage != place.stage
            && last
                == BoardPlace {
                    stage: last.stage,
                    beside: last.beside,
                    ..place
                }
    });
    if has_run_changed {
        view.glide = None;
    } else if has_card_moved && matches!(view.framing, Framing::Fit | Framing::Area(_)) {
        let here = view.camera;
        view.glide_to(here);
    }
    let seconds = time.delta_secs_f64().min(0.1);
    let cue = match view.framing {
        Framing::Follow => Some(Cue {
            shot: Shot::FOLLOW,
            ..Cue::default()
        }),
        Framing::Script => Some(grid.direction.cue(world.generation())),
        Framing::Fit | Framing::Area(_) | Framing::Free => None,
    };
    if let Some(cue) = cue {
        let generation = world.generation() as f64 + playback.part_of_generation();
        view.glide = None;
        view.camera = view
            .director
            .camera(world, cue, generation, seconds, place.stage.size);
        let offset = view.stage_offset();
        view.camera.pan(offset);
        return;
    }
    view.director = Director::default();
    let area = match view.framing {
        Framing::Fit => Some(
            world
                .settings()
                .area()
                .unwrap_or_else(|| Camera::around_life(world)),
        ),
        Framing::Area(area) => Some(area),
        Framing::Free | Framing::Follow | Framing::Script => None,
    };
    if let Some(area) = area {
        let fitted = view.fitted(area);
        match &mut view.glide {
            Some(glide) => glide.to = fitted,
            None => view.camera = fitted,
        }
        // The cards take a few frames to find their sizes when the window opens.
        let is_steady = last_place == Some(place) && !grid.is_seeking();
        if view.framing == Framing::Fit && world.settings().area().is_none() && is_steady {
            view.framing = Framing::Free;
        }
    }
    if view.glide.is_some() {
        if preferences.look.reduced_motion {
            view.glide_on(GLIDE_SECONDS);
        }
        activity.keep_awake();
    }
}

/// It runs before the overlay, so that what that draws on the board moves with the cells.
fn glide(mut view: ResMut<View>, time: Res<Time<Real>>) {
    // The frame after a rest is long, and must not swallow the glide.
    view.glide_on(time.delta_secs_f64().min(GLIDE_SECONDS / 4.0));
}
