//! The runs of RLE: counts, letters, and `$` for the end of a row.

use crate::{
    formats::{
        Family, Line, ReadError,
        collect::Collector,
        line::is_blank,
        states::{CAPITALS, State},
    },
    sim::{Cell, Point, limits},
};

/// What the letters of a file mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Alphabet {
    TwoState,
    /// `A` is blue and `B` is red. A small `b` is dead beside `o`, and otherwise a `B` that lost its case.
    TwoColour {
        small_b: Cell,
    },
    /// The letters from `A` on count the states of a rule.
    Numbered(Family),
    /// The same, but the first of two letters counts from `a`, and not from `p`.
    MCell(Family),
}

impl Alphabet {
    pub fn of(letters: impl Iterator<Item = char>, family: Family) -> Self {
        let mut seen = [false; 128];
        for letter in letters.filter(char::is_ascii) {
            seen[letter as usize] = true;
        }
        let has = |any: &str| any.bytes().any(|letter| seen[usize::from(letter)]);
        // A board with no dying cells may be written as if its rule had two states.
        let is_two_state = has("ob") && !has("Aa.");
        match family {
            Family::Generations { .. } if is_two_state => return Self::TwoState,
            _ if family.is_numbered() => return Self::Numbered(family),
            _ => {}
        }
        let is_immigration = family == Family::Immigration;
        let has_red = has("B") && (has(".") || !has("Oo") || is_immigration && !has("O"));
        if has("Aa") || has_red || is_immigration && !has("Oo") {
            let small_b = if has("oOAB") { Cell::Dead } else { Cell::Red };
            Self::TwoColour { small_b }
        } else {
            Self::TwoState
        }
    }

    /// How many states lie before those that begin with this letter, if it is the first of two.
    fn prefix(self, letter: char) -> Option<usize> {
        let first = match (self, letter) {
            (Self::Numbered(Family::Generations { .. }), 'p'..='y') | (Self::Numbered(_), 'p') => {
                'p'
            }
            (Self::MCell(_), 'a'..='j') => 'a',
            _ => return None,
        };
        Some(CAPITALS * (letter as usize - first as usize + 1))
    }

    fn numbered(self, number: usize, line: Line<'_>) -> Result<State, ReadError> {
        match self {
            // Under a rule of two states, MCell colours live cells by their age.
            Self::MCell(Family::Plain) => Ok(Cell::Blue.into()),
            Self::Numbered(family) | Self::MCell(family) => family.state(number, line),
            _ => Family::Plain.state(number, line),
        }
    }

    fn state(self, letter: char, line: Line<'_>) -> Result<State, ReadError> {
        let cell = match (self, letter.to_ascii_uppercase()) {
            (_, '.') | (Self::TwoState, 'B') => Cell::Dead,
            (Self::Numbered(Family::Generations { .. }) | Self::MCell(_), 'O') if letter == 'O' => {
                return self.numbered(number_of('O'), line);
            }
            (_, 'O' | 'A' | '*') => Cell::Blue,
            (Self::Numbered(_) | Self::MCell(_), capital @ 'B'..='X') => {
                return self.numbered(number_of(capital), line);
            }
            (Self::TwoState | Self::TwoColour { .. }, 'X' | 'Y') => Cell::Blue,
            (Self::TwoColour { small_b }, 'B') if letter == 'b' => small_b,
            (Self::TwoColour { .. }, 'B') => Cell::Red,
            _ => return Err(line.unexpected(letter)),
        };
        Ok(cell.into())
    }
}

fn number_of(capital: char) -> usize {
    capital as usize - 'A' as usize + 1
}

pub fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    alphabet: Alphabet,
    cells: &mut Collector,
) -> Result<(), ReadError> {
    let mut start = Point::default();
    let mut count: Option<i64> = None;
    let mut lines = lines.peekable();
    // The first letter of a state whose second is on the next line.
    let mut carried: Option<char> = None;
    while let Some(line) = lines.next() {
        let own = line.text.chars().filter(|&letter| !is_blank(letter));
        let mut letters = carried.take().into_iter().chain(own).peekable();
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
            let before = alphabet.prefix(letter);
            if before.is_some() && letters.peek().is_none() && lines.peek().is_some() {
                carried = Some(letter);
                break;
            }
            let length = count.take().unwrap_or(1).max(1);
            if letter == '$' {
                start = Point::new(0, start.y.saturating_add(length));
                continue;
            }
            let second = before.and_then(|before| {
                Some(before + number_of(letters.next_if(char::is_ascii_uppercase)?))
            });
            let state = match second {
                Some(number) => alphabet.numbered(number, line)?,
                None => alphabet.state(letter, line)?,
            };
            if state.cell != Cell::Dead {
                cells.add(line, state.run(start, length))?;
            }
            start.x = start.x.saturating_add(length);
        }
    }
    Ok(())
}
