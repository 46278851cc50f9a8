//! What can be asked of the studio.

use super::help::{Help, help};
use crate::history::{Direction, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Words(Role),
    Camera,
    Speed,
}

impl Lane {
    pub const ALL: [Self; 4] = [
        Self::Words(Role::Title),
        Self::Words(Role::Caption),
        Self::Camera,
        Self::Speed,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Words(Role::Title) => "Title",
            Self::Words(Role::Caption) => "Caption",
            Self::Camera => "Camera",
            Self::Speed => "Speed",
        }
    }
}

/// A block of the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Picked {
    pub lane: Lane,
    /// One that it covers.
    pub generation: u64,
}

#[derive(Clone)]
pub enum StudioCommand {
    /// Until `EndEdit`, all edits are one step of undo.
    Edit(Box<Direction>),
    EndEdit,
    Undo,
    Redo,
    TogglePlay,
    /// To this second of the clip.
    Scrub(f64),
    /// By so many frames.
    Nudge(i64),
    Pick(Option<Picked>),
    /// At the playhead.
    Add(Lane),
    RemovePicked,
    Direct,
    Export,
}

impl StudioCommand {
    pub(super) fn help(&self) -> Help {
        match self {
            Self::Undo => help("Undo", "Take back the last edit"),
            Self::Redo => help("Redo", "Make the edit again"),
            Self::TogglePlay => help("Play or pause", "Watch the clip"),
            Self::Add(Lane::Words(Role::Title)) => {
                help("Add a title", "Large words, from the playhead on")
            }
            Self::Add(Lane::Words(Role::Caption)) => {
                help("Add a caption", "A line of text, from the playhead on")
            }
            Self::Add(Lane::Camera) => help(
                "Add a camera move",
                "Then drag the picture, and turn the wheel over it",
            ),
            Self::Add(Lane::Speed) => help(
                "Add a speed change",
                "Slow down or hurry, from the playhead on",
            ),
            Self::RemovePicked => help("Remove", "Take this block off the timeline"),
            Self::Direct => help(
                "Direct it for me",
                "Frames the action, moves in on strikes, slows for turning points and hurries through the rest",
            ),
            Self::Export => help("Export", "Write the clip to a new file"),
            Self::Edit(_) | Self::EndEdit | Self::Scrub(_) | Self::Nudge(_) | Self::Pick(_) => {
                Help::default()
            }
        }
    }
}
