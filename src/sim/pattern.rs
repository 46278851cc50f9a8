//! Cells that are not being stepped: a file's contents, a stamp, a keyframe.

use rayon::iter::Either;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Cell, Cells, Error, Point, Rect, Rows, Run, TILE, TileKey, TileRef, Tree,
    tile::{Tile, TileMut, span_mask, within_tile},
    tree::Part,
};

/// A sparse set of live cells. Every stored tile has some.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    tiles: FxHashMap<TileKey, Box<Tile>>,
    /// With one, there are no tiles.
    tree: Option<Tree>,
}

/// A quarter turn or a mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    LeftRight,
    UpDown,
}

impl Turn {
    /// Where a cell goes within `frame`, whose top left stays where it is.
    pub fn of(self, cell: Point, frame: Rect) -> Point {
        let Point { x, y } = cell - frame.top_left();
        frame.top_left()
            + match self {
                Self::Clockwise => Point::new(frame.height - 1 - y, x),
                Self::LeftRight => Point::new(frame.width - 1 - x, y),
                Self::UpDown => Point::new(x, frame.height - 1 - y),
            }
    }
}

impl Pattern {
    /// The memory of a tile with no dying cells, with its bookkeeping.
    pub const TILE_BYTES: usize = 2 * size_of::<Rows>() + 128;

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.tile_count() == 0
    }

    pub(super) fn insert(&mut self, key: TileKey, mut tile: Tile) {
        if !tile.alive.is_clear() {
            tile.ages.truncate(tile.view().trimmed().ages.len());
            self.tiles.insert(key, Box::new(tile));
        }
    }

    fn tile_mut(&mut self, key: TileKey, age_planes: usize) -> &mut Tile {
        debug_assert!(self.tree.is_none());
        let tile = self
            .tiles
            .entry(key)
            .or_insert_with(|| Box::new(Tile::EMPTY));
        if tile.ages.len() < age_planes {
            tile.ages.resize(age_planes, Rows::ZERO);
        }
        tile
    }

    /// Adds a run of live cells, to a pattern that is held as tiles.
    pub fn add(&mut self, run: Run) {
        debug_assert_ne!(run.state, Cell::Dead);
        let mut x = run.start.x;
        let y = run.start.y;
        let end = run.start.x + run.length;
        let age_planes = (u8::BITS - run.age.leading_zeros()) as usize;
        while x < end {
            let first = within_tile(x);
            let length = (end - x).min((TILE - first) as i64);
            let mask = span_mask(first, length as usize);
            let mut tile = self
                .tile_mut(TileKey::of(Point::new(x, y)), age_planes)
                .view_mut();
            tile.set(within_tile(y), mask, run.state);
            tile.set_age(within_tile(y), mask, run.age);
            x += length;
        }
    }

    /// Adds the live ones of some cells, which lie in row `y` from column 0 on.
    pub fn add_row(&mut self, y: i64, cells: &[Cell]) {
        let mut x = 0;
        for run in cells.chunk_by(|a, b| a == b) {
            if run[0] != Cell::Dead {
                self.add(Run::living(Point::new(x, y), run.len() as i64, run[0]));
            }
            x += run.len() as i64;
        }
    }

    pub fn add_cell(&mut self, start: Point, state: Cell) {
        self.add(Run::living(start, 1, state));
    }

    /// The tiles that the pattern would fill after a move, found without making them.
    pub fn keys_when_moved(&self, by: Point) -> FxHashSet<TileKey> {
        let bounds = self.tiles().filter_map(|(key, tile)| tile.bounds(key));
        bounds
            .flat_map(|bounds| TileKey::covering(bounds.moved(by)))
            .collect()
    }

    /// The same as `moved`, except that a tree stays one, and so may be vast.
    pub fn placed(&self, by: Point) -> Result<Self, Error> {
        match &self.tree {
            Some(tree) => tree.moved(by).map(Self::from),
            None => Ok(self.moved(by)),
        }
    }

    /// The pattern must not be vast.
    pub fn moved(&self, by: Point) -> Self {
        let mut moved = Self::default();
        let shift = within_tile(by.x);
        for (key, tile) in self.tiles() {
            for row in (0..TILE).filter(|&row| tile.alive[row] != 0) {
                let start = key.rect().top_left() + by + Point::new(0, row as i64);
                for half in 0..2 {
                    let part =
                        |plane: &Rows| (u128::from(plane[row]) << shift >> (64 * half)) as u64;
                    if part(tile.alive) != 0 {
                        let age_planes = tile.ages.iter().rposition(|plane| part(plane) != 0);
                        let target = moved.tile_mut(
                            TileKey::of(start).offset(half, 0),
                            age_planes.map_or(0, |last| last + 1),
                        );
                        for (target, plane) in target.planes_mut().zip(tile.planes()) {
                            target[within_tile(start.y)] |= part(plane);
                        }
                    }
                }
            }
        }
        moved
    }

    /// The same cells, with the top left of their bounds at the origin.
    #[cfg(test)]
    pub fn at_origin(&self) -> Self {
        self.moved(Point::default() - self.bounds().map(Rect::top_left).unwrap_or_default())
    }

    /// Turns the pattern within `frame`, whose top left stays where it is.
    pub fn turned(&self, turn: Turn, frame: Rect) -> Result<Self, Error> {
        if let Some(tree) = &self.tree {
            let origin = Point::default();
            let by = turn.of(origin, frame) - turn.of(origin, Rect::new(-1, -1, 2, 2));
            return tree.turned(turn).moved(by).map(Self::from);
        }
        let mut turned = Self::default();
        self.for_each_run(|run| {
            for x in 0..run.length {
                let start = turn.of(run.start + Point::new(x, 0), frame);
                turned.add(Run {
                    start,
                    length: 1,
                    ..run
                });
            }
        });
        Ok(turned)
    }

    fn edited(self, edit: &dyn Fn(TileMut<'_>)) -> Self {
        if let Some(tree) = &self.tree {
            return match tree.bounds() {
                Some(bounds) => tree
                    .edited(Part::Inside(bounds), &|tile, _| edit(tile))
                    .into(),
                None => self,
            };
        }
        let edited = |(key, mut tile): (TileKey, Box<Tile>)| {
            edit(tile.view_mut());
            (key, *tile)
        };
        self.tiles.into_iter().map(edited).collect()
    }

    /// The same cells, all on one side.
    pub fn on_side(self, side: Cell) -> Self {
        self.edited(&|mut tile| tile.recolour(&Rows::FULL, side))
    }

    /// Without the cells that have been dying for more than `decay` generations.
    pub fn expired(self, decay: u8) -> Self {
        self.edited(&|mut tile| tile.expire(&Rows::FULL, decay))
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        if self.tree.is_none() && other.tree.is_none() {
            self.tiles == other.tiles
        } else {
            Tree::of_cells(self) == Tree::of_cells(other)
        }
    }
}

impl From<Tree> for Pattern {
    fn from(tree: Tree) -> Self {
        Self {
            tree: Some(tree),
            ..Self::default()
        }
    }
}

impl FromIterator<(TileKey, Tile)> for Pattern {
    fn from_iter<I: IntoIterator<Item = (TileKey, Tile)>>(tiles: I) -> Self {
        let mut pattern = Self::default();
        for (key, tile) in tiles {
            pattern.insert(key, tile);
        }
        pattern
    }
}

impl Cells for Pattern {
    fn tree(&self) -> Option<&Tree> {
        self.tree.as_ref()
    }

    fn tile(&self, key: TileKey) -> Option<TileRef<'_>> {
        match &self.tree {
            Some(tree) => tree.tile(key),
            None => self.tiles.get(&key).map(|tile| tile.view()),
        }
    }

    fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)> {
        match &self.tree {
            Some(tree) => Either::Left(tree.tiles()),
            None => Either::Right(self.tiles.iter().map(|(&key, tile)| (key, tile.view()))),
        }
    }

    fn tile_count(&self) -> usize {
        self.tree
            .as_ref()
            .map_or(self.tiles.len(), Tree::tile_count)
    }
}
