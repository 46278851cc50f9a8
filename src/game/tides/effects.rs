//! What the game answers to a generation or a move.

use super::{Boon, Raid, RaidKind, Work};
use crate::{
    sim::{Action, Point, Revolution},
    sound::Cue,
};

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
    Built(Work),
    CampRazed(Point),
    /// What the strike that has just been made has earned.
    Prize(u64),
    /// A streak has turned the tide for a moment.
    Surged,
    /// The last night has been lived through. The game can go on.
    Won,
    ChargeReturned,
    BoonTaken(Boon),
    /// Blue's share has fallen near to the losing one.
    Endangered,
    /// It comes each second for as long as the danger lasts.
    Heartbeat,
    /// In the next generation every cell switches sides.
    Reversed,
    GameOver,
    /// The player has ended a game that was won.
    Retired,
}

impl Happening {
    pub(super) fn cue(&self) -> Option<Cue> {
        Some(match self {
            Self::Dawn { .. } | Self::Surged => Cue::Dawn,
            Self::Dusk { .. } => Cue::Dusk,
            Self::RaidWarned(raid) => Cue::RaidWarning(raid.rings.first()?.disc.centre()),
            Self::ChargeReturned => Cue::ChargeReturned,
            Self::BoonTaken(_) | Self::Built(_) | Self::CampRazed(_) => Cue::BoonTaken,
            Self::Heartbeat => Cue::Danger,
            Self::Reversed | Self::Won => Cue::Win,
            Self::GameOver => Cue::Loss,
            _ => return None,
        })
    }
}

pub type Effects = crate::game::Effects<Happening>;

impl Effects {
    pub(super) fn help(&mut self, boon: Boon, disc: Revolution) {
        self.actions.push(Action::Strike(disc));
        self.news.push(Happening::Helped { boon, disc });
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
    #[error("A game can be ended only at a dawn after its win.")]
    NotWon,
    #[error("The game is over.")]
    Over,
}
