//! Small helpers for messages.

use std::io::{self, Write};

/// The known name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(100).collect();
    let likeness = |name: &str| {
        strsim::jaro_winkler(&typed, name).max(if name.contains(&typed) { 0.85 } else { 0.0 })
    };
    known
        .into_iter()
        .map(|name| (likeness(name), name))
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, name)| name)
}

/// Text from a file, safe for a terminal.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|letter| {
            if letter.is_control() && letter != '\n' {
                char::REPLACEMENT_CHARACTER
            } else {
                letter
            }
        })
        .collect()
}

/// The start of some input, in quotes.
pub fn quoted(text: &str) -> String {
    let start: String = text.trim().chars().take(60).collect();
    if start.len() < text.trim().len() {
        format!("'{start}...'")
    } else {
        format!("'{start}'")
    }
}

/// The words of some text as the start of a file's name, which is safe on any system.
pub fn file_stem(text: &str) -> String {
    let start: String = text.chars().take(50).collect();
    let words = start
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// For the start of a sentence.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// A number with its thousands set apart.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// Such as "no run", "1 run" or "2,000 runs".
pub fn count_of(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}"),
        1 => format!("1 {noun}"),
        _ => format!("{} {noun}s", grouped(count as u64)),
    }
}

/// Writes a message to standard error.
pub fn tell(message: impl std::fmt::Display) {
    // With nowhere to write messages, there is nobody to tell of that either.
    writeln!(io::stderr(), "{}", printable(&message.to_string())).ok();
}

/// Splits at commas, except those within a rule, as in `B3/S23:T30,20` and `R5,C0,M1,S34..58,B34..45,NM`.
pub fn comma_list(text: &str) -> Vec<String> {
    // Such as `20`, `20-2` or `20*+1`.
    let is_side = |part: &str| {
        part.split(['*', '+', '-'])
            .next()
            .is_some_and(|length| length.parse::<u32>().is_ok())
            && !part.contains('/')
    };
    let starts_with_number = |text: &str| text.starts_with(|letter: char| letter.is_ascii_digit());
    let has_range = |rule: &str| {
        rule.strip_prefix(['R', 'r'])
            .is_some_and(starts_with_number)
            && !rule.contains(':')
    };
    let is_of_range = |part: &str| {
        let part = part.split(':').next().unwrap_or_default().to_uppercase();
        ["NM", "NN", "NC"].contains(&&*part)
            || part
                .strip_prefix(['C', 'M', 'S', 'B'])
                .is_some_and(starts_with_number)
                && !part.contains('/')
    };
    let lacks_side = |rule: &str| {
        rule.split_once(':')
            .is_some_and(|(_, grid)| !grid.contains(','))
    };
    let mut values: Vec<String> = Vec::new();
    for part in text.split(',').map(str::trim) {
        match values.last_mut() {
            Some(rule)
                if lacks_side(rule) && is_side(part) || has_range(rule) && is_of_range(part) =>
            {
                *rule += &format!(",{part}");
            }
            _ => values.push(part.to_owned()),
        }
    }
    values
}
