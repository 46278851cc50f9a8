//! The built-in patterns and the glossary.

#[cfg(test)]
mod tests;

use std::{fmt, sync::LazyLock};

use serde::Deserialize;

use crate::{
    formats::{self, Notes, PatternFile},
    sim::{BadValue, named_values},
    words::nearest,
};

named_values! {
    /// Each category is also a term of the glossary.
    pub enum Category {
        StillLife = "still-life",
        Oscillator = "oscillator",
        Spaceship = "spaceship",
        Gun = "gun",
        Puffer = "puffer",
        Methuselah = "methuselah",
        Eater = "eater",
    }
}

/// What a pattern does under Conway's rule.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Behaviour {
    Repeats { period: u64 },
    Moves { period: u64, distance: u64 },
    Fires { period: u64 },
    Puffs { period: u64, distance: u64 },
    Settles { generation: u64 },
    Vanishes { generation: u64 },
    Eats,
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Repeats { period: 1 } => write!(f, "never changes"),
            Self::Repeats { period } => write!(f, "period {period}"),
            Self::Moves { period, distance } => {
                write!(f, "moves {distance} in {period} generations")
            }
            Self::Fires { period } => write!(f, "a glider every {period} generations"),
            Self::Puffs { period, distance } => {
                write!(f, "moves {distance} in {period}, with a trail")
            }
            Self::Settles { generation } => write!(f, "settles at generation {generation}"),
            Self::Vanishes { generation } => write!(f, "vanishes at generation {generation}"),
            Self::Eats => write!(f, "eats gliders"),
        }
    }
}

#[derive(Debug, Deserialize)]
pub struct Entry {
    pub name: String,
    pub category: Category,
    /// Who found it, and when.
    pub found: Option<String>,
    pub description: String,
    pub behaviour: Behaviour,
    cells: String,
}

impl Entry {
    pub fn file(&self) -> PatternFile {
        PatternFile {
            notes: Notes::named(&self.name),
            ..formats::read(&self.cells).expect("the tests read every built-in pattern")
        }
    }

    pub fn matches(&self, word: &str) -> bool {
        let texts = [
            &self.name,
            self.category.word(),
            &self.description,
            self.found.as_deref().unwrap_or_default(),
        ];
        texts
            .iter()
            .any(|text| spelled_as_name(text).contains(&spelled_as_name(word)))
    }
}

#[derive(Debug, Deserialize)]
pub struct Term {
    pub name: String,
    pub meaning: String,
}

#[derive(Deserialize)]
struct Library {
    pattern: Vec<Entry>,
    term: Vec<Term>,
}

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    toml::from_str(concat!(
        include_str!("../../assets/patterns.toml"),
        include_str!("../../assets/glossary.toml")
    ))
    .expect("the tests read the library")
});

pub fn patterns() -> &'static [Entry] {
    &LIBRARY.pattern
}

pub fn glossary() -> &'static [Term] {
    &LIBRARY.term
}

/// Names are in lower case, with hyphens for spaces.
pub fn spelled_as_name(text: &str) -> String {
    let name = text
        .trim()
        .to_lowercase()
        .replace([' ', '_'], "-")
        .replace('\'', "");
    match name.as_str() {
        "lwss" => "lightweight-spaceship".to_owned(),
        "mwss" => "middleweight-spaceship".to_owned(),
        "hwss" => "heavyweight-spaceship".to_owned(),
        _ => name,
    }
}

/// A built-in pattern or an apgcode.
pub fn find(text: &str) -> Result<PatternFile, BadValue> {
    if formats::looks_like_apgcode(text.trim()) {
        return formats::read_apgcode(text.trim()).map_err(|error| BadValue(error.cause));
    }
    let name = spelled_as_name(text);
    if let Some(entry) = patterns().iter().find(|entry| entry.name == name) {
        return Ok(entry.file());
    }
    let nearest = nearest_name(text);
    Err(BadValue(format!(
        "no such pattern; the nearest is '{nearest}', and `uprising patterns` lists them all"
    )))
}

/// The built-in pattern that `text` is most likely a slip for.
pub fn nearest_name(text: &str) -> &'static str {
    let names = patterns().iter().map(|entry| entry.name.as_str());
    nearest(&spelled_as_name(text), names).unwrap_or_default()
}
