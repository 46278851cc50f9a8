//! The header of RLE, such as `x = 3, y = 3, rule = B3/S23`. A paste may have joined it to other lines, or broken it.

use crate::{
    formats::{Line, ReadError, line::is_blank, paste::offset_in},
    sim::{Rect, RuleSpec},
};

/// A rule's name, with its grid, has no more words than this.
const MAX_RULE_WORDS: usize = 8;

pub struct Header<'a> {
    /// The size that it claims.
    pub frame: Option<Rect>,
    pub rule: Option<Line<'a>>,
    /// Where it ends in the text.
    pub end: usize,
}

fn is_gap(letter: char) -> bool {
    is_blank(letter) || letter == ',' || letter == ';'
}

/// Splits `key = rest`.
fn split_key(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_gap);
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    let key = &text[..text.len() - rest.len()];
    let rest = rest.trim_start_matches(is_blank);
    match rest.strip_prefix('=') {
        Some(value) if !key.is_empty() => Some((key, value)),
        None if key.eq_ignore_ascii_case("rule") => Some((key, rest.trim_start_matches(':'))),
        _ => None,
    }
}

/// Splits `-12 rest`.
fn split_number(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_blank);
    let rest =
        text.trim_start_matches(|letter: char| letter.is_ascii_digit() || "+-".contains(letter));
    text.split_at(text.len() - rest.len())
}

fn begins_with_size(text: &str) -> bool {
    let Some((first, rest)) = split_key(text) else {
        return false;
    };
    let Some((second, _)) = split_key(split_number(rest).1) else {
        return false;
    };
    first.eq_ignore_ascii_case("x") && second.eq_ignore_ascii_case("y")
}

/// Where a header begins in a line. In the middle of one it takes both `x` and `y` to be sure.
pub fn start_in<'a>(line: Line<'a>) -> Option<Line<'a>> {
    if line.after("x").is_some_and(|rest| rest.starts_with('=')) {
        return Some(line);
    }
    if !line.text.contains('=') {
        return None;
    }
    let mut starts = line.text.match_indices(['x', 'X']);
    let (at, _) = starts.find(|&(at, _)| begins_with_size(&line.text[at..]))?;
    Some(line.with(&line.text[at..]))
}

/// The rule at the start of `text`: the most words that spell one, so that cells may follow on the same line.
fn rule_in(text: &str) -> &str {
    let is_quote = |letter: char| "\"'“”".contains(letter);
    let line = text.lines().next().unwrap_or_default();
    let line = line.trim_start_matches(|letter| is_gap(letter) || is_quote(letter));
    let line = line.split('#').next().unwrap_or_default();
    let words = line.split(is_blank).filter(|word| !word.is_empty());
    let prefixes: Vec<&str> = words
        .take(MAX_RULE_WORDS)
        .enumerate()
        .take_while(|(index, word)| *index == 0 || !word.contains(['$', '!']))
        .map(|(_, word)| &line[..offset_in(line, word) + word.len()])
        .map(|prefix| prefix.trim_end_matches(|letter| is_gap(letter) || is_quote(letter)))
        .collect();
    let is_rule = |text: &&&str| text.replace(is_blank, " ").parse::<RuleSpec>().is_ok();
    let longest = prefixes.iter().rfind(is_rule).or(prefixes.last());
    longest.copied().unwrap_or(&line[..0])
}

impl<'a> Header<'a> {
    /// Reads the header that begins at `start`, which is a part of `text`.
    pub fn read(text: &'a str, start: Line<'a>) -> Result<Self, ReadError> {
        let mut rest = &text[offset_in(text, start.text)..];
        let mut width = None;
        let mut height = None;
        let mut rule = None;
        while let Some((key, value)) = split_key(rest) {
            if key.eq_ignore_ascii_case("rule") {
                let name = rule_in(value);
                rule = if name.is_empty() {
                    None
                } else {
                    Some(start.with(name))
                };
                rest =
                    text[offset_in(text, name) + name.len()..].trim_start_matches(['"', '\'', '”']);
                continue;
            }
            let (number, after) = split_number(value);
            if !after.chars().next().is_none_or(is_gap) && split_key(after).is_none() {
                return Err(start.error("the header runs into the cells: put a line break between"));
            }
            match key {
                "x" | "X" => width = number.parse().ok(),
                "y" | "Y" => height = number.parse().ok(),
                _ => {}
            }
            rest = after;
        }
        let frame = match (width, height) {
            (Some(width), Some(height)) => Rect::try_from([0, 0, width, height]).ok(),
            _ => None,
        };
        let end = offset_in(text, rest.trim_start_matches(is_gap));
        Ok(Self { frame, rule, end })
    }
}
