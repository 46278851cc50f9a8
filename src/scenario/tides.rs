//! The `[tides]` table, which makes a save a game of Tides. `docs/tides.md` explains its keys.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::sim::{BadValue, Point, Seed, named_values, serde_as_text};

named_values! {
    #[derive(Default)]
    pub enum Shape {
        #[default]
        Wide = "wide",
        /// The wide game, with its columns as rows.
        Tall = "tall",
    }
}

named_values! {
    #[derive(Default)]
    pub enum Pace {
        #[default]
        Normal = "normal",
        Slow = "slow",
    }
}

named_values! {
    /// What a player can gain at dawn.
    #[derive(PartialOrd, Ord)]
    pub enum Boon {
        Reach = "reach",
        Haste = "haste",
        Reserves = "reserves",
        Echo = "echo",
        Sparks = "sparks",
        Beacon = "beacon",
        Allies = "allies",
        Unrest = "unrest",
        Conviction = "conviction",
        SpringTide = "spring-tide",
        Midsummer = "midsummer",
        Riposte = "riposte",
        Turncoats = "turncoats",
        Reversal = "reversal",
    }
}

named_values! {
    /// A way to begin a game of rules 2, which a feat unlocks.
    #[derive(PartialOrd, Ord)]
    pub enum Calling {
        Herald = "herald",
        Keeper = "keeper",
        Duellist = "duellist",
        Gambler = "gambler",
        Warden = "warden",
        Marshal = "marshal",
        Mason = "mason",
        Sovereign = "sovereign",
    }
}

/// A day of the calendar, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(pub jiff::civil::Date);

impl FromStr for Date {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let date = text.trim().parse().map(Self);
        date.map_err(|_| BadValue::expected("a date such as 2027-01-31"))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

serde_as_text!(Date);

/// What is settled before a game begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub seed: Seed,
    pub shape: Shape,
    pub pace: Pace,
    /// The date whose daily game this is.
    pub daily: Option<Date>,
    pub calling: Option<Calling>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Move {
    Strike(Point),
    Take(Boon),
    /// Ends a game that has been won, at a dawn.
    Retire,
}

/// A move, and the generation that was on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "MoveTable", into = "MoveTable")]
pub struct TimedMove {
    pub generation: u64,
    pub made: Move,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveTable {
    generation: u64,
    strike: Option<Point>,
    boon: Option<Boon>,
    retire: Option<bool>,
}

impl TryFrom<MoveTable> for TimedMove {
    type Error = BadValue;

    fn try_from(table: MoveTable) -> Result<Self, BadValue> {
        let made = match (table.strike, table.boon, table.retire) {
            (Some(centre), None, None) => Move::Strike(centre),
            (None, Some(boon), None) => Move::Take(boon),
            (None, None, Some(true)) => Move::Retire,
            _ => {
                return Err(BadValue::expected(
                    "a move with either `strike` or `boon`, or else `retire = true`",
                ));
            }
        };
        Ok(Self {
            generation: table.generation,
            made,
        })
    }
}

impl From<TimedMove> for MoveTable {
    fn from(TimedMove { generation, made }: TimedMove) -> Self {
        let mut table = Self {
            generation,
            strike: None,
            boon: None,
            retire: None,
        };
        match made {
            Move::Strike(centre) => table.strike = Some(centre),
            Move::Take(boon) => table.boon = Some(boon),
            Move::Retire => table.retire = Some(true),
        }
        table
    }
}

/// A game in brief. All the rest of it follows from this.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The version of the rules.
    pub rules: u32,
    pub seed: Seed,
    pub shape: Shape,
    pub pace: Pace,
    pub daily: Option<Date>,
    pub calling: Option<Calling>,
    /// How far it was played.
    pub generation: u64,
    pub score: u64,
    #[serde(default)]
    pub moves: Vec<TimedMove>,
}

impl Record {
    pub fn options(&self) -> Options {
        Options {
            seed: self.seed,
            shape: self.shape,
            pace: self.pace,
            daily: self.daily,
            calling: self.calling,
        }
    }
}
