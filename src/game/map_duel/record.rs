//! A match as the text of a link, and what such a link brings to the copy on a shelf.

use std::{fmt, str::FromStr};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{Card, MOST_GAMES, Map, MapDuel, Play, Setup, TURNS, maps};
use crate::{
    game::{Game, Playthrough, Referee, Side, Turn},
    scenario,
    sim::{BadValue, Seed, serde_as_text},
};

/// Spelled as `Strike 12,30 Raid 40,8`.
#[derive(Clone, Default, PartialEq)]
struct Plays(Vec<Play>);

impl fmt::Display for Plays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> = self
            .0
            .iter()
            .map(|Play { card, at }| format!("{card} {},{}", at.x, at.y))
            .collect();
        f.write_str(&words.join(" "))
    }
}

impl FromStr for Plays {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let words: Vec<&str> = text
            .split_whitespace()
            .take(2 * MOST_GAMES * TURNS + 1)
            .collect();
        let play = |pair: &[&str]| match pair {
            [card, at] => Ok(Play {
                card: card.parse::<Card>()?,
                at: at.parse()?,
            }),
            _ => Err(BadValue::expected("up to 24 moves, such as Strike 12,30")),
        };
        words
            .chunks(2)
            .map(play)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

serde_as_text!(Plays);

/// All else about a match follows from this.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(with = "maps::by_name")]
    map: &'static Map,
    seed: Seed,
    moves: Plays,
}

#[derive(Serialize, Deserialize)]
struct RecordFile {
    duel: Record,
}

/// What a link has for the player.
pub enum News {
    /// The friend's moves that the player has not seen.
    Moves(Vec<Play>),
    /// The match has gone on since.
    Nothing,
}

impl Playthrough<MapDuel> {
    /// Runs until a move is awaited, or the match is over.
    fn run_on(&mut self) -> anyhow::Result<()> {
        while self.game().turn() == Turn::Running {
            self.step()?;
        }
        Ok(())
    }

    fn of_plays(setup: Setup, plays: &[Play]) -> anyhow::Result<Self> {
        let mut played = Self::begin(setup)?;
        for (number, &play) in (1..).zip(plays) {
            let Turn::Awaiting(side) = played.game().turn() else {
                bail!("move {number} comes after the match was over");
            };
            played
                .make(side, play)
                .with_context(|| format!("move {number}"))?;
            played.run_on()?;
        }
        Ok(played)
    }
}

impl Record {
    pub const HEADING: &str = "[duel]";

    pub fn of(referee: &Referee<MapDuel>) -> Self {
        let Setup { map, seed, .. } = referee.game().setup();
        let moves = Plays(referee.moves().iter().map(|logged| logged.made).collect());
        Self { map, seed, moves }
    }

    /// It is played through, so that every move is known to be allowed.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let RecordFile { duel } = scenario::versioned_table_of(text)?;
        duel.played()?;
        Ok(duel)
    }

    pub fn to_text(&self) -> anyhow::Result<String> {
        Ok(toml::to_string(&RecordFile { duel: self.clone() })?)
    }

    fn setup(&self, seat: Option<Side>) -> Setup {
        Setup {
            map: self.map,
            seed: self.seed,
            seat,
        }
    }

    pub fn played(&self) -> anyhow::Result<Playthrough<MapDuel>> {
        Playthrough::of_plays(self.setup(None), &self.moves.0)
    }

    /// What goes before its link in a chat.
    pub fn covering_words(&self) -> String {
        let is_over = self
            .played()
            .is_ok_and(|played| played.game().turn() == Turn::Over);
        let news = match self.moves.0.len() {
            _ if is_over => "See how our duel ended",
            ..=1 => "I challenge you to a duel",
            _ => "It is your move in our duel",
        };
        format!("{news}! Open this in Uprising:")
    }

    /// That of its copy on a shelf.
    pub fn title(&self) -> String {
        self.setup(Some(Side::Blue)).title()
    }

    pub fn is_of(&self, game: &MapDuel) -> bool {
        game.seat().is_some() && game.setup() == self.setup(game.seat())
    }

    /// A copy for somebody who has none. It stands before the sender's last moves, which `news_for` then gives.
    pub fn first_copy(&self) -> anyhow::Result<Playthrough<MapDuel>> {
        let whole = self.played()?;
        let moves = whole.referee().moves();
        let seat = match (whole.game().turn(), moves.last()) {
            (Turn::Awaiting(side), _) => side,
            (_, last) => last.context("it has no moves")?.player.other(),
        };
        let unseen = moves
            .iter()
            .rev()
            .take_while(|logged| logged.player != seat)
            .count();
        Playthrough::of_plays(
            self.setup(Some(seat)),
            &self.moves.0[..moves.len() - unseen],
        )
    }

    /// Refuses a link that would change the past, or move for the player.
    pub fn news_for(&self, referee: &Referee<MapDuel>) -> anyhow::Result<News> {
        let known = Self::of(referee).moves.0;
        let plays = &self.moves.0;
        if let Some(index) = known
            .iter()
            .zip(plays)
            .position(|(one, other)| one != other)
        {
            bail!(
                "its move {} differs from the one in your copy of this match",
                index + 1
            );
        }
        if plays.len() <= known.len() {
            return Ok(News::Nothing);
        }
        let whole = self.played()?;
        let fresh = &whole.referee().moves()[known.len()..];
        ensure!(
            fresh
                .iter()
                .all(|logged| Some(logged.player) != referee.game().seat()),
            "it holds a move of yours that your copy of this match does not have"
        );
        Ok(News::Moves(plays[known.len()..].to_vec()))
    }
}
