//! A world with edges has no tree. Once it has come back to a board, though, whole laps of its cycle can be skipped.

use super::{Cells, Leap, Pattern};

/// The board is looked at every so many generations, so a lap is a multiple of this.
const BETWEEN_LOOKS: u64 = 240;

/// Brent's search for a cycle: a mark is left behind, twice as long each time.
#[derive(Clone, Default)]
pub enum Laps {
    #[default]
    Unmarked,
    Marked {
        generation: u64,
        hash: u64,
        patience: u64,
    },
    /// The hash came back. The cells must now do so too.
    Proving {
        generation: u64,
        cells: Pattern,
        length: u64,
    },
    Proven {
        length: u64,
    },
}

impl Laps {
    /// Nothing but life steps may have happened since the last call.
    pub fn leap(&mut self, board: &impl Cells, now: u64, most: u64) -> Leap {
        let mark = |hash, patience| Self::Marked {
            generation: now,
            hash,
            patience,
        };
        match *self {
            Self::Proven { length } if most >= length => return Leap::Made(most / length * length),
            Self::Proven { .. } => {}
            _ if !now.is_multiple_of(BETWEEN_LOOKS) || most < BETWEEN_LOOKS => {}
            Self::Unmarked => *self = mark(board.hash(), BETWEEN_LOOKS),
            Self::Marked {
                generation,
                hash,
                patience,
            } => match board.hash() {
                same if same == hash && now > generation => {
                    *self = Self::Proving {
                        generation: now,
                        cells: board.to_pattern(),
                        length: now - generation,
                    };
                }
                other if now - generation >= patience => *self = mark(other, 2 * patience),
                _ => {}
            },
            Self::Proving {
                generation, length, ..
            } if now - generation < length => {}
            Self::Proving {
                generation,
                ref cells,
                ..
            } if *cells == board.to_pattern() => {
                *self = Self::Proven {
                    length: now - generation,
                };
            }
            Self::Proving { .. } => *self = Self::Unmarked,
        }
        Leap::Declined
    }
}
