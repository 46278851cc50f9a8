//! Scenarios: one TOML format for settings, demo scripts, saves and levels, and how files and flags make a run.

mod cells;
pub mod demos;
mod file;
pub mod level;
mod read;
mod recipe;
#[cfg(test)]
mod tests;
mod warnings;
mod write;

use std::{fs::File, io, path::Path, sync::Arc};

use anyhow::Context;
pub use recipe::{Recipe, RevolutionFlag};
pub use write::to_toml;

use crate::{
    formats::{self, PatternFile, ReadError},
    history::Recording,
    sim::Seed,
    storage,
};

/// The newest version of the format.
const FORMAT: i64 = 1;

/// A run, and what its file says about it.
#[derive(Clone)]
pub struct Scenario {
    pub title: Option<String>,
    pub description: Option<String>,
    pub level: Option<Arc<level::Level>>,
    pub recording: Recording,
    /// What the user should hear when it is opened.
    pub warnings: Vec<String>,
    /// The seed, if nobody named it and the run may depend on it.
    pub drawn_seed: Option<Seed>,
}

impl From<Recording> for Scenario {
    fn from(recording: Recording) -> Self {
        Self {
            title: None,
            description: None,
            level: None,
            recording,
            warnings: Vec::new(),
            drawn_seed: None,
        }
    }
}

/// What a file turned out to hold.
#[derive(Clone, Default)]
pub enum Source {
    #[default]
    Nothing,
    Pattern(PatternFile),
    Scenario(Box<file::ScenarioFile>),
}

impl Source {
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        if read::looks_like_scenario(text) {
            Self::parse_scenario(text)
        } else {
            formats::read(text).map(Self::Pattern)
        }
    }

    fn parse_scenario(text: &str) -> Result<Self, ReadError> {
        Ok(Self::Scenario(Box::new(read::parse(text)?)))
    }

    /// The seed that the file's run would go on with.
    pub fn seed(&self) -> Option<Seed> {
        let Self::Scenario(file) = self else {
            return None;
        };
        file.now.as_ref().map(|now| now.seed).or(file.seed)
    }

    /// Reads a file, or standard input for `-`.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let attempt = || {
            let bytes = if path == Path::new("-") {
                formats::read_limited(io::stdin().lock(), None)?
            } else {
                let file = File::open(path)?;
                formats::read_limited(&file, Some(file.metadata()?.len()))?
            };
            let text = formats::decode(bytes)?;
            // A scenario too broken to be recognised still deserves a scenario's error.
            let named_as_scenario = |error| {
                if storage::extension(path) == "toml" {
                    Self::parse_scenario(&text)
                } else {
                    Err(error)
                }
            };
            anyhow::Ok(Self::parse(&text).or_else(named_as_scenario)?)
        };
        attempt().with_context(|| name_of(path))
    }
}

/// What messages call a file.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}
