//! One board as a tree that never changes, and so is cheap to share.

use std::sync::{Arc, OnceLock};

use super::{Id, LEAF_LEVEL, LeafPlane, Quarters, Root, TILE_LEVEL, join_leaves, quarter_offset};
use crate::sim::{Census, Point, Rect, Tile, TileKey, TileRef, limits};

/// `Square::count_blocks` cuts a square into so many blocks each way.
pub const BLOCKS: usize = super::LEAF;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counted {
    pub quarters: Quarters,
    pub census: Census,
    /// How many tiles of it have cells.
    pub tiles: u64,
}

/// Each distinct square of a board, in the order in which a walk from the root finishes them. Equal boards are equal here.
#[derive(Debug, PartialEq, Eq)]
pub struct Squares {
    pub(super) planes: usize,
    pub(super) leaves: Vec<LeafPlane>,
    /// Of all its cells, and of the red.
    pub(super) leaf_counts: Vec<[u16; 2]>,
    pub(super) branches: Vec<Counted>,
    pub(super) root: Root,
}

impl Squares {
    pub(super) fn census(&self, id: Id) -> Census {
        if !id.is_leaf() {
            return self.branches[id.index()].census;
        }
        let [all, red] = self.leaf_counts[id.index()].map(u64::from);
        Census {
            blue: all - red,
            red,
        }
    }

    fn planes_of(&self, leaf: Id) -> &[LeafPlane] {
        &self.leaves[leaf.index() * self.planes..][..self.planes]
    }
}

#[derive(Debug)]
pub struct Tree {
    squares: Arc<Squares>,
    bounds: OnceLock<Option<Rect>>,
    /// For each branch, its tile if that has been lent out. A copy starts without them.
    lent: OnceLock<Vec<OnceLock<Box<Tile>>>>,
}

impl Clone for Tree {
    fn clone(&self) -> Self {
        Self {
            squares: self.squares.clone(),
            bounds: self.bounds.clone(),
            lent: OnceLock::new(),
        }
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.squares == other.squares
    }
}

/// A square of a tree that has cells, and where it lies.
#[derive(Clone, Copy)]
pub struct Square<'a> {
    squares: &'a Squares,
    /// The same for all equal squares of one tree.
    pub id: Id,
    pub level: u32,
    pub corner: Point,
}

impl<'a> Square<'a> {
    pub fn rect(self) -> Rect {
        Rect::new(
            self.corner.x,
            self.corner.y,
            1 << self.level,
            1 << self.level,
        )
    }

    pub fn quarter(self, index: usize) -> Option<Self> {
        let id = self.squares.branches[self.id.index()].quarters[index];
        let corner = self.corner + quarter_offset(index, self.level);
        (id != Id::EMPTY).then_some(Self {
            id,
            level: self.level - 1,
            corner,
            ..self
        })
    }

    fn quarters(self) -> impl Iterator<Item = Self> {
        (0..4).filter_map(move |index| self.quarter(index))
    }

    /// The square must be of a tile's level.
    pub fn to_tile(self) -> Tile {
        let squares = self.squares;
        let mut tile = Tile::with_age_planes(squares.planes.saturating_sub(2));
        join_leaves(
            squares.branches[self.id.index()]
                .quarters
                .map(|leaf| squares.planes_of(leaf)),
            &mut tile,
        );
        tile
    }

    /// Its parts that touch `area`, of `level` or, if it is smaller, itself.
    fn visit(self, area: Rect, level: u32, visitor: &mut impl FnMut(Self)) {
        if self.rect().intersection(area).is_none() {
            return;
        }
        if self.level <= level {
            return visitor(self);
        }
        for quarter in self.quarters() {
            quarter.visit(area, level, visitor);
        }
    }

    /// Gives the cells of its blocks of 2^`zoom`, by their places counted in blocks. One block may come in parts.
    pub fn count_blocks(self, zoom: u32, add: &mut impl FnMut(Point, Census)) {
        let block = |cell: Point| Point::new(cell.x >> zoom, cell.y >> zoom);
        if self.level <= zoom {
            return add(block(self.corner), self.squares.census(self.id));
        }
        if self.level > LEAF_LEVEL {
            return self
                .quarters()
                .for_each(|quarter| quarter.count_blocks(zoom, add));
        }
        let planes = self.squares.planes_of(self.id);
        for (y, mut rest) in (0..).zip(planes[0]) {
            let reds = planes.get(1).map_or(0, |red| red[y as usize]);
            while rest != 0 {
                let x = rest.trailing_zeros() >> zoom << zoom;
                let cells = rest & ((1 << (1 << zoom)) - 1) << x;
                rest ^= cells;
                let census = Census {
                    blue: (cells & !reds).count_ones().into(),
                    red: (cells & reds).count_ones().into(),
                };
                add(block(self.corner + Point::new(x.into(), y)), census);
            }
        }
    }
}

impl Tree {
    pub(super) fn of(squares: Squares) -> Self {
        Self {
            squares: Arc::new(squares),
            bounds: OnceLock::new(),
            lent: OnceLock::new(),
        }
    }

    pub(super) fn squares(&self) -> &Squares {
        &self.squares
    }

    /// How many of a tile's planes it uses.
    pub(in crate::sim) fn planes(&self) -> usize {
        self.squares.planes
    }

    pub(super) fn square_count(&self) -> usize {
        self.squares.branches.len() + self.squares.leaf_counts.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.squares.branches) + size_of_val(&*self.squares.leaves)
    }

    /// An empty tree has none.
    pub fn root(&self) -> Option<Square<'_>> {
        let root = self.squares.root;
        let square = Square {
            squares: &self.squares,
            id: root.id,
            level: root.level,
            corner: root.rect().top_left(),
        };
        (root.id != Id::EMPTY).then_some(square)
    }

    pub fn census(&self) -> Census {
        self.squares.census(self.squares.root.id)
    }

    pub fn tile_count(&self) -> usize {
        self.squares.branches[self.squares.root.id.index()]
            .tiles
            .try_into()
            .unwrap_or(usize::MAX)
    }

    /// The squares of `level` that touch `area`. Where the root's own quarters are smaller, they come instead.
    pub fn visit(&self, area: Rect, level: u32, mut visitor: impl FnMut(Square<'_>)) {
        for quarter in self.root().into_iter().flat_map(Square::quarters) {
            quarter.visit(area, level, &mut visitor);
        }
    }

    fn lend(&self, square: Square<'_>) -> TileRef<'_> {
        let lent = self
            .lent
            .get_or_init(|| vec![OnceLock::new(); self.squares.branches.len()]);
        lent[square.id.index()]
            .get_or_init(|| Box::new(square.to_tile()))
            .view()
    }

    pub fn tile(&self, key: TileKey) -> Option<TileRef<'_>> {
        let mut found = None;
        self.visit(key.rect(), TILE_LEVEL, |square| {
            found = Some(self.lend(square))
        });
        found
    }

    /// The squares of its tiles, in reading order.
    pub(in crate::sim) fn tile_squares(&self) -> impl Iterator<Item = Square<'_>> {
        assert!(
            self.tile_count() <= limits::TILES,
            "a vast board is never spelled out"
        );
        // Rows of squares, with the top one last.
        let mut rows: Vec<Vec<Square<'_>>> =
            self.root().into_iter().map(|root| vec![root]).collect();
        let next_row = move || loop {
            let row = rows.pop()?;
            if row[0].level == TILE_LEVEL {
                return Some(row);
            }
            for half in [[2, 3], [0, 1]] {
                let quarters = row
                    .iter()
                    .flat_map(|square| half.map(|index| square.quarter(index)));
                rows.extend(
                    Some(quarters.flatten().collect::<Vec<_>>()).filter(|row| !row.is_empty()),
                );
            }
        };
        std::iter::from_fn(next_row).flatten()
    }

    pub fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)> {
        self.tile_squares()
            .map(|square| (TileKey::of(square.corner), self.lend(square)))
    }

    pub fn bounds(&self) -> Option<Rect> {
        *self.bounds.get_or_init(|| {
            let root = self.root()?;
            let sides = [[0, 2, 1, 3], [1, 3, 0, 2], [0, 1, 2, 3], [2, 3, 0, 1]];
            sides
                .into_iter()
                .filter_map(|side| outermost(root, side))
                .reduce(Rect::union)
        })
    }
}

/// The bounds of some tiles that reach furthest to one side. `quarters` are the two on that side, and then the others.
fn outermost(root: Square<'_>, quarters: [usize; 4]) -> Option<Rect> {
    let mut squares = vec![root];
    for _ in TILE_LEVEL..root.level {
        let halves = |half: &[usize]| -> Vec<_> {
            squares
                .iter()
                .flat_map(|square| half.iter().filter_map(|&index| square.quarter(index)))
                .collect()
        };
        squares = Some(halves(&quarters[..2]))
            .filter(|near| !near.is_empty())
            .unwrap_or_else(|| halves(&quarters[2..]));
        squares.sort_unstable_by_key(|square| square.id);
        squares.dedup_by_key(|square| square.id);
    }
    let bounds = squares
        .iter()
        .filter_map(|square| square.to_tile().view().bounds(TileKey::of(square.corner)));
    bounds.reduce(Rect::union)
}
