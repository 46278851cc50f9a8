//! The 51 ways in which eight neighbours can lie, turns and mirror images aside, with Alan Hensel's letters for them.

use super::Counts;
use crate::sim::Point;

/// The letters for up to four neighbours, each with its three rows of three cells.
/// With more than four, a letter stands for where they are missing.
#[rustfmt::skip]
const UP_TO_FOUR: [(char, u16); 32] = [
    (' ', 0b000_000_000),
    ('c', 0b100_000_000), ('e', 0b010_000_000),
    ('a', 0b110_000_000), ('c', 0b101_000_000), ('e', 0b010_100_000), ('i', 0b000_101_000), ('k', 0b100_001_000),
    ('n', 0b001_000_100),
    ('a', 0b110_100_000), ('c', 0b101_000_100), ('e', 0b010_101_000), ('i', 0b111_000_000), ('j', 0b011_100_000),
    ('k', 0b010_001_100), ('n', 0b101_100_000), ('q', 0b011_000_100), ('r', 0b100_101_000), ('y', 0b100_001_100),
    ('a', 0b111_100_000), ('c', 0b101_000_101), ('e', 0b010_101_010), ('i', 0b101_101_000), ('j', 0b010_101_100),
    ('k', 0b110_001_100), ('n', 0b111_000_100), ('q', 0b011_001_100), ('r', 0b110_101_000), ('t', 0b100_101_100),
    ('w', 0b011_100_100), ('y', 0b101_001_100), ('z', 0b001_101_100),
];
const WITH_FEWER_THAN_FOUR: usize = 19;
const ALL_EIGHT: u16 = 0b111_101_111;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangement(usize);

/// The bit of a cell in a picture of three rows of three.
fn bit(offset: Point) -> u16 {
    1 << (4 - 3 * offset.y - offset.x)
}

impl Arrangement {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..UP_TO_FOUR.len() + WITH_FEWER_THAN_FOUR).map(Self)
    }

    pub fn of_count(count: u8) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |one| one.count() == count)
    }

    fn picture(self) -> u16 {
        match self.0.checked_sub(UP_TO_FOUR.len()) {
            None => UP_TO_FOUR[self.0].1,
            Some(missing) => UP_TO_FOUR[missing].1 ^ ALL_EIGHT,
        }
    }

    pub fn count(self) -> u8 {
        self.picture().count_ones() as u8
    }

    /// None and all eight can lie in only one way, and have no letter.
    pub fn letter(self) -> Option<char> {
        Some(UP_TO_FOUR[self.0 % UP_TO_FOUR.len()].0).filter(char::is_ascii_alphabetic)
    }

    /// Whether a neighbour lies there, in one of its orientations.
    pub fn has(self, offset: Point) -> bool {
        self.picture() & bit(offset) != 0
    }

    /// Its pictures, turned and mirrored in every way. Bit 8 is the top left cell, and bit 0 the bottom right.
    pub(in crate::sim) fn orientations(self) -> impl Iterator<Item = u16> {
        (0..8).map(move |orientation| {
            let orient = |Point { x, y }| {
                let mirrored = Point::new(if orientation < 4 { x } else { -x }, y);
                (0..orientation % 4).fold(mirrored, |at, _| Point::new(-at.y, at.x))
            };
            let neighbours = Point::default().with_neighbours().points();
            neighbours
                .filter(|&at| self.has(at))
                .map(orient)
                .map(bit)
                .sum()
        })
    }
}

/// A set of arrangements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arrangements(u64);

impl FromIterator<Arrangement> for Arrangements {
    fn from_iter<I: IntoIterator<Item = Arrangement>>(members: I) -> Self {
        Self(members.into_iter().fold(0, |set, one| set | 1 << one.0))
    }
}

impl Arrangements {
    pub const NONE: Self = Self(0);

    pub fn with_counts(counts: Counts) -> Self {
        Arrangement::all()
            .filter(|one| counts.contains(one.count()))
            .collect()
    }

    pub fn contains(self, one: Arrangement) -> bool {
        self.0 >> one.0 & 1 == 1
    }

    pub fn members(self) -> impl Iterator<Item = Arrangement> {
        Arrangement::all().filter(move |&one| self.contains(one))
    }

    /// The counts of which it holds any arrangement.
    pub fn counts(self) -> Counts {
        Counts(
            self.members()
                .fold(0, |counts, one| counts | 1 << one.count()),
        )
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn toggled(self, one: Arrangement) -> Self {
        Self(self.0 ^ 1 << one.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_for_neighbours_to_lie_has_exactly_one_arrangement() {
        for picture in (0..512).filter(|picture| picture & !ALL_EIGHT == 0) {
            let fitting =
                Arrangement::all().filter(|one| one.orientations().any(|it| it == picture));
            assert_eq!(fitting.count(), 1, "{picture:09b}");
        }
    }
}
