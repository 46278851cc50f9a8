//! A line of a pattern file, which knows its number for errors.

use std::fmt;

use super::ReadError;
use crate::{sim::RuleSpec, words::quoted};

/// White space, or a no-break space that was saved as Latin-1 and so could not be decoded.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == char::REPLACEMENT_CHARACTER
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// Every line, just as it stands.
    pub fn untrimmed(text: &'a str) -> impl Iterator<Item = Self> + Clone {
        (1..)
            .zip(text.lines())
            .map(|(number, text)| Self { number, text })
    }

    /// Every line, without the space around it.
    pub fn all(text: &'a str) -> impl Iterator<Item = Self> + Clone {
        Self::untrimmed(text).map(Self::trimmed)
    }

    /// The lines that are not empty.
    pub fn filled(text: &'a str) -> impl Iterator<Item = Self> + Clone {
        Self::all(text).filter(|line| !line.text.is_empty())
    }

    pub fn trimmed(self) -> Self {
        self.with(self.text.trim_matches(is_blank))
    }

    /// Some other text, or a part of this one, under the same number.
    pub fn with(self, text: &str) -> Line<'_> {
        Line {
            number: self.number,
            text,
        }
    }

    pub fn is_comment(self) -> bool {
        self.text.trim_start().starts_with(['#', '!']) && !self.is_table_row()
    }

    /// Whether it is a row of numbers whose first is spoilt, as in `#DIV/0!,1,0` or `inf,1,0`.
    pub fn is_table_row(self) -> bool {
        let Some((first, rest)) = self.text.trim().split_once([',', ';']) else {
            return false;
        };
        !first.contains(is_blank)
            && rest
                .split([',', ';'])
                .all(|field| field.trim().parse::<f64>().is_ok())
    }

    /// What follows `prefix`, in any letter case.
    pub fn after(self, prefix: &str) -> Option<&'a str> {
        let (start, rest) = self.text.split_at_checked(prefix.len())?;
        if !start.eq_ignore_ascii_case(prefix) {
            return None;
        }
        Some(rest.trim_matches(is_blank))
    }

    /// What follows a tag such as `#N`, if that is a word of its own.
    pub fn after_tag(self, tag: &str) -> Option<&'a str> {
        let rest = self.after(tag)?;
        let stands_alone = self.text[tag.len()..].chars().next().is_none_or(is_blank);
        stands_alone.then_some(rest)
    }

    pub fn error(self, cause: impl fmt::Display) -> ReadError {
        ReadError::at(self.number, cause)
    }

    pub fn unexpected(self, letter: char) -> ReadError {
        self.error(format_args!("unexpected character {letter:?}"))
    }

    pub fn rule(self, text: &str) -> Result<RuleSpec, ReadError> {
        text.replace(is_blank, " ")
            .parse()
            .map_err(|why| self.error(format_args!("cannot run the rule {}: {why}", quoted(text))))
    }
}
