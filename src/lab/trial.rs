//! One run of a sweep, a generation at a time.

use super::{Outcome, Row, Sweep, Watcher};
use crate::{
    history::Replay,
    sim::{self, Cells, Seed, Tally, World},
};

pub struct Trial {
    pub point: usize,
    seed: Seed,
    replay: Replay,
    watcher: Watcher,
    /// How many generations it has run.
    pub steps: u64,
    most_steps: u64,
    until_stable: bool,
}

impl Trial {
    pub fn begin(sweep: &Sweep, run: u64) -> anyhow::Result<Self> {
        let (point, seed) = sweep.place_of(run);
        let replay = sweep.scenario(point, seed)?.recording.replay(0)?;
        let mut watcher = Watcher::default();
        watcher.observe(&replay);
        Ok(Self {
            point,
            seed,
            replay,
            watcher,
            steps: 0,
            most_steps: sweep.generations,
            until_stable: sweep.until_stable,
        })
    }

    pub fn world(&self) -> &World {
        self.replay.world()
    }

    pub fn outcome(&self) -> Outcome {
        self.watcher.outcome()
    }

    pub fn is_over(&self) -> bool {
        self.steps == self.most_steps || self.until_stable && self.outcome() != Outcome::Running
    }

    pub fn step(&mut self) -> Result<(), sim::Error> {
        self.replay.step(Tally::Skip)?;
        self.steps += 1;
        self.watcher.observe(&self.replay);
        Ok(())
    }

    /// How it stands now.
    pub fn row(&self) -> Row {
        let outcome = self.outcome();
        Row {
            point: self.point,
            seed: self.seed,
            generation: self.world().generation(),
            census: self.world().census(),
            ending: outcome.ending(),
            settled_at: outcome.settled_at(),
            period: outcome.period(),
        }
    }
}
