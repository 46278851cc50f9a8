//! The runs of RLE: counts, letters, and `$` for the end of a row.

use crate::{
    formats::{Family, Line, ReadError, collect::Collector, line::is_blank},
    sim::{Cell, Point, Run, limits},
};

/// States from this one on are written as two letters, beginning with `pA`.
const FIRST_TWO_LETTER_STATE: usize = 25;

/// What the letters of a file mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Alphabet {
    TwoState,
    /// `A` is blue and `B` is red. A small `b` is dead beside `o`, and otherwise a `B` that lost its case.
    TwoColour {
        small_b: Cell,
    },
    /// The letters from `A` on count the states of a History or Super rule.
    Numbered(Family),
}

impl Alphabet {
    pub fn of(letters: impl Iterator<Item = char>, family: Family) -> Self {
        if family.is_marked() {
            return Self::Numbered(family);
        }
        let mut seen = [false; 128];
        for letter in letters.filter(char::is_ascii) {
            seen[letter as usize] = true;
        }
        let has = |any: &str| any.bytes().any(|letter| seen[usize::from(letter)]);
        let is_immigration = family == Family::Immigration;
        let has_red = has("B") && (has(".") || !has("Oo") || is_immigration && !has("O"));
        if has("Aa") || has_red || is_immigration && !has("Oo") {
            let small_b = if has("oOAB") { Cell::Dead } else { Cell::Red };
            Self::TwoColour { small_b }
        } else {
            Self::TwoState
        }
    }

    fn cell(self, letter: char, line: Line<'_>) -> Result<Cell, ReadError> {
        match (self, letter.to_ascii_uppercase()) {
            (_, '.') | (Self::TwoState, 'B') => Ok(Cell::Dead),
            (_, 'O' | 'A' | '*') => Ok(Cell::Blue),
            (Self::Numbered(family), capital @ 'B'..='X') => {
                family.cell(capital as usize - 'A' as usize + 1, line)
            }
            (Self::TwoState | Self::TwoColour { .. }, 'X' | 'Y') => Ok(Cell::Blue),
            (Self::TwoColour { small_b }, 'B') if letter == 'b' => Ok(small_b),
            (Self::TwoColour { .. }, 'B') => Ok(Cell::Red),
            _ => Err(line.unexpected(letter)),
        }
    }
}

pub fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    alphabet: Alphabet,
    cells: &mut Collector,
) -> Result<(), ReadError> {
    let mut start = Point::default();
    let mut count: Option<i64> = None;
    for line in lines {
        let mut letters = line
            .text
            .chars()
            .filter(|&letter| !is_blank(letter))
            .peekable();
        while let Some(letter) = letters.next() {
            if let Some(digit) = letter.to_digit(10) {
                let number = count.unwrap_or(0) * 10 + i64::from(digit);
                if number > limits::SPAN {
                    let limit = limits::SPAN;
                    return Err(line.error(format_args!("a count passes the limit of {limit}")));
                }
                count = Some(number);
                continue;
            }
            let length = count.take().unwrap_or(1).max(1);
            if letter == '$' {
                start = Point::new(0, start.y.saturating_add(length));
                continue;
            }
            let state = match alphabet {
                Alphabet::Numbered(family) if letter == 'p' => {
                    let second = letters.next_if(char::is_ascii_uppercase);
                    let second = second.ok_or_else(|| line.unexpected(letter))?;
                    family.cell(
                        FIRST_TWO_LETTER_STATE + second as usize - 'A' as usize,
                        line,
                    )?
                }
                _ => alphabet.cell(letter, line)?,
            };
            if state != Cell::Dead {
                cells.add(
                    line,
                    Run {
                        start,
                        length,
                        state,
                    },
                )?;
            }
            start.x = start.x.saturating_add(length);
        }
    }
    Ok(())
}
