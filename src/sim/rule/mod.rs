//! Rules of birth and survival.

mod arrangement;
mod map;
mod named;
mod reach;
mod spelling;

use std::{fmt, str::FromStr};

pub use arrangement::{Arrangement, Arrangements};
pub use named::{NAMED_RULES, NamedRule};
pub use reach::{Band, Outline, Reach};
pub use spelling::RuleSpec;

use super::{BadValue, serde_as_text};

/// A set of neighbour counts, from 0 to 8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts(pub(in crate::sim) u16);

impl Counts {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) const fn of(counts: &[u8]) -> Self {
        match counts {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first | Self::of(rest).0),
        }
    }

    pub(crate) const fn contains(self, count: u8) -> bool {
        self.0 >> count & 1 == 1
    }

    pub(crate) fn toggled(self, count: u8) -> Self {
        Self(self.0 ^ 1 << count)
    }

    /// The counts that are at most `most`.
    pub(crate) fn up_to(self, most: u8) -> Self {
        Self(self.0 & ((2 << most) - 1))
    }

    fn from_digits(digits: &str) -> Option<Self> {
        digits.chars().try_fold(Self::NONE, |counts, digit| {
            Some(Self(counts.0 | 1 << digit.to_digit(9)?))
        })
    }

    fn digits(self) -> String {
        (0..=8)
            .filter(|&count| self.contains(count))
            .map(|count| char::from(b'0' + count))
            .collect()
    }
}

impl FromStr for Counts {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self::NONE);
        }
        match Self::from_digits(text) {
            Some(counts) if !text.is_empty() => Ok(counts),
            _ => Err(BadValue::expected("digits from 0 to 8 such as 23, or none")),
        }
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            f.write_str("none")
        } else {
            f.write_str(&self.digits())
        }
    }
}

/// Which cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    /// All eight.
    Moore,
    /// The four that share a side.
    VonNeumann,
    /// All but the north-east and south-west ones, as in Golly.
    Hexagonal,
}

impl Neighbourhood {
    pub fn size(self) -> u8 {
        match self {
            Self::Moore => 8,
            Self::VonNeumann => 4,
            Self::Hexagonal => 6,
        }
    }
}

/// What decides who lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A rule's counts and their exceptions.
    Counted,
    /// A rule's counts, and within them a table.
    Map(map::Map),
    /// Bands of counts over a range.
    Reach(Reach),
}

/// When a dead cell is born, when a live one survives, and how long one takes to die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub(crate) birth: Counts,
    pub(crate) survival: Counts,
    /// Arrangements that give no birth although their count would. With any exception, the rule is non-totalistic.
    pub(crate) birth_exceptions: Arrangements,
    pub(crate) survival_exceptions: Arrangements,
    pub(crate) neighbourhood: Neighbourhood,
    /// For how many generations a cell that does not survive is dying. A Generations rule has two more states than this.
    pub(crate) decay: u8,
    pub(crate) form: Form,
}

impl Rule {
    pub(crate) const LIFE: Self = Self::moore(&[3], &[2, 3]);
    pub(crate) const ARTICLE: Self = Self::moore(&[3], &[2, 3, 4]);
    /// Nothing is born, and nothing survives.
    pub(crate) const BARREN: Self = Self::moore(&[], &[]);
    /// Golly has no more than 256 states.
    pub(crate) const LONGEST_DECAY: u8 = 254;

    const fn moore(birth: &[u8], survival: &[u8]) -> Self {
        Self {
            birth: Counts::of(birth),
            survival: Counts::of(survival),
            birth_exceptions: Arrangements::NONE,
            survival_exceptions: Arrangements::NONE,
            neighbourhood: Neighbourhood::Moore,
            decay: 0,
            form: Form::Counted,
        }
    }

    pub(crate) fn births(self) -> Arrangements {
        Arrangements::with_counts(self.birth).without(self.birth_exceptions)
    }

    pub(crate) fn survivals(self) -> Arrangements {
        Arrangements::with_counts(self.survival).without(self.survival_exceptions)
    }

    /// With fewer than eight neighbours, only the counts are kept.
    pub(crate) fn with_conditions(self, births: Arrangements, survivals: Arrangements) -> Self {
        let most = self.neighbourhood.size();
        let exceptions = |set: Arrangements| match self.neighbourhood {
            Neighbourhood::Moore => Arrangements::with_counts(set.counts()).without(set),
            _ => Arrangements::NONE,
        };
        Self {
            birth: births.counts().up_to(most),
            survival: survivals.counts().up_to(most),
            birth_exceptions: exceptions(births),
            survival_exceptions: exceptions(survivals),
            form: Form::Counted,
            ..self
        }
    }

    /// Whether only the number of neighbours matters, and not where they are.
    pub(crate) fn is_totalistic(self) -> bool {
        self.form == Form::Counted
            && [self.birth_exceptions, self.survival_exceptions] == [Arrangements::NONE; 2]
    }

    /// How many bit planes hold the ages of its dying cells.
    pub(crate) fn age_planes(self) -> usize {
        (u8::BITS - self.decay.leading_zeros()) as usize
    }
}

serde_as_text!(Counts);
