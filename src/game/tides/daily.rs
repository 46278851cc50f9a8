//! The daily game, which is the same for everyone on one date in UTC.

use super::{Date, Options, Pace, Shape};
use crate::{platform::clock, sim::Seed};

impl Date {
    pub fn today() -> Self {
        Self(clock::today())
    }

    /// The latest comes first.
    pub fn and_earlier(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |day| day.0.yesterday().ok().map(Self))
    }

    /// How many days in a row, up to this one, count. This one may be still to come.
    pub fn streak(self, counts: impl Fn(Self) -> bool) -> usize {
        let days = self.and_earlier();
        let skipped = usize::from(!counts(self));
        days.skip(skipped).take_while(|&day| counts(day)).count()
    }

    /// The date's digits, such as 20270131.
    pub fn seed(self) -> Seed {
        let year = i64::from(self.0.year());
        let month = i64::from(self.0.month());
        let day = i64::from(self.0.day());
        Seed::new((year * 10_000 + month * 100 + day).cast_unsigned())
    }
}

impl Options {
    pub fn free(seed: Seed, shape: Shape, pace: Pace) -> Self {
        Self {
            seed,
            shape,
            pace,
            daily: None,
            calling: None,
        }
    }

    pub fn daily(date: Date, shape: Shape, pace: Pace) -> Self {
        Self {
            daily: Some(date),
            ..Self::free(date.seed(), shape, pace)
        }
    }
}
