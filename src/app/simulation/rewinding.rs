//! Going back: along the timeline, and by undo.

use std::time::Duration;

use bevy::prelude::*;

use super::{grid::Grid, playback::Playback};
use crate::{
    app::{
        activity::Activity,
        command::{AddHandler, Command, HistoryCommand},
        dispatch::{AddRule, Denial},
        events::WorldEvent,
        frame::{Frame, Stage},
        mode::Mode,
        toasts::Toasts,
    },
    platform::clock::Instant,
};

/// A long seek takes this much of each frame.
const SEEK_BUDGET: Duration = Duration::from_millis(25);

pub fn plugin(app: &mut App) {
    app.add_rule(needs_a_step_to_take)
        .add_systems(Frame, go_on_seeking.in_set(Stage::Seek))
        .add_handler(handle_history);
}

/// A game undoes by its own log of moves, and has its own rule for that.
fn needs_a_step_to_take(world: &World, command: &Command) -> Result<(), Denial> {
    let grid = world.resource::<Grid>();
    match command {
        _ if !Mode::of(world).is_free_play() => Ok(()),
        Command::History(HistoryCommand::Undo) => Denial::unless(grid.can_undo()),
        Command::History(HistoryCommand::Redo) => Denial::unless(grid.can_redo()),
        _ => Ok(()),
    }
}

fn handle_history(
    In(command): In<HistoryCommand>,
    mut grid: ResMut<Grid>,
    mut playback: ResMut<Playback>,
    mode: Res<State<Mode>>,
    mut events: MessageWriter<WorldEvent>,
) {
    let before = grid.replay().script().moment(0);
    let cursor = grid.cursor();
    match command {
        HistoryCommand::EndGesture => return grid.end_gesture(),
        HistoryCommand::Seek(generation) => grid.seek(generation),
        HistoryCommand::StepBack => grid.seek(cursor.saturating_sub(1)),
        HistoryCommand::GoToStart => grid.seek(0),
        HistoryCommand::GoToEnd => grid.seek(u64::MAX),
        HistoryCommand::Undo | HistoryCommand::Redo if !mode.is_free_play() => {}
        HistoryCommand::Undo => grid.undo(),
        HistoryCommand::Redo => grid.redo(),
    }
    playback.pause();
    if !grid.replay().script().moment(0).has_same_opening(&before) {
        events.write(WorldEvent::Restarted);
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
