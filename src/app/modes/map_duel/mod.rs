//! A duel on a map in the window: the card in hand and its forecast, the computer's and a friend's moves, and the beat.

mod by_link;
mod forecast;
pub mod ladder;
mod review;

use std::collections::VecDeque;

use bevy::prelude::*;
use forecast::forecast;
pub use forecast::{Aimed, FORECAST_TURNS, Foreseen, Prospect, Takings};
use review::Review;
pub use review::is_decider_on_show;
use rustc_hash::FxHashSet;

use super::{
    duel::Players,
    game::{self, GameMode, Happened, Manner, Proposal, Refereeing, Table},
};
use crate::{
    app::{
        activity::Activity,
        command::{
            AddHandler, Command, DuelCommand, Effect, MapDuelCommand, Opponent, PlaybackCommand,
        },
        dispatch::{self, Denial},
        frame::{Frame, Stage},
        mode::Mode,
        persistence::Host,
        runs::Keeper,
        simulation::{Grid, Playback},
        toasts,
    },
    game::{
        Game, Referee, Side, Skill, Turn,
        map_duel::{Card, Map, MapDuel, News, Play, Record, Setup},
        tides::Date,
    },
    history::Recording,
    jobs::Job,
    link::Document,
    scenario::Scenario,
    shelf::Summary,
    sim::{Point, Rect, Revolution, Seed},
    sound::Cue,
};

const SPEED: f64 = 11.0;
/// In cells.
const SNAP: i64 = 6;
/// The match waits this long before and after a move, so that the eye can follow.
const BEAT_SECONDS: f64 = 0.6;
/// Once the player has seen how a game ended, the rest of the interval passes so many times faster.
const HASTE_IN_INTERVAL: f64 = 8.0;
/// A replay slows down to this for the move that decided the match.
const HASTE_OF_DECIDER: f64 = 0.35;
/// The points of a turn are shown over their places for so long.
const PAYOUT_SECONDS: f64 = 1.3;
/// A move's picture falls onto the board for so long.
const LANDING_SECONDS: f64 = 0.9;

#[derive(Clone, Copy)]
pub struct Landing {
    pub side: Side,
    pub play: Play,
    second: f64,
}

impl Landing {
    /// From 0 to 1.
    pub fn progress(self, now: f64) -> f32 {
        ((now - self.second) / LANDING_SECONDS).min(1.0) as f32
    }
}

/// What stands beside the match, and is not stored.
#[derive(Resource, Default)]
pub struct Sideline {
    /// The place in the hand of the card that a click plays.
    picked: usize,
    pub aimed: Option<Aimed>,
    /// Where the pointer has lain since the last move. A forecast there would pass for a verdict on that move.
    resting_at: Option<Point>,
    /// Where the side that is to move can play a card that needs land.
    pub in_reach: FxHashSet<Point>,
    /// When the places last gave their points, while that is shown.
    paid_at: Option<f64>,
    pub landing: Option<Landing>,
    /// A friend's moves that have yet to land.
    inbox: VecDeque<Play>,
    /// The turn that is being waited out, and how many moves had been made when it came.
    turn: Option<(Turn, usize)>,
    beat_ends_at: Option<f64>,
    /// How many games had ended when the match last stopped to show a result.
    results_shown: usize,
    /// The number, from 0, of a game whose last moves are made for the player.
    skipped_game: Option<usize>,
    thinking: Option<Job<Play>>,
    /// The stars that the weakest computer to have moved in this match is worth.
    stars_at_stake: Option<u8>,
    pub review: Review,
}

/// Who makes a side's moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mover {
    Here,
    Computer(Skill),
    Friend,
}

impl Mover {
    pub fn of(game: &MapDuel, players: &Players, side: Side) -> Self {
        match game.seat() {
            Some(seat) if seat == side => Self::Here,
            Some(_) => Self::Friend,
            None => players.skill(side).map_or(Self::Here, Self::Computer),
        }
    }
}

impl Sideline {
    pub fn place_in(&self, hand: &[Card]) -> usize {
        self.picked.min(hand.len().saturating_sub(1))
    }

    /// How far the showing of a turn's points has come, from 0 to 1.
    pub fn payout_progress(&self, now: f64) -> Option<f32> {
        let progress = (now - self.paid_at?) / PAYOUT_SECONDS;
        (progress < 1.0).then_some(progress as f32)
    }

    /// An aim that is a little out of reach means the nearest cell within it.
    fn snapped(&self, aim: Point) -> Point {
        let distance = |cell: &Point| {
            let Point { x, y } = *cell - aim;
            x * x + y * y
        };
        let near = Rect::spanning(aim, aim).grown(SNAP).points();
        near.filter(|cell| self.in_reach.contains(cell))
            .min_by_key(distance)
            .unwrap_or(aim)
    }

    fn is_skipping(&self, game: &MapDuel) -> bool {
        self.skipped_game == Some(game.outcomes.len()) && game.bout.sure_winner().is_some()
    }

    pub fn has_moves_to_land(&self) -> bool {
        !self.inbox.is_empty()
    }
}

pub fn plugin(app: &mut App) {
    let conduct = (
        stop_for_result,
        keep_beat,
        time_news,
        move_for_others,
        ladder::award_stars,
        forecast,
        review::look_for_better_move,
    )
        .chain();
    game::add_game::<MapDuel>(app);
    app.init_resource::<Sideline>()
        .add_systems(
            Frame,
            conduct
                .in_set(Stage::Conduct)
                .after(Refereeing)
                .run_if(in_state(Mode::MAP_DUEL)),
        )
        .add_handler(handle_map_duel);
}

fn setup_of(world: &World, map: &'static Map, opponent: Opponent) -> Setup {
    let mut setup = Setup {
        map,
        seed: Seed::random(),
        seat: None,
    };
    // The maker of a match by link moves first, as blue. Alone against the computer, so does the person.
    let players = world.resource::<Players>();
    let first = match (opponent, players.skill(Side::Blue)) {
        (Opponent::AtHand, Some(_)) => Side::Red,
        _ => Side::Blue,
    };
    if setup.opener() != first {
        setup.seed = setup.seed.plus(1);
    }
    setup.seat = (opponent == Opponent::ByLink).then_some(first);
    setup
}

fn opponent_of(game: &MapDuel) -> Opponent {
    if game.seat().is_some() {
        Opponent::ByLink
    } else {
        Opponent::AtHand
    }
}

impl GameMode for MapDuel {
    const MODE: Mode = Mode::MAP_DUEL;
    const MANNER: Manner = Manner::Turns;

    fn speed(&self) -> f64 {
        SPEED
    }

    fn shelf_summary(&self) -> Summary {
        let game = self.outcomes.len() + 1;
        Summary {
            title: self.setup().title(),
            progress: match (self.turn(), self.seat()) {
                (Turn::Over, _) => self.verdict(),
                (Turn::Awaiting(side), Some(seat)) if side == seat => {
                    format!("Game {game}: your move")
                }
                (_, Some(_)) => format!("Game {game}: their move"),
                (_, None) => format!("Game {game}, under way"),
            },
            is_finished: self.turn() == Turn::Over,
        }
    }

    fn new_setup(world: &mut World) -> Setup {
        setup_of(world, &Map::all()[0], Opponent::AtHand)
    }

    fn setup_again(world: &mut World) -> Setup {
        let game: &Self = world.resource::<Table<Self>>();
        setup_of(world, game.map(), opponent_of(game))
    }

    fn move_at(&self, world: &World, at: Point) -> Result<Proposal<Self>, Denial> {
        match self.turn() {
            Turn::Awaiting(player) if Mover::of(self, world.resource(), player) == Mover::Here => {
                let hand = self.bout.hand_of(player);
                let sideline: &Sideline = world.resource();
                let card = hand[sideline.place_in(&hand)];
                // The board is chaotic, so a hint holds only for its very cell.
                let is_meant =
                    |hint: &Play| hint.card == card && hint.at.moves_to(at) <= SNAP as u64;
                let at = match sideline.review.next_in_line(self).filter(is_meant) {
                    Some(hint) => hint.at,
                    None if card.needs_land() => sideline.snapped(at),
                    None => at,
                };
                Ok(Proposal {
                    player,
                    made: Play { card, at },
                })
            }
            _ => Err(Denial::Quiet),
        }
    }

    fn disc(&self, proposal: &Proposal<Self>) -> Option<Revolution> {
        Some(proposal.made.disc(proposal.player))
    }

    fn holds_taps(&self, _: &World) -> bool {
        true
    }

    fn save(referee: &Referee<Self>, mut recording: Recording) -> anyhow::Result<Scenario> {
        anyhow::ensure!(
            referee.game().turn() == Turn::Over,
            "A match can be saved once it is over. Until then it is kept in My worlds."
        );
        recording.direction.speed.get_or_insert(SPEED);
        Ok(referee.game().save(recording))
    }

    /// Until the player's own moves are made, a friend would be handed the player's side.
    fn document(referee: &Referee<Self>) -> Option<Document> {
        let game = referee.game();
        let is_handed_over = match game.turn() {
            Turn::Over => true,
            Turn::Awaiting(side) => game.seat() == Some(side.other()),
            Turn::Running => false,
        };
        is_handed_over.then(|| Document::Duel(Record::of(referee).into()))
    }

    fn link(referee: &Referee<Self>, _: Recording) -> anyhow::Result<Scenario> {
        match referee.game().seat() {
            Some(_) => anyhow::bail!("Make your move first. Then there is a link to send."),
            None => anyhow::bail!(
                "To play a friend, begin a match by link. This one can be shared once it is over."
            ),
        }
    }

    fn allows(&self, world: &World, command: &Command) -> Result<(), Denial> {
        let has_begun = !world.resource::<Table<Self>>().referee.moves().is_empty();
        if command.effect() == Effect::Restarts && has_begun && self.turn() != Turn::Over {
            return Err(Denial::because(
                "A match under way cannot be restarted. Pick a map to begin another.",
            ));
        }
        Denial::unless(match command {
            Command::MapDuel(MapDuelCommand::RetryTurn) => {
                review::turn_to_retry(self, world.resource()).is_some()
            }
            Command::MapDuel(MapDuelCommand::FinishGame) => {
                self.bout.sure_winner().is_some() && self.bout.scorings_left() > 0
            }
            _ => true,
        })
    }

    fn sound(world: &World, news: &News) -> Option<Cue> {
        let game = world.get_resource::<Table<Self>>()?;
        let is_here = |side| Mover::of(game, world.resource(), side) == Mover::Here;
        match *news {
            News::MatchOver(Some(winner)) if !is_here(winner) && is_here(winner.other()) => {
                Some(Cue::Loss)
            }
            News::MatchOver(Some(_)) => Some(Cue::Win),
            News::MatchOver(None) => Some(Cue::Tie),
            News::GameOver => Some(Cue::Dawn),
            News::Played(..) | News::Scored => None,
        }
    }

    fn result_caption(&self) -> Option<String> {
        Some(self.verdict())
    }

    fn on_open(world: &mut World) {
        world.insert_resource(Sideline::default());
    }
}

fn handle_map_duel(In(command): In<MapDuelCommand>, world: &mut World) {
    match command {
        MapDuelCommand::NewMatch(map, opponent) => {
            let setup = setup_of(world, map, opponent);
            game::begin_with_way_back::<MapDuel>(world, setup);
        }
        MapDuelCommand::PlayDaily => {
            dispatch::send(world, DuelCommand::SetPlayer(Side::Blue, None));
            let rival = Some(ladder::DAILY_RIVAL);
            dispatch::send(world, DuelCommand::SetPlayer(Side::Red, rival));
            game::begin_with_way_back::<MapDuel>(world, Setup::daily(Date::today()));
        }
        MapDuelCommand::FinishGame => {
            let games = world.resource::<Table<MapDuel>>().outcomes.len();
            world.resource_mut::<Sideline>().skipped_game = Some(games);
        }
        MapDuelCommand::Pick(place) => {
            let mut sideline = world.resource_mut::<Sideline>();
            sideline.picked = place;
            sideline.resting_at = None;
        }
        MapDuelCommand::WatchDecider => review::watch_decider(world),
        MapDuelCommand::RetryTurn => review::retry_turn(world),
        MapDuelCommand::Receive(record) => by_link::look_for_copy(world, record),
        MapDuelCommand::TakeIn(record) => by_link::take_in(world, &record),
    }
}

fn in_reach(world: &World) -> FxHashSet<Point> {
    let game: &MapDuel = world.resource::<Table<MapDuel>>();
    let board = world.resource::<Grid>().world();
    match game.turn() {
        Turn::Awaiting(side) if Mover::of(game, world.resource(), side) == Mover::Here => {
            let is_near = |&at: &Point| {
                Play {
                    card: Card::Strike,
                    at,
                }
                .is_in_reach(board, side)
            };
            board
                .settings()
                .soup_area()
                .points()
                .filter(is_near)
                .collect()
        }
        _ => FxHashSet::default(),
    }
}

/// The side of the person at this screen, unless both sides or neither are played here.
pub fn own_side(game: &MapDuel, players: &Players) -> Option<Side> {
    let is_here = |side: Side| Mover::of(game, players, side) == Mover::Here;
    Side::ALL
        .iter()
        .copied()
        .find(|&side| is_here(side) && !is_here(side.other()))
}

/// Whether a game has just ended, and a person here is to begin the next.
pub fn awaits_next_game(game: &MapDuel, players: &Players) -> bool {
    let is_here = |&side: &Side| Mover::of(game, players, side) == Mover::Here;
    game.is_between_games() && Side::ALL.iter().any(is_here)
}

fn stop_for_result(world: &mut World) {
    let game: &MapDuel = world.resource::<Table<MapDuel>>();
    let (awaits, games) = (
        awaits_next_game(game, world.resource()),
        game.outcomes.len(),
    );
    let is_decisive = is_decider_on_show(game, world.resource::<Grid>().world().generation());
    let is_skipping = world.resource::<Sideline>().is_skipping(game);
    let mut sideline = world.resource_mut::<Sideline>();
    let is_news = awaits && std::mem::replace(&mut sideline.results_shown, games) != games;
    if is_news {
        dispatch::send(world, PlaybackCommand::Pause);
    }
    world.resource_mut::<Playback>().haste = if awaits && !is_news || is_skipping {
        HASTE_IN_INTERVAL
    } else if is_decisive {
        HASTE_OF_DECIDER
    } else {
        1.0
    };
}

/// Lets the world run a beat after each move.
fn keep_beat(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed_secs_f64();
    let table = world.resource::<Table<MapDuel>>();
    let is_running = table.turn() == Turn::Running && !awaits_next_game(table, world.resource());
    let turn = Some((table.turn(), table.referee.moves().len()));
    let hinted = world
        .resource::<Sideline>()
        .review
        .next_in_line(table)
        .and_then(|play| {
            let hand = table.bout.hand_of(table.bout.mover_in(table.bout.turn()));
            hand.iter().position(|&card| card == play.card)
        });
    let mut sideline = world.resource_mut::<Sideline>();
    let was_running = matches!(sideline.turn, Some((Turn::Running, _)));
    let has_turned = std::mem::replace(&mut sideline.turn, turn) != turn;
    if has_turned {
        sideline.beat_ends_at = Some(now + BEAT_SECONDS);
        sideline.thinking = None;
        sideline.picked = hinted.unwrap_or(0);
    }
    let has_ended = sideline
        .beat_ends_at
        .take_if(|ends_at| now >= *ends_at)
        .is_some();
    if sideline.beat_ends_at.is_some() {
        world.resource_mut::<Activity>().keep_awake();
    }
    if has_turned {
        world.resource_mut::<Sideline>().in_reach = in_reach(world);
    }
    // The shelf then says whose move it is.
    if has_turned && was_running {
        world.resource_mut::<Keeper>().note_change(Mode::MAP_DUEL);
    }
    if has_ended && is_running {
        dispatch::send(world, PlaybackCommand::Play);
    }
}

fn time_news(
    mut happened: MessageReader<Happened<MapDuel>>,
    time: Res<Time<Real>>,
    mut sideline: ResMut<Sideline>,
    mut activity: ResMut<Activity>,
) {
    let now = time.elapsed_secs_f64();
    for news in happened.read() {
        match news.0 {
            News::Scored => sideline.paid_at = Some(now),
            News::Played(side, play) => {
                sideline.landing = Some(Landing {
                    side,
                    play,
                    second: now,
                })
            }
            News::GameOver | News::MatchOver(_) => {}
        }
    }
    if sideline.paid_at.is_some() || sideline.landing.is_some() {
        activity.keep_awake();
    }
    sideline.paid_at.take_if(|at| now - *at >= PAYOUT_SECONDS);
    sideline
        .landing
        .take_if(|landing| landing.progress(now) >= 1.0);
}

fn move_for_others(world: &mut World) {
    let game: &MapDuel = world.resource::<Table<MapDuel>>();
    let Turn::Awaiting(player) = game.turn() else {
        return;
    };
    let mover = Mover::of(game, world.resource(), player);
    let sideline: &Sideline = world.resource();
    let as_before = sideline.review.next_in_line(game);
    let thinker = match mover {
        Mover::Computer(skill) => Some(skill),
        Mover::Here => sideline.is_skipping(game).then_some(Skill::Normal),
        Mover::Friend => None,
    };
    if let (Some(skill), None, None) = (thinker, &sideline.thinking, as_before) {
        let (game, board) = (game.clone(), world.resource::<Grid>().world().clone());
        let think = |control| async move { Ok(game.think(skill, &board, player, &control).await?) };
        world.resource_mut::<Sideline>().thinking =
            Some(Job::start(world.resource::<Host>().runner, think));
    }
    let mut sideline = world.resource_mut::<Sideline>();
    let chosen = match mover {
        _ if sideline.beat_ends_at.is_some() => None,
        Mover::Here if thinker.is_none() => None,
        Mover::Here | Mover::Computer(_) => as_before
            .map(Ok)
            .or_else(|| Job::take_result(&mut sideline.thinking)),
        Mover::Friend => sideline.inbox.pop_front().map(Ok),
    };
    if let Mover::Computer(skill) = mover {
        let stars = ladder::stars_for(skill);
        sideline.stars_at_stake = Some(
            sideline
                .stars_at_stake
                .map_or(stars, |at_stake| at_stake.min(stars)),
        );
    }
    if thinker.is_some() {
        world.resource_mut::<Activity>().keep_awake();
    }
    if let Some(made) = chosen.and_then(|chosen| toasts::report(world, chosen)) {
        game::make::<MapDuel>(world, Proposal { player, made });
    }
}
