//! Finds a code in whatever mail, chat or a redirect has made of its link.
//!
//! There is one rule for all of them. Percent escapes are decoded, whatever cannot be part of a code is passed over,
//! and the code's own stream says where it ends.

use percent_encoding::percent_decode_str;

use super::code::{Code, MAX_LETTERS, PREFIX, is_base64};

/// Each redirect escapes the address once more.
const MAX_REDIRECTS: usize = 4;
/// A message may show a shortened link before the whole one.
const MAX_TRIES: usize = 16;
/// How a gzip stream begins, in Base64.
const STREAM_START: &str = "H4sI";

fn unescaped(text: &str) -> String {
    (0..MAX_REDIRECTS).fold(text.to_owned(), |text, _| {
        percent_decode_str(&text).decode_utf8_lossy().into_owned()
    })
}

/// The code that begins at `at`, with all the letters that follow it.
fn code_at(text: &str, at: usize) -> Option<Code> {
    let (before, rest) = text.split_at(at);
    let mut letters = rest
        .chars()
        .filter(|&letter| is_base64(letter) || "=.".contains(letter))
        .peekable();
    if !PREFIX.chars().all(|wanted| letters.next() == Some(wanted)) {
        return None;
    }
    let version: String = std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)).collect();
    let mut stream = letters.filter(|&letter| is_base64(letter));
    let start: String = stream.by_ref().take(STREAM_START.len()).collect();
    // Words such as "set up = 1.5" are no code, but a damaged fragment is one.
    let is_fragment = before.ends_with('#') || before.is_empty();
    (is_fragment || start == STREAM_START).then(|| {
        let rest: String = stream.take(MAX_LETTERS).collect();
        Code::unchecked(format!("{version}.{start}{rest}"))
    })
}

impl Code {
    /// The first whole code in a text. Failing that it is the first damaged one, which will say what is wrong with it.
    pub fn find(text: &str) -> Option<Self> {
        let text = unescaped(text.trim_start());
        let starts = text.match_indices(&PREFIX[..1]);
        let found: Vec<Self> = starts
            .filter_map(|(at, _)| code_at(&text, at))
            .take(MAX_TRIES)
            .collect();
        let whole = found.iter().find_map(Self::up_to_its_end);
        whole.or(found.into_iter().next())
    }
}
