//! What happens in the world. Any plugin can listen.

use bevy::prelude::*;

use crate::{sim::Action, sound::Cue};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum WorldEvent {
    /// A generation has run, and is on the grid.
    Stepped,
    /// The player, the computer or a script has done this. A rewind does not tell of it again.
    Acted(Action),
    /// The world has become extinct, still, periodic or steady.
    Settled,
    /// The run has begun again.
    Restarted,
    /// Another run has the board: one that was opened, brought back by undo, or waiting in another mode.
    RunChanged,
    /// With no stars, it was lost. A player's own level has no place in the campaign.
    LevelEnded {
        place: Option<usize>,
        stars: u8,
    },
    DuelEnded,
}

/// Plays a sound effect now, and in every clip of this moment. What is done to the board is heard without one.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct PlayCue(pub Cue);

pub fn plugin(app: &mut App) {
    app.add_message::<WorldEvent>().add_message::<PlayCue>();
}
