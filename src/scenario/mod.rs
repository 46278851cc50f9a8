//! Scenarios: one TOML format for settings, demo scripts, saves and levels, and how files and flags make a run.

mod cells;
pub mod demos;
mod figure;
mod file;
mod ground;
#[cfg(test)]
mod ground_tests;
pub mod level;
mod moves;
mod outline;
#[cfg(test)]
mod paste_tests;
mod piece;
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

pub use figure::Figure;
pub use moves::{LevelMove, Moves};
pub use piece::Piece;
pub use read::looks_like_scenario;
pub use recipe::{Recipe, RevolutionFlag};
pub use source::{Source, bytes_of, name_of, text_of};
pub use write::{to_brief_toml, to_toml};

use crate::{
    formats::Notes,
    history::{Direction, Recording, Script},
    sim::{Preset, Seed},
};

/// The newest version of the format.
const FORMAT: i64 = 1;

/// Whose run it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Owner {
    #[default]
    Player,
    /// It came by a link.
    Sender,
}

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
    pub fn with_notes(recording: Recording, notes: &Notes) -> Self {
        Self {
            title: notes.name.clone(),
            description: Some(notes.comments.clone()).filter(|text| !text.is_empty()),
            author: notes.author.clone(),
            ..recording.into()
        }
    }

    /// The same run, with no record of the game that it was.
    pub fn without_game(self) -> Self {
        Self {
            tides: None,
            ..self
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

/// The run that a scenario's text describes, with no flags over it.
pub fn from_toml(text: &str) -> anyhow::Result<Scenario> {
    Recipe::default().compose(&Source::parse(text)?)
}

/// Reads one of the program's own TOML files. Its error is a single line, fit for a message.
pub fn table_of<T: serde::de::DeserializeOwned>(text: &str) -> anyhow::Result<T> {
    toml::from_str(text).map_err(|error| anyhow::anyhow!("{}", error.message()))
}

/// Reads a TOML file that a user may have written. Its error names the line, or says that the file is too new.
pub fn versioned_table_of<T: serde::de::DeserializeOwned>(text: &str) -> anyhow::Result<T> {
    let table = text.parse::<toml::Table>().unwrap_or_default();
    anyhow::ensure!(
        table.get("format").and_then(toml::Value::as_integer) <= Some(FORMAT),
        "it is from a newer version of Uprising; this one reads up to format {FORMAT}"
    );
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        let line = before.unwrap_or_default().matches('\n').count() + 1;
        anyhow::anyhow!("line {line}: {}", error.message())
    })
}

/// How a run is shown, as the text of a scenario whose world means nothing.
pub fn direction_to_toml(direction: &Direction) -> anyhow::Result<String> {
    let recording = Recording {
        direction: direction.clone(),
        ..Script::new(Preset::Article.opening(Seed::default()), []).into()
    };
    to_toml(&recording.into())
}

pub fn direction_from_toml(text: &str) -> anyhow::Result<Direction> {
    Ok(from_toml(text)?.recording.direction)
}
