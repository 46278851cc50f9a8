//! What a ground is called.

use std::{fmt, str::FromStr};

use arrayvec::ArrayString;

use crate::sim::{BadValue, serde_as_text};

const MAX_BYTES: usize = 32;

/// Letters in lower case, digits and hyphens, so that it is plain text in a file, a link and a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroundName(ArrayString<MAX_BYTES>);

impl GroundName {
    /// Where no ground is laid. Laying it takes the ground away.
    pub fn open() -> Self {
        Self::known("open")
    }

    /// For a name that is written in the program.
    pub fn known(name: &'static str) -> Self {
        name.parse().expect("the program's own names are valid")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Itself, and then `name-2`, `name-3` and so on, cut short where they must be.
    pub fn numbered(self) -> impl Iterator<Item = Self> {
        let with_number = move |number: u32| {
            let ending = format!("-{number}");
            let stem = &self.0[..self.0.floor_char_boundary(MAX_BYTES - ending.len())];
            format!("{stem}{ending}").parse().ok()
        };
        std::iter::once(self).chain((2..).filter_map(with_number))
    }

    /// As a label shows it: `blue-spring` is "Blue spring".
    pub fn title(&self) -> String {
        let mut letters = self.0.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        first.chain(letters).collect::<String>().replace('-', " ")
    }
}

impl FromStr for GroundName {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let name = text.trim().to_lowercase().replace(['_', ' '], "-");
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name
                .chars()
                .all(|letter| letter.is_alphanumeric() || letter == '-');
        if !is_plain {
            return Err(BadValue::expected(
                "a ground's name, in letters, digits and hyphens",
            ));
        }
        ArrayString::from(&name).map(Self).map_err(|_| {
            BadValue(format!(
                "a ground's name passes the limit of {MAX_BYTES} bytes"
            ))
        })
    }
}

impl fmt::Display for GroundName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

serde_as_text!(GroundName);
