//! The duel. All that a match is can be read off its world, so a save of one needs nothing more.

use std::{cmp::Ordering, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Skill;
use crate::{
    history::{Recording, Replay, Sample, Script, Series},
    scenario::Scenario,
    sim::{
        Action, Cell, Cells, Census, Error, Opening, Point, Preset, Probability, Rect, Revolution,
        Run, Seed, Settings, Size, Start, Tally, Tie, Unpersuaded, World, named_values,
    },
    words::grouped,
};

pub const ROUNDS: u64 = 6;
pub const ROUND_LENGTH: u64 = 12;
pub const LAST_GENERATION: u64 = ROUNDS * ROUND_LENGTH;
pub const STRENGTH: u32 = 9;
const SIDE: u32 = 64;
pub const BOARD: Rect = Rect::new(0, 0, SIDE as i64, SIDE as i64);
const DENSITY: Probability = Probability::clamped(0.3);
/// Much more makes it a game of luck.
const POLARIZATION: Probability = Probability::clamped(0.02);

named_values! {
    pub enum Side {
        Blue = "Blue",
        Red = "Red",
    }
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Blue => Self::Red,
            Self::Red => Self::Blue,
        }
    }

    pub fn lead(self, census: Census) -> i64 {
        let blue_lead = census.blue as i64 - census.red as i64;
        match self {
            Self::Blue => blue_lead,
            Self::Red => -blue_lead,
        }
    }

    pub fn strike(self, centre: Point) -> Revolution {
        let blue_share = if self == Self::Blue {
            Probability::ALWAYS
        } else {
            Probability::NEVER
        };
        Revolution {
            blue_share,
            ..Revolution::new(centre, STRENGTH)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Place(Side),
    Run,
    /// With the winner, unless it is a draw.
    Over(Option<Side>),
}

impl Turn {
    pub fn of(world: &World) -> Self {
        let opener = if round(world) % 2 == 1 {
            Side::Blue
        } else {
            Side::Red
        };
        match (world.generation(), world.strikes().len()) {
            (LAST_GENERATION.., _) => Self::Over(match Side::Blue.lead(world.census()).cmp(&0) {
                Ordering::Greater => Some(Side::Blue),
                Ordering::Less => Some(Side::Red),
                Ordering::Equal => None,
            }),
            (generation, 0) if generation.is_multiple_of(ROUND_LENGTH) => Self::Place(opener),
            (_, 1) => Self::Place(opener.other()),
            _ => Self::Run,
        }
    }
}

/// Counted from 1.
pub fn round(world: &World) -> u64 {
    (world.generation() / ROUND_LENGTH + 1).min(ROUNDS)
}

/// Discs may not overlap: a player could otherwise undo the rival's by copying it.
pub fn may_strike(world: &World, centre: Point) -> bool {
    let is_clear_of = |other: Point| {
        let Point { x, y } = centre - other;
        x * x + y * y > (2 * i64::from(STRENGTH)).pow(2)
    };
    BOARD.contains(centre)
        && world
            .strikes()
            .iter()
            .all(|placed| is_clear_of(placed.revolution.centre()))
}

/// A soup whose right half is the mirror image of its left, with the sides swapped.
pub fn opening(seed: Seed) -> Opening {
    let settings = Settings {
        size: Size {
            width: SIDE,
            height: SIDE,
        },
        tie: Tie::Stays,
        unpersuaded: Unpersuaded::Stays,
        polarization: POLARIZATION,
        ..Preset::Article.settings()
    };
    let start = Start::Soup(Preset::Article.soup(DENSITY));
    let soup = Opening {
        settings,
        revolutions: Vec::new(),
        seed,
        generation: 0,
        start,
    };
    let left = World::open(&soup)
        .expect("the duel's settings are valid")
        .cropped(Rect {
            width: BOARD.width / 2,
            ..BOARD
        });
    let mut cells = left.clone();
    left.for_each_run(|run| {
        let start = Point::new(BOARD.width - run.start.x - run.length, run.start.y);
        let state = if run.state == Cell::Blue {
            Cell::Red
        } else {
            Cell::Blue
        };
        cells.add(Run {
            start,
            state,
            ..run
        });
    });
    Opening {
        start: Start::Cells {
            pattern: Arc::new(cells),
            at: Point::default(),
        },
        ..soup
    }
}

pub fn result(world: &World) -> Option<String> {
    let Turn::Over(winner) = Turn::of(world) else {
        return None;
    };
    let Census { blue, red } = world.census();
    let verdict = match winner {
        Some(side) => format!("{side} wins"),
        None => "A draw".to_owned(),
    };
    Some(format!(
        "{verdict}, {} to {}",
        grouped(blue.max(red)),
        grouped(blue.min(red))
    ))
}

/// A finished match as a save.
pub fn save(replay: &Replay) -> Scenario {
    let mut recording = Recording::from(replay.script().clone()).played_to(replay.world());
    if let Some(result) = result(replay.world()) {
        recording
            .direction
            .captions
            .insert(LAST_GENERATION, result.into());
    }
    Scenario {
        title: Some("A duel".to_owned()),
        ..recording.into()
    }
}

/// A match in brief: its seed, and where each strike fell, in turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moves {
    pub seed: Seed,
    pub strikes: Vec<Point>,
}

impl Moves {
    pub fn of(script: &Script) -> Self {
        let strikes = script.events().filter_map(|event| match event.action {
            Action::Strike(strike) => Some(strike.centre()),
            _ => None,
        });
        Self {
            seed: script.opening().seed,
            strikes: strikes.collect(),
        }
    }

    /// The match just after its last strike, or up to the first that the rules forbid.
    pub fn recording(&self) -> Result<Recording, Error> {
        let mut replay = Replay::new(Script::new(opening(self.seed), []), None, 0)?;
        let mut series = Series::default();
        for &centre in &self.strikes {
            while Turn::of(replay.world()) == Turn::Run {
                series.record(Sample::in_full(replay.world()));
                replay.step(Tally::Count)?;
            }
            match Turn::of(replay.world()) {
                Turn::Place(side) if may_strike(replay.world(), centre) => {
                    replay.act(Action::Strike(side.strike(centre)))?
                }
                _ => break,
            }
        }
        Ok(Recording {
            series,
            ..replay.script().clone().into()
        }
        .played_to(replay.world()))
    }
}

/// Plays a whole match, with `choose` placing for both sides.
pub fn play_with(
    seed: Seed,
    mut choose: impl FnMut(&World, Side) -> Point,
) -> Result<Replay, Error> {
    let mut replay = Replay::new(Script::new(opening(seed), []), None, 0)?;
    loop {
        match Turn::of(replay.world()) {
            Turn::Place(side) => {
                replay.act(Action::Strike(side.strike(choose(replay.world(), side))))?
            }
            Turn::Run => replay.step(Tally::Skip)?,
            Turn::Over(_) => return Ok(replay),
        }
    }
}

pub fn play(seed: Seed, blue: Skill, red: Skill) -> Result<Replay, Error> {
    play_with(seed, |world, side| match side {
        Side::Blue => blue.choose(world, side),
        Side::Red => red.choose(world, side),
    })
}
