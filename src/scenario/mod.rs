//! Scenarios: one TOML format for settings, demo scripts, saves and levels, and how files and flags make a run.

mod cells;
pub mod demos;
mod file;
pub mod level;
mod moves;
#[cfg(test)]
mod paste_tests;
mod read;
mod recipe;
mod sections;
mod source;
#[cfg(test)]
mod tests;
pub mod tides;
mod timeline;
mod values;
mod warnings;
pub mod worlds;
mod write;

use std::sync::Arc;

pub use moves::Moves;
pub use read::looks_like_scenario;
pub use recipe::{Recipe, RevolutionFlag};
pub use source::{Source, name_of, text_of};
pub use write::to_toml;

use crate::{
    formats::Notes,
    history::{Owner, Recording, Session},
    sim::Seed,
};

/// The newest version of the format.
const FORMAT: i64 = 1;

/// A run, and what its file says about it.
#[derive(Clone)]
pub struct Scenario {
    pub title: Option<String>,
    pub description: Option<String>,
    /// Of the pattern that it began with.
    pub author: Option<String>,
    pub owner: Owner,
    pub level: Option<Arc<level::Level>>,
    /// The game that the run is, if it is one of Tides.
    pub tides: Option<Arc<tides::Record>>,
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
            author: None,
            owner: Owner::Player,
            level: None,
            tides: None,
            recording,
            warnings: Vec::new(),
            drawn_seed: None,
        }
    }
}

impl Scenario {
    /// A run that is being played, as it would be saved.
    pub fn of(session: &Session) -> Self {
        let about = &session.about;
        Self {
            title: about.title.clone(),
            description: about.description.clone(),
            author: about.author.clone(),
            ..session.recording().into()
        }
    }

    /// What a pattern file can say of it.
    pub fn notes(&self) -> Notes {
        Notes {
            name: self.title.clone(),
            author: self.author.clone(),
            comments: self.description.clone().unwrap_or_default(),
        }
    }
}
