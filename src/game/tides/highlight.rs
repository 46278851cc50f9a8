//! The part of a game that is most worth posting.

use std::ops::RangeInclusive;

use super::rules::SECOND;
use crate::{history::Recording, sim::Action};

const LENGTH: u64 = 18 * SECOND;
/// What a percent of land is worth beside a strike, when it is won back and when it is lost.
const COMEBACK_WORTH: i64 = 3;
const FALL_WORTH: i64 = 1;

/// Eighteen seconds of game time, or all of a shorter game: those with the greatest comeback and the most strikes.
pub fn highlight(game: &Recording) -> RangeInclusive<u64> {
    let drama = |first: u64| {
        let shown = first..=first + LENGTH;
        let strikes = game.script.events().filter(|event| {
            shown.contains(&event.generation) && matches!(event.action, Action::Strike(_))
        });
        let mut lowest = 100;
        let mut highest = 0;
        let mut comeback = 0;
        let mut fall = 0;
        for sample in game.series.between(first, first + LENGTH) {
            let percent = (100 * sample.census.blue / sample.census.population().max(1)) as i64;
            lowest = percent.min(lowest);
            highest = percent.max(highest);
            comeback = comeback.max(percent - lowest);
            fall = fall.max(highest - percent);
        }
        COMEBACK_WORTH * comeback + FALL_WORTH * fall + strikes.count() as i64
    };
    let first = (0..=game.end.saturating_sub(LENGTH))
        .rev()
        .step_by(SECOND as usize)
        .max_by_key(|&first| drama(first))
        .unwrap_or(0);
    first..=game.end.min(first + LENGTH)
}
