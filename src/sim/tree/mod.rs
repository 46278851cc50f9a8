//! Boards as quadtrees in which equal squares are stored once, and HashLife, which steps them.
//!
//! A square of level `n` has 2^n cells a side. Leaves are of level 5, so a tile is a branch of four leaves.

mod builder;
mod collect;
mod freeze;
mod frozen;
mod hashlife;
mod index;
mod leaper;
mod packed;
mod reshape;
mod store;
mod tally;

pub use builder::TreeBuilder;
pub use frozen::{BLOCKS, Square, Tree};
pub use leaper::Leaper;
pub use reshape::Part;

use super::{Point, Rect, Rows, TILE, Tile, TileRef};

const LEAF: usize = TILE / 2;
const LEAF_LEVEL: u32 = LEAF.ilog2();
pub const TILE_LEVEL: u32 = TILE.ilog2();
/// A root lies round the origin, so it takes four tiles to line up with them.
const LEAST_ROOT_LEVEL: u32 = TILE_LEVEL + 1;

/// One bit plane of a leaf, a word a row.
type LeafPlane = [u32; LEAF];

/// A leaf or a branch. The same one stands for an empty square of any level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(u32);

/// North-west, north-east, south-west and south-east.
pub type Quarters = [Id; 4];

impl Id {
    pub const EMPTY: Self = Self(0);
    const LEAF_FLAG: u32 = 1 << 31;

    fn of_leaf(index: usize) -> Self {
        Self(index as u32 | Self::LEAF_FLAG)
    }

    #[inline(always)]
    fn is_leaf(self) -> bool {
        self.0 & Self::LEAF_FLAG != 0
    }

    /// Its place among the leaves or the branches. The first of each is empty.
    #[inline(always)]
    fn index(self) -> usize {
        (self.0 & !Self::LEAF_FLAG) as usize
    }
}

/// The square that holds a whole board, with the origin at its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Root {
    id: Id,
    level: u32,
}

impl Root {
    const EMPTY: Self = Self {
        id: Id::EMPTY,
        level: LEAST_ROOT_LEVEL,
    };

    fn rect(self) -> Rect {
        let half = 1 << (self.level - 1);
        Rect::new(-half, -half, 2 * half, 2 * half)
    }
}

/// Where a quarter lies in a square of some level.
fn quarter_offset(quarter: usize, level: u32) -> Point {
    Point::new(
        (quarter as i64 % 2) << (level - 1),
        (quarter as i64 / 2) << (level - 1),
    )
}

/// Fills a tile's planes from those of its four leaves. Planes that they lack are left as they are.
#[inline(always)]
fn join_leaves(leaves: [&[LeafPlane]; 4], tile: &mut Tile) {
    for (plane, rows) in tile.planes_mut().take(leaves[0].len()).enumerate() {
        for row in 0..LEAF {
            rows[row] = u64::from(leaves[0][plane][row]) | u64::from(leaves[1][plane][row]) << LEAF;
            rows[LEAF + row] =
                u64::from(leaves[2][plane][row]) | u64::from(leaves[3][plane][row]) << LEAF;
        }
    }
}

/// The most planes that a tile can have: its cells, its red ones, and eight for their ages.
const MOST_PLANES: usize = 10;

/// Fills a leaf's planes from the part of a tile whose top left is at `corner`.
#[inline(always)]
fn cut_leaf(tile: TileRef<'_>, corner: Point, leaf: &mut [LeafPlane]) {
    let planes = tile.planes().chain(std::iter::repeat(&Rows::ZERO));
    for (own, rows) in leaf.iter_mut().zip(planes) {
        for (word, row) in own.iter_mut().zip(&rows[corner.y as usize..][..LEAF]) {
            *word = (row >> corner.x) as u32;
        }
    }
}
