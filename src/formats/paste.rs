//! Text as it comes out of forums, mail, chat and word processors: wrapped in markup, quoted, and retouched.

use std::borrow::Cow;

use super::{Line, ReadError};

/// How many blocks of code are tried before the text is taken as a whole.
const MAX_BLOCKS: usize = 16;
/// The tags that wrap code, in BBCode and HTML.
const CODE_TAGS: [&str; 4] = ["[code", "[pre", "<code", "<pre"];
const FENCES: [&str; 2] = ["```", "~~~"];
/// With so many words before its `=`, a line is a sentence about a value.
const WORDS_OF_A_SENTENCE: usize = 3;
/// The letters that stand for cells in some format.
const CELL_LETTERS: &str = "aAbBoOrRxX";

/// Takes back what editors and web pages do to plain text unasked.
pub fn plain(text: &str) -> Cow<'_, str> {
    const END_OF_FILE: char = '\u{1a}';
    if text.is_ascii() && !text.contains(END_OF_FILE) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            END_OF_FILE
            | '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{fe0e}'
            | '\u{fe0f}'
            | '\u{feff}' => {}
            '…' => plain.push_str("..."),
            '\u{2010}' | '\u{2011}' | '\u{2212}' => plain.push('-'),
            '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            _ if letter.is_whitespace() && !letter.is_ascii() => plain.push(' '),
            _ => plain.push(letter),
        }
    }
    plain.into()
}

/// Whether a line is words for people. One that begins or ends in cells is not, since dropping it could lose a row.
pub fn is_prose(line: &str) -> bool {
    let is_foreign = |letter: &char| letter.is_alphabetic() && !CELL_LETTERS.contains(*letter);
    let could_be_cells = |word: &str| {
        let has_marks =
            word.contains(['.', '*', '$']) || word.chars().all(|one| "01O".contains(one));
        word.len() > 1 && has_marks && !word.chars().any(|letter| is_foreign(&letter))
    };
    let mut words = line.split_whitespace();
    let has_cells_at_an_end =
        words.next().is_some_and(could_be_cells) || words.next_back().is_some_and(could_be_cells);
    let mut foreign = line.chars().filter(is_foreign);
    let first = foreign.next();
    let is_varied = foreign.any(|letter| Some(letter) != first);
    let foreign_count = line.chars().filter(is_foreign).count();
    let is_sentence = match line.split_once('=') {
        Some((before, _)) => before.split_whitespace().count() >= WORDS_OF_A_SENTENCE,
        None => !has_cells_at_an_end,
    };
    is_varied
        && 5 * foreign_count >= line.trim().chars().count()
        && is_sentence
        && !line.contains('$')
}

/// What to say of lines that were passed over as prose.
pub fn prose_warning(first: Line<'_>) -> String {
    let words = crate::words::quoted(first.text);
    format!("text around it was skipped, beginning with {words}")
}

fn after_quote_mark(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('>')?;
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}

fn is_quoted(line: &str) -> bool {
    after_quote_mark(line).is_some()
}

fn without_quote_marks(text: &str) -> Cow<'_, str> {
    if !text.lines().any(is_quoted) {
        return text.into();
    }
    let mut unquoted = String::with_capacity(text.len());
    for mut line in text.lines() {
        while let Some(rest) = after_quote_mark(line) {
            line = rest;
        }
        unquoted.push_str(line);
        unquoted.push('\n');
    }
    unquoted.into()
}

/// The length of the code tag or fence that `text` begins with, whether that opens a block or closes one.
fn marker_length(text: &str) -> Option<usize> {
    if let Some(fence) = FENCES.iter().find(|fence| text.starts_with(**fence)) {
        let rest = text.trim_start_matches(&fence[..1]);
        let length = text.len() - rest.len();
        // A longer run is a line under a heading.
        if length > 4 {
            return None;
        }
        let language = rest.lines().next().unwrap_or_default();
        let names_a_language = language.trim().chars().all(char::is_alphanumeric);
        let skipped = if names_a_language { language.len() } else { 0 };
        return Some(length + skipped);
    }
    let end = text
        .bytes()
        .take(80)
        .position(|byte| b"]>".contains(&byte))?;
    let tag = text[..end].to_lowercase().replacen('/', "", 1);
    let name = tag.split([' ', '=']).next()?;
    CODE_TAGS.contains(&name).then_some(end + 1)
}

/// The stretches between code markers. Markers that follow each other at once, as in `<pre><code>`, count as one.
fn code_blocks(text: &str) -> Vec<&str> {
    let mut blocks = Vec::new();
    let mut opened_at: Option<usize> = None;
    let mut marker_end = 0;
    let signs = text.match_indices(['`', '~', '[', '<']);
    let markers = signs
        .filter(|&(at, sign)| !text[..at].ends_with(sign))
        .filter_map(|(at, _)| Some((at, marker_length(&text[at..])?)));
    for (at, length) in markers.take(4 * MAX_BLOCKS) {
        if at < marker_end {
            continue;
        }
        let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let before = text[line_start..at].trim_start();
        let is_end_tag = text[at + 1..].starts_with('/');
        marker_end = at + length;
        match opened_at {
            Some(start) if text[start..at].trim().is_empty() => opened_at = Some(marker_end),
            Some(start) => {
                blocks.push(&text[start..at]);
                opened_at = None;
            }
            None if is_end_tag || before.starts_with(['#', '!']) => {}
            None => opened_at = Some(marker_end),
        }
    }
    if let Some(start) = opened_at {
        blocks.push(&text[start..]);
    }
    blocks.retain(|block| !block.trim().is_empty());
    blocks
}

/// The lines of `unquoted` from the first that `text` quotes to the last.
fn quoted_part<'a>(text: &str, unquoted: &'a str) -> Option<&'a str> {
    let mut quoted = text
        .lines()
        .zip(unquoted.lines())
        .filter(|(line, _)| is_quoted(line))
        .map(|(_, line)| line);
    let first = quoted.next()?;
    let last = quoted.last().unwrap_or(first);
    Some(&unquoted[offset_in(unquoted, first)..offset_in(unquoted, last) + last.len()])
}

/// Where a slice of `whole` begins.
pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// What a paste held, with a warning if that was one of several things.
pub struct Unwrapped<T> {
    pub content: T,
    pub warning: Option<String>,
}

/// Reads the first of these that `read` accepts: each block of code, the whole text, and the part that is quoted.
/// The error is that of the first one.
pub fn unwrap<T>(
    text: &str,
    read: impl Fn(&str) -> Result<T, ReadError>,
) -> Result<Unwrapped<T>, ReadError> {
    let text = plain(text);
    let unquoted = without_quote_marks(&text);
    let blocks = code_blocks(&unquoted);
    let mut parts = blocks.clone();
    parts.push(&unquoted);
    parts.extend(quoted_part(&text, &unquoted));

    let mut first_error = None;
    for (index, part) in parts.into_iter().enumerate() {
        let lines_before = unquoted[..offset_in(&unquoted, part)].matches('\n').count();
        match read(&without_backticks(part)) {
            Ok(content) => {
                let count = blocks.len();
                let warning = (count > 1 && index < count).then(|| {
                    let number = index + 1;
                    format!("it holds {count} blocks of code, and number {number} was opened")
                });
                return Ok(Unwrapped { content, warning });
            }
            Err(error) => {
                first_error.get_or_insert(error.moved_down(lines_before));
            }
        }
    }
    Err(first_error.expect("the whole text is always tried"))
}

/// Markdown's marks for code within a line. Comments keep theirs.
fn without_backticks(text: &str) -> Cow<'_, str> {
    if !text.contains('`') {
        return text.into();
    }
    let lines = Line::untrimmed(text).map(|line| {
        if line.is_comment() || line.text.contains(['"', '\'']) {
            format!("{}\n", line.text)
        } else {
            format!("{}\n", line.text.replace('`', ""))
        }
    });
    lines.collect::<String>().into()
}
