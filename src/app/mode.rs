//! What the player is doing.

use bevy::prelude::*;

use crate::sim::named_values;

named_values! {
    #[derive(States, Default)]
    pub enum Mode {
        #[default]
        Sandbox = "Sandbox",
        Tides = "Tides",
        Campaign =  "Campaign",
        Duel = "Duel",
        Lab = "Lab",
Editor = "My level",
    }
}

impl Mode {
    /// The editor is reached from the sandbox.
    pub const TABS: [Self; 5] = [
        Self::Sandbox,
        Self::Tides,
        Self::Campaign,
        Self::Duel,
        Self::Lab,
    ];

    /// The mode whose run is on the board. The lab studies the sandbox's.
    pub fn run_owner(self) -> Self {
        match self {
            Self::Sandbox | Self::Lab => Self::Sandbox,
            game => game,
        }
    }

    pub fn is_free_play(self) -> bool {
        self.run_owner() == Self::Sandbox
    }
}

pub fn in_free_play(mode: Res<State<Mode>>) -> bool {
    mode.is_free_play()
}
