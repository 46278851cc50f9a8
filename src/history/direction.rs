//! How a run is to be shown: its titles, captions, camera moves, speeds and marked zones. None of it touches the cells.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ClipPlan, Part, Pause, Sides, plan::is_usual};
use crate::sim::{Rect, bounded_number, named_values};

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

impl Part for Shot {
    fn is_blank(&self) -> bool {
        self.area.is_none() && !self.follow
    }

    fn ending(&self) -> Self {
        Self {
            over: self.over,
            ..Self::default()
        }
    }
}

/// A shot, and the generation at which it begins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cue {
    pub start: u64,
    pub shot: Shot,
    /// The shot that the camera comes from, unless this one opens the run.
    pub before: Option<Shot>,
}

bounded_number! {
    /// Of a frame's width or height.
    pub struct Share(0.0..=1.0);
}

bounded_number! {
    /// Times the usual.
    pub struct TextSize(0.3..=4.0);
}

bounded_number! {
    /// Times the clip's speed.
    pub struct SpeedFactor(0.01..=1e6);
}

impl SpeedFactor {
    pub const USUAL: Self = Self(1.0);
}

/// How a clip gets through some generations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    Speed(SpeedFactor),
    /// It stays on the first of them for so long.
    Hold(Pause),
    /// It leaves them out.
    Cut,
}

impl Timing {
    pub const USUAL: Self = Self::Speed(SpeedFactor::USUAL);
}

impl Part for Timing {
    fn is_blank(&self) -> bool {
        *self == Self::USUAL
    }

    fn ending(&self) -> Self {
        Self::USUAL
    }
}

named_values! {
    /// How words come into a clip.
    #[derive(Default)]
    pub enum Entrance {
        #[default]
        Still = "still",
        Pop = "pop",
        Slide = "slide",
        /// From left to right, a line at a time.
        Wipe = "wipe",
    }
}

/// How a title or a caption is set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lettering {
    /// Its middle, across and down. Without it, a place that suits the frame's shape.
    pub place: Option<[Share; 2]>,
    pub size: TextSize,
    pub fade: Pause,
    #[serde(skip_serializing_if = "is_usual")]
    pub entrance: Entrance,
    /// Of the letters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tint: Option<Tint>,
}

impl Default for Lettering {
    fn default() -> Self {
        Self {
            place: None,
            size: TextSize(1.0),
            fade: Pause::default(),
            entrance: Entrance::default(),
            tint: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words {
    pub text: String,
    pub lettering: Lettering,
}

impl From<String> for Words {
    fn from(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

impl Part for Words {
    fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    fn ending(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Title,
    Caption,
}

impl Role {
    pub const ALL: [Self; 2] = [Self::Title, Self::Caption];
}

/// Each of its maps is a `Track`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Direction {
    pub titles: BTreeMap<u64, Words>,
    pub captions: BTreeMap<u64, Words>,
    pub shots: BTreeMap<u64, Shot>,
    pub speeds: BTreeMap<u64, Timing>,
    pub sides: Sides,
    pub zones: Vec<Zone>,
    /// Generations a second.
    pub speed: Option<f64>,
    /// The cells that a window shows when it opens the run.
    pub view: Option<Rect>,
    /// Its cells spell words or show a picture, so a phone must not turn the board to fit.
    pub is_upright: bool,
    pub clip: ClipPlan,
}

impl Direction {
    pub fn words(&self, role: Role) -> &BTreeMap<u64, Words> {
        match role {
            Role::Title => &self.titles,
            Role::Caption => &self.captions,
        }
    }

    pub fn words_mut(&mut self, role: Role) -> &mut BTreeMap<u64, Words> {
        match role {
            Role::Title => &mut self.titles,
            Role::Caption => &mut self.captions,
        }
    }

    /// The shot under way. Before the first, it shows everything.
    pub fn cue(&self, generation: u64) -> Cue {
        let mut past = self.shots.range(..=generation).rev();
        let Some((&start, &shot)) = past.next() else {
            return Cue::default();
        };
        let before = past.next().map(|(_, &shot)| shot).unwrap_or_default();
        Cue {
            start,
            shot,
            before: (start > 0).then_some(before),
        }
    }
}
