//! Watches a run, and says how it has turned out.

use std::fmt;

use super::{
    cycle::{Cycles, leaves_sides_to_chance},
    drift::{Drift, Dynamics},
};
use crate::{
    history::{Moment, Replay},
    sim::{Cells, Point, World, named_values},
};

named_values! {
    /// An outcome without its details.
    pub enum Ending {
        Extinct = "extinct",
        Still = "still",
        Periodic = "periodic",
        Steady = "steady",
        Running = "running",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    Running,
    /// It still changes, but the population has stopped drifting.
    Steady {
        since: u64,
    },
    /// Which cells live provably repeats for ever, moved by `displacement` each time.
    Repeats {
        since: u64,
        period: u64,
        displacement: Point,
    },
    Extinct {
        since: u64,
    },
}

impl Outcome {
    pub fn ending(self) -> Ending {
        match self {
            Self::Extinct { .. } => Ending::Extinct,
            Self::Repeats {
                period: 1,
                displacement: Point { x: 0, y: 0 },
                ..
            } => Ending::Still,
            Self::Repeats { .. } => Ending::Periodic,
            Self::Steady { .. } => Ending::Steady,
            Self::Running => Ending::Running,
        }
    }

    pub fn word(self) -> &'static str {
        self.ending().word()
    }

    /// The first generation of the final state, cycle or level stretch.
    pub fn settled_at(self) -> Option<u64> {
        match self {
            Self::Running => None,
            Self::Steady { since } | Self::Repeats { since, .. } | Self::Extinct { since } => {
                Some(since)
            }
        }
    }

    pub fn period(self) -> Option<u64> {
        if let Self::Repeats { period, .. } = self {
            Some(period)
        } else {
            None
        }
    }

    pub fn displacement(self) -> Option<Point> {
        if let Self::Repeats { displacement, .. } = self {
            Some(displacement)
        } else {
            None
        }
    }

    /// Whether nothing but an action can change it.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Repeats { .. } | Self::Extinct { .. })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())?;
        if let Some(since) = self.settled_at() {
            write!(f, " since generation {since}")?;
        }
        if let Self::Repeats {
            period,
            displacement,
            ..
        } = *self
        {
            if period > 1 {
                write!(f, ", period {period}")?;
            }
            if displacement != Point::default() {
                write!(f, ", moving {},{}", displacement.x, displacement.y)?;
            }
        }
        Ok(())
    }
}

/// Its memory is bound, however long the run.
#[derive(Default)]
pub struct Watcher {
    last: Option<Moment>,
    began_at: u64,
    cycles: Cycles,
    drift: Drift,
    outcome: Outcome,
}

impl Watcher {
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The generation from which it has seen every one.
    pub fn began_at(&self) -> u64 {
        self.began_at
    }

    /// Call it after every generation. An action or a jump in time starts the watch anew, unless it leaves a proof standing.
    pub fn observe(&mut self, replay: &Replay) -> Outcome {
        let world = replay.world();
        let moment = replay.moment();
        let last = self
            .last
            .as_ref()
            .filter(|last| last.has_same_past(moment) && !replay.has_events_to_come());
        let is_proven =
            self.outcome.is_final() && self.outcome.settled_at() <= Some(moment.generation);
        match last {
            Some(last) if is_proven || last.generation == moment.generation => return self.outcome,
            Some(last) if last.generation + 1 == moment.generation && !self.outcome.is_final() => {}
            _ => {
                *self = Self {
                    began_at: moment.generation,
                    ..Self::default()
                }
            }
        }
        self.last = Some(moment.clone());
        if replay.has_events_to_come() {
            return self.outcome;
        }
        self.outcome = self.classify(world);
        self.outcome
    }

    fn classify(&mut self, world: &World) -> Outcome {
        let now = world.generation();
        let population = world.census().population();
        let is_to_come = world
            .revolutions()
            .iter()
            .chain(world.strikes())
            .any(|placed| placed.acts_after(now));
        let has_birth_from_nothing = || {
            world
                .settings_in_force()
                .any(|settings| settings.has_birth_from_nothing())
        };
        if population == 0 && !is_to_come && !has_birth_from_nothing() {
            return Outcome::Extinct { since: now };
        }
        let do_sides_kill = world
            .settings_in_force()
            .any(|settings| !settings.ignores_sides());
        let dynamics = if do_sides_kill && leaves_sides_to_chance(world) {
            Dynamics::Stochastic
        } else {
            Dynamics::Deterministic
        };
        let level_for = self.drift.observe(population, dynamics);
        if let Some(repeat) = self.cycles.observe(world) {
            return repeat;
        }
        match (level_for, self.outcome) {
            (Some(_), steady @ Outcome::Steady { .. }) => steady,
            (Some(generations), _) => Outcome::Steady {
                since: now - generations,
            },
            (None, _) => Outcome::Running,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::recording;

    /// The first outcome other than `running`, or that after `most` generations.
    fn outcome(text: &str, most: u64) -> Outcome {
        let mut replay = recording(text).replay(0).unwrap();
        let mut watcher = Watcher::default();
        while watcher.observe(&replay) == Outcome::Running && replay.world().generation() < most {
            replay.step(crate::sim::Tally::Skip).unwrap();
        }
        watcher.outcome()
    }

    const CHANCE: &str = "preset = 'article'\nrevolutions = []\npolarization = 0.01";

    #[test]
    fn known_patterns_get_their_outcome() {
        for (text, expected) in [
            ("pattern = 'block'", "still since generation 0"),
            (
                "cells = 'oo$o!'\npreset = 'conway'",
                "still since generation 1",
            ),
            (
                "pattern = 'pentadecathlon'",
                "periodic since generation 0, period 15",
            ),
            (
                "pattern = 'glider'",
                "periodic since generation 0, period 4, moving -1,-1",
            ),
            (
                "pattern = 'glider'\nsize = '10x10'\nedges = 'wrap'",
                "periodic since generation 0, period 40",
            ),
            ("pattern = 'diehard'", "extinct since generation 130"),
            (
                "pattern = 'blinker'\npolarization = 0.4",
                "periodic since generation 0, period 2",
            ),
            (
                "pattern = 'beehive'\npreset = 'article'\nrevolutions = []\npolarization = 1",
                "still since generation 0",
            ),
            (
                &format!("pattern = 'block'\n{CHANCE}"),
                "still since generation 0",
            ),
            ("revolutions = []", "extinct since generation 0"),
            (
                "revolutions = []\nrule = 'B0/S'",
                "periodic since generation 0, period 2",
            ),
            (
                "revolutions = [{ x = 5, y = 5, strength = 0, every = 7 }]",
                "periodic since generation 0, period 7",
            ),
            (
                "revolutions = [{ x = -50, y = 5, strength = 1, every = 7 }]",
                "still since generation 0",
            ),
            (
                "pattern = 'block'\n[[at]]\ngeneration = 50\nclear = true",
                "extinct since generation 50",
            ),
        ] {
            assert_eq!(outcome(text, 400).to_string(), expected, "{text}");
        }
    }

    #[test]
    fn a_beehive_that_chance_can_still_kill_is_never_called_still() {
        for seed in 0..50 {
            let outcome = outcome(
                &format!("seed = {seed}\npattern = 'beehive'\n{CHANCE}"),
                400,
            );
            assert!(matches!(outcome, Outcome::Extinct { .. }), "{outcome}");
        }
    }

    #[test]
    fn what_is_called_still_or_periodic_stays_so() {
        let mut proven = 0;
        for (seed, polarization) in (0..60).zip([0.0, 0.05, 1.0].into_iter().cycle()) {
            let text = format!(
                "seed = {seed}\nsize = '24x24'\ndensity = 0.3\nrevolutions = []\npolarization = {polarization}"
            );
            let Outcome::Repeats { since, period, .. } = outcome(&text, 2000) else {
                continue;
            };
            let mut replay = recording(&text).replay(0).unwrap();
            let mut shape_at = |generation| {
                replay.seek(generation, || true).unwrap();
                replay.world().to_pattern().on_side(crate::sim::Cell::Blue)
            };
            assert!(shape_at(since) == shape_at(since + 300 * period), "{text}");
            assert!(
                shape_at(since - 1) != shape_at(since - 1 + period),
                "{text}"
            );
            proven += 1;
        }
        assert!(proven > 30);
    }

    #[test]
    fn growth_and_decay_are_not_steady_but_a_lasting_fire_is() {
        assert_eq!(
            outcome("pattern = 'gosper-glider-gun'", 5000),
            Outcome::Running
        );
        assert_eq!(outcome("pattern = 'acorn'", 4000), Outcome::Running);
        assert_eq!(outcome("pattern = 'r-pentomino'", 1103), Outcome::Running);
        assert_eq!(
            outcome("preset = 'conway'\nsize = '512x512'\nedges = 'wrap'", 3000),
            Outcome::Running
        );
        assert_eq!(
            outcome(
                "size = '600x600'\nrevolutions = [{ x = 300, y = 300, strength = 10 }]",
                1500
            ),
            Outcome::Running
        );
        assert_eq!(
            outcome("size = '200x200'\ndensity = 0.3", 499),
            Outcome::Running
        );
        assert_eq!(
            outcome("size = '200x200'\ndensity = 0.3", 2000).word(),
            "steady"
        );
        assert_eq!(outcome("", 10_000).word(), "steady");
    }
}
