//! Which symbols of a grid are dead cells, and which live ones.

use super::{Line, ReadError};
use crate::sim::Cell;

const DEAD: &str = ".-_0b·∙□◻○░⬜";
/// These can share a grid, as they do where some cells are picked out.
const LIVE: &str = "Oo*Xx";
const LIVE_ALONE: &str = "#1@+█■◼●•▓⬛";
const BLUE: &str = "BA🟦🔵";
const RED: &str = "R🟥🔴";
/// A grid has few symbols. Text with more is something else.
const MAX_SYMBOLS: usize = 8;

/// The different symbols of a grid, each with the line where it first stands.
#[derive(Default)]
pub struct Symbols<'a>(Vec<(char, Line<'a>)>);

/// The cell that each symbol stands for.
pub struct Legend(Vec<(char, Cell)>);

impl Legend {
    pub fn cell(&self, symbol: char) -> Cell {
        let known = self.0.iter().find(|(known, _)| *known == symbol);
        known.map_or(Cell::Dead, |&(_, cell)| cell)
    }
}

pub fn is_dead(symbol: char) -> bool {
    DEAD.contains(symbol)
}

/// Whether a count can stand before this symbol, as in `3O`.
pub fn is_countable(symbol: char) -> bool {
    LIVE.contains(symbol)
}

impl<'a> Symbols<'a> {
    pub fn note(&mut self, symbol: char, line: Line<'a>) {
        if !self.0.iter().any(|(known, _)| *known == symbol) && self.0.len() < MAX_SYMBOLS {
            self.0.push((symbol, line));
        }
    }

    fn has(&self, any: &str) -> bool {
        self.0.iter().any(|&(symbol, _)| any.contains(symbol))
    }

    fn meaning(&self, symbol: char) -> Option<Cell> {
        let is_one_of_two = self.0.len() == 2;
        let has_other_dead = self
            .0
            .iter()
            .any(|&(other, _)| other != symbol && is_dead(other));
        let is_only_live = self
            .0
            .iter()
            .all(|&(other, _)| other == symbol || is_dead(other));
        match symbol {
            // A zero that was typed for the letter O.
            '0' if is_one_of_two && has_other_dead => Some(Cell::Blue),
            // As in RLE: `b` and `o` in capitals, or `A` and `B` for the two sides.
            'B' if is_one_of_two && self.has("O") => Some(Cell::Dead),
            'B' if self.has("A") => Some(Cell::Red),
            // `.`, `B` and `R` in small letters.
            'b' if self.has(".r") && !self.has(LIVE) => Some(Cell::Blue),
            'r' if self.has(".b") && !self.has(LIVE) => Some(Cell::Red),
            _ if is_dead(symbol) => Some(Cell::Dead),
            _ if LIVE.contains(symbol) => Some(Cell::Blue),
            _ if BLUE.contains(symbol) && !self.has(LIVE) => Some(Cell::Blue),
            _ if RED.contains(symbol) && !self.has(LIVE) => Some(Cell::Red),
            _ if LIVE_ALONE.contains(symbol) && is_only_live => Some(Cell::Blue),
            _ if symbol.is_numeric() || symbol.is_control() => None,
            char::REPLACEMENT_CHARACTER => None,
            // Beside a well-known dead symbol, any one other is the live one.
            _ if is_one_of_two && has_other_dead => Some(Cell::Blue),
            _ => None,
        }
    }

    /// Refuses symbols that could be read in more than one way.
    pub fn legend(&self) -> Result<Legend, ReadError> {
        let mut legend = Vec::new();
        let mut dead = None;
        for &(symbol, line) in &self.0 {
            let cell = self
                .meaning(symbol)
                .ok_or_else(|| line.unexpected(symbol))?;
            if cell == Cell::Dead
                && let Some(other) = dead.replace(symbol)
            {
                return Err(line.error(format_args!(
                    "cannot tell whether {other:?} or {symbol:?} is alive: use . and O"
                )));
            }
            legend.push((symbol, cell));
        }
        match self.0[..] {
            [(only, line)] if dead.is_some() && !".0".contains(only) => Err(line.unexpected(only)),
            [(one, _), (other, line), ..] if dead.is_none() && self.has(LIVE) => Err(line.error(
                format_args!("cannot tell whether {one:?} or {other:?} is dead: use . and O"),
            )),
            _ => Ok(Legend(legend)),
        }
    }
}
