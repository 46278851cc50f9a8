//! Finds out whether a file or a paste is a pattern or a scenario, and reads it.

use std::{io, path::Path, sync::Arc};

use anyhow::Context;

use super::read::{self, Parsed};
use crate::{
    formats::{self, Line, PatternFile, ReadError, paste},
    platform::files,
    sim::Seed,
};

/// What a file turned out to hold.
#[derive(Clone, Default)]
pub enum Source {
    #[default]
    Nothing,
    Pattern(Box<PatternFile>),
    Scenario {
        parsed: Arc<Parsed>,
        /// What may not have been read as it was meant.
        warnings: Vec<String>,
    },
}

impl Source {
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        if read::looks_like_scenario(text) {
            return Self::parse_scenario(text);
        }
        let unwrapped = paste::unwrap(text, Self::parse_unwrapped)?;
        Ok(unwrapped.content.with_warning(unwrapped.warning))
    }

    fn parse_unwrapped(text: &str) -> Result<Self, ReadError> {
        let mut lines = Line::filled(text).filter(|line| !line.is_comment());
        let first = lines.clone().next();
        let start = lines.find(|line| !paste::is_prose(line.text));
        let Some(start) = start.filter(|line| read::looks_like_scenario(line.text)) else {
            return formats::read(text).map(|file| Self::Pattern(file.into()));
        };
        let skipped = first.filter(|first| first.number < start.number);
        let scenario = Self::parse_scenario(&text[paste::offset_in(text, start.text)..])
            .map_err(|error| error.moved_down(start.number - 1))?;
        Ok(scenario.with_warning(skipped.map(paste::prose_warning)))
    }

    /// A scenario that reads as it stands is never retouched: its captions may hold any character.
    fn parse_scenario(text: &str) -> Result<Self, ReadError> {
        let parsed = read::parse(text).or_else(|error| {
            if text.is_ascii() {
                return Err(error);
            }
            let plain = paste::plain(text);
            let straight = || plain.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
            read::parse(&plain).or_else(|error| read::parse(&straight()).or(Err(error)))
        })?;
        Ok(Self::Scenario {
            parsed: Arc::new(parsed),
            warnings: Vec::new(),
        })
    }

    fn with_warning(mut self, warning: Option<String>) -> Self {
        match &mut self {
            Self::Nothing => {}
            Self::Pattern(file) => file.warnings.extend(warning),
            Self::Scenario { warnings, .. } => warnings.extend(warning),
        }
        self
    }

    pub fn warnings(&self) -> &[String] {
        match self {
            Self::Nothing => &[],
            Self::Pattern(file) => &file.warnings,
            Self::Scenario { warnings, .. } => warnings,
        }
    }

    pub fn is_level(&self) -> bool {
        matches!(self, Self::Scenario { parsed, .. } if parsed.file.level.is_some())
    }

    /// The seed that the file's run would go on with.
    pub fn seed(&self) -> Option<Seed> {
        let Self::Scenario { parsed, .. } = self else {
            return None;
        };
        let file = &parsed.file;
        file.now.as_ref().map(|now| now.seed).or(file.seed)
    }

    /// Reads the text of a file that has this name.
    pub fn parse_named(text: &str, name: &Path) -> Result<Self, ReadError> {
        match Self::parse(text) {
            // A scenario too broken to be recognised still deserves a scenario's error.
            Err(_) if files::extension(name) == "toml" && !read::looks_like_scenario(text) => {
                Ok(paste::unwrap(text, Self::parse_scenario)?.content)
            }
            parsed => parsed,
        }
    }
}

/// Reads a file, or standard input for `-`.
pub fn bytes_of(path: &Path) -> anyhow::Result<Vec<u8>> {
    let attempt = || {
        if path == Path::new("-") {
            return Ok(formats::read_limited(io::stdin().lock(), None)?);
        }
        let (file, length) = files::open(path)?;
        anyhow::Ok(formats::read_limited(file, Some(length))?)
    };
    attempt().with_context(|| name_of(path))
}

pub fn text_of(path: &Path) -> anyhow::Result<String> {
    formats::decode(bytes_of(path)?).with_context(|| name_of(path))
}

/// What messages call a file.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}
