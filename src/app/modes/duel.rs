//! A duel in the window: what it allows, whose turn it is, and the computer's thinking.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        activity::Activity,
        board::Pointer,
        command::{Command, Effect},
        dispatch::{AddRule, Refusal, Requests},
        events::WorldEvent,
        files::Outputs,
        frame::{Frame, Stage},
        mode::Mode,
        persistence::{Host, Kept},
        runs::Runs,
        simulation::{Editor, Generation, Grid, Judge, Playback},
        toasts::Toasts,
    },
    export,
    game::{
        Skill,
        duel::{self, Moves, Side, Turn},
    },
    jobs::Job,
    scenario::Scenario,
    sim::{self, Action, Cells, Census, Point, Revolution, Seed, Tally},
};

const SPEED: f64 = 8.0;
/// After each move, so that the eye can follow.
const PAUSE_SECONDS: f64 = 0.7;

/// What is stored of duels.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Record {
    /// Who plays each side: the computer at some skill, or else a person.
    blue: Option<Skill>,
    red: Option<Skill>,
    unfinished: Option<Moves>,
}

impl Default for Record {
    fn default() -> Self {
        Self {
            blue: None,
            red: Some(Skill::Normal),
            unfinished: None,
        }
    }
}

#[derive(Resource)]
pub struct Duels {
    file: Kept<Record>,
}

impl Duels {
    fn record(&self) -> &Record {
        &self.file.latest
    }

    pub fn player(&self, side: Side) -> Option<Skill> {
        match side {
            Side::Blue => self.record().blue,
            Side::Red => self.record().red,
        }
    }

    fn remember(&mut self, record: Record, toasts: &mut Toasts) {
        self.file.latest = record;
        toasts.report(self.file.save());
    }
}

/// The match under way. It waits, with its run, while another mode has the board.
#[derive(Resource)]
pub struct Match {
    pub turn: Turn,
    pub is_finished: bool,
    pub shows_result: bool,
    /// What the strike under the pointer would do.
    pub forecast: Option<RoundScore>,
    thinking: Option<Job<Point>>,
    /// When the next thing may happen by itself.
    waits_until: Option<f64>,
}

impl Match {
    pub fn person_to_move(&self, duels: &Duels, world: &sim::World) -> Option<Side> {
        match Turn::of(world) {
            Turn::Place(side) if !self.is_finished && duels.player(side).is_none() => Some(side),
            _ => None,
        }
    }

    fn strike_at(&self, duels: &Duels, world: &sim::World, cell: Point) -> Option<Revolution> {
        let side = self.person_to_move(duels, world)?;
        duel::may_strike(world, cell).then(|| side.strike(cell))
    }
}

/// What a round did to the sides' numbers.
#[derive(Clone, Copy)]
pub struct RoundScore {
    before: Census,
    after: Census,
}

impl RoundScore {
    /// Those that have ended by the generation on the board.
    pub fn so_far(grid: &Grid) -> Vec<Self> {
        let census_after = |rounds: u64| {
            let generation = rounds * duel::ROUND_LENGTH;
            Some(
                grid.series()
                    .between(generation, generation)
                    .first()?
                    .census,
            )
        };
        (0..grid.world().generation() / duel::ROUND_LENGTH)
            .map_while(|earlier| {
                Some(Self {
                    before: census_after(earlier)?,
                    after: census_after(earlier + 1)?,
                })
            })
            .collect()
    }

    /// What a strike changes in the next generation, against there being none. It leaves out polarization, so it
    /// tells nothing of the draws.
    fn of_strike(world: &sim::World, strike: Revolution) -> Option<Self> {
        let census_after = |mut world: sim::World| {
            world.life_step(Tally::Skip).ok()?;
            world.revolt();
            Some(world.census())
        };
        let mut struck = world.clone();
        struck.apply(&Action::Strike(strike)).ok()?;
        Some(Self {
            before: census_after(world.clone())?,
            after: census_after(struck)?,
        })
    }

    pub fn gain(self, side: Side) -> i64 {
        let count = |census: Census| match side {
            Side::Blue => census.blue as i64,
            Side::Red => census.red as i64,
        };
        count(self.after) - count(self.before)
    }

    pub fn is_won_by(self, side: Side) -> bool {
        self.gain(side) > self.gain(side.other())
    }
}

pub fn plugin(app: &mut App) {
    let file = Kept::claim(app.world_mut(), "duels", |record: &Record| {
        record.unfinished.is_some()
    });
    let here = || in_state(Mode::Duel);
    let conduct = (follow_turn, play_for_computer, remember_moves, aim).chain();
    app.insert_resource(Duels { file })
        .add_mode_rule(Mode::Duel, allows)
        .add_systems(Generation, follow_turn.in_set(Judge).run_if(here()))
        .add_systems(Frame, conduct.in_set(Stage::Follow).run_if(here()))
        .add_observer(enter)
        .add_observer(obey.run_if(here()));
}

/// A duel has no moves but its strikes, and no way back until it is over: that would show the draws to come.
fn allows(world: &World, command: &Command) -> Result<(), Refusal> {
    let this = world.resource::<Match>();
    let board = world.resource::<Grid>().world();
    if let Command::Press(at, _) = command {
        let is_our_turn = this.person_to_move(world.resource(), board).is_some();
        if is_our_turn && duel::BOARD.contains(at.cell()) && !duel::may_strike(board, at.cell()) {
            return Err(Refusal::because(
                "The two discs may not overlap. Strike farther away.",
            ));
        }
    }
    match command.effect() {
        Effect::Edits if matches!(command, Command::Hold(_)) => {
            Err(Refusal::because("A duel has no moves but its strikes."))
        }
        Effect::Edits | Effect::Undoes => Err(Refusal::Quiet),
        Effect::Rewinds if !this.is_finished => Err(Refusal::Quiet),
        Effect::Restarts if world.resource::<Duels>().record().unfinished.is_some() => Err(
            Refusal::because("A match under way cannot be restarted. New match gives it up."),
        ),
        _ => Ok(()),
    }
}

fn enter(
    command: On<Command>,
    this: Option<Res<Match>>,
    duels: Res<Duels>,
    time: Res<Time<Real>>,
    mut runs: Runs,
    mut commands: Commands,
) {
    let unfinished = duels.record().unfinished.clone();
    let new_match = || Moves {
        seed: Seed::random(),
        strikes: Vec::new(),
    };
    let moves = match &*command {
        Command::SwitchTo(Mode::Duel)
            if runs.mode() == Mode::Duel || this.is_some_and(|this| !this.is_finished) =>
        {
            runs.resume(Mode::Duel);
            return;
        }
        Command::SwitchTo(Mode::Duel) => unfinished.unwrap_or_else(new_match),
        Command::ReturnToMatch(moves) => moves.clone(),
        Command::Restart | Command::RestartWithNewSeed if runs.mode() == Mode::Duel => new_match(),
        Command::NewMatch => {
            if let Some(moves) = unfinished {
                runs.toasts.offer(
                    "You gave up a match that was under way.",
                    Command::ReturnToMatch(moves),
                );
            }
            new_match()
        }
        _ => return,
    };
    let Some(mut recording) = runs.toasts.report(moves.recording()) else {
        return;
    };
    recording.direction.speed = Some(SPEED);
    let scenario = Scenario {
        title: Some("A duel".to_owned()),
        ..recording.into()
    };
    if runs.begin_game(Mode::Duel, &scenario, SPEED) {
        runs.playback.is_held = true;
        commands.insert_resource(Match {
            turn: Turn::Run,
            is_finished: false,
            shows_result: false,
            forecast: None,
            thinking: None,
            waits_until: Some(time.elapsed_secs_f64() + PAUSE_SECONDS),
        });
    }
}

fn obey(
    command: On<Command>,
    mut this: ResMut<Match>,
    mut duels: ResMut<Duels>,
    mut editor: Editor,
    mut outputs: Outputs,
    mut requests: ResMut<Requests>,
) {
    match *command {
        Command::Press(at, _) => {
            if let Some(strike) = this.strike_at(&duels, editor.world(), at.cell()) {
                editor.act(Action::Strike(strike));
            }
        }
        Command::SetPlayer(side, player) => {
            let mut record = duels.record().clone();
            match side {
                Side::Blue => record.blue = player,
                Side::Red => record.red = player,
            }
            duels.remember(record, &mut editor.toasts);
            this.thinking = None;
        }
        Command::CloseResult => this.shows_result = false,
        Command::WatchAgain => {
            requests.send(Command::GoToStart);
            requests.send(Command::Play);
        }
        Command::SaveMatch => {
            let scenario = Scenario::of(&editor.grid);
            let stem = format!("duel-{}", editor.world().seed());
            outputs.write(&stem, "toml", |path, _| async move {
                export::write_save(&path, &scenario)
            });
        }
        _ => {}
    }
}

/// Holds the world while a side is to place, and lets it run when both have.
fn follow_turn(
    mut this: ResMut<Match>,
    mut grid: ResMut<Grid>,
    mut playback: ResMut<Playback>,
    mut activity: ResMut<Activity>,
    mut events: MessageWriter<WorldEvent>,
    time: Res<Time<Real>>,
) {
    if grid.is_seeking() {
        return;
    }
    let now = time.elapsed_secs_f64();
    let turn = Turn::of(grid.world());
    if turn != this.turn {
        this.turn = turn;
        this.thinking = None;
        this.shows_result = matches!(turn, Turn::Over(_));
        if let Some(result) = duel::result(grid.world()) {
            grid.direction
                .captions
                .insert(duel::LAST_GENERATION, result.into());
            this.is_finished = true;
            events.write(WorldEvent::DuelEnded);
        }
        this.waits_until = if this.is_finished {
            None
        } else {
            Some(now + PAUSE_SECONDS)
        };
        activity.keep_awake();
    }
    match this.waits_until {
        Some(until) if now < until => activity.keep_awake(),
        Some(_) => {
            this.waits_until = None;
            playback.play();
        }
        None => {}
    }
    playback.is_held = turn != Turn::Run || this.waits_until.is_some();
    if turn != Turn::Run {
        playback.pause();
    }
}

fn play_for_computer(
    mut this: ResMut<Match>,
    mut editor: Editor,
    mut activity: ResMut<Activity>,
    duels: Res<Duels>,
    host: Res<Host>,
) {
    let Turn::Place(side) = this.turn else {
        return;
    };
    let (Some(skill), false) = (duels.player(side), this.is_finished) else {
        return;
    };
    activity.keep_awake();
    if this.thinking.is_none() {
        let world = editor.world().clone();
        let think = |control| async move { Ok(skill.think(&world, side, &control).await?) };
        this.thinking = Some(Job::start(host.runner, think));
    }
    if this.waits_until.is_none()
        && let Some(chosen) = Job::take_result(&mut this.thinking)
        && let Some(centre) = editor.toasts.report(chosen)
    {
        editor.act(Action::Strike(side.strike(centre)));
    }
}

fn remember_moves(
    this: Res<Match>,
    grid: Res<Grid>,
    mut duels: ResMut<Duels>,
    mut toasts: ResMut<Toasts>,
) {
    let moves = Moves::of(grid.replay().script());
    let is_under_way = !this.is_finished && !moves.strikes.is_empty();
    let record = Record {
        unfinished: is_under_way.then_some(moves),
        ..*duels.record()
    };
    duels.remember(record, &mut toasts);
}

fn aim(mut pointer: ResMut<Pointer>, mut this: ResMut<Match>, duels: Res<Duels>, grid: Res<Grid>) {
    pointer.aim = pointer
        .aimed_cell()
        .and_then(|cell| this.strike_at(&duels, grid.world(), cell));
    this.forecast = pointer
        .aim
        .and_then(|strike| RoundScore::of_strike(grid.world(), strike));
}
