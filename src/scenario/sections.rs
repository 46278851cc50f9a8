//! Cuts a scenario's text at its `[[at]]` tables. Parsed TOML takes eighty times the memory of its text, so a long
//! run is parsed a table at a time.

use std::ops::Range;

use toml_parser::{Source, lexer::TokenKind};

use crate::{formats::ReadError, words::grouped};

pub const MAX_AT_TABLES: usize = 4_000_000;
/// What is parsed at once: one `[[at]]` table, or all that is outside them. The longest stroke has 1,200,000.
const MAX_TOKENS: usize = 3_000_000;

pub struct Sections {
    /// The text without its `[[at]]` tables.
    pub rest: String,
    /// Each `[[at]]` table, with the tables inside it.
    pub at_tables: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
enum TableHeader {
    /// `[[at]]`
    At,
    /// Such as `[at.drag]`.
    InsideAt,
    Other,
}

impl TableHeader {
    /// `text` begins with a table's header.
    fn of(text: &str) -> Self {
        let is_padding = |letter: char| " \t\"'".contains(letter);
        let name = text.trim_start_matches('[').trim_start_matches(is_padding);
        let Some((first, rest)) = name.split_at_checked(2) else {
            return Self::Other;
        };
        let rest = rest.trim_start_matches(is_padding);
        if !first.eq_ignore_ascii_case("at") {
            Self::Other
        } else if rest.starts_with("]]") {
            Self::At
        } else if rest.starts_with('.') {
            Self::InsideAt
        } else {
            Self::Other
        }
    }
}

fn too_many(limit: usize, what: &str) -> ReadError {
    let limit = grouped(limit as u64);
    ReadError::new(format_args!("it passes the limit of {limit} {what}"))
}

fn find_at_tables(text: &str) -> Result<Vec<Range<usize>>, ReadError> {
    let mut tables: Vec<Range<usize>> = Vec::new();
    let mut is_in_at = false;
    let mut begins_line = true;
    let mut depth = 0usize;
    let mut tokens_in_table = 0;
    let mut tokens_outside = 0;
    for token in Source::new(text).lex() {
        let start = token.span().start();
        match token.kind() {
            TokenKind::Whitespace | TokenKind::Comment => continue,
            TokenKind::Newline => {
                begins_line = true;
                continue;
            }
            TokenKind::LeftSquareBracket if begins_line && depth == 0 => {
                depth = 1;
                let header = TableHeader::of(&text[start..]);
                if header != TableHeader::InsideAt {
                    if let Some(table) = tables.last_mut()
                        && is_in_at
                    {
                        table.end = start;
                    }
                    is_in_at = header == TableHeader::At;
                }
                if header == TableHeader::At {
                    tables.push(start..text.len());
                    tokens_in_table = 0;
                }
            }
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1)
            }
            _ => {}
        }
        begins_line = false;
        if is_in_at {
            tokens_in_table += 1;
        } else {
            tokens_outside += 1;
        }
        if tables.len() > MAX_AT_TABLES {
            return Err(too_many(MAX_AT_TABLES, "[[at]] tables"));
        }
        if tokens_in_table.max(tokens_outside) > MAX_TOKENS {
            return Err(too_many(
                MAX_TOKENS,
                "words and signs in one [[at]] table, or outside them",
            ));
        }
    }
    Ok(tables)
}

impl Sections {
    pub fn of(text: &str) -> Result<Self, ReadError> {
        let at_tables = find_at_tables(text)?;
        let mut rest = String::new();
        let mut copied = 0;
        for table in &at_tables {
            rest.push_str(&text[copied..table.start]);
            copied = table.end;
        }
        rest.push_str(&text[copied..]);
        Ok(Self { rest, at_tables })
    }

    /// Puts an error about `rest` on its line of the whole `text`.
    pub fn place_error(&self, text: &str, error: ReadError) -> ReadError {
        let Some(line) = error.line else {
            return error;
        };
        let line_start: usize = self
            .rest
            .split_inclusive('\n')
            .take(line - 1)
            .map(str::len)
            .sum();
        let mut removed_bytes = 0;
        let mut removed_lines = 0;
        for table in &self.at_tables {
            if table.start - removed_bytes > line_start {
                break;
            }
            removed_bytes += table.len();
            removed_lines += text[table.clone()].matches('\n').count();
        }
        error.moved_down(removed_lines)
    }
}
