//! How an attempt at a level stands: how far each goal has come, and whether it is won.

use std::fmt;

use super::Spent;
use crate::{
    history::Replay,
    scenario::level::{Challenge, Count, Goal, Rules},
    sim::{Cell, Cells, Point, World},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    #[default]
    Open,
    /// With whether each challenge was met.
    Won([bool; 2]),
    /// The goal with this index had to be kept, and was not.
    Broken(usize),
    OutOfTime,
}

impl Verdict {
    pub fn stars(self) -> u8 {
        if let Self::Won(met) = self {
            1 + met.map(u8::from).iter().sum::<u8>()
        } else {
            0
        }
    }
}

/// How far one goal has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GoalStanding {
    pub count: i64,
    /// For how many generations in a row the count has been right.
    pub held: u64,
    pub is_met: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub generation: u64,
    pub goals: Vec<GoalStanding>,
    /// The lanterns that blue has reached.
    pub lit: Vec<Point>,
    pub verdict: Verdict,
}

impl Goal {
    pub fn count_in(&self, world: &World) -> i64 {
        let census = match self.zone {
            Some(zone) => world.cropped(zone).census(),
            None => world.census(),
        };
        let blue = census.blue as i64;
        let red = census.red as i64;
        match self.count {
            Count::Population => blue + red,
            Count::Blue => blue,
            Count::Red => red,
            Count::BlueLead => blue - red,
            Count::RedLead => red - blue,
        }
    }

    fn progress(&self, before: GoalStanding, world: &World) -> GoalStanding {
        let count = self.count_in(world);
        let is_early = world.generation() < self.from;
        let held = if self.accepts(count) && !is_early {
            before.held + 1
        } else {
            0
        };
        let is_met = if self.keep {
            is_early || held > 0
        } else {
            before.is_met || held >= self.hold
        };
        GoalStanding {
            count,
            held,
            is_met,
        }
    }
}

impl Challenge {
    fn is_met(self, generation: u64, spent: Spent, count: i64, lit: &[Point]) -> bool {
        match self {
            Self::By(last) => generation <= last,
            Self::Strength(most) => spent.strength <= most,
            Self::Strikes(most) => spent.strikes <= most,
            Self::Length(most) => spent.length <= most,
            Self::Polarized(most) => spent.polarized <= most,
            Self::AtLeast(least) => count >= least,
            Self::AtMost(most) => count <= most,
            Self::Lantern(cell) => lit.contains(&cell),
        }
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::By(last) => write!(f, "Win by generation {last}"),
            Self::Strength(most) => write!(f, "Spend at most {most} strength"),
            Self::Strikes(1) => write!(f, "Strike only once"),
            Self::Strikes(most) => write!(f, "Use at most {most} strikes"),
            Self::Length(most) => write!(f, "Draw at most {most} cells of line"),
            Self::Polarized(1) => write!(f, "Polarize for only one generation"),
            Self::Polarized(most) => write!(f, "Polarize for at most {most} generations"),
            Self::AtLeast(least) => write!(f, "Finish with {least} or more"),
            Self::AtMost(most) => write!(f, "Finish with {most} or fewer"),
            Self::Lantern(_) => write!(f, "Light the lantern on the way"),
        }
    }
}

impl Standing {
    /// The standing on the board of `replay`, which is one generation on from this one, or the first.
    pub(super) fn next(&self, rules: &Rules, replay: &Replay) -> Self {
        let world = replay.world();
        let before = self
            .goals
            .iter()
            .copied()
            .chain(std::iter::repeat(GoalStanding::default()));
        let goals: Vec<_> = rules
            .goals
            .iter()
            .zip(before)
            .map(|(goal, before)| goal.progress(before, world))
            .collect();
        let generation = world.generation();
        let is_lit =
            |cell: &Point| self.lit.contains(cell) || world.living_cell(*cell) == Cell::Blue;
        let lit: Vec<_> = rules.lanterns().filter(is_lit).collect();
        let only_keeps = rules.has_only_kept_goals();
        let is_last = generation >= rules.deadline;
        let broken = rules
            .goals
            .iter()
            .zip(&goals)
            .position(|(goal, progress)| goal.keep && !progress.is_met);
        let verdict = if let Some(index) = broken {
            Verdict::Broken(index)
        } else if goals.iter().all(|goal| goal.is_met) && (is_last || !only_keeps) {
            let spent = Spent::of(replay);
            Verdict::Won(
                rules
                    .stars
                    .map(|star| star.is_met(generation, spent, goals[0].count, &lit)),
            )
        } else if is_last {
            Verdict::OutOfTime
        } else {
            Verdict::Open
        };
        Self {
            generation,
            goals,
            lit,
            verdict,
        }
    }
}
