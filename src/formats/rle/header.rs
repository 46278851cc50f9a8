//! The header of RLE, such as `x = 3, y = 3, rule = B3/S23`. A paste may have joined it to other lines, or broken it.

use crate::{
    formats::{
        Line, ReadError,
        line::is_blank,
        paste::{is_prose, offset_in},
    },
    sim::{Rect, RuleSpec},
};

/// A rule's name, with its grid, has no more words than this.
const MAX_RULE_WORDS: usize = 8;
/// A longer word is a line of cells.
const MAX_WORD_OF_NAME: usize = 20;
const TWO_STATE_RUNS: [char; 12] = ['b', 'o', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9'];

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

fn is_quote(letter: char) -> bool {
    "\"'“”".contains(letter)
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

/// Where a header may begin in a line. In the middle of one it takes both `x` and `y`.
pub fn starts_in<'a>(line: Line<'a>) -> impl Iterator<Item = Line<'a>> + Clone {
    let searched = if line.text.contains('=') {
        line.text
    } else {
        ""
    };
    let opens_line = line.after("x").is_some_and(|rest| rest.starts_with('='));
    let starts = searched.match_indices(['x', 'X']).map(|(at, _)| at);
    starts
        .filter(move |&at| at == 0 && opens_line || begins_with_size(&line.text[at..]))
        .map(move |at| line.with(&line.text[at..]))
}

/// Whether what follows a rule's name on its line is more of the name, as the 2 of `Replicator 2` is.
fn continues_name(rest: &str) -> bool {
    let Some(word) = rest.split(is_blank).find(|word| !word.is_empty()) else {
        return false;
    };
    let is_whole_runs = !word.ends_with(|letter: char| letter.is_ascii_digit())
        && (word.contains('.') || word.trim_matches(TWO_STATE_RUNS).is_empty());
    let is_cells = word.contains(['$', '!']) || is_whole_runs || word.len() > MAX_WORD_OF_NAME;
    !is_cells
        && !word.starts_with(|letter| is_gap(letter) || is_quote(letter))
        && split_key(rest).is_none()
}

/// The rule at the start of `text`: the most words that spell one, so that cells may follow on the same line.
fn rule_in(text: &str) -> &str {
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
    let is_rule = |text: &&&str| {
        let is_name = !text.contains('/');
        let is_cut_short = is_name && continues_name(&line[text.len()..]);
        !is_cut_short && text.replace(is_blank, " ").parse::<RuleSpec>().is_ok()
    };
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

/// Whether cells follow what begins at `start`. Words or another header follow a sentence that only mentions `x` and `y`.
pub fn leads_to_cells(text: &str, start: Line<'_>) -> bool {
    Header::read(text, start).is_ok_and(|header| {
        let next = Line::filled(&text[header.end..]).find(|line| !line.text.starts_with('#'));
        next.is_none_or(|line| {
            let runs = line.with(line.text.split(['!', '#']).next().unwrap_or_default());
            !is_prose(runs.text) && starts_in(runs).next().is_none()
        })
    })
}
