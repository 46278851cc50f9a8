//! Making a level: its draft, the zones that are drawn on its board, and the check that follows every edit.

use bevy::prelude::*;

use super::campaign::{Attempt, LEVEL_SPEED};
use crate::{
    app::{
        activity::Activity,
        board::Pointer,
        command::{Command, Effect, ZoneOf},
        dispatch::{AddRule, Refusal, Requests},
        events::WorldEvent,
        files::Outputs,
        frame::{Frame, Stage},
        mode::Mode,
        persistence::Host,
        runs::Runs,
        simulation::Grid,
        toasts::Toasts,
    },
    export,
    game::authoring::{Draft, GoalKind, Problem, Review},
    history::Script,
    jobs::Job,
    scenario::Scenario,
    sim::{Point, Rect},
    words::file_stem,
};

/// The level that is being made. It waits, with its run, while another mode has the board.
#[derive(Resource)]
pub struct Workbench {
    pub draft: Draft,
    pub drawing: ZoneOf,
    /// While a check is under way, that of the draft before.
    pub review: Review,
    checking: Option<Job<Review>>,
    is_check_due: bool,
    last_win: Option<Script>,
    drag_from: Option<Point>,
}

impl Workbench {
    fn new(draft: Draft) -> Self {
        Self {
            draft,
            drawing: ZoneOf::Goal(0),
            review: Review::Flawed(Problem::NoGoal),
            checking: None,
            is_check_due: true,
            last_win: None,
            drag_from: None,
        }
    }

    pub fn is_checking(&self) -> bool {
        self.is_check_due || self.checking.is_some()
    }

    fn is_worth_trying(&self) -> bool {
        !matches!(&self.review, Review::Flawed(problem) if !problem.is_warning())
    }

    fn draw(&mut self, zone: Rect) {
        let draft = &mut self.draft;
        match self.drawing {
            ZoneOf::Strikes => draft.strikes.zone = Some(zone),
            ZoneOf::Goal(index) if index < draft.goals.len() => draft.move_goal(index, Some(zone)),
            ZoneOf::Goal(_) => {
                self.drawing = ZoneOf::Goal(draft.goals.len());
                let goal = draft.new_goal(GoalKind::Reach, Some(zone));
                draft.goals.push(goal);
            }
        }
        self.is_check_due = true;
    }
}

pub fn plugin(app: &mut App) {
    let here = || in_state(Mode::Editor);
    let follow = (note_win, check, show_zones.run_if(here()))
        .chain()
        .run_if(resource_exists::<Workbench>);
    app.add_rule(has_draft)
        .add_mode_rule(Mode::Editor, allows)
        .add_systems(Frame, follow.in_set(Stage::Follow))
        .add_observer(enter)
        .add_observer(obey.run_if(here()))
        .add_observer(save);
}

fn has_draft(world: &World, command: &Command) -> Result<(), Refusal> {
    let bench = world.get_resource::<Workbench>();
    let is_allowed = match command {
        Command::MakeLevel => world.resource::<State<Mode>>().is_free_play(),
        Command::SwitchTo(Mode::Editor) => bench.is_some(),
        Command::TryLevel => bench.is_some_and(Workbench::is_worth_trying),
        Command::SaveLevel => bench.is_some_and(|bench| {
            matches!(bench.review, Review::Finished(_)) && !bench.is_checking()
        }),
        _ => true,
    };
    is_allowed.then_some(()).ok_or(Refusal::Quiet)
}

/// The board can be played and rewound, to see what comes of it with no move.
fn allows(_: &World, command: &Command) -> Result<(), Refusal> {
    match command.effect() {
        Effect::Edits => Err(Refusal::because(
            "A level's cells are drawn in the sandbox, before it is made.",
        )),
        Effect::Undoes => Err(Refusal::Quiet),
        Effect::Rewinds | Effect::Restarts | Effect::None => Ok(()),
    }
}

fn enter(
    command: On<Command>,
    bench: Option<Res<Workbench>>,
    mut runs: Runs,
    mut commands: Commands,
) {
    let draft = match &*command {
        Command::SwitchTo(Mode::Editor) => return runs.resume(Mode::Editor),
        Command::MakeLevel => Draft::of(runs.grid.world()),
        Command::OpenDraft(draft) => Draft::clone(draft),
        _ => return,
    };
    if draft.problems().contains(&Problem::TooLarge) {
        runs.toasts.complain(Problem::TooLarge);
        return;
    }
    if !runs.begin_game(Mode::Editor, &draft.preview().into(), LEVEL_SPEED) {
        return;
    }
    if let Some(earlier) = bench.filter(|bench| !bench.draft.goals.is_empty()) {
        let back = Command::OpenDraft(earlier.draft.clone().into());
        runs.toasts.offer(
            "This takes the place of the level that you were making.",
            back,
        );
    }
    commands.insert_resource(Workbench::new(draft));
}

fn obey(
    command: On<Command>,
    mut bench: ResMut<Workbench>,
    mut runs: Runs,
    mut requests: ResMut<Requests>,
) {
    match (&*command, bench.drag_from) {
        (Command::EditDraft(draft), _) => {
            bench.draft = Draft::clone(draft);
            bench.is_check_due = true;
        }
        (&Command::DrawZone(zone), _) => bench.drawing = zone,
        (Command::Press(at, _), _) => bench.drag_from = Some(at.cell()),
        // A click that goes nowhere leaves the zone as it is.
        (&Command::MoveTo(cell), Some(from)) if cell != from => {
            if let Some(zone) = runs
                .grid
                .world()
                .settings()
                .clip(Rect::spanning(from, cell))
            {
                bench.draw(zone);
            }
        }
        (Command::Release, _) => bench.drag_from = None,
        (Command::Restart | Command::RestartWithNewSeed, _) => requests.send(Command::GoToStart),
        (Command::TryLevel, _) => {
            runs.playback.pause();
            if let Some(level) = runs.toasts.report(bench.draft.playable()) {
                requests.send(Command::PlayDraft(level.into()));
            }
        }
        _ => {}
    }
}

fn save(command: On<Command>, bench: Option<Res<Workbench>>, mut outputs: Outputs) {
    if let (Command::SaveLevel, Some(bench)) = (&*command, bench)
        && let Review::Finished(level) = &bench.review
    {
        let level = Scenario::clone(level);
        let stem = file_stem(&format!("level {}", bench.draft.title));
        outputs.write(&stem, "toml", |path, _| async move {
            export::write_save(&path, &level)
        });
    }
}

fn note_win(
    mut events: MessageReader<WorldEvent>,
    attempt: Option<Res<Attempt>>,
    grid: Res<Grid>,
    mut bench: ResMut<Workbench>,
) {
    let is_trial = attempt.is_some_and(|attempt| attempt.is_trial());
    for event in events.read() {
        if is_trial && matches!(event, WorldEvent::LevelEnded { stars: 1.., .. }) {
            bench.last_win = Some(grid.replay().script().clone());
            bench.is_check_due = true;
        }
    }
}

fn check(
    mut bench: ResMut<Workbench>,
    host: Res<Host>,
    mut toasts: ResMut<Toasts>,
    mut activity: ResMut<Activity>,
) {
    if bench.is_checking() {
        activity.keep_awake();
    }
    if bench.is_check_due && bench.drag_from.is_none() {
        bench.is_check_due = false;
        let draft = bench.draft.clone();
        let won = bench.last_win.clone();
        bench.checking = Some(Job::start(host.runner, |control| async move {
            Ok(draft.review(won.as_ref(), &control).await?)
        }));
    }
    if let Some(review) =
        Job::take_result(&mut bench.checking).and_then(|result| toasts.report(result))
    {
        bench.review = review;
    }
}

fn show_zones(bench: Res<Workbench>, mut grid: ResMut<Grid>, mut pointer: ResMut<Pointer>) {
    grid.direction.zones = bench.draft.zones();
    pointer.aim = None;
}
