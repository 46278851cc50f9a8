//! Tides in the window: beginning and resuming a game, and passing its moves and generations to its rules.

mod feedback;
mod records;
mod rules;

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
pub use feedback::Feedback;
pub use records::Records;

use crate::{
    app::{
        activity::Activity,
        board::{Pointer, View},
        command::{Command, Draw, Pane},
        dispatch::{AddRule, Requests},
        events::PlayCue,
        files::Outputs,
        frame::{Frame, Stage},
        mode::Mode,
        runs::Runs,
        simulation::{Editor, Generation, Grid, Judge, Playback},
    },
    export,
    game::tides::{
        self, Date, Effects, Happening, NewBests, Options, Pace, Playthrough, Refusal, Shape, Tides,
    },
    history::Owner,
    scenario::Scenario,
    sim::Seed,
    sound::Cue,
};

/// A card takes no clicks for this long, so that one meant for the board chooses nothing.
const SECONDS_TO_NOTICE: f64 = 0.6;

/// The game on the board. It waits, with its run, while another mode has the board.
#[derive(Resource)]
pub struct Contest {
    pub game: Tides,
    pub owner: Owner,
    pub shows_result: bool,
    pub new_bests: NewBests,
    /// When the game last stopped for a choice, or ended.
    stopped_at: f64,
}

impl Contest {
    pub fn has_begun(&self) -> bool {
        self.game.generation() > 0
    }

    pub fn is_under_way(&self) -> bool {
        self.has_begun() && !self.game.is_over()
    }

    pub fn has_just_stopped(&self, now: f64) -> bool {
        now < self.stopped_at + SECONDS_TO_NOTICE
    }
}

#[derive(Message, Deref)]
struct Happened(Happening);

pub fn plugin(app: &mut App) {
    let here = || in_state(Mode::Tides);
    app.add_message::<Happened>()
        .add_plugins((records::plugin, feedback::plugin))
        .add_mode_rule(Mode::Tides, rules::allows)
        .add_systems(Generation, follow_generation.in_set(Judge).run_if(here()))
        .add_systems(
            Frame,
            (hold, aim, fit_shape).in_set(Stage::Follow).run_if(here()),
        )
        .add_systems(OnEnter(Mode::Tides), come_back)
        .add_observer(enter)
        .add_observer(obey.run_if(here()))
        .add_observer(share.run_if(here()));
}

fn come_back(mut playback: ResMut<Playback>) {
    playback.pause();
}

fn shape_of(view: &View) -> Shape {
    let viewport = view.viewport();
    if viewport.height > viewport.width {
        Shape::Tall
    } else {
        Shape::Wide
    }
}

fn enter(
    command: On<Command>,
    contest: Option<Res<Contest>>,
    mut records: ResMut<Records>,

    mut runs: Runs,
    mut commands: Commands,
) {
    let shape = shape_of(runs.view());
    let pace = records.pace();
    let begin = |draw| {
        Playthrough::begin(match draw {
            Draw::Random => Options::free(Seed::random(), shape, pace),
            Draw::Daily => Options::daily(Date::today(), shape, pace),
        })
    };
    let played = match &*command {
        Command::SwitchTo(Mode::Tides) if contest.is_some() => return runs.resume(Mode::Tides),
        Command::SwitchTo(Mode::Tides) => records
            .unfinished(&mut runs.toasts)
            .unwrap_or_else(|| begin(Draw::Random)),
        Command::NewGame(draw) => begin(*draw),
        Command::Open(scenario) | Command::ReturnToGame(scenario) if scenario.tides.is_some() => {
            match Playthrough::of_scenario(scenario) {
                Ok(played) => played,
                Err(flaw) => {
                    runs.open_in_sandbox(scenario);
                    runs.toasts
                        .complain(format_args!("This is shown as a plain run, since {flaw}."));
                    return;
                }
            }
        }
        _ => return,
    };
    let owner = match &*command {
        Command::Open(scenario) => scenario.owner,
        _ => Owner::Player,
    };
    if !matches!(*command, Command::SwitchTo(_))
        && let Some(left) = records.unfinished(&mut runs.toasts)
    {
        let back = Command::ReturnToGame(left.scenario().into());
        let news = match owner {
            Owner::Player => "You gave up a game that was under way.",
            Owner::Sender => "Your own game waits.",
        };
        runs.toasts.offer(news, back);
    }
    let scenario = Scenario {
        owner,
        ..played.scenario()
    };
    if runs.begin_game(Mode::Tides, &scenario, pace.speed()) {
        records.reload_bests(&mut runs.toasts);
        runs.grid.omens = Some(played.omens().into());
        commands.insert_resource(Contest {
            owner,
            shows_result: played.game().is_over(),
            game: played.into_game(),
            new_bests: NewBests::default(),
            stopped_at: f64::NEG_INFINITY,
        });
    }
}

/// Carries out the game's answer to a move or a generation.
#[derive(SystemParam)]
struct Conductor<'w> {
    contest: ResMut<'w, Contest>,
    editor: Editor<'w>,
    playback: ResMut<'w, Playback>,

    happened: MessageWriter<'w, Happened>,
    time: Res<'w, Time<Real>>,
}

impl Conductor<'_> {
    fn carry_out(&mut self, effects: Effects) {
        for action in effects.actions {
            self.editor.act(action);
        }
        self.happened
            .write_batch(effects.happenings.into_iter().map(Happened));
        let contest = &mut *self.contest;
        let omens = self.editor.grid.omens.get_or_insert_default();
        contest.game.foretell(Arc::make_mut(omens));
        if contest.game.stage() != tides::Stage::Running {
            contest.stopped_at = self.time.elapsed_secs_f64();
            contest.shows_result = contest.game.is_over();
            self.playback.pause();
        }
    }
}

fn follow_generation(mut conductor: Conductor) {
    let game = &mut conductor.contest.game;
    let world = conductor.editor.world();
    if game.is_over() {
        // It is being watched again.
        if world.generation() >= game.generation() {
            conductor.contest.shows_result = true;
            conductor.playback.pause();
        }
        return;
    }
    let effects = game.after_generation(world);
    match conductor.editor.toasts.report(effects) {
        Some(effects) => conductor.carry_out(effects),
        None => conductor.playback.pause(),
    }
}

fn obey(
    command: On<Command>,
    mut conductor: Conductor,
    mut records: ResMut<Records>,
    mut cues: MessageWriter<PlayCue>,
    mut requests: ResMut<Requests>,
) {
    let is_playing = conductor.playback.is_playing();
    let game = &mut conductor.contest.game;
    match (&*command, game.stage()) {
        (Command::Press(..), tides::Stage::Running) if !is_playing => conductor.playback.play(),
        (Command::Press(at, _), tides::Stage::Running) => match game.strike(at.cell()) {
            Ok(effects) => conductor.carry_out(effects),
            Err(Refusal::NoCharge) => drop(cues.write(PlayCue(Cue::Refused))),
            Err(_) => {}
        },
        (&Command::TakeOffer(place), tides::Stage::Choosing(offer)) => {
            if let Some(Ok(effects)) = offer.get(place).map(|&boon| game.take_boon(boon)) {
                conductor.carry_out(effects);
                conductor.playback.play();
            }
        }
        (&Command::SetPace(pace), _) => {
            records.set_pace(pace);
            if game.generation() == 0 {
                requests.send(Command::NewGame(Draw::of(game.options())));
            } else if pace == Pace::Slow {
                game.slow_down();
                conductor.playback.set_speed(game.options().pace.speed());
            }
        }
        (Command::Restart, _) => {
            requests.send(Command::NewGame(Draw::of(game.options())));
            requests.send(Command::Play);
        }
        (Command::LoseFocus, tides::Stage::Running) => conductor.playback.pause(),
        (Command::Toggle(pane), tides::Stage::Running)
            if !matches!(pane, Pane::Timings | Pane::Overlay) =>
        {
            conductor.playback.pause();
        }
        (Command::Escape, tides::Stage::Running) => conductor.playback.pause(),
        (Command::CloseResult, _) => conductor.contest.shows_result = false,
        (Command::WatchAgain, _) => {
            conductor.contest.shows_result = false;
            requests.send(Command::GoToStart);
            requests.send(Command::Play);
        }
        _ => {}
    }
}

fn share(
    command: On<Command>,
    contest: Res<Contest>,
    grid: Res<Grid>,
    mut outputs: Outputs,
    mut requests: ResMut<Requests>,
) {
    match *command {
        Command::ExportHighlight => {
            let shown = tides::highlight(&grid.recording());
            requests.send(Command::ExportStretch(*shown.start()..*shown.end()));
        }
        Command::CopyResult => {
            requests.send(Command::CopyText(contest.game.summary().share_text()))
        }
        Command::SaveGame => {
            let scenario = contest.game.save(grid.recording());
            let stem = format!("tides-{}", contest.game.options().seed);
            outputs.write(&stem, "toml", |path, _| async move {
                export::write_save(&path, &scenario)
            });
        }
        _ => {}
    }
}

/// The board never passes the game: not at dawn, and not at the end.
fn hold(
    contest: Res<Contest>,
    mut grid: ResMut<Grid>,
    mut playback: ResMut<Playback>,
    mut activity: ResMut<Activity>,
    time: Res<Time<Real>>,
) {
    let game = &contest.game;
    playback.is_held = game.stage() != tides::Stage::Running && grid.cursor() >= game.generation();
    if playback.is_held {
        playback.pause();
    }
    if contest.is_changed() {
        grid.tides = Some(game.record().into());
    }
    // The frame after this shows the card's buttons as ready.
    if contest.has_just_stopped(time.elapsed_secs_f64() - time.delta_secs_f64()) {
        activity.keep_awake();
    }
}

fn aim(mut pointer: ResMut<Pointer>, contest: Res<Contest>, playback: Res<Playback>) {
    let game = &contest.game;
    let can_strike = playback.is_playing() && !game.is_over() && game.charges().ready() > 0;
    let cell = pointer
        .aimed_cell()
        .filter(|&cell| can_strike && game.area().contains(cell));
    pointer.aim = cell.map(|cell| game.aim(cell));
}

/// Until it has begun, the game turns with the window.
fn fit_shape(contest: Res<Contest>, view: Res<View>, mut requests: ResMut<Requests>) {
    let options = contest.game.options();
    if !contest.has_begun() && options.shape != shape_of(&view) {
        requests.send(Command::NewGame(Draw::of(options)));
    }
}
