//! What the game answers to a generation or a move.

use super::{Boon, Raid, RaidKind};
use crate::sim::{Action, Revolution};

/// What is worth showing, or sounding.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    Dawn {
        day: u32,
    },
    Dusk {
        night: u32,
    },
    RaidWarned(Raid),
    RaidLanded {
        kind: RaidKind,
        disc: Revolution,
    },
    /// A strike hit this ring, and nothing of it will land.
    RaidBroken {
        kind: RaidKind,
        disc: Revolution,
    },
    /// A strike hit this ring, and left a smaller one.
    RaidWeakened {
        kind: RaidKind,
        disc: Revolution,
    },
    /// The player's own.
    Struck(Revolution),
    /// A blue disc that a boon brought: an echo, a spark, a beacon, an ally or a turncoat.
    Helped {
        boon: Boon,
        disc: Revolution,
    },
    ChargeReturned,
    BoonTaken(Boon),
    /// Blue's share has fallen near to the losing one.
    Endangered,
    /// In the next generation every cell switches sides.
    Reversed,
    GameOver,
}

/// The game's answer to a generation or a move. The actions must be applied at once, in order.
#[derive(Debug, Default, PartialEq)]
#[must_use]
pub struct Effects {
    pub actions: Vec<Action>,
    pub happenings: Vec<Happening>,
}

impl Effects {
    pub(super) fn help(&mut self, boon: Boon, disc: Revolution) {
        self.actions.push(Action::Strike(disc));
        self.happenings.push(Happening::Helped { boon, disc });
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("No charge is ready.")]
    NoCharge,
    #[error("Only one strike can fall in a generation.")]
    TooSoon,
    #[error("Strike on the board.")]
    OffTheBoard,
    #[error("Choose a boon first.")]
    BoonFirst,
    #[error("That boon is not on offer.")]
    NotOffered,
    #[error("The game is over.")]
    Over,
}

/// The board was stepped past a choice, or a generation was not shown to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is at generation {board}, but the game waits at {game}")]
pub struct OutOfStep {
    pub board: u64,
    pub game: u64,
}
