//! An experiment: every combination of some settings' values, each run with several seeds.

use std::{
    collections::BTreeMap,
    sync::{
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use anyhow::{Context, ensure};

use super::{Axis, Ending, Outcome, Varied, Watcher, axis::Flags};
use crate::{
    scenario::{Recipe, RevolutionFlag, Scenario, Source},
    sim::{Cells, Census, Revolution, Seed, Start, Tally},
};

const MAX_RUNS: u64 = 10_000_000;
const MAX_POINTS: u64 = 100_000;

#[derive(Clone)]
pub struct Sweep {
    pub source: Source,
    pub recipe: Recipe,
    pub axes: Vec<Axis>,
    pub repeats: u64,
    /// That of the first repeat. Each further one adds 1.
    pub seed: Seed,
    pub generations: u64,
    pub until_stable: bool,
}

/// How one run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// Which combination of values. The last axis counts fastest.
    pub point: usize,
    pub seed: Seed,
    pub generation: u64,
    pub census: Census,
    pub ending: Ending,
    pub settled_at: Option<u64>,
    pub period: Option<u64>,
}

impl Sweep {
    pub fn points(&self) -> u64 {
        self.axes.iter().fold(1, |points, axis| {
            points.saturating_mul(axis.values().len() as u64)
        })
    }

    pub fn runs(&self) -> u64 {
        self.points().saturating_mul(self.repeats)
    }

    /// Repeats are interleaved: each point has had one run before any has a second.
    pub fn place_of(&self, run: u64) -> (usize, Seed) {
        (
            (run % self.points()) as usize,
            self.seed.plus(run / self.points()),
        )
    }

    /// Each axis's value at a point.
    pub fn values_at(&self, point: usize) -> Vec<&str> {
        let mut stride = self.points() as usize;
        let values = self.axes.iter().map(Axis::values).map(|values| {
            stride /= values.len();
            values[point / stride % values.len()].as_str()
        });
        values.collect()
    }

    pub fn describe(&self, point: usize) -> String {
        let parts = self
            .axes
            .iter()
            .zip(self.values_at(point))
            .map(|(axis, value)| format!("{axis} {value}"));
        parts.collect::<Vec<_>>().join(", ")
    }

    /// The run that `uprising run` makes of the same flags and seed.
    pub fn scenario(&self, point: usize, seed: Seed) -> anyhow::Result<Scenario> {
        let mut flags = Flags {
            recipe: Recipe {
                seed: Some(seed),
                ..self.recipe.clone()
            },
            strength: None,
        };
        for (axis, value) in self.axes.iter().zip(self.values_at(point)) {
            axis.varied.set(value, &mut flags)?;
        }
        let scenario = flags.recipe.compose(&self.source)?;
        let Some(strength) = flags.strength else {
            return Ok(scenario);
        };
        let revolutions = match &scenario.recording.now {
            Some(now) => now
                .revolutions
                .iter()
                .map(|placed| placed.revolution)
                .collect(),
            None => scenario.recording.script.opening().revolutions.clone(),
        };
        ensure!(
            !revolutions.is_empty(),
            "there is no revolution whose strength could vary"
        );
        let resized = revolutions
            .into_iter()
            .map(|old| RevolutionFlag(Some(Revolution { strength, ..old })));
        Recipe {
            revolutions: resized.collect(),
            ..flags.recipe
        }
        .compose(&self.source)
    }

    /// Finds what is wrong before any work starts, and returns the warnings of the first point that has any.
    pub fn check(&self) -> anyhow::Result<Vec<String>> {
        let (points, runs) = (self.points(), self.runs());
        ensure!(
            points <= MAX_POINTS,
            "{points} combinations pass the limit of {MAX_POINTS}"
        );
        ensure!(runs <= MAX_RUNS, "{runs} runs pass the limit of {MAX_RUNS}");
        for (index, axis) in self.axes.iter().enumerate() {
            ensure!(
                self.axes[..index]
                    .iter()
                    .all(|other| other.varied != axis.varied),
                "{axis} is varied twice"
            );
        }
        let varies_density = self.axes.iter().any(|axis| axis.varied == Varied::Density);
        (0..points as usize).try_fold(Vec::new(), |earlier, point| {
            let check = || {
                let Scenario {
                    recording,
                    warnings,
                    ..
                } = self.scenario(point, self.seed)?;
                if matches!(recording.script.opening().start, Start::Cells { .. })
                    && recording.now.is_none()
                {
                    ensure!(
                        !varies_density,
                        "a pattern takes the place of the soup, so the density would do nothing"
                    );
                    recording.replay(0)?;
                }
                Ok(if earlier.is_empty() {
                    warnings
                } else {
                    earlier
                })
            };
            if self.axes.is_empty() {
                check()
            } else {
                check().with_context(|| self.describe(point))
            }
        })
    }

    /// One run. There is none if `go_on` stopped it.
    pub fn row(&self, run: u64, go_on: impl Fn() -> bool) -> anyhow::Result<Option<Row>> {
        let (point, seed) = self.place_of(run);
        let (mut replay, mut watcher) = (
            self.scenario(point, seed)?.recording.replay(0)?,
            Watcher::default(),
        );
        for _ in 0..self.generations {
            if watcher.observe(&replay) != Outcome::Running && self.until_stable {
                break;
            }
            if !go_on() {
                return Ok(None);
            }
            replay.step(Tally::Skip).with_context(|| {
                let comma = if self.axes.is_empty() { "" } else { ", " };
                format!(
                    "{}{comma}seed {seed}, at generation {}",
                    self.describe(point),
                    replay.world().generation()
                )
            })?;
        }
        let (outcome, world) = (watcher.observe(&replay), replay.world());
        let (ending, settled_at, period) =
            (outcome.ending(), outcome.settled_at(), outcome.period());
        Ok(Some(Row {
            point,
            seed,
            generation: world.generation(),
            census: world.census(),
            ending,
            settled_at,
            period,
        }))
    }

    /// Makes the runs from `first` on, until `go_on` says no. `take` gets them in order, whatever the threads do.
    pub fn run(
        &self,
        first: u64,
        threads: usize,
        go_on: impl Fn() -> bool + Sync,
        mut take: impl FnMut(Row) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (next, has_ended) = (AtomicU64::new(first), AtomicBool::new(false));
        let go_on = || go_on() && !has_ended.load(Relaxed);
        thread::scope(|scope| {
            let (finished, results) = mpsc::channel();
            for finished in vec![finished; threads] {
                let runs = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let mut runs = runs.take_while(|&run| run < self.runs() && go_on());
                scope.spawn(move || {
                    runs.try_for_each(|run| finished.send((run, self.row(run, go_on))).ok())
                });
            }
            let (mut waiting, mut due) = (BTreeMap::new(), first);
            let taken = results.iter().try_for_each(|(run, row)| {
                waiting.insert(run, row);
                while let Some(row) = waiting.remove(&due).transpose()?.flatten() {
                    take(row)?;
                    due += 1;
                }
                Ok(())
            });
            has_ended.store(true, Relaxed);
            taken
        })
    }
}
