//! What a pattern file says in words: its name, its author and its comments.

use std::io::{self, Write};

use super::Line;
use crate::words::printable;

/// Comments past this many bytes are not kept.
const MAX_COMMENT_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    /// A line each.
    pub comments: String,
}

/// Those of RLE and macrocell files.
pub(super) const GOLLY_TAGS: Tags = Tags {
    name: "#N ",
    author: "#O ",
    comment: "#C ",
};

/// How a format marks each kind of note.
pub(super) struct Tags {
    pub name: &'static str,
    pub author: &'static str,
    pub comment: &'static str,
}

impl Notes {
    pub fn named(name: &str) -> Self {
        Self {
            name: Some(name.to_owned()),
            ..Self::default()
        }
    }

    pub(super) fn add_comment(&mut self, text: &str) {
        if self.comments.len() + text.len() < MAX_COMMENT_BYTES {
            self.comments.push_str(text);
            self.comments.push('\n');
        }
    }

    /// Takes note of a comment line, in the tags of any format.
    pub(super) fn take(&mut self, line: Line<'_>) {
        let name = line.after_tag("#N").or(line.after("!Name:"));
        let author = line.after_tag("#O").or(line.after("!Author:"));
        let comment = line.after_tag("#C").or(line.after_tag("#D"));
        match (name, author) {
            (Some(""), _) | (_, Some("")) => {}
            (Some(name), _) if self.name.is_none() => self.name = Some(name.to_owned()),
            (_, Some(author)) if self.author.is_none() => self.author = Some(author.to_owned()),
            _ => {
                let untagged = line.text.trim_start_matches(['#', '!']).trim_start();
                self.add_comment(name.or(author).or(comment).unwrap_or(untagged));
            }
        }
    }

    /// Every line gets a tag, so that no note can be read back as cells.
    pub(super) fn write(&self, tags: &Tags, out: &mut dyn Write) -> io::Result<()> {
        let one_line = |text: &str| printable(&text.replace(char::is_whitespace, " "));
        if let Some(name) = &self.name {
            writeln!(out, "{}{}", tags.name, one_line(name))?;
        }
        if let Some(author) = &self.author {
            writeln!(out, "{}{}", tags.author, one_line(author))?;
        }
        for comment in self.comments.lines() {
            let line = format!("{}{}", tags.comment, one_line(comment));
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
