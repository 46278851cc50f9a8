//! What is to be made of a run as a clip: its stretch, its shape and its look.

use std::{fmt, str::FromStr};

use anyhow::ensure;
use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use super::{Comparison, Layer, Look};
use crate::{
    sim::{BadValue, Rect, Size, bounded_number, limits, named_values, serde_as_text},
    stencil::Logo,
};

pub const MAX_FPS: u32 = 240;

bounded_number! {
    /// Generations a second.
    pub struct Speed(0.01..=1e18);
}

bounded_number! {
    /// In seconds.
    pub struct Length(0.1..=36_000.0);
}

bounded_number! {
    /// In seconds.
    #[derive(Default)]
    pub struct Pause(0.0..=60.0);
}

bounded_number! {
    /// In LUFS.
    pub struct Loudness(-40.0..=-10.0);
}

impl Loudness {
    /// What the usual sites play at.
    pub const OF_FEEDS: Self = Self(-14.5);
}

named_values! {
    /// How a board is put in a frame of another shape.
    #[derive(Default)]
    pub enum Fit {
        #[default]
        Whole = "whole",
        /// What does not fit is cut off.
        Fill = "fill",
    }
}

/// The most bytes that a file may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaxSize(pub u64);

impl MaxSize {
    pub const fn megabytes(count: u64) -> Self {
        Self(count * bytesize::MB)
    }
}

impl FromStr for MaxSize {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        match text.trim().parse() {
            Ok(ByteSize(bytes @ 1..=bytesize::TB)) => Ok(Self(bytes)),
            _ => Err(BadValue::expected(
                "a size such as 10MB or 500kB, up to 1TB",
            )),
        }
    }
}

impl fmt::Display for MaxSize {
    /// Exactly, since it is stored this way.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            bytes if bytes.is_multiple_of(bytesize::MB) => write!(f, "{} MB", bytes / bytesize::MB),
            bytes if bytes.is_multiple_of(bytesize::KB) => write!(f, "{} kB", bytes / bytesize::KB),
            bytes => write!(f, "{bytes} B"),
        }
    }
}

serde_as_text!(MaxSize);

pub(super) fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What it leaves out is up to whoever films it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClipPlan {
    pub from: Option<u64>,
    pub to: Option<u64>,
    pub speed: Option<Speed>,
    /// The speed changes exponentially, to this at the end.
    pub end_speed: Option<Speed>,
    /// The camera starts on these cells, and zooms exponentially to where it would otherwise be, or to `zoom_to`.
    pub zoom_from: Option<Rect>,
    pub zoom_to: Option<Rect>,
    /// All speeds are scaled, so that the clip lasts this long.
    pub duration: Option<Length>,
    /// On the last board.
    #[serde(skip_serializing_if = "is_usual")]
    pub rest: Pause,
    pub resolution: Option<Size>,
    pub fps: Option<u32>,
    #[serde(skip_serializing_if = "is_usual")]
    pub fit: Fit,
    /// A wide board is turned a quarter in an upright frame, and a tall one in a wide frame.
    #[serde(rename = "turn", skip_serializing_if = "is_usual")]
    pub may_turn: bool,
    pub show: Option<Vec<Layer>>,
    pub compare: Option<Comparison>,
    /// One period of the world's cycle takes the place of the stretch.
    #[serde(rename = "loop", skip_serializing_if = "is_usual")]
    pub is_loop: bool,
    /// Its last seconds dissolve into those that lead up to its first frame, so that any world loops.
    #[serde(skip_serializing_if = "is_usual")]
    pub crossfade: Pause,
    #[serde(rename = "reverse", skip_serializing_if = "is_usual")]
    pub is_reversed: bool,
    /// The generation that the score counts down to, and at which the music resolves.
    pub finale: Option<u64>,
    pub loudness: Option<Loudness>,
    pub logo: Option<Logo>,
    pub max_size: Option<MaxSize>,
    pub look: Option<Look>,
}

impl ClipPlan {
    pub fn is_empty(&self) -> bool {
        is_usual(self)
    }

    /// The frame as the board sees it, which has its sides swapped if the board is turned.
    pub fn board_viewport(&self, board: Option<Rect>, frame: Size) -> Size {
        let lies_across = |board: Rect| {
            let leanings = [
                board.width.cmp(&board.height),
                frame.height.cmp(&frame.width),
            ];
            leanings[0].is_ne() && leanings[0] == leanings[1]
        };
        if self.may_turn && self.compare.is_none() && board.is_some_and(lies_across) {
            Size {
                width: frame.height,
                height: frame.width,
            }
        } else {
            frame
        }
    }

    /// For a clip whose camera and speed are decided in another way.
    pub fn drop_ramps(&mut self) {
        self.end_speed = None;
        self.zoom_from = None;
        self.zoom_to = None;
    }

    /// For a run whose first generation is `start`.
    pub fn check(&self, start: u64) -> anyhow::Result<()> {
        let from = self.from.unwrap_or(start);
        let to = self.to.unwrap_or(from);
        ensure!(from >= start, "`from` lies before the start, {start}");
        ensure!(to >= from, "`to` lies before generation {from}");
        ensure!(
            to.max(self.finale.unwrap_or(to)) <= limits::GENERATION,
            "it passes the limit of {} generations",
            limits::GENERATION
        );
        ensure!(
            self.fps.is_none_or(|fps| (1..=MAX_FPS).contains(&fps)),
            "`fps`: expected a whole number from 1 to {MAX_FPS}"
        );
        Ok(())
    }
}
