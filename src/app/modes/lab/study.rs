//! A sweep in the window: what it follows from, and its results as they come.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::ensure;

use crate::{
    app::simulation::Grid,
    history::{Recording, Script},
    jobs::Job,
    lab::{Ensemble, Experiment, Finding, Row, Summary, Sweep, Varied},
    platform::Runner,
    scenario::{self, Scenario},
    sim::{Action, Cells, Opening, Point, Snapshot, Start},
};

/// Every run is kept, so that it can be clicked.
const MAX_RUNS: u64 = 200_000;
const MAX_POINTS: u64 = 2_500;

pub(super) fn sweep_of(experiment: &Experiment) -> anyhow::Result<Sweep> {
    let sweep = experiment.sweep()?;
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

/// The world on the board, as a scenario. An untouched one begins as it did, so that each seed has a soup of its own.
/// Else it begins on what the player built, or on the board as it is.
pub(super) fn world_on_board(grid: &Grid) -> anyhow::Result<String> {
    let world = grid.world();
    let done = grid
        .replay()
        .script()
        .events()
        .filter(|event| event.generation <= world.generation());
    let touches = done
        .filter(|event| event.action.changes_cells() || matches!(event.action, Action::Strike(_)));
    let start = match touches.last().map(|event| event.generation) {
        None => None,
        Some(touched_at) if grid.edits.built_at == Some(touched_at) => grid.built_start()?,
        Some(_) => Some(Start::Cells {
            pattern: world.to_pattern().into(),
            at: Point::default(),
        }),
    };
    scenario::to_toml(&Scenario {
        title: Some(
            grid.notes
                .name
                .clone()
                .unwrap_or_else(|| "My world".to_owned()),
        ),
        ..Recording::from(Script::new(grid.opening_now(start), [])).into()
    })
}

/// A sweep and its results so far.
pub struct StudyRun {
    pub(super) experiment: Experiment,
    pub(super) sweep: Sweep,
    pub(super) finding: Finding,
    pub(super) rows: Vec<Row>,
    pub(super) board: Option<Arc<Snapshot>>,
}

impl StudyRun {
    pub(super) fn planned(experiment: Experiment) -> anyhow::Result<Self> {
        let sweep = sweep_of(&experiment)?;
        sweep.check()?;
        Ok(Self {
            finding: experiment.measure,
            experiment,
            sweep,
            rows: Vec::new(),
            board: None,
        })
    }

    pub(super) fn points(&self) -> Vec<Summary> {
        let mut points = vec![Summary::default(); self.sweep.points() as usize];
        for row in &self.rows {
            points[row.point].add(row);
        }
        points
    }
}

/// A sweep that has been started.
pub struct Study {
    pub experiment: Experiment,
    /// One of its worlds, for its picture on the shelf.
    pub(super) board: Option<Arc<Snapshot>>,
    pub sweep: Sweep,
    /// In the order of their runs.
    pub rows: Vec<Row>,
    pub points: Vec<Summary>,
    /// The runs that are shown beside the plot.
    pub ensemble: Option<Ensemble>,
    /// The seconds for which they have been watched.
    pub(super) watched_for: f64,
    /// The run that was last put on the board.
    pub loaded: Option<Row>,
    /// That of its first run.
    opening: Option<Opening>,
    pub(super) arriving: Arc<Mutex<Vec<Row>>>,
    pub(super) job: Option<Job<()>>,
}

impl Study {
    pub(super) fn of(run: &StudyRun) -> Self {
        let sweep = &run.sweep;
        let ensemble = Ensemble::sample(sweep).ok();
        let pictured = ensemble.iter().flat_map(Ensemble::members).last();
        let first = sweep.scenario(0, sweep.seed).ok();
        Self {
            experiment: run.experiment.clone(),
            board: pictured.map(|member| member.trial.world().snapshot().into()),
            sweep: sweep.clone(),
            rows: run.rows.clone(),
            points: run.points(),
            ensemble,
            watched_for: 0.0,
            loaded: None,
            opening: first.map(|first| first.recording.script.opening().clone()),
            arriving: Arc::default(),
            job: None,
        }
    }

    /// Whether varying a setting could change this world.
    pub fn can_vary(&self, varied: Varied) -> bool {
        self.opening.as_ref().is_none_or(|opening| match varied {
            Varied::Strength => !opening.revolutions.is_empty(),
            Varied::Density => !matches!(opening.start, Start::Cells { .. }),
            _ => true,
        })
    }

    /// Makes the runs that it does not have yet.
    pub(super) fn start(&mut self, runner: Runner) {
        let finished = self.arriving.clone();
        let work = self.sweep.clone();
        let first = self.rows.len() as u64;
        // One core is left for the window.
        let threads = (rayon::current_num_threads() - 1).max(1);
        let job = Job::start(runner, |control| async move {
            let take = |row| {
                finished
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(row);
                Ok(())
            };
            work.run(first, threads, &control, take).await
        });
        self.job = Some(job);
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }
}
