//! Notices when the world settles or dies out.

use bevy::prelude::*;

use super::{Generation, Judge, grid::Grid, playback::Playback};
use crate::{
    app::{
        command::{AddHandler, OutcomeCommand},
        events::WorldEvent,
        frame::{Frame, Stage},
        mode::{Mode, in_free_play},
    },
    lab::{Outcome, Watcher},
    sim::Cells,
};

/// Watching costs several life steps, so a larger board is watched only on request.
const TILES_ALWAYS_WATCHED: usize = 256;

#[derive(Resource, Default)]
pub struct Outcomes {
    pub pauses_when_settled: bool,
    /// There is none while the world is not watched.
    pub latest: Option<Outcome>,
    /// There is none where the world had settled already when the watch began.
    pub settled_at: Option<u64>,
    watcher: Watcher,
}

/// A run that was opened, or jumped through, died before the watch began. Its counts say when.
fn died_out_at(grid: &Grid) -> Option<u64> {
    let samples = grid.series().between(0, grid.world().generation());
    let empty = samples
        .iter()
        .rev()
        .take_while(|sample| sample.census.population() == 0);
    Some(empty.last()?.generation)
}

impl Outcomes {
    fn watch(&mut self, grid: &Grid) {
        if !self.pauses_when_settled && grid.world().tile_count() > TILES_ALWAYS_WATCHED {
            self.latest = None;
        } else if !grid.is_seeking() {
            let outcome = match self.watcher.observe(grid.replay()) {
                Outcome::Extinct { since } => Outcome::Extinct {
                    since: died_out_at(grid).unwrap_or(since).min(since),
                },
                outcome => outcome,
            };
            let began_with_cause = |since: &u64| {
                let last_action = grid.replay().script().events().next_back();
                *since == last_action.map_or(grid.start(), |event| event.generation)
            };
            let is_known = |since: &u64| {
                matches!(outcome, Outcome::Extinct { .. })
                    || *since > self.watcher.began_at()
                    || began_with_cause(since)
            };
            self.settled_at = outcome.settled_at().filter(is_known);
            self.latest = Some(outcome);
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Outcomes>()
        .add_systems(
            Generation,
            notice_settling.in_set(Judge).run_if(in_free_play),
        )
        .add_systems(Frame, follow_edits.in_set(Stage::Follow))
        .add_handler(handle_outcomes);
}

fn handle_outcomes(In(command): In<OutcomeCommand>, mut outcomes: ResMut<Outcomes>) {
    match command {
        OutcomeCommand::TogglePauseWhenSettled => outcomes.pauses_when_settled ^= true,
    }
}

fn notice_settling(
    grid: Res<Grid>,
    mut outcomes: ResMut<Outcomes>,
    mut playback: ResMut<Playback>,
    mut events: MessageWriter<WorldEvent>,
) {
    let before = outcomes.latest;
    outcomes.watch(&grid);
    if let (Some(before), Some(now)) = (before, outcomes.latest)
        && now != Outcome::Running
        && now.ending() != before.ending()
    {
        events.write(WorldEvent::Settled);
        if outcomes.pauses_when_settled {
            playback.pause();
        }
    }
}

fn follow_edits(grid: Res<Grid>, mode: Res<State<Mode>>, mut outcomes: ResMut<Outcomes>) {
    if mode.is_free_play() {
        outcomes.watch(&grid);
    } else {
        outcomes.latest = None;
    }
}
