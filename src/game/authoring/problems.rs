//! What can be wrong with a draft, in words for its author.

use std::ops::RangeInclusive;

use super::Draft;
use crate::{
    scenario::level::{Goal, LATEST_DEADLINE, MAX_GOALS},
    sim::{Cells, Rect, World},
    words::grouped,
};

/// A board of 2048x2048. Every check and every resumed attempt plays the level through.
const MOST_TILES: usize = 1024;

/// A `goal` is an index into the draft's goals.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error(
        "The board is too large for a level. The limit is 2048 by 2048 cells, or as much in all."
    )]
    TooLarge,
    #[error("Add a goal, or drag on the board to plant a flag.")]
    NoGoal,
    #[error("A level can have up to {MAX_GOALS} goals.")]
    TooManyGoals,
    #[error("Set a deadline from 1 to {} generations.", grouped(LATEST_DEADLINE))]
    BadDeadline,
    #[error("It cannot be won: the player has no move. Give at least one strike.")]
    NoMove,
    #[error("It cannot be won: the zone for strikes lies off the board.")]
    StrikesOffBoard,
    #[error("Goal {} needs a count: at least so many, or at most.", .goal + 1)]
    NoCount { goal: usize },
    #[error("It cannot be won: goal {} asks for at least more than it allows at most.", .goal + 1)]
    CrossedCounts { goal: usize },
    #[error("It cannot be won: the count of goal {} can only be from {} to {}.", .goal + 1, .possible.start(), .possible.end())]
    ImpossibleCount {
        goal: usize,
        possible: RangeInclusive<i64>,
    },
    #[error("It cannot be won: goal {} cannot be met before the deadline.", .goal + 1)]
    TooLate { goal: usize },
    #[error("It cannot be won: goal {} must be kept, but is broken at the start, with a count of {count}.", .goal + 1)]
    BrokenAtStart { goal: usize, count: i64 },
    #[error("It wins itself: with no move at all, it is won at generation {generation}.")]
    SelfWinning { generation: u64 },
    #[error(
        "It may be too hard: {attempts} random attempts all lost. Win it yourself to show that it can be done."
    )]
    NoWinFound { attempts: u64 },
    #[error("Win the level as it is now, and then it can be saved.")]
    NotWon,
    /// What the format or the model refuses.
    #[error("It cannot be played: {0}.")]
    Invalid(String),
}

impl Problem {
    /// A level that has only this is still worth trying.
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::NoWinFound { .. })
    }

    pub(super) fn invalid(why: impl Into<anyhow::Error>) -> Self {
        Self::Invalid(format!("{:#}", why.into()))
    }
}

/// The counts that a goal's zone has room for.
fn possible_counts(goal: &Goal, world: &World) -> RangeInclusive<i64> {
    let settings = world.settings();
    let cells = match goal.zone.or(settings.area()) {
        Some(zone) => settings.clip(zone).map_or(0, Rect::area),
        None => i128::MAX,
    };
    let most = i64::try_from(cells).unwrap_or(i64::MAX);
    if goal.count.is_lead() {
        -most..=most
    } else {
        0..=most
    }
}

impl Draft {
    /// All that is wrong and can be seen without playing. It is quick enough to ask after every edit.
    pub fn problems(&self) -> Vec<Problem> {
        if self.first_board.tile_count() > MOST_TILES {
            return vec![Problem::TooLarge];
        }
        let world: &World = &self.first_board;
        let mut problems = Vec::new();
        match self.goals.len() {
            0 => problems.push(Problem::NoGoal),
            1..=MAX_GOALS => {}
            _ => problems.push(Problem::TooManyGoals),
        }
        if !(1..=LATEST_DEADLINE).contains(&self.deadline) {
            problems.push(Problem::BadDeadline);
        }
        let is_off_board = |zone| world.settings().clip(zone).is_none();
        if self.strikes.count == 0 && self.settings.is_empty() && self.lines.is_empty() {
            problems.push(Problem::NoMove);
        } else if self.strikes.count > 0 && self.strikes.zone.is_some_and(is_off_board) {
            problems.push(Problem::StrikesOffBoard);
        }
        problems.extend((0..self.goals.len()).filter_map(|index| self.goal_problem(index, world)));
        problems
    }

    fn goal_problem(&self, index: usize, world: &World) -> Option<Problem> {
        let goal = &self.goals[index];
        let Some(bound) = goal.at_least.or(goal.at_most) else {
            return Some(Problem::NoCount { goal: index });
        };
        let possible = possible_counts(goal, world);
        let count = goal.count_in(world);
        if !goal.accepts(bound) {
            Some(Problem::CrossedCounts { goal: index })
        } else if !goal.accepts(bound.clamp(*possible.start(), *possible.end())) {
            Some(Problem::ImpossibleCount {
                goal: index,
                possible,
            })
        } else if goal.earliest() > Some(self.deadline) {
            Some(Problem::TooLate { goal: index })
        } else if goal.keep && goal.from == 0 && !goal.accepts(count) {
            Some(Problem::BrokenAtStart { goal: index, count })
        } else {
            None
        }
    }
}
