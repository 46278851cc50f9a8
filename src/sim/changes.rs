//! The tally of a generation.

use std::{iter::Sum, ops::Add};

use super::{TILE, TileRef, Vectors};

/// What happened to cells in one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// In the life step and in revolutions.
    pub births: u64,
    /// In the life step and in revolutions.
    pub deaths: u64,
    /// Cells that polarization sent to the other side.
    pub flips: u64,
    /// Survivors that their neighbours persuaded to the other side.
    pub conversions: u64,
}

impl Changes {
    /// Counts them from each tile before and after.
    pub(super) fn of_life_step<'a>(
        tiles: impl Iterator<Item = (TileRef<'a>, TileRef<'a>)>,
    ) -> Self {
        Vectors::best().run(
            #[inline(always)]
            || {
                let mut changes = Self::default();
                for (old, new) in tiles {
                    let lived = old.living();
                    let lives = new.living();
                    for row in 0..TILE {
                        let was = lived[row];
                        let is = lives[row];
                        changes.births += u64::from((is & !was).count_ones());
                        changes.deaths += u64::from((was & !is).count_ones());
                        changes.conversions +=
                            u64::from((was & is & (old.red[row] ^ new.red[row])).count_ones());
                    }
                }
                changes
            },
        )
    }
}

impl Add for Changes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            births: self.births + other.births,
            deaths: self.deaths + other.deaths,
            flips: self.flips + other.flips,
            conversions: self.conversions + other.conversions,
        }
    }
}

impl Sum for Changes {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

/// Whether a generation counts its changes, which costs about as much as the life step itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tally {
    Count,
    Skip,
}
