//! From a store to a tree of just one board, and back.

use rustc_hash::FxHashMap;

use super::{
    Id, LEAF, LEAF_LEVEL, MOST_PLANES, Root, TILE_LEVEL, Tree,
    frozen::{Counted, Squares},
    store::Store,
};
use crate::sim::{Error, limits};

struct Freezer<'a> {
    store: &'a Store,
    squares: Squares,
    frozen: FxHashMap<Id, Id>,
}

impl Freezer<'_> {
    fn freeze(&mut self, id: Id, level: u32) -> Id {
        if id == Id::EMPTY {
            return id;
        }
        if let Some(&frozen) = self.frozen.get(&id) {
            return frozen;
        }
        let frozen = if level == LEAF_LEVEL {
            self.squares.add_leaf(self.store.planes_of(id))
        } else {
            let quarters = self
                .store
                .quarters(id)
                .map(|quarter| self.freeze(quarter, level - 1));
            self.squares.add_branch(quarters, level)
        };
        self.frozen.insert(id, frozen);
        frozen
    }
}

impl Squares {
    fn add_leaf(&mut self, planes: &[super::LeafPlane]) -> Id {
        let count = |plane: usize| {
            planes.get(plane).map_or(0, |rows| {
                rows.iter().map(|row| row.count_ones()).sum::<u32>() as u16
            })
        };
        self.leaves.extend_from_slice(planes);
        self.leaf_counts.push([count(0), count(1)]);
        Id::of_leaf(self.leaf_counts.len() - 1)
    }

    /// Counts saturate, and a tree in which they have is refused.
    fn add_branch(&mut self, quarters: super::Quarters, level: u32) -> Id {
        let mut branch = Counted {
            quarters,
            ..Counted::default()
        };
        for quarter in quarters {
            let census = self.census(quarter);
            branch.census.blue = branch.census.blue.saturating_add(census.blue);
            branch.census.red = branch.census.red.saturating_add(census.red);
            branch.tiles = match level {
                TILE_LEVEL => 1,
                _ => branch
                    .tiles
                    .saturating_add(self.branches[quarter.index()].tiles),
            };
        }
        self.branches.push(branch);
        Id(self.branches.len() as u32 - 1)
    }

    /// Drops the last planes, as far as they are clear, so that equal boards are stored alike.
    fn trim_planes(&mut self) {
        let planes = self.planes;
        let is_used = |&plane: &usize| {
            self.leaves[plane..]
                .iter()
                .step_by(planes)
                .any(|rows| *rows != [0; LEAF])
        };
        self.planes = (1..planes).rfind(is_used).map_or(1, |last| last + 1);
        let mut places = (0..planes).cycle();
        self.leaves.retain(|_| places.next() < Some(self.planes));
        self.leaves.shrink_to_fit();
        self.branches.shrink_to_fit();
    }
}

impl Store {
    /// The root must be shrunk.
    pub fn freeze(&self, root: Root) -> Tree {
        let squares = Squares {
            planes: self.planes,
            leaves: vec![[0; LEAF]; self.planes],
            leaf_counts: vec![[0; 2]],
            branches: vec![Counted::default()],
            root,
        };
        let mut freezer = Freezer {
            store: self,
            squares,
            frozen: FxHashMap::default(),
        };
        freezer.squares.root.id = freezer.freeze(root.id, root.level);
        freezer.squares.trim_planes();
        Tree::of(freezer.squares)
    }

    /// The same, for a board that may have passed a limit.
    pub fn checked(&self, root: Root) -> Result<Tree, Error> {
        if root.level > limits::ROAMING.ilog2() + 1 {
            return Err(Error::RoamingLimit);
        }
        let tree = self.freeze(root);
        if tree.census().blue.saturating_add(tree.census().red) > limits::POPULATION {
            return Err(Error::PopulationLimit);
        }
        Ok(tree)
    }

    /// The store must have all the tree's planes.
    pub fn thaw(&mut self, tree: &Tree) -> Root {
        let squares = tree.squares();
        let mut leaf = [[0; LEAF]; MOST_PLANES];
        let mut leaves = Vec::new();
        for planes in squares.leaves.chunks_exact(squares.planes) {
            leaf[..planes.len()].copy_from_slice(planes);
            leaves.push(self.leaf(&leaf[..self.planes]));
        }
        let mut branches = vec![Id::EMPTY];
        for branch in &squares.branches[1..] {
            let thawed = |id: Id| {
                if id.is_leaf() {
                    leaves[id.index()]
                } else {
                    branches[id.index()]
                }
            };
            branches.push(self.join(branch.quarters.map(thawed)));
        }
        Root {
            id: branches[squares.root.id.index()],
            ..squares.root
        }
    }
}
