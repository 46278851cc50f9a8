//! Small validated values, and the text form that flags, files and sweeps share.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use rand::RngExt;
use serde::{Deserialize, Serialize};

/// Text that does not spell a value. The message says what would; the caller quotes the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadValue(pub(crate) String);

impl BadValue {
    pub(crate) fn expected(what: impl fmt::Display) -> Self {
        Self(format!("expected {what}"))
    }
}

/// Parses a whole number, and names the limit that it passes.
pub fn whole_number<T: TryFrom<i128> + Into<i128> + Copy>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T, BadValue> {
    let least: i128 = (*range.start()).into();
    let most: i128 = (*range.end()).into();
    let text = text.trim();
    let parsed = text.parse::<i128>();
    if let Ok(number) = parsed
        && (least..=most).contains(&number)
        && let Ok(number) = T::try_from(number)
    {
        return Ok(number);
    }
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let too_large = is_digits && !parsed.is_ok_and(|number| number <= most);
    let limit = if too_large { "the limit of " } else { "" };
    Err(BadValue::expected(format_args!(
        "a whole number from {least} to {limit}{most}"
    )))
}

/// Stores types as the text of their `Display` and `FromStr`. A bare whole number counts as text.
macro_rules! serde_as_text {
    ($($name:ty),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                #[serde(untagged, expecting = "expected text in quotes")]
                enum Text {
                    Quoted(String),
                    Bare(i64),
                }
                match Text::deserialize(deserializer)? {
                    Text::Quoted(text) => text.parse(),
                    Text::Bare(number) => number.to_string().parse(),
                }
                .map_err(serde::de::Error::custom)
            }
        }
    )+};
}
pub(crate) use serde_as_text;

/// Declares an enum whose values are spelled as words, in any letter case.
macro_rules! named_values {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis enum $name { $($(#[$doc])* $variant,)+ }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),+];

            pub(crate) fn word(self) -> &'static str {
                match self { $(Self::$variant => $word,)+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::sim::BadValue;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|value| value.word().eq_ignore_ascii_case(text.trim()));
                found.copied().ok_or_else(|| $crate::sim::BadValue::expected(format_args!("one of: {}", [$($word),+].join(", "))))
            }
        }

        $crate::sim::serde_as_text!($name);
    };
}
pub(crate) use named_values;

/// Declares a number that lies in a range.
macro_rules! bounded_number {
    ($(#[$meta:meta])* $vis:vis struct $name:ident($least:literal..=$most:literal);) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(try_from = "f64")]
        $vis struct $name(f64);

        impl $name {
            pub(crate) const RANGE: std::ops::RangeInclusive<f64> = $least..=$most;

            pub(crate) const fn clamped(value: f64) -> Self {
                Self(value.max($least).min($most))
            }

            pub(crate) fn get(self) -> f64 {
                self.0
            }
        }

        impl TryFrom<f64> for $name {
            type Error = $crate::sim::BadValue;

            fn try_from(value: f64) -> Result<Self, Self::Error> {
                if Self::RANGE.contains(&value) {
                    return Ok(Self::clamped(value));
                }
                Err($crate::sim::BadValue::expected(format_args!("a number from {} to {}", $least, $most)))
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::sim::BadValue;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.trim().parse().unwrap_or(f64::NAN).try_into()
            }
        }
    };
}
pub(crate) use bounded_number;

/// A chance from 0 to 1. The ends are exact, and other values are right to 2^-16.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Probability(f64);

impl Probability {
    pub(crate) const NEVER: Self = Self(0.0);
    pub(crate) const HALF: Self = Self(0.5);
    pub(crate) const ALWAYS: Self = Self(1.0);
    /// The threshold of a certain event.
    pub(crate) const CERTAIN: u32 = 1 << 16;

    pub(crate) const fn clamped(value: f64) -> Self {
        Self(value.max(0.0).min(1.0))
    }

    /// The chance as a number.
    pub fn get(self) -> f64 {
        self.0
    }

    /// A cell is chosen when its 16-bit draw is below this.
    pub(crate) fn threshold(self) -> u32 {
        (self.0 * f64::from(Self::CERTAIN) + 0.5) as u32
    }
}

impl TryFrom<f64> for Probability {
    type Error = BadValue;

    fn try_from(value: f64) -> Result<Self, BadValue> {
        if !(0.0..=1.0).contains(&value) {
            return Err(BadValue::expected("a number from 0 to 1"));
        }
        // Without `abs`, -0 would be written with its sign.
        Ok(Self(value.abs()))
    }
}

impl FromStr for Probability {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        text.trim().parse().unwrap_or(f64::NAN).try_into()
    }
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What all of a run's chance follows from. It stays below 2^63, which is what TOML can hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Seed(u64);

impl Seed {
    /// A fresh seed, short enough to read out or type.
    pub fn random() -> Self {
        Self(rand::rng().random_range(0..1_000_000_000))
    }

    /// The seed made of the low 63 bits of `bits`.
    pub const fn new(bits: u64) -> Self {
        Self(bits & i64::MAX as u64)
    }

    /// The seed that comes `steps` later, in a series of runs.
    pub fn plus(self, steps: u64) -> Self {
        Self::new(self.0.wrapping_add(steps))
    }

    /// The seed as a number.
    pub fn get(self) -> u64 {
        self.0
    }
}

impl FromStr for Seed {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        whole_number(text, 0..=i64::MAX as u64).map(Self)
    }
}

impl TryFrom<i64> for Seed {
    type Error = BadValue;

    fn try_from(number: i64) -> Result<Self, BadValue> {
        number.to_string().parse()
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
