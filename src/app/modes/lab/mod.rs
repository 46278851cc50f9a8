//! The lab: a sweep of the sandbox's world, which runs beside play.

mod study;

use std::sync::{Arc, PoisonError};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
pub use study::Study;
use study::{Design, StudyRun};

use crate::{
    app::{
        activity::Activity,
        command::{AddHandler, LabCommand, PlaybackCommand, RunCommand, StudyFile, StudyPlan},
        dispatch::Requests,
        files,
        frame::{Frame, Stage},
        mode::Mode,
        persistence::Host,
        runs::{self, AddKind, BoardCopy, Keeper, ModeRun, Place},
        toasts::{self, Toasts},
    },
    history::Sample,
    jobs::{Control, Job},
    lab::{
        Finding, Row, Sweep, Varied,
        plot::Plot,
        table::{self, SeedOrigin},
    },
    scenario::Scenario,
    shelf,
    sim::{Snapshot, Tally},
    words::grouped,
};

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
    .add_kind::<StudyRun>()
    .add_systems(Frame, collect.in_set(Stage::Collect))
    .add_handler(handle_lab);
}

fn handle_lab(In(command): In<LabCommand>, world: &mut World) {
    let runner = world.resource::<Host>().runner;
    let lab = world.resource_mut::<Lab>().into_inner();
    match (command, &mut lab.study) {
        (LabCommand::PlanStudy(plan), _) => lab.plan = plan,
        (LabCommand::StartStudy, _) => {
            let planned = StudyRun::planned(&lab.plan.clone(), world.resource());
            if let Some(run) = toasts::report(world, planned) {
                runs::open(world, &run);
                world.resource_mut::<Keeper>().note_change(Mode::LAB);
                world
                    .resource_mut::<Lab>()
                    .study
                    .iter_mut()
                    .for_each(|study| study.start(runner));
            }
        }
        (LabCommand::CancelStudy, Some(study)) => {
            study.job.iter().for_each(|job| job.control().cancel())
        }
        (LabCommand::LoadRun(row), Some(study)) => {
            study.loaded = Some(row);
            let sweep = study.sweep.clone();
            lab.loading = Some(Job::start(runner, |control| {
                replay_run(sweep, row, control)
            }));
        }
        (LabCommand::ExportStudy(file), Some(_)) => export(world, file),
        (LabCommand::CancelStudy | LabCommand::LoadRun(_) | LabCommand::ExportStudy(_), None) => {}
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredStudy {
    finding: Finding,
    /// As CSV.
    rows: String,
    design: Design,
}

impl ModeRun for StudyRun {
    const MODE: Mode = Mode::LAB;
    const EXTENSION: &'static str = "csv";
    type Stored = StoredStudy;

    fn capture(world: &World, _: BoardCopy) -> Self {
        let lab = world.resource::<Lab>();
        let study = lab.study.as_ref().expect("the lab's run is open");
        Self {
            design: study.design.clone(),
            sweep: study.sweep.clone(),
            finding: lab.plan.finding,
            rows: study.rows.clone(),
            board: study.board.clone(),
        }
    }

    fn open(&self, world: &mut World) -> anyhow::Result<()> {
        runs::begin_entry(world, Self::MODE);
        let mut lab = world.resource_mut::<Lab>();
        lab.plan = StudyPlan {
            axes: [0, 1].map(|index| self.design.axes.get(index).cloned()),
            repeats: self.design.repeats,
            generations: self.design.generations,
            finding: self.finding,
        };
        lab.study = Some(Study::of(self));
        Ok(())
    }

    fn summary(&self) -> shelf::Summary {
        let varied: Vec<_> = self
            .sweep
            .axes
            .iter()
            .map(|axis| axis.varied.word())
            .collect();
        shelf::Summary {
            title: format!("A sweep of {}", varied.join(" and ")),
            progress: format!("{} runs", grouped(self.rows.len() as u64)),
            is_finished: true,
        }
    }

    fn board(&self) -> Option<Arc<Snapshot>> {
        self.board.clone()
    }

    fn to_stored(&self) -> anyhow::Result<StoredStudy> {
        Ok(StoredStudy {
            finding: self.finding,
            rows: self.to_file()?,
            design: self.design.clone(),
        })
    }

    fn from_stored(stored: StoredStudy, _: Place) -> anyhow::Result<Self> {
        let mut sweep = stored.design.sweep()?;
        Ok(Self {
            rows: table::read(&mut sweep, &stored.rows, SeedOrigin::Given)?,
            design: stored.design,
            sweep,
            finding: stored.finding,
            board: None,
        })
    }

    fn to_file(&self) -> anyhow::Result<String> {
        let mut csv = Vec::new();
        table::write_all(&self.sweep, &self.rows, &mut csv)?;
        Ok(String::from_utf8(csv)?)
    }

    fn to_link(&self) -> anyhow::Result<Scenario> {
        anyhow::bail!("A link cannot hold a sweep. Download it, to send its runs as a table.")
    }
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

fn export(world: &mut World, file: StudyFile) {
    let run = StudyRun::capture(world, BoardCopy::AtHand);
    let stem = format!("sweep-{}", run.sweep.seed);
    let extension = match file {
        StudyFile::Csv => return files::write_run(world, &stem, Arc::new(run)),
        StudyFile::Png => "png",
        StudyFile::Svg => "svg",
    };
    files::write_new(world, &stem, extension, move |path| {
        let plot = Plot::Sweep {
            sweep: &run.sweep,
            points: &Study::of(&run).points,
            finding: run.finding,
        };
        plot.write(path)
    });
}

fn collect(
    mut lab: ResMut<Lab>,
    mut toasts: ResMut<Toasts>,
    mut requests: ResMut<Requests>,
    mut activity: ResMut<Activity>,
    mut keeper: ResMut<Keeper>,
) {
    if lab.loading.is_some() || lab.study.as_ref().is_some_and(Study::is_running) {
        activity.keep_awake();
    }
    if let Some(loaded) = Job::take_result(&mut lab.loading)
        && let Some(scenario) = toasts.report(loaded)
    {
        requests.send(RunCommand::Open(scenario.into()));
        requests.send(PlaybackCommand::Pause);
    }
    let Some(study) = &mut lab.study else {
        return;
    };
    let ended = Job::take_result(&mut study.job);
    let mut has_news = ended.is_some();
    if let Some(ended) = ended {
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
        // Each change copies all the rows, so a long sweep is noted only now and then.
        has_news |= study.rows.len().is_power_of_two();
    }
    if has_news {
        keeper.note_change(Mode::LAB);
    }
}
