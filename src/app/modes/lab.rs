//! The lab: a sweep of the sandbox's world, which runs beside play.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, ensure};
use bevy::prelude::*;

use crate::{
    app::{
        activity::Activity,
        command::{Command, StudyFile, StudyPlan},
        dispatch::Requests,
        files::Outputs,
        frame::{Frame, Stage},
        simulation::Grid,
        toasts::Toasts,
    },
    history::{Recording, Sample, Script},
    jobs::{Control, Job},
    lab::{Axis, Finding, Row, Summary, Sweep, Varied, plot::Plot, table},
    platform::{Runner, files},
    scenario::{self, Recipe, Scenario, Source},
    sim::{Seed, Start, Tally},
};

/// Every run is kept, so that it can be clicked.
const MAX_RUNS: u64 = 200_000;
const MAX_POINTS: u64 = 2_500;

/// A sweep that has been started.
pub struct Study {
    pub sweep: Sweep,
    /// In the order of their runs.
    pub rows: Vec<Row>,
    pub points: Vec<Summary>,
    /// The run that was last put on the board.
    pub loaded: Option<Row>,
    arriving: Arc<Mutex<Vec<Row>>>,
    job: Option<Job<()>>,
}

impl Study {
    fn start(sweep: Sweep, runner: Runner) -> Self {
        let arriving: Arc<Mutex<Vec<Row>>> = Arc::default();
        let finished = arriving.clone();
        let work = sweep.clone();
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
        Self {
            points: vec![Summary::default(); sweep.points() as usize],
            sweep,
            rows: Vec::new(),
            loaded: None,
            arriving,
            job: Some(job),
        }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }
}

#[derive(Resource)]
pub struct Lab {
    pub plan: StudyPlan,
    pub study: Option<Study>,
    loading: Option<Job<Scenario>>,
}

pub fn plugin(app: &mut App) {
    let plan = StudyPlan {
        axes: [Some((Varied::Polarization, "0:0.5:0.025".to_owned())), None],
        repeats: 20,
        generations: 500,
        finding: Finding::Population,
    };
    app.insert_resource(Lab {
        plan,
        study: None,
        loading: None,
    })
    .add_systems(Frame, collect.in_set(Stage::Collect))
    .add_observer(obey);
}

fn obey(
    command: On<Command>,
    mut lab: ResMut<Lab>,
    mut outputs: Outputs,
    mut toasts: ResMut<Toasts>,
    grid: Res<Grid>,
) {
    let lab = &mut *lab;
    let runner = outputs.host.runner;
    match (&*command, &mut lab.study) {
        (Command::PlanStudy(plan), _) => lab.plan = plan.clone(),
        (Command::StartStudy, _) => {
            if let Some(sweep) = toasts.report(planned_sweep(&lab.plan, &grid)) {
                lab.study = Some(Study::start(sweep, runner));
            }
        }
        (Command::CancelStudy, Some(Study { job: Some(job), .. })) => job.control().cancel(),
        (&Command::LoadRun(row), Some(study)) => {
            study.loaded = Some(row);
            let sweep = study.sweep.clone();
            lab.loading = Some(Job::start(runner, |control| {
                replay_run(sweep, row, control)
            }));
        }
        (Command::ExportStudy(file), Some(study)) => {
            export(study, *file, lab.plan.finding, &mut outputs)
        }
        _ => {}
    }
}

/// A sweep of the world as Restart would begin it.
fn planned_sweep(plan: &StudyPlan, grid: &Grid) -> anyhow::Result<Sweep> {
    let mut axes = Vec::new();
    for (varied, values) in plan.axes.iter().flatten() {
        axes.push(Axis::new(*varied, values).with_context(|| varied.word())?);
    }
    let varies_density = axes.iter().any(|axis| axis.varied == Varied::Density);
    let opening = grid.opening_now(varies_density.then_some(Start::Empty));
    let text = scenario::to_toml(&Recording::from(Script::new(opening, [])).into())?;
    let sweep = Sweep {
        source: Source::parse(&text)?,
        recipe: Recipe::default(),
        axes,
        repeats: plan.repeats,
        seed: Seed::random(),
        generations: plan.generations,
        until_stable: false,
    };
    ensure!(
        sweep.runs() <= MAX_RUNS && sweep.points() <= MAX_POINTS,
        "that passes the window's limit of {MAX_POINTS} points and {MAX_RUNS} runs: use `uprising sweep`"
    );
    sweep.check()?;
    Ok(sweep)
}

/// A run of the sweep, at its last generation.
async fn replay_run(sweep: Sweep, row: Row, control: Control) -> anyhow::Result<Scenario> {
    let mut recording = sweep.scenario(row.point, row.seed)?.recording;
    let mut replay = recording.replay(0)?;
    while replay.world().generation() < row.generation {
        control.rest().await?;
        if replay
            .world()
            .generation()
            .is_multiple_of(row.generation / 1000 + 1)
        {
            recording.series.record(Sample::of(replay.world()));
        }
        replay.step(Tally::Skip)?;
    }
    Ok(Scenario {
        title: Some(format!(
            "A run with {}, seed {}",
            sweep.describe(row.point),
            row.seed
        )),
        ..recording.played_to(replay.world()).into()
    })
}

fn export(study: &Study, file: StudyFile, finding: Finding, outputs: &mut Outputs) {
    let sweep = study.sweep.clone();
    let rows = study.rows.clone();
    let points = study.points.clone();
    let extension = match file {
        StudyFile::Csv => "csv",
        StudyFile::Png => "png",
        StudyFile::Svg => "svg",
    };
    outputs.write(
        &format!("sweep-{}", sweep.seed),
        extension,
        |path, _| async move {
            if file == StudyFile::Csv {
                files::write_atomically(&path, |out| table::write_all(&sweep, &rows, out))?;
                return Ok(());
            }
            Plot::Sweep {
                sweep: &sweep,
                points: &points,
                finding,
            }
            .write(&path)
        },
    );
}

fn collect(
    mut lab: ResMut<Lab>,
    mut toasts: ResMut<Toasts>,
    mut requests: ResMut<Requests>,
    mut activity: ResMut<Activity>,
) {
    if lab.loading.is_some() || lab.study.as_ref().is_some_and(Study::is_running) {
        activity.keep_awake();
    }
    if let Some(loaded) = Job::take_result(&mut lab.loading)
        && let Some(scenario) = toasts.report(loaded)
    {
        requests.send(Command::Open(scenario.into()));
        requests.send(Command::Pause);
    }
    let Some(study) = &mut lab.study else {
        return;
    };
    if let Some(ended) = Job::take_result(&mut study.job) {
        toasts.report(ended);
    }
    for row in study
        .arriving
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .drain(..)
    {
        study.points[row.point].add(&row);
        study.rows.push(row);
    }
}
