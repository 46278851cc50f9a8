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
    watcher: Watcher,
}

impl Outcomes {
    fn watch(&mut self, grid: &Grid) {
        if !self.pauses_when_settled && grid.world().tile_count() > TILES_ALWAYS_WATCHED {
            self.latest = None;
        } else if !grid.is_seeking() {
            self.latest = Some(self.watcher.observe(grid.replay()));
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
