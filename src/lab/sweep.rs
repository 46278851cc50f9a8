//! An experiment: every combination of some settings' values, each run with several seeds.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use anyhow::{Context, ensure};

use super::{Axis, Ending, Trial, Varied, axis::Flags};
use crate::{
    jobs::{Cancelled, Control, Feed},
    scenario::{Recipe, RevolutionFlag, Scenario, Source},
    sim::{Census, Revolution, Seed, Start},
};

const MAX_RUNS: u64 = 10_000_000;
const MAX_POINTS: u64 = 100_000;
/// So many finished runs can wait to be taken.
const ROWS_AHEAD: usize = 1024;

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
        let points = self.points();
        let runs = self.runs();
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
        let mut warnings = Vec::new();
        for point in 0..points as usize {
            let found = match self.check_point(point) {
                Err(error) if !self.axes.is_empty() => {
                    return Err(error.context(self.describe(point)));
                }
                checked => checked?,
            };
            if warnings.is_empty() {
                warnings = found;
            }
        }
        Ok(warnings)
    }

    fn check_point(&self, point: usize) -> anyhow::Result<Vec<String>> {
        let Scenario {
            recording,
            warnings,
            ..
        } = self.scenario(point, self.seed)?;
        if matches!(recording.script.opening().start, Start::Cells { .. })
            && recording.now.is_none()
        {
            ensure!(
                self.axes.iter().all(|axis| axis.varied != Varied::Density),
                "a pattern takes the place of the soup, so the density would do nothing"
            );
            recording.replay(0)?;
        }
        Ok(warnings)
    }

    /// One run.
    pub async fn row(&self, run: u64, control: &Control) -> anyhow::Result<Row> {
        let mut trial = Trial::begin(self, run)?;
        while !trial.is_over() {
            control.rest().await?;
            trial.step().with_context(|| {
                let Row {
                    point,
                    seed,
                    generation,
                    ..
                } = trial.row();
                let comma = if self.axes.is_empty() { "" } else { ", " };
                format!(
                    "{}{comma}seed {seed}, at generation {generation}",
                    self.describe(point)
                )
            })?;
        }
        Ok(trial.row())
    }

    /// Makes the runs from `first` on, until it is cancelled. `take` gets them in order, whatever the threads do.
    pub async fn run(
        &self,
        first: u64,
        threads: usize,
        control: &Control,
        take: impl FnMut(Row) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let sweep = Arc::new(self.clone());
        let next = Arc::new(AtomicU64::new(first));
        let finished = Feed::start(control, threads, ROWS_AHEAD, |outlet| {
            let sweep = sweep.clone();
            let next = next.clone();
            async move {
                loop {
                    outlet.control.rest().await?;
                    let run = next.fetch_add(1, Relaxed);
                    if run >= sweep.runs() {
                        return Ok(());
                    }
                    let row = sweep.row(run, &outlet.control).await;
                    outlet.send(Finished { run, row }).await?;
                }
            }
        });
        match take_in_order(finished, first, take).await {
            Err(error) if error.is::<Cancelled>() => Ok(()),
            result => result,
        }
    }
}

struct Finished {
    run: u64,
    row: anyhow::Result<Row>,
}

async fn take_in_order(
    mut finished: Feed<Finished>,
    mut due: u64,
    mut take: impl FnMut(Row) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut waiting = BTreeMap::new();
    while let Some(Finished { run, row }) = finished.next().await? {
        waiting.insert(run, row);
        while let Some(row) = waiting.remove(&due) {
            take(row?)?;
            due += 1;
        }
    }
    Ok(())
}
