//! What the player is doing. A mode is only its names: `runs` and `ui` are told what else it brings.

use std::fmt;

use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mode {
    /// The shelf stores this with each of the mode's runs, so it never changes.
    pub word: &'static str,
    pub label: &'static str,
    pub tooltip: &'static str,
    /// What the shelf calls one of its runs.
    pub kind: &'static str,
}

impl Mode {
    pub const SANDBOX: Self = Self {
        word: "sandbox",
        label: "Sandbox",
        tooltip: "Play freely",
        kind: "World",
    };
    pub const TIDES: Self = Self {
        word: "tides",
        label: "Tides",
        tooltip: "Hold your ground in real time, through ever harder nights",
        kind: "Tides",
    };
    pub const CAMPAIGN: Self = Self {
        word: "campaign",
        label: "Campaign",
        tooltip: "Puzzles, from a tutorial up",
        kind: "Level",
    };
    pub const MAP_DUEL: Self = Self {
        word: "map-duel",
        label: "Duel",
        tooltip: "Blue against red: with a friend, here or by link, or against the computer",
        kind: "Duel",
    };
    /// It has no tab. It is there so that a match that was left on the shelf can be finished.
    pub const DUEL: Self = Self {
        word: "duel",
        label: "Classic duel",
        tooltip: "Six rounds of discs, with no map",
        kind: "Duel",
    };
    pub const LAB: Self = Self {
        word: "lab",
        label: "Lab",
        tooltip: "Ask a question, and let many worlds answer it",
        kind: "Lab result",
    };
    pub const EDITOR: Self = Self {
        word: "editor",
        label: "My level",
        tooltip: "Go back to the level that you are making",
        kind: "Draft",
    };

    /// The mode whose run is on the board. The lab studies the sandbox's.
    pub fn run_owner(self) -> Self {
        if self == Self::LAB {
            Self::SANDBOX
        } else {
            self
        }
    }

    /// The lab has a page in its place.
    pub fn shows_board(self) -> bool {
        self == self.run_owner()
    }

    pub fn is_free_play(self) -> bool {
        self.run_owner() == Self::SANDBOX
    }

    pub fn of(world: &World) -> Self {
        *world.resource::<State<Self>>().get()
    }
}

impl Default for Mode {
    fn default() -> Self {
        Self::SANDBOX
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.label)
    }
}

pub fn in_free_play(mode: Res<State<Mode>>) -> bool {
    mode.is_free_play()
}
