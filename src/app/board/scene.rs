//! Describes what this frame shows.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    pointer::Pointer,
    strikes::Strikes,
    view::{View, move_camera},
};
use crate::{
    app::{
        command::Posture,
        frame::{Frame, Stage},
        preferences::Preferences,
        simulation::{Grid, Playback},
        staging::RunStaging,
    },
    paint::{Mark, Presence, Scene},
};

/// A generation that is due, but has not run, is not yet on the board.
const ALMOST_NEXT: f64 = 0.999;

/// The scene on the screen. While it stays the same, so does the pointer to it.
#[derive(Resource, Deref)]
pub struct Shown(pub Arc<Scene>);

pub fn plugin(app: &mut App) {
    app.add_systems(Frame, describe.in_set(Stage::Describe).after(move_camera));
}

/// What sets the effects in motion.
#[derive(SystemParam)]
struct Motion<'w> {
    playback: Res<'w, Playback>,
    strikes: Res<'w, Strikes>,
    staging: Res<'w, RunStaging>,
    time: Res<'w, Time<Real>>,
}

fn describe(
    grid: Res<Grid>,
    view: Res<View>,
    pointer: Res<Pointer>,
    preferences: Res<Preferences>,
    motion: Motion,
    shown: Option<Res<Shown>>,
    mut commands: Commands,
) {
    let world = grid.world();
    let look = preferences.look.with_sides(&grid.direction.sides);
    let mut scene = Scene::new(world, view.camera, view.viewport(), look);
    scene.lens.stage = view.place.stage_among_cards();
    scene.add_direction(&grid.direction, world, world.generation(), |_| {
        Presence::FULL
    });
    scene.add_revolutions(world, Some(pointer.picked));
    let generation =
        world.generation() as f64 + motion.playback.part_of_generation().min(ALMOST_NEXT);
    scene.add_comets(world, generation);
    scene.add_strikes(motion.strikes.with_ages());
    if let Some(marker) = &motion.staging.marker {
        marker.mark(&mut scene, generation, motion.playback.fade_speed());
    }
    if view.place.posture == Posture::Turned {
        scene.expect_turn();
    }
    if let Some(aim) = pointer.aim {
        scene.add(Mark::Aim(aim));
    }
    if let Some(click) = pointer.last_click {
        scene.add_ripple(click.at, motion.time.elapsed_secs_f64() - click.second);
    }
    if shown.is_none_or(|shown| *shown.0 != scene) {
        commands.insert_resource(Shown(Arc::new(scene)));
    }
}
