//! The duel on a map: a hand of moves, places to hold, and the best of three games. `docs/game.md` gives its rules.

mod bout;
mod cards;
mod computer;
mod hindsight;
mod land;
mod maps;
mod marks;
mod record;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use bout::{Bout, Decider, Forecast, Points, TURNS};
pub use cards::{Card, Play};
pub use hindsight::BetterMove;
pub use land::Shift;
pub use maps::{BOARD, LEAST_GARRISON, Map, Place};
use marks::Marks;
pub use record::{News as LinkNews, Record};
use serde::{Deserialize, Serialize};

use super::{Effects, Game, Side, Turn, tides::Date};
use crate::{
    history::{Recording, Replay, Script},
    paint::Marker,
    scenario::Scenario,
    sim::{Census, Seed, World},
};

pub const GAMES_TO_WIN: usize = 2;
pub const MOST_GAMES: usize = 3;
/// The world runs on for so long after a game, so that its end can be seen.
const INTERVAL: u64 = 30;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    #[serde(with = "maps::by_name")]
    pub map: &'static Map,
    pub seed: Seed,
    /// In a match by link, the side of whoever keeps this copy.
    pub seat: Option<Side>,
}

impl Setup {
    /// The same for everyone on one date. The maps take turns, and blue opens.
    pub fn daily(date: Date) -> Self {
        let maps = Map::all();
        Self {
            map: &maps[date.0.day_of_year() as usize % maps.len()],
            seed: Seed::new(2 * date.seed().get()),
            seat: None,
        }
    }

    /// The date whose daily duel this is. A match may run past midnight, so yesterday's still counts.
    pub fn daily_date(self, today: Date) -> Option<Date> {
        let mut dates = today.and_earlier().take(2);
        dates.find(|&date| self == Self::daily(date))
    }

    /// Who moves first in the first game.
    pub fn opener(self) -> Side {
        if self.seed.get().is_multiple_of(2) {
            Side::Blue
        } else {
            Side::Red
        }
    }

    /// It tells a match by link from all others on the shelf.
    pub fn title(self) -> String {
        match self.seat {
            Some(_) => format!("{} by link, match {}", self.map.title, self.seed),
            None => format!("Duel: {}", self.map.title),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("It is not that side's turn.")]
    OutOfTurn,
    #[error("Play it on the board.")]
    OffTheBoard,
    #[error("That move is not in the hand.")]
    NotInHand,
    #[error("Play that one on your own land, or near it.")]
    OutOfReach,
}

/// How one game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// A draw has none.
    pub winner: Option<Side>,
    pub points: Points,
    pub census: Census,
    /// A game that was won on cells has none.
    pub decider: Option<Decider>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum News {
    Played(Side, Play),
    Scored,
    GameOver,
    /// A draw has no winner.
    MatchOver(Option<Side>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Playing,
    /// The next game begins at this generation.
    Interval(u64),
    Over,
}

#[derive(Clone)]
pub struct MapDuel {
    setup: Setup,
    stage: Stage,
    /// The game under way, or the last one.
    pub bout: Bout,
    pub outcomes: Vec<Outcome>,
    marks: Arc<Marks>,
}

impl MapDuel {
    pub fn map(&self) -> &'static Map {
        self.setup.map
    }

    pub fn seat(&self) -> Option<Side> {
        self.setup.seat
    }

    pub fn is_between_games(&self) -> bool {
        matches!(self.stage, Stage::Interval(_))
    }

    /// Of the game that was under way then.
    pub fn points_at(&self, generation: u64) -> Points {
        self.marks.points_at(generation)
    }

    pub fn games_won_by(&self, side: Side) -> usize {
        self.outcomes
            .iter()
            .filter(|outcome| outcome.winner == Some(side))
            .count()
    }

    /// Who has won more games so far.
    pub fn leader(&self) -> Option<Side> {
        let leads = |&&side: &&Side| self.games_won_by(side) > self.games_won_by(side.other());
        Side::ALL.iter().find(leads).copied()
    }

    /// Such as "Blue wins 2 to 1".
    pub fn verdict(&self) -> String {
        match self.leader() {
            Some(side) => format!(
                "{side} wins {} to {}",
                self.games_won_by(side),
                self.games_won_by(side.other())
            ),
            None => "A draw".to_owned(),
        }
    }

    /// The match as a save. `recording` is the run of the board that it was played on.
    pub fn save(&self, mut recording: Recording) -> Scenario {
        recording.direction.zones = self.map().zones();
        recording
            .direction
            .captions
            .entry(recording.end)
            .or_insert(self.verdict().into());
        Scenario {
            title: Some(self.setup.title()),
            ..recording.into()
        }
    }

    /// The second game is opened by the other side, and the third by the one with fewer points in all.
    pub fn next_opener(&self) -> Side {
        let first = self.setup.opener();
        let lead: i64 = self
            .outcomes
            .iter()
            .map(|outcome| outcome.points.lead_of(first))
            .sum();
        if self.outcomes.len() == 1 || lead > 0 {
            first.other()
        } else {
            first
        }
    }

    fn end_game(&mut self, world: &World, effects: &mut Effects<News>) {
        self.outcomes.push(self.bout.outcome(world));
        let is_decided = Side::ALL
            .iter()
            .any(|&side| self.games_won_by(side) == GAMES_TO_WIN);
        if is_decided || self.outcomes.len() == MOST_GAMES {
            self.stage = Stage::Over;
            effects.news.push(News::MatchOver(self.leader()));
        } else {
            self.stage = Stage::Interval(world.generation() + INTERVAL);
            effects.news.push(News::GameOver);
        }
    }

    fn begin_next_game(&mut self, world: &World, effects: &mut Effects<News>) {
        let number = self.outcomes.len();
        effects.actions = self.map().actions_to_set_up(self.setup.seed, number);
        let mut fresh = world.clone();
        for action in &effects.actions {
            fresh.apply(action).expect("the tests set up every map");
        }
        self.bout = Bout::begin(self.setup, number, self.next_opener(), fresh);
        self.stage = Stage::Playing;
    }
}

impl Game for MapDuel {
    type Setup = Setup;
    type Move = Play;
    type News = News;
    type Refusal = Refusal;

    fn opening(setup: &Setup) -> Recording {
        Script::new(setup.map.opening(setup.seed, 0), []).into()
    }

    fn new(setup: Setup, board: &Replay) -> Self {
        let bout = Bout::begin(setup, 0, setup.opener(), board.world().clone());
        Self {
            marks: Arc::new(Marks::new(setup.map.country(), &bout)),
            setup,
            stage: Stage::Playing,
            bout,
            outcomes: Vec::new(),
        }
    }

    fn setup(&self) -> Setup {
        self.setup
    }

    fn turn(&self) -> Turn {
        match self.stage {
            Stage::Over => Turn::Over,
            Stage::Interval(_) => Turn::Running,
            Stage::Playing => self.bout.awaited().map_or(Turn::Running, Turn::Awaiting),
        }
    }

    fn check(&self, board: &Replay, player: Side, play: &Play) -> Result<(), Refusal> {
        if self.turn() != Turn::Awaiting(player) {
            return Err(Refusal::OutOfTurn);
        }
        self.bout.check(board.world(), player, *play)
    }

    fn apply(&mut self, board: &Replay, player: Side, &play: &Play) -> Effects<News> {
        self.bout.note(play);
        Effects {
            actions: play.actions(board.world(), player),
            news: vec![News::Played(player, play)],
        }
    }

    fn react(&mut self, board: &Replay) -> Effects<News> {
        let world = board.world();
        let mut effects = Effects::default();
        match self.stage {
            Stage::Playing => {
                effects
                    .news
                    .extend(self.bout.follow(world).map(|_| News::Scored));
                if self.bout.is_over() {
                    self.end_game(world, &mut effects);
                }
            }
            Stage::Interval(end) if world.generation() == end => {
                self.begin_next_game(world, &mut effects)
            }
            Stage::Interval(_) | Stage::Over => {}
        }
        if !self.marks.shows(&self.bout) {
            Arc::make_mut(&mut self.marks).note(world.generation(), &self.bout);
        }
        effects
    }

    fn marker(&self) -> Option<Arc<dyn Marker>> {
        Some(self.marks.clone())
    }
}
