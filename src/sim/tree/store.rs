//! Squares that are being worked on. Each is made once, so equal squares have equal ids.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{
    Id, LEAF, LEAST_ROOT_LEVEL, LeafPlane, MOST_PLANES, Quarters, Root, TILE_LEVEL, cut_leaf,
    index::Index, join_leaves, quarter_offset,
};
use crate::sim::{Error, Point, Tile, TileRef, limits};

#[derive(Clone, Copy)]
pub struct Branch {
    pub quarters: Quarters,
    /// Its middle half, a quarter of its side in generations later.
    pub future: Id,
}

impl Branch {
    /// A future that has not been worked out.
    pub const UNKNOWN: Id = Id(u32::MAX);
}

/// Every square comes after its quarters.
pub struct Store {
    /// Of each leaf, in a tile's order.
    pub planes: usize,
    pub branches: Vec<Branch>,
    pub leaves: Vec<LeafPlane>,
    branch_index: Index,
    leaf_index: Index,
}

#[inline(always)]
fn hash_of_branch([a, b, c, d]: Quarters) -> u64 {
    let north = u64::from(a.0) << 32 | u64::from(b.0);
    let south = u64::from(c.0) << 32 | u64::from(d.0);
    let product =
        u128::from(north ^ 0x243f_6a88_85a3_08d3) * u128::from(south ^ 0x1319_8a2e_0370_7344);
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
fn hash_of_leaf(planes: &[LeafPlane]) -> u64 {
    FxBuildHasher.hash_one(planes.as_flattened())
}

impl Store {
    pub fn new(planes: usize) -> Self {
        Self {
            planes,
            branches: vec![Branch {
                quarters: [Id::EMPTY; 4],
                future: Id::EMPTY,
            }],
            leaves: vec![[0; LEAF]; planes],
            branch_index: Index::of([].into_iter()),
            leaf_index: Index::of([].into_iter()),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.branches)
            + size_of_val(&*self.leaves)
            + self.branch_index.bytes()
            + self.leaf_index.bytes()
    }

    pub fn check_room(&self) -> Result<(), Error> {
        if self.bytes() > limits::BOARD_BYTES {
            Err(Error::BoardLimit)
        } else {
            Ok(())
        }
    }

    pub fn reindex_branches(&mut self) {
        let hashes = self.branches[1..]
            .iter()
            .map(|branch| hash_of_branch(branch.quarters));
        self.branch_index.rebuild(hashes);
    }

    pub fn reindex_leaves(&mut self) {
        let hashes = self
            .leaves
            .chunks_exact(self.planes)
            .skip(1)
            .map(hash_of_leaf);
        self.leaf_index.rebuild(hashes);
    }

    #[inline(always)]
    pub fn quarters(&self, branch: Id) -> Quarters {
        self.branches[branch.0 as usize].quarters
    }

    #[inline(always)]
    pub fn planes_of(&self, leaf: Id) -> &[LeafPlane] {
        &self.leaves[leaf.index() * self.planes..][..self.planes]
    }

    #[inline(always)]
    pub fn join(&mut self, quarters: Quarters) -> Id {
        if quarters == [Id::EMPTY; 4] {
            return Id::EMPTY;
        }
        let is_at = |place: usize| self.branches[place].quarters == quarters;
        match self.branch_index.find(hash_of_branch(quarters), is_at) {
            Ok(place) => Id(place as u32),
            Err(vacancy) => {
                let place = self.branches.len();
                self.branch_index.fill(vacancy, place);
                self.branches.push(Branch {
                    quarters,
                    future: Branch::UNKNOWN,
                });
                if self.branch_index.is_crowded_by(place) {
                    self.reindex_branches();
                }
                Id(place as u32)
            }
        }
    }

    #[inline(always)]
    pub fn leaf(&mut self, planes: &[LeafPlane]) -> Id {
        if planes[0].iter().fold(0, |cells, row| cells | row) == 0 {
            return Id::EMPTY;
        }
        let is_at = |place: usize| self.planes_of(Id::of_leaf(place)) == planes;
        match self.leaf_index.find(hash_of_leaf(planes), is_at) {
            Ok(place) => Id::of_leaf(place),
            Err(vacancy) => {
                let place = self.leaves.len() / self.planes;
                self.leaf_index.fill(vacancy, place);
                self.leaves.extend_from_slice(planes);
                if self.leaf_index.is_crowded_by(place) {
                    self.reindex_leaves();
                }
                Id::of_leaf(place)
            }
        }
    }

    /// The leaf whose top left lies at `corner` in a tile.
    #[inline(always)]
    pub fn leaf_from(&mut self, tile: TileRef<'_>, corner: Point) -> Id {
        // The usual case has a length that the compiler knows.
        if self.planes == 1 {
            let mut leaf = [[0; LEAF]];
            cut_leaf(tile, corner, &mut leaf);
            return self.leaf(&leaf);
        }
        let leaf = &mut [[0; LEAF]; MOST_PLANES][..self.planes];
        cut_leaf(tile, corner, leaf);
        self.leaf(leaf)
    }

    pub fn add_tile(&mut self, tile: TileRef<'_>) -> Id {
        let leaves =
            [0, 1, 2, 3].map(|quarter| self.leaf_from(tile, quarter_offset(quarter, TILE_LEVEL)));
        self.join(leaves)
    }

    pub fn blank_tile(&self) -> Tile {
        Tile::with_age_planes(self.planes.saturating_sub(2))
    }

    #[inline(always)]
    pub fn fill_tile(&self, [a, b, c, d]: Quarters, tile: &mut Tile) {
        join_leaves(
            [
                self.planes_of(a),
                self.planes_of(b),
                self.planes_of(c),
                self.planes_of(d),
            ],
            tile,
        );
    }

    pub fn tile(&self, branch: Id) -> Tile {
        let mut tile = self.blank_tile();
        self.fill_tile(self.quarters(branch), &mut tile);
        tile
    }

    /// The quarters of the square that lies in the middle of four branches.
    #[inline(always)]
    pub fn innermost(&self, [a, b, c, d]: Quarters) -> Quarters {
        [
            self.quarters(a)[3],
            self.quarters(b)[2],
            self.quarters(c)[1],
            self.quarters(d)[0],
        ]
    }

    /// The same board, in a square of at least this level.
    pub fn grown(&mut self, mut root: Root, level: u32) -> Root {
        while root.level < level {
            let inner = self.quarters(root.id);
            let outer = [0, 1, 2, 3].map(|quarter| {
                let mut quarters = [Id::EMPTY; 4];
                quarters[3 - quarter] = inner[quarter];
                self.join(quarters)
            });
            root = Root {
                id: self.join(outer),
                level: root.level + 1,
            };
        }
        root
    }

    /// The same board, in the smallest square that holds it.
    pub fn shrunk(&mut self, mut root: Root) -> Root {
        while root.level > LEAST_ROOT_LEVEL {
            let outer = self.quarters(root.id);
            let inner = self.innermost(outer);
            let filled = |quarters: &[Id]| quarters.iter().filter(|&&id| id != Id::EMPTY).count();
            if filled(outer.map(|id| self.quarters(id)).as_flattened()) > filled(&inner) {
                break;
            }
            root = Root {
                id: self.join(inner),
                level: root.level - 1,
            };
        }
        root
    }
}

/// The four by four squares that four branches hold, row by row.
pub struct Sixteen([Id; 16]);

impl Sixteen {
    #[inline(always)]
    pub fn of(store: &Store, [a, b, c, d]: Quarters) -> Self {
        let [a, b, c, d] = [
            store.quarters(a),
            store.quarters(b),
            store.quarters(c),
            store.quarters(d),
        ];
        Self([
            a[0], a[1], b[0], b[1], a[2], a[3], b[2], b[3], c[0], c[1], d[0], d[1], c[2], c[3],
            d[2], d[3],
        ])
    }

    /// The two by two of them from a column and a row on.
    #[inline(always)]
    pub fn four_at(&self, column: usize, row: usize) -> Quarters {
        let first = 4 * row + column;
        [
            self.0[first],
            self.0[first + 1],
            self.0[first + 4],
            self.0[first + 5],
        ]
    }
}
