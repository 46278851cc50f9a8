//! Going back: along the timeline, and by undo.

use std::time::Duration;

use bevy::prelude::*;

use super::{grid::Grid, playback::Playback};
use crate::{
    app::{
        activity::Activity,
        command::Command,
        dispatch::{AddRule, Refusal},
        events::WorldEvent,
        frame::{Frame, Stage},
        toasts::Toasts,
    },
    history::Session,
    platform::clock::Instant,
};

/// A long seek takes this much of each frame.
const SEEK_BUDGET: Duration = Duration::from_millis(25);

pub fn plugin(app: &mut App) {
    app.add_rule(needs_a_step_to_take)
        .add_systems(Frame, go_on_seeking.in_set(Stage::Seek))
        .add_observer(seek)
        .add_observer(undo);
}

fn needs_a_step_to_take(world: &World, command: &Command) -> Result<(), Refusal> {
    let grid = world.resource::<Grid>();
    match command {
        Command::Undo if !grid.can_undo() => Err(Refusal::Quiet),
        Command::Redo if !grid.can_redo() => Err(Refusal::Quiet),
        _ => Ok(()),
    }
}

fn seek(command: On<Command>, mut grid: ResMut<Grid>, mut playback: ResMut<Playback>) {
    let generation = match *command {
        Command::Seek(generation) => generation,
        Command::StepBack => grid.cursor().saturating_sub(1),
        Command::GoToStart => 0,
        Command::GoToEnd => u64::MAX,
        _ => return,
    };
    playback.pause();
    grid.seek(generation);
}

fn undo(
    command: On<Command>,
    mut grid: ResMut<Grid>,
    mut playback: ResMut<Playback>,
    mut events: MessageWriter<WorldEvent>,
) {
    let take_step = match *command {
        Command::Undo => Session::undo,
        Command::Redo => Session::redo,
        _ => return,
    };
    playback.pause();
    let before = grid.replay().script().moment(0);
    grid.about.speed = Some(playback.speed());
    take_step(&mut grid);
    if let Some(speed) = grid.about.speed {
        playback.set_speed(speed);
    }
    if !grid.replay().script().moment(0).has_same_opening(&before) {
        events.write(WorldEvent::RunChanged);
    }
}

fn go_on_seeking(
    mut grid: ResMut<Grid>,
    mut playback: ResMut<Playback>,
    mut toasts: ResMut<Toasts>,
    mut activity: ResMut<Activity>,
) {
    if grid.is_seeking() {
        let start = Instant::now();
        if toasts
            .report(grid.go_on_seeking(|| start.elapsed() < SEEK_BUDGET))
            .is_none()
        {
            playback.pause();
        }
        activity.keep_awake();
    }
    if !playback.is_playing() {
        grid.catch_up_on_counts();
    }
}
