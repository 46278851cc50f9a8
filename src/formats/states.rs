//! What the numbered states of RLE and macrocell files mean.

use super::{Line, ReadError};
use crate::sim::Cell;

/// In History and Super rules, a cell that kills its neighbours.
const WALL: usize = 6;

/// The kind of rule that a file names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Family {
    #[default]
    Plain,
    /// State 1 is blue and state 2 is red.
    Immigration,
    /// A two-state rule with marks on its cells: odd states are alive, up to 5.
    History,
    /// The same, up to state 25.
    Super,
}

impl Family {
    pub(super) fn of(rule: &str) -> Self {
        let name = rule.split(':').next().unwrap_or_default();
        let name = name.trim().to_lowercase();
        if name == "immigration" {
            Self::Immigration
        } else if name.ends_with("history") {
            Self::History
        } else if name.ends_with("super") {
            Self::Super
        } else {
            Self::Plain
        }
    }

    pub(super) fn is_marked(self) -> bool {
        matches!(self, Self::History | Self::Super)
    }

    pub(super) fn cell(self, state: usize, line: Line<'_>) -> Result<Cell, ReadError> {
        match (self, state) {
            (_, 0) => Ok(Cell::Dead),
            (_, 1) => Ok(Cell::Blue),
            (Self::Plain | Self::Immigration, 2) => Ok(Cell::Red),
            (Self::History | Self::Super, WALL) => Err(line.error(
                "state 6 is a wall that kills its neighbours, and walls cannot be run: erase them",
            )),
            (Self::History, ..WALL) | (Self::Super, ..=25) if state % 2 == 1 => Ok(Cell::Blue),
            (Self::History, ..WALL) | (Self::Super, ..=25) => Ok(Cell::Dead),
            _ => Err(line.error(format_args!("state {state} is not one of this rule's"))),
        }
    }
}
