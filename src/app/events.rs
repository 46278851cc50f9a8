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
    /// The run has begun again, or has been cut back to an earlier board.
    Restarted,
    /// Another run has the board: one that was opened, or was waiting in another mode.
    RunChanged,
}

impl WorldEvent {
    /// Reads all that wait, and says whether another run has the board.
    pub fn has_run_changed(events: &mut MessageReader<Self>) -> bool {
        let changes = events.read().filter(|event| **event == Self::RunChanged);
        changes.count() > 0
    }
}

/// Plays a sound effect now. What is done to the board is heard without one.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct PlayCue(pub Cue);

pub fn plugin(app: &mut App) {
    app.add_message::<WorldEvent>().add_message::<PlayCue>();
}
