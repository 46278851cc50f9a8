//! The order of a frame. The generations that are due have run before it, on the fixed timestep.

use bevy::{
    asset::AssetEventSystems,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use bevy_egui::EguiPostUpdateSet;

/// It runs straight after the overlay, so that what a click did is on the screen in the same frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Jobs that have ended hand in their results, mostly as commands.
    Collect,
    /// Commands are checked and carried out, in order.
    Apply,
    /// A rewind gets its share of the frame.
    Seek,
    /// The mode in charge judges the board, and makes its own moves.
    Conduct,
    /// Play pauses where the mode has set a limit.
    Pace,
    /// Other features follow the board, and listen to what happened.
    Follow,
    /// The camera moves, and the scene is described.
    Describe,
    /// The scene becomes sprites, and is noted down for clips.
    Present,
    /// What has changed is put on the shelf.
    Keep,
}

pub fn plugin(app: &mut App) {
    let mut frame = Schedule::new(Frame);
    frame.set_executor(SingleThreadedExecutor::new());
    frame.configure_sets(
        (
            Stage::Collect,
            Stage::Apply,
            Stage::Seek,
            Stage::Conduct,
            Stage::Pace,
            Stage::Follow,
            Stage::Describe,
            Stage::Present,
            Stage::Keep,
        )
            .chain(),
    );
    let run_frame = run_frame
        .after(EguiPostUpdateSet::EndPass)
        .before(AssetEventSystems)
        .before(TransformSystems::Propagate)
        .before(bevy::camera::visibility::VisibilitySystems::CalculateBounds)
        .before(bevy::camera::visibility::VisibilitySystems::VisibilityPropagate);
    app.add_schedule(frame).add_systems(PostUpdate, run_frame);
}

pub fn run_frame(world: &mut World) {
    world.run_schedule(Frame);
}

/// Runs each schedule's systems one after another. They are many and brief, so handing them to threads takes longer than they do.
pub fn run_in_turn(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
