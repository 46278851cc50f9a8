//! What the numbered states of RLE, MCell and macrocell files mean.

use super::{Line, ReadError};
use crate::sim::{Cell, Point, Rule, RuleSpec, Run};

/// In History and Super rules, a cell that kills its neighbours.
const WALL: usize = 6;
/// The letters from `A` to `X`. Higher states have a small letter before one of them.
pub const CAPITALS: usize = 24;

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
    /// State 1 lives, and so many after it are dying.
    Generations { decay: u8 },
}

/// Whose numbers a file gives its states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbering {
    Golly,
    /// The bits of a number are lifelib's layers, and the lowest is for life.
    Lifelib,
}

impl Numbering {
    /// Lifelib declares it in a comment.
    pub fn of(text: &str) -> Self {
        let declared = Line::filled(text)
            .take_while(|line| {
                !line
                    .text
                    .starts_with(|letter: char| letter.is_ascii_digit())
            })
            .find_map(|line| line.with(line.after_tag("#CLL")?).after("state-numbering"));
        match declared {
            Some(name) if !name.eq_ignore_ascii_case("golly") => Self::Lifelib,
            _ => Self::Golly,
        }
    }

    pub fn state(self, family: Family, number: usize, line: Line<'_>) -> Result<State, ReadError> {
        match (self, family) {
            (Self::Golly, _) | (_, Family::Immigration | Family::Super) => {
                family.state(number, line)
            }
            (_, Family::Generations { decay }) if number > 1 => {
                // The second bit says that it is dying, and those above count the generations that it has left.
                let left = number >> 2;
                if number & 3 != 2 || left >= decay.into() {
                    return Err(line.error(format_args!(
                        "lifelib's state {number} is not one of this rule's"
                    )));
                }
                family.state(usize::from(decay) + 1 - left, line)
            }
            // The other layers only hold marks.
            _ => family.state(number & 1, line),
        }
    }
}

/// What a number or a letter stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct State {
    pub cell: Cell,
    /// For how many generations it has been dying.
    pub age: u8,
}

impl From<Cell> for State {
    fn from(cell: Cell) -> Self {
        Self { cell, age: 0 }
    }
}

impl State {
    pub fn run(self, start: Point, length: i64) -> Run {
        Run {
            start,
            length,
            state: self.cell,
            age: self.age,
        }
    }
}

impl Family {
    /// `spelling` is how the file wrote the rule.
    pub(super) fn of(spelling: &str, rule: Rule) -> Self {
        let name = spelling.split(':').next().unwrap_or_default();
        let name = name.trim().to_lowercase();
        if rule.decay > 0 {
            Self::Generations { decay: rule.decay }
        } else if name == "immigration" {
            Self::Immigration
        } else if name.ends_with("history") {
            Self::History
        } else if name.ends_with("super") {
            Self::Super
        } else {
            Self::Plain
        }
    }

    /// In which cells are written under a rule. Letters cannot hold both sides and ages.
    pub(super) fn for_writing(rule: Option<Rule>, red_cells: u64) -> Self {
        match rule {
            Some(Rule {
                decay: decay @ 1.., ..
            }) => Self::Generations { decay },
            _ if red_cells > 0 => Self::Immigration,
            _ => Self::Plain,
        }
    }

    /// Life with two colours goes by a name of its own.
    pub(super) fn spell(self, spec: RuleSpec) -> String {
        match (self, spec.rule) {
            (Self::Immigration, Rule::LIFE) => spec.to_string().replace("B3/S23", "Immigration"),
            _ => spec.to_string(),
        }
    }

    /// Whether its letters count states, from `A` on.
    pub(super) fn is_numbered(self) -> bool {
        !matches!(self, Self::Plain | Self::Immigration)
    }

    pub(super) fn state(self, number: usize, line: Line<'_>) -> Result<State, ReadError> {
        let cell = match (self, number) {
            (_, 0) => Cell::Dead,
            (_, 1) => Cell::Blue,
            (Self::Generations { decay }, _) if number - 1 <= decay.into() => {
                return Ok(State {
                    cell: Cell::Blue,
                    age: (number - 1) as u8,
                });
            }
            (Self::Plain | Self::Immigration, 2) => Cell::Red,
            (Self::History | Self::Super, WALL) => {
                return Err(line.error("state 6 is a wall that kills its neighbours, and walls cannot be run: erase them"));
            }
            (Self::History, ..WALL) | (Self::Super, ..=25) if number % 2 == 1 => Cell::Blue,
            (Self::History, ..WALL) | (Self::Super, ..=25) => Cell::Dead,
            _ => return Err(line.error(format_args!("state {number} is not one of this rule's"))),
        };
        Ok(cell.into())
    }

    /// The other way, for a family that is written.
    pub(super) fn number(self, state: State) -> usize {
        match (self, state.cell) {
            (_, Cell::Dead) => 0,
            (Self::Generations { .. }, _) => 1 + usize::from(state.age),
            (_, Cell::Red) => 2,
            (_, Cell::Blue) => 1,
        }
    }
}
