//! Pattern files, to and from text.

mod apgcode;
mod collect;
mod format;
mod grid;
mod life_lists;
mod line;
mod macrocell;
mod mcell;
mod notes;
pub mod paste;
mod plaintext;
mod rle;
mod states;
mod symbols;
#[cfg(test)]
mod tests;
mod text;
mod viewer_script;

use std::{fmt, sync::Arc};

pub use apgcode::{looks_like_apgcode, read_apgcode};
pub use format::Format;
pub use line::Line;
pub use notes::Notes;
pub use rle::to_rle;
pub use states::Family;
pub use text::{TEXT_LIMIT, decode, read_limited};

use crate::sim::{Pattern, Point, Rect, RuleSpec};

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

    /// The same error, in a text that has so many more lines before it.
    pub fn moved_down(self, lines: usize) -> Self {
        Self {
            line: self.line.map(|line| line + lines),
            ..self
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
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
    pub family: Family,
    pub generation: u64,
    pub notes: Notes,
    /// What may not have been read as it was meant.
    pub warnings: Vec<String>,
}

impl PatternFile {
    /// `spelling` holds nothing but the rule.
    fn set_rule(&mut self, spelling: Line<'_>) -> Result<(), ReadError> {
        let spec = spelling.rule(spelling.text)?;
        self.rule = Some(spec);
        self.family = Family::of(spelling.text, spec.rule);
        Ok(())
    }
}

/// Reads a pattern that has no markup around it. The content decides the format.
pub fn read(text: &str) -> Result<PatternFile, ReadError> {
    let mut file = read_past_prose(text)?;
    file.warnings.extend(viewer_script::warning(text));
    Ok(file)
}

fn read_past_prose(text: &str) -> Result<PatternFile, ReadError> {
    let is_prose = |line: &Line<'_>| !line.is_comment() && paste::is_prose(line.text);
    let is_signature =
        |line: &Line<'_>| line.after("[M2]").or(life_lists::version(*line)).is_some();
    let prose = Line::filled(text)
        .next()
        .filter(|line| is_prose(line) && !is_signature(line));
    let start = Line::filled(text).find(|line| !is_prose(line) || is_signature(line));
    let (Some(prose), Some(start)) = (prose, start.filter(is_signature)) else {
        return read_from_first_line(text);
    };
    let mut file = read_from_first_line(&text[paste::offset_in(text, start.text)..])
        .map_err(|error| error.moved_down(start.number - 1))?;
    file.warnings.push(paste::prose_warning(prose));
    Ok(file)
}

fn read_from_first_line(text: &str) -> Result<PatternFile, ReadError> {
    let lines = Line::filled(text);
    let Some(first) = lines.clone().next() else {
        return Err(ReadError::new("there is no pattern in it: it is empty"));
    };
    let version = life_lists::version(first);
    let mut content = lines.clone().filter(|line| !line.is_comment());

    if first.after("[M2]").is_some() {
        macrocell::read(text)
    } else if first.after("#MCell").is_some() {
        mcell::read(text)
    } else if let Some(header) = rle::find_header(text) {
        rle::read_with_header(text, header)
    } else if version == Some("1.06") {
        life_lists::read_106(text)
    } else if version == Some("1.05") {
        life_lists::read_105(text)
    } else if let Some(code) = content.clone().find(|&line| apgcode::is_in(line)) {
        let mut file = apgcode::read(code)?;
        if let Some(other) = content.find(|line| line.number != code.number) {
            file.warnings.push(paste::prose_warning(other));
        }
        Ok(file)
    } else if let Some(heading) = content
        .take_while(|line| life_lists::pair(line.text).is_none())
        .find(|&line| life_lists::is_heading(line))
    {
        life_lists::read_table(text, heading)
    } else if text.trim() == "!" {
        Ok(PatternFile::default())
    } else if let Some(runs) = rle::find_runs(text) {
        rle::read_bare(text, runs)
    } else if lines.clone().any(|line| line.after_tag("#P").is_some()) {
        life_lists::read_105(text)
    } else {
        let body = grid::Body::find(text)?;
        if body.is_list_of_cells() {
            life_lists::read_bare(text, body)
        } else {
            grid::read(body)
        }
    }
}
