//! Tells whether a file or a paste holds a link, a story or a sweep, or else a pattern or a scenario.

use std::path::Path;

use anyhow::Context;

use super::{Code, Document, code::PREFIX};
use crate::{
    formats::{Line, ReadError},
    scenario::{self, Source},
};

/// A longer text is no message, and is not searched for a link.
const MAX_MESSAGE_BYTES: usize = 4 << 20;

/// What a user has handed over.
pub enum Input {
    Source(Source),
    Link(Code),
    Document(Document),
}

/// A link in a pattern's comments, or among a scenario's words, is no more than a remark.
fn link_in(text: &str) -> Option<Code> {
    let is_code = |text: &str| text.trim_start().starts_with(PREFIX);
    if text.len() > MAX_MESSAGE_BYTES || scenario::looks_like_scenario(text) && !is_code(text) {
        return None;
    }
    let is_remark = |line: &Line<'_>| match line.text.strip_prefix('#') {
        Some(tag) => tag.starts_with(char::is_alphabetic) && !is_code(tag),
        None => line.text.starts_with('!'),
    };
    let lines = Line::filled(text).filter(|line| !is_remark(line));
    Code::find(&lines.flat_map(|line| [line.text, "\n"]).collect::<String>())
}

impl Input {
    /// `read` is what came of taking `text` for a pattern or a scenario.
    fn choose(text: &str, read: Result<Source, ReadError>) -> Result<Self, ReadError> {
        let link = match &read {
            Ok(source) if source.warnings().is_empty() => None,
            // The row of stars under a message can pass for cells, with the link skipped as prose.
            Ok(_) => link_in(text).filter(|code| code.unpack().is_ok()),
            Err(_) => link_in(text),
        };
        match link {
            Some(code) => Ok(Self::Link(code)),
            None => read.map(Self::Source),
        }
    }

    pub fn parse(text: &str) -> anyhow::Result<Self> {
        match Document::parse(text) {
            Some(document) => document.map(Self::Document),
            None => Ok(Self::choose(text, Source::parse(text))?),
        }
    }

    /// `text` is what the file at `path` holds.
    pub fn of_file(text: &str, path: &Path) -> anyhow::Result<Self> {
        let input = match Document::parse(text) {
            Some(document) => document.map(Self::Document),
            None => Self::choose(text, Source::parse_named(text, path)).map_err(Into::into),
        };
        input.with_context(|| scenario::name_of(path))
    }

    /// Reads a file, or standard input for `-`.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        Self::of_file(&scenario::text_of(path)?, path)
    }
}
