//! The lab: questions, each of which a sweep answers.

mod export;
mod study;

use std::{
    sync::{Arc, PoisonError},
    time::Duration,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
pub use study::Study;
use study::StudyRun;

use crate::{
    app::{
        activity::Activity,
        command::{
            AddHandler, LabCommand, LabPage, Pane, PaneCommand, PlaybackCommand, RunCommand,
            StudyPlan,
        },
        dispatch::{self, Requests},
        frame::{Frame, Stage},
        mode::Mode,
        persistence::Host,
        runs::{self, AddKind, BoardCopy, Keeper, ModeRun, Place},
        toasts::{self, Toasts},
    },
    history::Sample,
    jobs::{Control, Job},
    lab::{
        Experiment, Finding, Row, Sweep, Varied,
        table::{self, SeedOrigin},
    },
    link::Document,
    platform::clock::Instant,
    scenario::Scenario,
    shelf,
    sim::{Seed, Snapshot, Tally},
    words::grouped,
};

/// The wall's worlds run their course in so long, if they are quick enough.
const SECONDS_TO_WATCH: f64 = 6.0;
/// Of a frame, for the wall's worlds.
const BUDGET: Duration = Duration::from_millis(5);

#[derive(Resource)]
pub struct Lab {
    pub page: LabPage,
    pub plan: StudyPlan,
    pub study: Option<Study>,
    loading: Option<Job<Scenario>>,
}

impl StudyPlan {
    /// What is first asked of the player's own world.
    fn usual() -> Self {
        Self {
            axes: [Some((Varied::Polarization, "0:0.5:0.05".to_owned())), None],
            repeats: 20,
            generations: 300,
            finding: Finding::Population,
        }
    }

    fn experiment_on(&self, world: String) -> Experiment {
        Experiment {
            seed: Seed::random(),
            world,
            repeats: self.repeats,
            generations: self.generations,
            axes: self.axes.iter().flatten().cloned().collect(),
            question: None,
            measure: self.finding,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Lab {
        page: LabPage::Questions,
        plan: StudyPlan::usual(),
        study: None,
        loading: None,
    })
    .add_kind::<StudyRun>()
    .add_systems(Frame, collect.in_set(Stage::Collect))
    .add_systems(
        Frame,
        run_wall.in_set(Stage::Follow).run_if(in_state(Mode::LAB)),
    )
    .add_handler(handle_lab);
}

fn begin(world: &mut World, experiment: anyhow::Result<Experiment>) {
    let Some(run) = toasts::report(world, experiment.and_then(StudyRun::planned)) else {
        return;
    };
    runs::open(world, &run);
    runs::show(world, Mode::LAB);
    world.resource_mut::<Keeper>().note_change(Mode::LAB);
    dispatch::send(world, PaneCommand::Close(Pane::Story));
    dispatch::send(world, LabCommand::ResumeStudy);
}

/// The plan on the open study's world. Its question stands while the same settings are varied.
fn replanned(world: &World) -> anyhow::Result<Experiment> {
    let Lab { plan, study, .. } = world.resource();
    let Some(Study {
        experiment: old, ..
    }) = study
    else {
        return Ok(plan.experiment_on(study::world_on_board(world.resource())?));
    };
    let new = plan.experiment_on(old.world.clone());
    let varied =
        |experiment: &Experiment| Vec::from_iter(experiment.axes.iter().map(|(varied, _)| *varied));
    let is_same_question = varied(old) == varied(&new) && old.measure == new.measure;
    Ok(Experiment {
        question: old.question.clone().filter(|_| is_same_question),
        ..new
    })
}

fn handle_lab(In(command): In<LabCommand>, world: &mut World) {
    let runner = world.resource::<Host>().runner;
    let lab = world.resource_mut::<Lab>().into_inner();
    match (command, &mut lab.study) {
        (LabCommand::Show(page), _) => lab.page = page,
        (LabCommand::PlanStudy(plan), _) => lab.plan = plan,
        (LabCommand::Ask(question), _) => {
            let experiment = Experiment {
                seed: Seed::random(),
                ..question.sweep.clone()
            };
            begin(world, Ok(experiment));
        }
        (LabCommand::AskOwn, _) => {
            let own = study::world_on_board(world.resource());
            begin(world, own.map(|own| StudyPlan::usual().experiment_on(own)));
        }
        (LabCommand::Open(experiment), _) => begin(world, Ok(Arc::unwrap_or_clone(experiment))),
        (LabCommand::StartStudy, _) => begin(world, replanned(world)),
        (LabCommand::ResumeStudy, Some(study)) if !study.is_running() => study.start(runner),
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
        (LabCommand::ExportStudy(file), Some(_)) => export::write(world, file),
        (
            LabCommand::ResumeStudy
            | LabCommand::CancelStudy
            | LabCommand::LoadRun(_)
            | LabCommand::ExportStudy(_),
            _,
        ) => {}
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredStudy {
    finding: Finding,
    /// As CSV.
    rows: String,
    design: Experiment,
}

impl ModeRun for StudyRun {
    const MODE: Mode = Mode::LAB;
    const EXTENSION: &'static str = "csv";
    type Stored = StoredStudy;

    fn capture(world: &World, _: BoardCopy) -> Self {
        let lab = world.resource::<Lab>();
        let study = lab.study.as_ref().expect("the lab's run is open");
        Self {
            experiment: study.experiment.clone(),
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
            axes: [0, 1].map(|index| self.experiment.axes.get(index).cloned()),
            repeats: self.experiment.repeats,
            generations: self.experiment.generations,
            finding: self.finding,
        };
        lab.study = Some(Study::of(self));
        lab.page = LabPage::Study;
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
            title: match &self.experiment.question {
                Some(question) => question.clone(),
                None => format!("A sweep of {}", varied.join(" and ")),
            },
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
            design: self.experiment.clone(),
        })
    }

    fn from_stored(stored: StoredStudy, _: Place) -> anyhow::Result<Self> {
        let mut sweep = study::sweep_of(&stored.design)?;
        Ok(Self {
            rows: table::read(&mut sweep, &stored.rows, SeedOrigin::Given)?,
            experiment: stored.design,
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
        anyhow::bail!("a sweep is no single run")
    }

    fn to_document(&self) -> Option<Document> {
        let experiment = Experiment {
            question: self
                .experiment
                .question
                .clone()
                .filter(|_| self.finding == self.experiment.measure),
            measure: self.finding,
            ..self.experiment.clone()
        };
        Some(Document::Experiment(experiment.into()))
    }
}

/// A run of the sweep, at its last generation.
async fn replay_run(sweep: Sweep, row: Row, control: Control) -> anyhow::Result<Scenario> {
    let mut recording = sweep.scenario(row.point, row.seed)?.recording;
    let mut replay = recording.replay(0)?;
    while replay.world().generation() < row.generation {
        control.rest().await?;
        let generation = replay.world().generation();
        if generation.is_multiple_of(row.generation / 1000 + 1)
            || Some(generation) == row.settled_at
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

fn run_wall(mut lab: ResMut<Lab>, mut activity: ResMut<Activity>, time: Res<Time>) {
    let Lab {
        page: LabPage::Study,
        study: Some(study),
        ..
    } = &mut *lab
    else {
        return;
    };
    study.watched_for += time.delta_secs_f64();
    let Some(ensemble) = study
        .ensemble
        .as_mut()
        .filter(|ensemble| !ensemble.is_over())
    else {
        return;
    };
    activity.keep_awake();
    let due = study.watched_for / SECONDS_TO_WATCH * study.sweep.generations as f64;
    let start = Instant::now();
    // The sweep itself tells of a run that fails.
    if ensemble
        .run_to(due as u64, || start.elapsed() < BUDGET)
        .is_err()
    {
        study.ensemble = None;
    }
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
        let back = RunCommand::SwitchTo(Mode::LAB);
        toasts.offer_as(
            "One of the Lab’s worlds. Rewind it, or play on.",
            "Back to the Lab",
            back,
        );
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
