//! Where a finite world's tiles lie in memory: in bands from top to bottom, each a row of stacks from west to east.

use crate::sim::{Edges, Size, TILE, TileKey, kernel::STACK};

#[derive(Clone, Copy)]
pub struct Layout {
    /// Tiles from west to east.
    pub across: usize,
    /// Columns in use in the last of them, from 1 to 64.
    pub last_columns: usize,
    /// Rows of cells.
    pub height: usize,
    pub wraps: bool,
}

/// The rows of cells that one row of stacks holds.
#[derive(Clone, Copy)]
pub struct Band {
    pub top: usize,
    pub height: usize,
    across: usize,
}

impl Band {
    /// Tiles in each of its stacks.
    pub fn depth(self) -> usize {
        self.height.div_ceil(TILE)
    }

    /// The key of each of its tiles in turn, and how many of that tile's rows are in use.
    pub fn tiles(self) -> impl Iterator<Item = (TileKey, usize)> {
        let tile = move |column: usize, level: usize| {
            let key = TileKey {
                column: column as i64,
                row: (self.top / TILE + level) as i64,
            };
            (key, (self.height - level * TILE).min(TILE))
        };
        (0..self.across)
            .flat_map(move |column| (0..self.depth()).map(move |level| tile(column, level)))
    }
}

impl Layout {
    pub fn new(size: Size, edges: Edges) -> Self {
        let width = size.width as usize;
        let height = size.height as usize;
        Self {
            across: width.div_ceil(TILE),
            last_columns: (width - 1) % TILE + 1,
            height,
            wraps: edges == Edges::Wrap,
        }
    }

    pub fn tiles(self) -> usize {
        self.across * self.height.div_ceil(TILE)
    }

    pub fn bands(self) -> usize {
        self.height.div_ceil(STACK * TILE)
    }

    /// Only the last band may have fewer.
    pub fn tiles_per_band(self) -> usize {
        self.across * STACK
    }

    pub fn band(self, index: usize) -> Band {
        let top = index * STACK * TILE;
        Band {
            top,
            height: (self.height - top).min(STACK * TILE),
            across: self.across,
        }
    }

    pub fn index(self, key: TileKey) -> Option<usize> {
        let column = usize::try_from(key.column).ok()?;
        let row = usize::try_from(key.row).ok()?;
        (column < self.across && row < self.height.div_ceil(TILE)).then(|| {
            row / STACK * self.tiles_per_band()
                + column * self.band(row / STACK).depth()
                + row % STACK
        })
    }

    /// On a torus, the word that lies west of a row's first, given its last.
    #[inline(always)]
    pub fn west_of_first(self, last: u64) -> u64 {
        last << (TILE - self.last_columns)
    }

    /// On a torus, a row's last word with the row's first cell just past its end, if there is room.
    #[inline(always)]
    pub fn last_joined(self, last: u64, first: u64) -> u64 {
        last | (first & 1) << 1 << (self.last_columns - 1)
    }
}
