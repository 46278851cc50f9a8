//! A duel in the window: who plays each side, the computer's thinking, and the beat between moves.

mod round_score;

use bevy::prelude::*;
pub use round_score::RoundScore;
use serde::{Deserialize, Serialize};

use super::game::{self, GameMode, Happened, Manner, Proposal, Refereeing, Table};
use crate::{
    app::{
        activity::Activity,
        board::Pointer,
        command::{AddHandler, Command, DuelCommand, Effect, PlaybackCommand},
        dispatch::{self, Denial},
        frame::{Frame, Stage},
        mode::Mode,
        persistence::{BackedUp, Host, Stored},
        simulation::Grid,
        toasts::{self, Toasts},
    },
    game::{
        Game, Playthrough, Referee, Side, Skill, Turn,
        duel::{self, Duel, FinalScore, Setup},
    },
    history::Recording,
    jobs::Job,
    scenario::Scenario,
    shelf::Summary,
    sim::{Point, Revolution, Seed},
    sound::Cue,
};

const SPEED: f64 = 8.0;
/// The match waits this long after each move and each round, so that the eye can follow.
const BEAT_SECONDS: f64 = 0.7;
const FILE: &str = "duel-players.toml";

/// Who plays each side: the computer at some skill, or else a person.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Skills {
    blue: Option<Skill>,
    red: Option<Skill>,
}

impl Default for Skills {
    fn default() -> Self {
        Self {
            blue: None,
            red: Some(Skill::Easy),
        }
    }
}

#[derive(Resource)]
pub struct Players {
    skills: Skills,
    file: Stored,
}

impl Players {
    pub fn skill(&self, side: Side) -> Option<Skill> {
        match side {
            Side::Blue => self.skills.blue,
            Side::Red => self.skills.red,
        }
    }

    fn choose(world: &mut World, skills: Skills) {
        let mut players = world.resource_mut::<Self>();
        players.skills = skills;
        let saved = players.file.save(&skills);
        toasts::report(world, saved);
        world.resource_mut::<Beat>().thinking = None;
    }
}

/// What the match is about to do by itself.
#[derive(Resource, Default)]
struct Beat {
    /// The turn that is being waited out, and how many moves had been made when it came.
    turn: Option<(Turn, usize)>,
    ends_at: Option<f64>,
    thinking: Option<Job<Point>>,
}

/// What the strike under the pointer would do.
#[derive(Resource, Default)]
pub struct Forecast(pub Option<RoundScore>);

pub fn plugin(app: &mut App) {
    let mut file = app.world().resource::<Host>().stored(FILE);
    let skills = file.load_or_inherit("duels.toml", &mut app.world_mut().resource_mut::<Toasts>());
    let conduct = (keep_beat, play_for_computer, caption_result, forecast).chain();
    game::add_game::<Duel>(app);
    app.insert_resource(Players { skills, file })
        .init_resource::<Beat>()
        .init_resource::<Forecast>()
        .add_systems(
            Frame,
            conduct
                .in_set(Stage::Conduct)
                .after(Refereeing)
                .run_if(in_state(Mode::DUEL)),
        )
        .add_handler(handle_duel);
    BackedUp::add(
        app,
        FILE,
        |world| world.resource::<Players>().skills,
        Players::choose,
    );
}

impl GameMode for Duel {
    const MODE: Mode = Mode::DUEL;
    const MANNER: Manner = Manner::Turns;
    const OLD_FILE_STEM: Option<&'static str> = Some("duels");

    fn speed(&self) -> f64 {
        SPEED
    }

    fn shelf_summary(&self) -> Summary {
        let round = || format!("Round {} of {}", self.round, duel::ROUNDS);
        Summary {
            title: duel::TITLE.to_owned(),
            progress: self.score.map_or_else(round, |score| score.to_string()),
            is_finished: self.score.is_some(),
        }
    }

    fn new_setup(_: &mut World) -> Setup {
        Setup {
            seed: Seed::random(),
        }
    }

    fn move_at(&self, world: &World, cell: Point) -> Result<Proposal<Self>, Denial> {
        match self.turn() {
            Turn::Awaiting(player) if world.resource::<Players>().skill(player).is_none() => {
                Ok(Proposal { player, made: cell })
            }
            _ => Err(Denial::Quiet),
        }
    }

    fn disc(&self, proposal: &Proposal<Self>) -> Option<Revolution> {
        Some(duel::strike(proposal.player, proposal.made))
    }

    /// A save would give away the seed, as a link would.
    fn save(referee: &Referee<Self>, mut recording: Recording) -> anyhow::Result<Scenario> {
        let game = referee.game();
        anyhow::ensure!(
            game.score.is_some(),
            "A match can be saved once it is over. Until then it is kept in My worlds."
        );
        recording.direction.speed.get_or_insert(SPEED);
        Ok(game.save(recording))
    }

    fn of_old_file(text: &str) -> anyhow::Result<Option<Playthrough<Self>>> {
        Playthrough::of_old_match(text)
    }

    fn allows(&self, world: &World, command: &Command) -> Result<(), Denial> {
        let has_begun = !world.resource::<Table<Self>>().referee.moves().is_empty();
        if command.effect() == Effect::Restarts && has_begun && self.score.is_none() {
            return Err(Denial::because(
                "A match under way cannot be restarted. New match begins another.",
            ));
        }
        Ok(())
    }

    /// It is a loss only where the computer has beaten a person.
    fn sound(world: &World, score: &FinalScore) -> Option<Cue> {
        let is_person = |side| world.resource::<Players>().skill(side).is_none();
        Some(match score.winner() {
            Some(winner) if !is_person(winner) && is_person(winner.other()) => Cue::Loss,
            Some(_) => Cue::Win,
            None => Cue::Tie,
        })
    }

    fn on_open(world: &mut World) {
        world.insert_resource(Beat::default());
    }
}

fn handle_duel(In(command): In<DuelCommand>, world: &mut World) {
    match command {
        DuelCommand::NewMatch => {
            let setup = Duel::new_setup(world);
            game::begin_with_way_back::<Duel>(world, setup);
        }
        DuelCommand::SetPlayer(side, skill) => {
            let mut skills = world.resource::<Players>().skills;
            match side {
                Side::Blue => skills.blue = skill,
                Side::Red => skills.red = skill,
            }
            Players::choose(world, skills);
        }
    }
}

/// Lets the world run a beat after both sides have placed.
fn keep_beat(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed_secs_f64();
    let table = world.resource::<Table<Duel>>();
    let turn = Some((table.turn(), table.referee.moves().len()));
    let round_is_due = table.turn() == Turn::Running
        && table
            .referee
            .generation()
            .is_multiple_of(duel::ROUND_LENGTH);
    let mut beat = world.resource_mut::<Beat>();
    if beat.turn != turn {
        *beat = Beat {
            turn,
            ends_at: Some(now + BEAT_SECONDS),
            thinking: None,
        };
    }
    let has_ended = beat.ends_at.take_if(|ends_at| now >= *ends_at).is_some();
    if beat.ends_at.is_some() {
        world.resource_mut::<Activity>().keep_awake();
    }
    if has_ended && round_is_due {
        dispatch::send(world, PlaybackCommand::Play);
    }
}

fn play_for_computer(world: &mut World) {
    let Turn::Awaiting(player) = world.resource::<Table<Duel>>().turn() else {
        return;
    };
    let Some(skill) = world.resource::<Players>().skill(player) else {
        return;
    };
    world.resource_mut::<Activity>().keep_awake();
    if world.resource::<Beat>().thinking.is_none() {
        let board = world.resource::<Grid>().world().clone();
        let think = |control| async move { Ok(skill.think(&board, player, &control).await?) };
        let job = Job::start(world.resource::<Host>().runner, think);
        world.resource_mut::<Beat>().thinking = Some(job);
    }
    let mut beat = world.resource_mut::<Beat>();
    if beat.ends_at.is_none()
        && let Some(chosen) = Job::take_result(&mut beat.thinking)
        && let Some(made) = toasts::report(world, chosen)
    {
        game::make::<Duel>(world, Proposal { player, made });
    }
}

fn caption_result(mut happened: MessageReader<Happened<Duel>>, mut grid: ResMut<Grid>) {
    for Happened(score) in happened.read() {
        let mut direction = grid.direction.clone();
        direction
            .captions
            .insert(duel::LAST_GENERATION, score.to_string().into());
        grid.redirect(direction);
    }
}

fn forecast(pointer: Res<Pointer>, grid: Res<Grid>, mut forecast: ResMut<Forecast>) {
    forecast.0 = pointer
        .aim
        .and_then(|strike| RoundScore::of_strike(grid.world(), strike));
}
