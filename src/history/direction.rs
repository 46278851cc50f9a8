//! How a run is to be shown: its captions, camera moves and marked zones. None of it touches the cells.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::sim::{Rect, named_values};

named_values! {
    #[derive(Default)]
    pub enum Tint {
        #[default]
        Gold = "gold",
        Blue = "blue",
        Red = "red",
        Plain = "plain",
    }
}

/// A rectangle that is marked on the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub area: Rect,
    #[serde(default)]
    pub label: String,
    #[serde(default)]
    pub tint: Tint,
}

/// Where the camera goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    /// The cells to show. Without it, the whole world, or on the plane the live cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Rect>,
    /// Keeps the live cells in view as they move.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub follow: bool,
    /// How many generations the move takes.
    #[serde(default)]
    pub over: u32,
}

impl Shot {
    pub const FOLLOW: Self = Self {
        area: None,
        follow: true,
        over: 0,
    };
}

/// A shot, and the generation at which it begins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cue {
    pub start: u64,
    pub shot: Shot,
}

/// Each caption and shot lasts from its generation until the next one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Direction {
    pub captions: BTreeMap<u64, String>,
    pub shots: BTreeMap<u64, Shot>,
    pub zones: Vec<Zone>,
    /// Generations a second.
    pub speed: Option<f64>,
}

impl Direction {
    pub fn caption(&self, generation: u64) -> Option<&str> {
        self.captions
            .range(..=generation)
            .next_back()
            .map(|(_, text)| text.as_str())
            .filter(|text| !text.is_empty())
    }

    /// The shot under way. Before the first, it shows everything.
    pub fn cue(&self, generation: u64) -> Cue {
        match self.shots.range(..=generation).next_back() {
            Some((&start, &shot)) => Cue { start, shot },
            None => Cue::default(),
        }
    }
}
