//! Pattern files, to and from text.

mod apgcode;
mod collect;
mod life_lists;
mod macrocell;
mod plaintext;
mod rle;
#[cfg(test)]
mod tests;
mod text;

use std::{fmt, io::Write, sync::Arc};

pub use apgcode::looks_like_apgcode;
pub use rle::to_rle;
pub use text::{TEXT_LIMIT, decode, read_limited};

use crate::{
    sim::{Cells, Pattern, Point, Rect, Rule, RuleSpec, World, named_values},
    words::quoted,
};

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    pub line: Option<usize>,
    pub cause: String,
}

impl ReadError {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self {
            line: None,
            cause: cause.to_string(),
        }
    }

    pub fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self {
            line: Some(line),
            cause: cause.to_string(),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line
            .map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)
    }
}

/// What a pattern file holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PatternFile {
    pub cells: Arc<Pattern>,
    /// The size that the file claims, which is only advice.
    pub frame: Option<Rect>,
    /// Where the origin of `cells` lies, in Golly's coordinates.
    pub position: Option<Point>,
    pub rule: Option<RuleSpec>,
    pub is_immigration: bool,
    pub generation: u64,
    pub name: Option<String>,
    /// An RLE file whose `!` is missing. That alone is ordinary.
    pub is_unclosed: bool,
}

impl PatternFile {
    /// Tells of a file that seems to have lost its end.
    pub fn warning(&self) -> Option<String> {
        let claimed = self.frame.filter(|_| self.is_unclosed)?.height;
        let rows = self.cells.bounds().map_or(0, Rect::bottom);
        (rows < claimed)
            .then(|| format!("the pattern may be cut short: it has no closing '!', and {rows} of its {claimed} rows"))
    }
}

/// A line with its number, counted from 1, and without the space around it.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn all(text: &'a str) -> impl Iterator<Item = Self> + Clone {
        text.lines().enumerate().map(|(index, text)| Self {
            number: index + 1,
            text: text.trim(),
        })
    }

    /// What follows `prefix`, in any letter case.
    fn after(self, prefix: &str) -> Option<&'a str> {
        let (start, rest) = self.text.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then(|| rest.trim())
    }

    fn error(self, cause: impl fmt::Display) -> ReadError {
        ReadError::at(self.number, cause)
    }

    fn unexpected(self, letter: char) -> ReadError {
        self.error(format_args!("unexpected character {letter:?}"))
    }

    fn rule(self, text: &str) -> Result<RuleSpec, ReadError> {
        text.parse()
            .map_err(|why| self.error(format_args!("cannot run the rule {}: {why}", quoted(text))))
    }
}

/// Reads a pattern. The content decides the format.
pub fn read(text: &str) -> Result<PatternFile, ReadError> {
    let mut filled = Line::all(text).filter(|line| !line.text.is_empty());
    let Some(first) = filled.clone().next() else {
        return Err(ReadError::new("there is no pattern in it: it is empty"));
    };
    let mut body = filled
        .clone()
        .filter(|line| !line.text.starts_with(['#', '!']));
    let version = first
        .after("#")
        .and_then(|text| Line { text, ..first }.after("life"));
    if first.after("[M2]").is_some() {
        macrocell::read(text)
    } else if first.after("#MCell").is_some() {
        filled.try_for_each(|line| {
            line.after("#RULE")
                .map_or(Ok(()), |rule| line.rule(rule).map(drop))
        })?;
        Err(first.error("MCell files cannot be read: save the pattern as RLE"))
    } else if body.clone().any(rle::is_header) {
        rle::read(text)
    } else if version == Some("1.06") {
        life_lists::read_106(text)
    } else if version == Some("1.05") {
        life_lists::read_105(text)
    } else if let Some(code) = body
        .clone()
        .next()
        .filter(|line| looks_like_apgcode(line.text))
    {
        apgcode::read(code)
    } else if body.clone().next().is_some_and(life_lists::is_pair) {
        life_lists::read_106(text)
    } else if body.clone().next().is_none() && first.text.starts_with('#') {
        Err(ReadError::new("there is no pattern in it, only comments"))
    } else if !first.text.starts_with('!') && body.any(|line| line.text.contains(rle::only_in_rle))
    {
        rle::read(text)
    } else if filled.any(|line| line.after("#P").is_some()) {
        life_lists::read_105(text)
    } else {
        plaintext::read(text)
    }
}

named_values! {
    /// A format that can be written, named by its extension.
    pub enum Format {
        Rle = "rle",
        Plaintext = "cells",
        Life106 = "lif",
    }
}

impl Format {
    pub fn write(self, world: &World, out: &mut dyn Write) -> anyhow::Result<()> {
        match self {
            Self::Rle => Ok(rle::write_world(world, out)?),
            Self::Plaintext => plaintext::write(world, out),
            Self::Life106 => Ok(life_lists::write_106(world, out)?),
        }
    }

    /// A warning that names what the format cannot hold of this world.
    pub fn warning(self, world: &World) -> Option<String> {
        let (settings, bare) = (world.settings(), self != Self::Rle);
        let is_classic =
            settings.ignores_sides() && settings.persuasion == crate::sim::Counts::NONE;
        let losses = [
            (bare && world.census().red > 0, "the colours"),
            (bare && settings.rule != Rule::LIFE, "the rule"),
            (bare && settings.area().is_some(), "the grid"),
            (bare && world.generation() > 0, "the generation"),
            (
                self == Self::Plaintext
                    && world
                        .bounds()
                        .is_some_and(|bounds| bounds.centre() != world.centre()),
                "the position",
            ),
            (!is_classic, "persuasion"),
            (settings.polarization.get() > 0.0, "polarization"),
            (!world.revolutions().is_empty(), "the revolutions"),
        ];
        let lost: Vec<_> = losses
            .into_iter()
            .filter_map(|(is_lost, what)| is_lost.then_some(what))
            .collect();
        (!lost.is_empty()).then(|| {
            format!(
                "a .{self} file drops {}; a .toml save keeps everything",
                lost.join(", ")
            )
        })
    }
}
