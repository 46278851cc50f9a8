//! The board's place in the window, and its camera.

use bevy::prelude::*;

use crate::{
    app::{
        command::{BoardPlace, Command, Framing},
        frame::{Frame, Stage},
        simulation::{Grid, Playback},
    },
    history::{Cue, Shot},
    paint::{Camera, Director, Spot, Viewport},
};

#[derive(Resource)]
pub struct View {
    pub place: BoardPlace,
    pub camera: Camera,
    pub framing: Framing,
    director: Director,
    last_viewport: Option<Viewport>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            place: BoardPlace {
                corner: Spot::default(),
                viewport: Viewport {
                    width: 640,
                    height: 480,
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
            last_viewport: None,
        }
    }
}

impl View {
    pub fn viewport(&self) -> Viewport {
        self.place.viewport
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .add_systems(Frame, move_camera.in_set(Stage::Describe))
        .add_observer(obey);
}

fn obey(command: On<Command>, mut view: ResMut<View>) {
    match *command {
        Command::PlaceBoard(place) => view.place = place,
        Command::Frame(framing) => view.framing = framing,
        Command::Pan(by) => {
            view.camera.pan(by);
            view.framing = Framing::Free;
        }
        Command::Zoom { factor, at } => {
            let viewport = view.viewport();
            view.camera.zoom(factor, at, viewport);
            view.framing = Framing::Free;
        }
        _ => {}
    }
}

pub(super) fn move_camera(
    mut view: ResMut<View>,
    grid: Res<Grid>,
    playback: Res<Playback>,
    time: Res<Time<Real>>,
) {
    let world = grid.world();
    let viewport = view.viewport();
    // The panels take a few frames to find their sizes when the window opens.
    let is_steady = view.last_viewport == Some(viewport) && !grid.is_seeking();
    view.last_viewport = Some(viewport);
    let cue = match view.framing {
        Framing::Follow => Cue {
            start: 0,
            shot: Shot::FOLLOW,
        },
        Framing::Script => grid.direction.cue(world.generation()),
        Framing::Free => {
            view.director = Director::default();
            return;
        }
        Framing::Fit => {
            view.director = Director::default();
            view.camera = Camera::showing(world, viewport);
            if world.settings().area().is_none() && is_steady {
                view.framing = Framing::Free;
            }
            return;
        }
    };
    let generation = world.generation() as f64 + playback.part_of_generation();
    let seconds = time.delta_secs_f64().min(0.1);
    view.camera = view
        .director
        .camera(world, cue, generation, seconds, viewport);
}
