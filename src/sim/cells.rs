//! What can be asked of any set of cells: a live board or a stored pattern.

use xxhash_rust::xxh3::Xxh3;

use super::{
    Cell, Error, Pattern, Point, Rect, TILE, TileKey, TileRef,
    kernel::Vectors,
    limits,
    tile::{span_mask, within_tile},
    tree::{Part, TILE_LEVEL, Tree},
};

/// How many cells each side has. Under a Generations rule, a dying cell still counts for its side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Live blue cells.
    pub blue: u64,
    /// Live red cells.
    pub red: u64,
}

impl Census {
    /// All live cells.
    pub fn population(self) -> u64 {
        self.blue + self.red
    }
}

/// Cells of one state, side by side in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub start: Point,
    pub length: i64,
    pub state: Cell,
    /// For how many generations they have been dying.
    pub age: u8,
}

impl Run {
    pub fn living(start: Point, length: i64, state: Cell) -> Self {
        Self {
            start,
            length,
            state,
            age: 0,
        }
    }
}

pub trait Cells {
    /// The tree that holds them, if they are not held as tiles.
    fn tree(&self) -> Option<&Tree> {
        None
    }

    /// Whether there are more tiles than could be spelled out. Only a tree can hold so many.
    fn is_vast(&self) -> bool {
        self.tile_count() > limits::TILES
    }

    /// Refuses a vast board. `purpose` needs every cell, and follows "too large for".
    fn check_not_vast(&self, purpose: &'static str) -> Result<(), Error> {
        if self.is_vast() {
            Err(Error::Vast(purpose))
        } else {
            Ok(())
        }
    }

    /// The most planes that the ages of a tile's dying cells take.
    fn age_planes(&self) -> usize {
        match self.tree() {
            Some(tree) => tree.planes().saturating_sub(2),
            None => self
                .tiles()
                .map(|(_, tile)| tile.trimmed().ages.len())
                .max()
                .unwrap_or(0),
        }
    }

    /// The memory that they take as a pattern.
    fn bytes(&self) -> usize {
        let Some(tree) = self.tree() else {
            let ages = self
                .tiles()
                .next()
                .map_or(0, |(_, tile)| size_of_val(tile.ages));
            return self.tile_count() * (Pattern::TILE_BYTES + ages);
        };
        tree.bytes()
    }

    fn tile(&self, key: TileKey) -> Option<TileRef<'_>>;

    /// Every stored tile, in no order. Some may be empty. The board must not be vast, here or for its runs.
    fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)>;

    fn tile_count(&self) -> usize;

    /// Visits the stored tiles that touch `area`, in time bound by the smaller of the area and the board.
    fn visit(&self, area: Rect, mut visitor: impl FnMut(TileKey, TileRef<'_>)) {
        if let Some(tree) = self.tree() {
            return tree.visit(area, TILE_LEVEL, |square| {
                visitor(TileKey::of(square.corner), square.to_tile().view())
            });
        }
        // Reading order is kinder to the cache of whoever paints the tiles, so it wins a near thing.
        if TileKey::extent(area).area() < 2 * self.tile_count() as i128 {
            for key in TileKey::covering(area) {
                if let Some(tile) = self.tile(key) {
                    visitor(key, tile);
                }
            }
        } else {
            for (key, tile) in self.tiles() {
                if key.rect().intersection(area).is_some() {
                    visitor(key, tile);
                }
            }
        }
    }

    fn cell(&self, point: Point) -> Cell {
        let tile = self.tile(TileKey::of(point)).unwrap_or(TileRef::EMPTY);
        let row = within_tile(point.y);
        let column = within_tile(point.x);
        match (tile.alive[row] >> column & 1, tile.red[row] >> column & 1) {
            (0, _) => Cell::Dead,
            (_, 0) => Cell::Blue,
            _ => Cell::Red,
        }
    }

    /// The same, except that a dying cell is dead.
    fn living_cell(&self, point: Point) -> Cell {
        let tile = self.tile(TileKey::of(point)).unwrap_or(TileRef::EMPTY);
        let is_dying = tile.dying_in(within_tile(point.y)) >> within_tile(point.x) & 1 == 1;
        if is_dying {
            Cell::Dead
        } else {
            self.cell(point)
        }
    }

    /// Row `y` of `area`, in `.`, `B` and `R`.
    fn row_text(&self, area: Rect, y: i64) -> String {
        let letter = |x| match self.cell(Point::new(x, y)) {
            Cell::Dead => '.',
            Cell::Blue => 'B',
            Cell::Red => 'R',
        };
        (area.x..area.right()).map(letter).collect()
    }

    fn census(&self) -> Census {
        if let Some(tree) = self.tree() {
            return tree.census();
        }
        Vectors::best().run(
            #[inline(always)]
            || {
                let mut alive = 0;
                let mut red = 0;
                for (_, tile) in self.tiles() {
                    alive += tile.alive.count();
                    red += tile.red.count();
                }
                Census {
                    blue: alive - red,
                    red,
                }
            },
        )
    }

    /// The smallest rectangle that holds the live cells.
    fn bounds(&self) -> Option<Rect> {
        if let Some(tree) = self.tree() {
            return tree.bounds();
        }
        self.tiles()
            .filter_map(|(key, tile)| tile.bounds(key))
            .reduce(Rect::union)
    }

    /// The tiles with live cells, in reading order.
    fn sorted_tiles(&self) -> Vec<(TileKey, TileRef<'_>)> {
        let mut tiles: Vec<_> = self
            .tiles()
            .filter(|(_, tile)| !tile.alive.is_clear())
            .collect();
        tiles.sort_unstable_by_key(|&(key, _)| key);
        tiles
    }

    /// A digest of the live cells, their places and their sides. Saves and scripts rely on its value.
    /// For a vast board it is a digest of the tree instead.
    fn hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        let mut add = |key: TileKey, tile: TileRef<'_>| {
            hasher.update(&key.column.to_le_bytes());
            hasher.update(&key.row.to_le_bytes());
            for plane in tile.trimmed().planes() {
                hasher.update(plane.map(u64::to_le_bytes).as_flattened());
            }
        };
        match self.tree() {
            Some(tree) if self.is_vast() => hasher.update(&tree.to_bytes()),
            Some(tree) => tree
                .tile_squares()
                .for_each(|square| add(TileKey::of(square.corner), square.to_tile().view())),
            None => self
                .sorted_tiles()
                .into_iter()
                .for_each(|(key, tile)| add(key, tile)),
        }
        hasher.digest()
    }

    fn to_pattern(&self) -> Pattern {
        if let Some(tree) = self.tree() {
            return tree.clone().into();
        }
        self.tiles()
            .map(|(key, tile)| (key, tile.to_tile()))
            .collect()
    }

    /// The live cells inside `area`, where they are.
    fn cropped(&self, area: Rect) -> Pattern {
        if let Some(tree) = self.tree() {
            return tree
                .edited(Part::Outside(area), &|mut tile, outside| {
                    tile.set_all(outside, Cell::Dead)
                })
                .into();
        }
        let mut pattern = Pattern::default();
        self.visit(area, |key, tile| {
            let mask = key.mask(area);
            let mut tile = tile.to_tile();
            for row in 0..TILE {
                tile.view_mut().set(row, !mask[row], Cell::Dead);
            }
            pattern.insert(key, tile);
        });
        pattern
    }

    /// Visits the longest runs of live cells, in reading order.
    fn try_for_each_run<E>(&self, mut visitor: impl FnMut(Run) -> Result<(), E>) -> Result<(), E> {
        let mut open: Option<Run> = None;
        for band in self.sorted_tiles().chunk_by(|a, b| a.0.row == b.0.row) {
            for (row, (key, tile)) in
                (0..TILE).flat_map(|row| band.iter().map(move |tile| (row, tile)))
            {
                let mut rest = tile.alive[row];
                while rest != 0 {
                    let first = rest.trailing_zeros();
                    let is_red = tile.red[row] >> first & 1 == 1;
                    let state = if is_red { Cell::Red } else { Cell::Blue };
                    let side = if is_red {
                        tile.red[row]
                    } else {
                        rest & !tile.red[row]
                    };
                    let age = tile.age(row, first);
                    let digits = (0..).zip(tile.ages);
                    let alike = digits.fold(side, |alike, (digit, plane)| {
                        alike & (plane[row] ^ u64::from(!age >> digit & 1).wrapping_neg())
                    });
                    let length = (alike >> first).trailing_ones();
                    rest &= !span_mask(first as usize, length as usize);
                    let start = key.rect().top_left() + Point::new(first.into(), row as i64);
                    let length = i64::from(length);
                    if let Some(run) = &mut open {
                        if run.state == state
                            && run.age == age
                            && run.start + Point::new(run.length, 0) == start
                        {
                            run.length += length;
                            continue;
                        }
                        visitor(*run)?;
                    }
                    open = Some(Run {
                        start,
                        length,
                        state,
                        age,
                    });
                }
            }
        }
        if let Some(run) = open {
            visitor(run)?;
        }
        Ok(())
    }

    fn for_each_run(&self, mut visitor: impl FnMut(Run)) {
        let Ok(()) = self.try_for_each_run(|run| {
            visitor(run);
            Ok::<(), std::convert::Infallible>(())
        });
    }
}
