//! A sweep in the window: what it follows from, and its results as they come.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, ensure};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::{command::StudyPlan, simulation::Grid},
    history::{Recording, Script},
    jobs::Job,
    lab::{Axis, Finding, Row, Summary, Sweep, Varied},
    platform::Runner,
    scenario::{self, Recipe, Source},
    sim::{Seed, Snapshot, Start},
};

/// Every run is kept, so that it can be clicked.
const MAX_RUNS: u64 = 200_000;
const MAX_POINTS: u64 = 2_500;

/// All that a sweep follows from.
#[derive(Clone, Serialize, Deserialize)]
pub struct Design {
    pub(super) seed: Seed,
    /// The world that is varied, as a scenario.
    pub(super) world: String,
    pub(super) repeats: u64,
    pub(super) generations: u64,
    /// Each is a setting, and its values as `--vary` takes them.
    pub(super) axes: Vec<(Varied, String)>,
}

impl Design {
    pub(super) fn sweep(&self) -> anyhow::Result<Sweep> {
        let axis = |(varied, values): &(Varied, String)| {
            Axis::new(*varied, values).with_context(|| varied.word())
        };
        let sweep = Sweep {
            source: Source::parse(&self.world)?,
            recipe: Recipe::default(),
            axes: self.axes.iter().map(axis).collect::<anyhow::Result<_>>()?,
            repeats: self.repeats,
            seed: self.seed,
            generations: self.generations,
            until_stable: false,
        };
        ensure!(
            sweep.runs() <= MAX_RUNS && sweep.points() <= MAX_POINTS,
            "that passes the window's limit of {MAX_POINTS} points and {MAX_RUNS} runs: use `uprising sweep`"
        );
        ensure!(
            (1..=2).contains(&sweep.axes.len()),
            "a sweep varies one setting or two"
        );
        Ok(sweep)
    }
}

/// A sweep and its results so far.
pub struct StudyRun {
    pub(super) design: Design,
    pub(super) sweep: Sweep,
    pub(super) finding: Finding,
    pub(super) rows: Vec<Row>,
    pub(super) board: Option<Arc<Snapshot>>,
}

impl StudyRun {
    /// A sweep of the world as Restart would begin it.
    pub(super) fn planned(plan: &StudyPlan, grid: &Grid) -> anyhow::Result<Self> {
        let axes: Vec<_> = plan.axes.iter().flatten().cloned().collect();
        let varies_density = axes.iter().any(|(varied, _)| *varied == Varied::Density);
        let start = if varies_density {
            Some(Start::Empty)
        } else {
            grid.built_start()?
        };
        let design = Design {
            seed: Seed::random(),
            world: scenario::to_toml(
                &Recording::from(Script::new(grid.opening_now(start), [])).into(),
            )?,
            repeats: plan.repeats,
            generations: plan.generations,
            axes,
        };
        let sweep = design.sweep()?;
        sweep.check()?;
        Ok(Self {
            design,
            sweep,
            finding: plan.finding,
            rows: Vec::new(),
            board: grid.recording().now,
        })
    }
}

/// A sweep that has been started.
pub struct Study {
    pub(super) design: Design,
    /// The board that it was started from, for its picture on the shelf.
    pub(super) board: Option<Arc<Snapshot>>,
    pub sweep: Sweep,
    /// In the order of their runs.
    pub rows: Vec<Row>,
    pub points: Vec<Summary>,
    /// The run that was last put on the board.
    pub loaded: Option<Row>,
    pub(super) arriving: Arc<Mutex<Vec<Row>>>,
    pub(super) job: Option<Job<()>>,
}

impl Study {
    pub(super) fn of(run: &StudyRun) -> Self {
        let mut points = vec![Summary::default(); run.sweep.points() as usize];
        for row in &run.rows {
            points[row.point].add(row);
        }
        Self {
            design: run.design.clone(),
            board: run.board.clone(),
            sweep: run.sweep.clone(),
            rows: run.rows.clone(),
            points,
            loaded: None,
            arriving: Arc::default(),
            job: None,
        }
    }

    pub(super) fn start(&mut self, runner: Runner) {
        let finished = self.arriving.clone();
        let work = self.sweep.clone();
        // One core is left for play.
        let threads = (rayon::current_num_threads() - 1).max(1);
        let job = Job::start(runner, |control| async move {
            let take = |row| {
                finished
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(row);
                Ok(())
            };
            work.run(0, threads, &control, take).await
        });
        self.job = Some(job);
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }
}
