//! Where a run was left: its generation, its camera, and whether it was playing.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::parked::{Parked, grid_of, playback_of};
use crate::{
    app::{
        board::View,
        command::Framing,
        mode::Mode,
        simulation::{Grid, Motion, Playback},
    },
    history::Recording,
    paint::{Camera, Spot},
    sim::{Rect, limits},
};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Viewpoint {
    Fit,
    Follow,
    Script,
    Area(Rect),
    /// The camera is on this cell, with so many pixels to a cell.
    Free {
        x: f64,
        y: f64,
        scale: f64,
    },
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The generation on the board.
    pub generation: u64,
    /// The last generation that has been played.
    pub end: u64,
    pub motion: Motion,
    /// With none, the camera is where opening the run puts it.
    camera: Option<Viewpoint>,
}

impl Place {
    /// Paused at this generation.
    pub fn at(generation: u64) -> Self {
        Self {
            generation,
            end: generation,
            ..Self::default()
        }
    }

    /// A run may have played on since it was captured. This lets its timeline go as far as it did.
    pub fn extend(self, recording: &mut Recording) {
        recording.end = recording.end.max(self.end.min(limits::GENERATION));
    }

    /// Paused at the start, with the same speed and camera.
    pub fn at_start(mut self) -> Self {
        self.motion.is_playing = false;
        Self {
            generation: 0,
            end: 0,
            ..self
        }
    }

    /// A mode that only borrows the board has no place on it.
    pub fn of(world: &World, mode: Mode) -> Self {
        if mode.run_owner() != mode {
            return Self::default();
        }
        let view = world.resource::<View>();
        let parked = world.resource::<Parked>().0.get(&mode);
        let (camera, framing) =
            parked.map_or((view.camera, view.framing), |run| (run.camera, run.framing));
        let grid = grid_of(world, mode);
        Self {
            generation: grid.cursor(),
            end: grid.end(),
            motion: playback_of(world, mode).motion(),
            camera: Some(match framing {
                Framing::Fit => Viewpoint::Fit,
                Framing::Follow => Viewpoint::Follow,
                Framing::Script => Viewpoint::Script,
                Framing::Area(area) => Viewpoint::Area(area),
                Framing::Free => Viewpoint::Free {
                    x: camera.centre.x,
                    y: camera.centre.y,
                    scale: camera.scale,
                },
            }),
        }
    }

    /// Takes the run of `mode`, which has just been put on the board, back to here.
    pub fn restore(self, world: &mut World, mode: Mode) {
        if mode.run_owner() != mode {
            return;
        }
        world.resource_mut::<Grid>().seek(self.generation);
        world.resource_mut::<Playback>().restore(self.motion);
        let mut view = world.resource_mut::<View>();
        view.framing = match self.camera {
            None => view.framing,
            Some(Viewpoint::Fit) => Framing::Fit,
            Some(Viewpoint::Area(area)) => Framing::Area(area),
            Some(Viewpoint::Follow) => Framing::Follow,
            Some(Viewpoint::Script) => Framing::Script,
            Some(Viewpoint::Free { x, y, scale }) => match Camera::checked(Spot { x, y }, scale) {
                Some(camera) => {
                    view.camera = camera;
                    Framing::Free
                }
                None => Framing::Fit,
            },
        };
    }
}
