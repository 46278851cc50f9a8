//! A duel on a map in the window: who plays it, what a click means, and its commands.

mod by_link;
mod conduct;
mod forecast;
pub mod ladder;
mod review;
mod sideline;

use bevy::prelude::*;
pub use forecast::{Aimed, Foreseen, Prospect};
pub use review::is_decider_on_show;
pub use sideline::Sideline;

use super::{
    duel::Players,
    game::{self, GameMode, Manner, Proposal, Refereeing, Table},
};
use crate::{
    app::{
        command::{AddHandler, Command, DuelCommand, Effect, MapDuelCommand, Opponent},
        dispatch::{self, Denial},
        frame::{Frame, Stage},
        mode::Mode,
    },
    game::{
        Game, Referee, Side, Skill, Turn,
        map_duel::{Map, MapDuel, News, Play, Record, Setup},
        tides::Date,
    },
    history::Recording,
    link::Document,
    scenario::Scenario,
    shelf::Summary,
    sim::{Point, Revolution, Seed},
    sound::Cue,
};

const SPEED: f64 = 11.0;
/// In cells.
const SNAP: i64 = 6;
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

pub fn plugin(app: &mut App) {
    let conduct = (
        conduct::stop_for_result,
        conduct::keep_beat,
        conduct::time_news,
        conduct::move_for_others,
        ladder::award_stars,
        forecast::forecast,
        forecast::follow_course,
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
