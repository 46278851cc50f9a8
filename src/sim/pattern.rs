//! Cells that are not being stepped: a file's contents, a stamp, a keyframe.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Cell, Cells, Point, Rect, Run, TILE, TileKey, TileRef,
    tile::{Tile, span_mask, within_tile},
};

/// A sparse set of live cells. Every stored tile has some.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    tiles: FxHashMap<TileKey, Box<Tile>>,
}

/// A quarter turn or a mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    LeftRight,
    UpDown,
}

impl Pattern {
    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.tiles.len())
    }

    /// The memory that so many tiles take, with their bookkeeping.
    pub fn bytes_for(tiles: usize) -> usize {
        tiles * (size_of::<Tile>() + 128)
    }

    pub(super) fn insert(&mut self, key: TileKey, tile: Tile) {
        if !tile.alive.is_clear() {
            self.tiles.insert(key, Box::new(tile));
        }
    }

    fn tile_mut(&mut self, key: TileKey) -> &mut Tile {
        self.tiles
            .entry(key)
            .or_insert_with(|| Box::new(Tile::EMPTY))
    }

    /// Adds a run of live cells.
    pub fn add(&mut self, run: Run) {
        debug_assert_ne!(run.state, Cell::Dead);
        let mut x = run.start.x;
        let y = run.start.y;
        let end = run.start.x + run.length;
        while x < end {
            let first = within_tile(x);
            let length = (end - x).min((TILE - first) as i64);
            let tile = self.tile_mut(TileKey::of(Point::new(x, y)));
            tile.view_mut()
                .set(within_tile(y), span_mask(first, length as usize), run.state);
            x += length;
        }
    }

    pub fn add_cell(&mut self, start: Point, state: Cell) {
        self.add(Run {
            start,
            length: 1,
            state,
        });
    }

    /// The tiles that the pattern would fill after a move, found without making them.
    pub fn keys_when_moved(&self, by: Point) -> FxHashSet<TileKey> {
        let bounds = self.tiles().filter_map(|(key, tile)| tile.bounds(key));
        bounds
            .flat_map(|bounds| TileKey::covering(bounds.moved(by)))
            .collect()
    }

    pub fn moved(&self, by: Point) -> Self {
        let mut moved = Self::default();
        let shift = within_tile(by.x);
        for (key, tile) in &self.tiles {
            for row in (0..TILE).filter(|&row| tile.alive[row] != 0) {
                let start = key.rect().top_left() + by + Point::new(0, row as i64);
                let alive = u128::from(tile.alive[row]) << shift;
                let red = u128::from(tile.red[row]) << shift;
                for half in 0..2 {
                    let alive = (alive >> (64 * half)) as u64;
                    let red = (red >> (64 * half)) as u64;
                    if alive != 0 {
                        let target = moved.tile_mut(TileKey::of(start).offset(half, 0));
                        target.alive[within_tile(start.y)] |= alive;
                        target.red[within_tile(start.y)] |= red;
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
    pub fn turned(&self, turn: Turn, frame: Rect) -> Self {
        let mut turned = Self::default();
        self.for_each_run(|run| {
            let Point { x, y } = run.start - frame.top_left();
            for x in x..x + run.length {
                let place = match turn {
                    Turn::Clockwise => Point::new(frame.height - 1 - y, x),
                    Turn::LeftRight => Point::new(frame.width - 1 - x, y),
                    Turn::UpDown => Point::new(x, frame.height - 1 - y),
                };
                turned.add_cell(place + frame.top_left(), run.state);
            }
        });
        turned
    }

    /// The same cells, all on one side.
    pub fn on_side(mut self, side: Cell) -> Self {
        for tile in self.tiles.values_mut() {
            tile.red = if side == Cell::Red {
                tile.alive
            } else {
                super::Rows::ZERO
            };
        }
        self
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
    fn tile(&self, key: TileKey) -> Option<TileRef<'_>> {
        self.tiles.get(&key).map(|tile| tile.view())
    }

    fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)> {
        self.tiles.iter().map(|(&key, tile)| (key, tile.view()))
    }

    fn tile_count(&self) -> usize {
        self.tiles.len()
    }
}
