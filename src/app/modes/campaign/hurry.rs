//! Speeds a level up once the player can do nothing more about it.

use bevy::prelude::*;

use crate::{
    app::{
        modes::game::Table,
        simulation::{Grid, Playback},
    },
    game::{Attempt, Foresight, Outlook},
    sim::Cells,
};

/// What the last move brings about is worth seeing, so these generations keep their pace.
const UNHURRIED: u64 = 28;
/// After that, each so many add the level's own speed once more.
const GATHERING: f64 = 30.0;
const MOST_HASTE: f64 = 6.0;
/// There is nothing to see on a board that only repeats.
const HASTE_WHEN_STILL: f64 = 16.0;
const HASTE_WHEN_SKIPPING: f64 = 200.0;

#[derive(Resource, Default)]
pub struct Hurry {
    foresight: Foresight,
    /// The generation from which the outlook has been closed.
    since: Option<u64>,
    /// The player will wait no longer. It lasts until play stops.
    pub is_skipping: bool,
}

pub fn hurry(
    grid: Res<Grid>,
    attempt: Res<Table<Attempt>>,
    mut hurry: ResMut<Hurry>,
    mut playback: ResMut<Playback>,
) {
    if grid.is_seeking() {
        return;
    }
    let now = grid.world().generation();
    // What runs on after a win is there to be watched.
    if attempt.standing_at(now).verdict.stars() > 0 {
        playback.haste = 1.0;
        return;
    }
    let outlook = hurry
        .foresight
        .outlook(attempt.rules(), grid.replay(), attempt.standing_at(now));
    // Lines carry life and make none, so those in hand cannot help a dead board.
    let is_dead = grid.world().census().population() == 0
        && attempt.strikes_left(grid.replay()) == 0
        && attempt.chosen.is_on_road();
    let outlook = if is_dead { Outlook::Still } else { outlook };
    hurry.since =
        (outlook != Outlook::Open).then(|| hurry.since.map_or(now, |since| since.min(now)));
    let waited = now - hurry.since.unwrap_or(now);
    hurry.is_skipping &= playback.is_playing();
    playback.haste = match outlook {
        _ if hurry.is_skipping => HASTE_WHEN_SKIPPING,
        Outlook::Open => 1.0,
        Outlook::Decided => {
            MOST_HASTE.min(1.0 + waited.saturating_sub(UNHURRIED) as f64 / GATHERING)
        }
        Outlook::Still => HASTE_WHEN_STILL,
    };
}
