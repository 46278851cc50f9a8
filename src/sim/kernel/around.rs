//! A sparse tile's view of the tiles around it.

use fearless_simd::prelude::*;

use super::{Difference, load, one_pass::rows_above};
use crate::sim::{Rows, TILE, Tile, TileRef};

/// A tile, with a note of its outer columns that spares its neighbours from reading it.
#[derive(Clone)]
pub struct SparseTile {
    /// Boxed, so that a list of them can grow without moving them.
    pub tile: Box<Tile>,
    /// The rows whose first cell lives, and whose last. They are right only on a board of one plane.
    west: u64,
    east: u64,
}

impl SparseTile {
    pub fn empty(age_planes: usize) -> Self {
        Self {
            tile: Box::new(Tile::with_age_planes(age_planes)),
            west: 0,
            east: 0,
        }
    }

    /// Must follow each change to the tile.
    #[inline(always)]
    pub fn note(&mut self, difference: Difference) {
        self.west ^= difference.west;
        self.east ^= difference.east;
    }

    /// Makes the note afresh, and gives where the tile differs from an empty one.
    pub fn survey(&mut self) -> Difference {
        let cells = Difference::between(TileRef::EMPTY, self.tile.view());
        self.west = cells.west;
        self.east = cells.east;
        cells
    }
}

/// A tile and the eight around it, each looked up only when it is needed, as few are in the cache.
#[derive(Clone, Copy)]
pub struct Around<'a> {
    pub tiles: &'a [SparseTile],
    /// Their indices in `tiles`, in reading order.
    pub slots: &'a [u32; 9],
}

/// Places among the nine, in reading order. Each has the one above it three before, and the one below three after.
pub const WEST: usize = 3;
pub const ITSELF: usize = 4;
pub const EAST: usize = 5;

impl<'a> Around<'a> {
    #[inline(always)]
    pub(super) fn at(self, place: usize) -> &'a SparseTile {
        &self.tiles[self.slots[place] as usize]
    }

    /// The rows that have a live neighbour to the west or the east of the tile.
    #[inline(always)]
    pub(super) fn rows_touched(self) -> u64 {
        let above = self.at(WEST - 3).east | self.at(EAST - 3).west;
        let beside = self.at(WEST).east | self.at(EAST).west;
        let below = self.at(WEST + 3).east | self.at(EAST + 3).west;
        above >> 63 | beside << 1 | beside | beside >> 1 | below << 63
    }

    /// A vector of the rows of `cells`, which are at `place`, between those one further up and one further down.
    #[inline(always)]
    pub(super) fn three_rows<S: Simd>(
        self,
        simd: S,
        place: usize,
        cells: &Rows,
        row: usize,
    ) -> [S::u64s; 3] {
        let own = load(simd, &cells.0, row);
        let above = if row == 0 {
            let border = self.at(place - 3).tile.alive[TILE - 1];
            rows_above::<S>(S::u64s::splat(simd, border), own)
        } else {
            load(simd, &cells.0, row - 1)
        };
        let below = if row + S::u64s::LEN >= TILE {
            own.slide::<1>(S::u64s::splat(simd, self.at(place + 3).tile.alive[0]))
        } else {
            load(simd, &cells.0, row + 1)
        };
        [above, own, below]
    }

    #[inline(always)]
    pub(super) fn three_rows_beside<S: Simd>(
        self,
        simd: S,
        place: usize,
        row: usize,
    ) -> [S::u64s; 3] {
        self.three_rows(simd, place, &self.at(place).tile.alive, row)
    }
}
