//! The library's public face. Everything here is a promise to other programs, so it stays small.

use std::{fmt, str::FromStr};

use crate::{
    history::{Recording, Replay},
    scenario::{self, Recipe, Scenario, Source},
    sim::{Action, Cell, Cells, Census, Point, Revolution},
};

/// Why a world could not be opened, stepped or changed. Its message names the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct Error(anyhow::Error);

fn failure(cause: impl Into<anyhow::Error>) -> Error {
    Error(cause.into())
}

/// A running world. Parse one from the text of any pattern file, scenario or save.
#[derive(Clone)]
pub struct World {
    scenario: Scenario,
    replay: Replay,
}

impl FromStr for World {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let source = crate::formats::decode(text.into())
            .and_then(|text| Source::parse(&text))
            .map_err(failure)?;
        let scenario = Recipe::default().compose(&source).map_err(failure)?;
        Ok(Self {
            replay: scenario.recording.replay(0).map_err(failure)?,
            scenario,
        })
    }
}

impl World {
    /// Runs so many generations, in leaps where nothing is left to chance and that is faster.
    /// It fails if the world would pass a limit, or a scripted action cannot be applied.
    pub fn run(&mut self, generations: u64) -> Result<(), Error> {
        let target = self.generation().saturating_add(generations);
        while self.generation() < target {
            self.replay.advance(target, &mut || true).map_err(failure)?;
        }
        Ok(())
    }

    /// Places a revolution that acts once, in the next generation. What a script still had to do is dropped.
    pub fn strike(&mut self, x: i64, y: i64, strength: u32) -> Result<(), Error> {
        self.replay
            .act(Action::Strike(Revolution::new(Point::new(x, y), strength)))
            .map_err(failure)
    }

    /// The generation on the board.
    pub fn generation(&self) -> u64 {
        self.replay.world().generation()
    }

    /// The cell in column `x` and row `y`. Beyond the edges of a finite world, all are dead.
    /// Under a Generations rule, a dying cell has the side that it died on, as it does in the census.
    pub fn cell(&self, x: i64, y: i64) -> Cell {
        self.replay.world().cell(Point::new(x, y))
    }

    /// How many cells each side has.
    pub fn census(&self) -> Census {
        self.replay.world().census()
    }

    /// A digest of the live cells, their places and their sides: the one that `uprising run` prints.
    /// For a board too large to be spelled out, where that prints none, it is another digest of the same.
    pub fn hash(&self) -> u64 {
        self.replay.world().hash()
    }

    /// The run so far, as the text of a save.
    pub fn to_save(&self) -> Result<String, Error> {
        let recording = Recording {
            script: self.replay.script().clone(),
            ..self.scenario.recording.clone()
        }
        .played_to(self.replay.world());
        scenario::to_toml(&Scenario {
            recording,
            ..self.scenario.clone()
        })
        .map_err(failure)
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("generation", &self.generation())
            .field("census", &self.census())
            .finish_non_exhaustive()
    }
}
