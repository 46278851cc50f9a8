//! What the shelf shows of a run without opening it.

use std::{fmt, str::FromStr};

use anyhow::ensure;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::FORMAT;
use crate::{
    formats, scenario,
    sim::{BadValue, named_values, serde_as_text},
};

/// A run's identity, or that of one version of it. It is a number, so it is safe as the name of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RunId(u64);

impl RunId {
    pub fn random() -> Self {
        Self(rand::random())
    }

    /// The same for the same bytes, so that two windows which take in one old file add one run.
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(bytes))
    }
}

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for RunId {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let number = u64::from_str_radix(text, 16);
        number
            .map(Self)
            .map_err(|_| BadValue::expected("16 hexadecimal digits"))
    }
}

serde_as_text!(RunId);

named_values! {
    /// How a run came to the player. Only the score of their own game counts, since any other may be a second try.
    #[derive(Default)]
    pub enum Origin {
        #[default]
        Own = "own",
        Link = "link",
        File = "file",
        Copy = "copy",
    }
}

/// What a run says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub title: String,
    /// How far it has come, such as "Round 3 of 6".
    pub progress: String,
    /// A mode's tab goes on with its latest run, unless that is finished.
    pub is_finished: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    format: u32,
    /// It is the name of the label's file.
    #[serde(skip)]
    pub id: RunId,
    /// It is new with each save of the run.
    pub revision: RunId,
    /// The word of the mode that can open the run.
    pub mode: String,
    pub origin: Origin,
    /// In milliseconds since 1970.
    pub changed: i64,
    pub given_name: Option<String>,
    pub summary: Summary,
    #[serde(skip)]
    as_stored: Vec<u8>,
}

fn shortened(text: &str) -> String {
    let words = text
        .split_whitespace()
        .flat_map(|word| word.chars().chain([' ']));
    let start: String = words
        .filter(|letter| !letter.is_control())
        .take(Label::MAX_NAME_LETTERS)
        .collect();
    start.trim_end().to_owned()
}

impl Label {
    pub const MAX_NAME_LETTERS: usize = 80;

    /// For a version of a run that is saved now.
    pub fn new(id: RunId, mode: &str, origin: Origin, summary: Summary) -> Self {
        Self {
            format: FORMAT,
            id,
            revision: RunId::random(),
            mode: mode.to_owned(),
            origin,
            changed: Timestamp::now().as_millisecond(),
            given_name: None,
            summary: Summary {
                title: shortened(&summary.title),
                ..summary
            },
            as_stored: Vec::new(),
        }
    }

    pub fn name(&self) -> &str {
        self.given_name.as_deref().unwrap_or(&self.summary.title)
    }

    /// A blank name gives the run its own title back.
    pub fn rename(&mut self, name: &str) {
        self.given_name = Some(shortened(name)).filter(|name| !name.is_empty());
    }

    /// How long ago it changed, or its date if that is more than a week.
    pub fn age(&self, now: Timestamp) -> String {
        let minutes = now.as_millisecond().saturating_sub(self.changed) / 60_000;
        match (minutes, minutes / 60, minutes / (24 * 60)) {
            (..1, _, _) => "just now".to_owned(),
            (_, 0, _) => format!("{minutes} min ago"),
            (_, hours, 0) => format!("{hours} h ago"),
            (_, _, 1) => "1 day ago".to_owned(),
            (_, _, days @ ..7) => format!("{days} days ago"),
            _ => {
                let then = Timestamp::from_millisecond(self.changed).unwrap_or_default();
                jiff::tz::Offset::UTC.to_datetime(then).date().to_string()
            }
        }
    }

    pub(super) fn read(id: RunId, bytes: Vec<u8>) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let text = formats::decode(bytes.clone())?;
        let label = scenario::table_of::<Self>(&text);
        let format = match &label {
            Ok(label) => label.format,
            Err(_) => scenario::table_of::<Version>(&text)?.format,
        };
        ensure!(format <= FORMAT, "it is from a newer version of Uprising");
        Ok(Self {
            id,
            as_stored: bytes,
            ..label?
        })
    }

    /// Gives the bytes to store, and remembers them.
    pub(super) fn write(&mut self) -> anyhow::Result<Vec<u8>> {
        self.as_stored = toml::to_string(self)?.into_bytes();
        Ok(self.as_stored.clone())
    }

    pub(super) fn as_stored(&self) -> &[u8] {
        &self.as_stored
    }
}
