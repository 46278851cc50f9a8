//! Cells are stored in tiles of 64x64: a word a row, the leftmost cell in bit 0, in two bit planes.

use std::ops::{Deref, DerefMut, Range};

use super::{Point, Rect, named_values};

/// The side of a tile.
pub const TILE: usize = 64;
const SIDE: i64 = TILE as i64;

named_values! {
    /// The state of one cell.
    pub enum Cell {
        /// Not alive.
        Dead = "dead",
        /// Alive, on the blue side.
        Blue = "blue",
        /// Alive, on the red side.
        Red = "red",
    }
}

/// One bit plane of a tile, aligned for the widest vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Rows(pub [u64; TILE]);

pub static NO_ROWS: Rows = Rows::ZERO;

impl Rows {
    pub const ZERO: Self = Self([0; TILE]);

    /// The columns that hold any bit.
    #[inline(always)]
    pub fn columns(&self) -> u64 {
        self.iter().fold(0, |columns, row| columns | row)
    }

    #[inline(always)]
    pub fn is_clear(&self) -> bool {
        self.columns() == 0
    }

    #[inline(always)]
    pub fn count(&self) -> u64 {
        self.iter().map(|row| u64::from(row.count_ones())).sum()
    }
}

impl Deref for Rows {
    type Target = [u64; TILE];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Rows {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// Consecutive rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// Joined to another span, it leaves that as it is.
    pub const NONE: Self = Self {
        start: TILE,
        end: 0,
    };
    pub const WHOLE_TILE: Self = Self::first(TILE);

    pub const fn first(rows: usize) -> Self {
        Self {
            start: 0,
            end: rows,
        }
    }

    /// With one more row at each end.
    #[inline(always)]
    pub fn grown(self) -> Self {
        Self {
            start: self.start.saturating_sub(1),
            end: self.end + 1,
        }
    }

    #[inline(always)]
    pub fn joined(self, other: Self) -> Self {
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    #[inline(always)]
    pub fn within_tile(self) -> Range<usize> {
        self.start..self.end.min(TILE)
    }
}

/// A tile that owns its planes. `red` is always a subset of `alive`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    pub alive: Rows,
    pub red: Rows,
}

impl Tile {
    pub const EMPTY: Self = Self {
        alive: Rows::ZERO,
        red: Rows::ZERO,
    };

    pub fn view(&self) -> TileRef<'_> {
        TileRef {
            alive: &self.alive,
            red: &self.red,
        }
    }

    pub fn view_mut(&mut self) -> TileMut<'_> {
        TileMut {
            alive: &mut self.alive,
            red: &mut self.red,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TileRef<'a> {
    pub alive: &'a Rows,
    pub red: &'a Rows,
}

impl TileRef<'_> {
    pub const EMPTY: TileRef<'static> = TileRef {
        alive: &NO_ROWS,
        red: &NO_ROWS,
    };

    /// The smallest rectangle that holds the live cells, when the tile lies at `key`.
    pub fn bounds(self, key: TileKey) -> Option<Rect> {
        let top = self.alive.iter().position(|&row| row != 0)? as i64;
        let bottom = self.alive.iter().rposition(|&row| row != 0)? as i64;
        let columns = self.alive.columns();
        let left = columns.trailing_zeros().into();
        let right = columns.ilog2().into();
        Some(
            Rect::spanning(Point::new(left, top), Point::new(right, bottom))
                .moved(key.rect().top_left()),
        )
    }

    pub fn to_tile(self) -> Tile {
        Tile {
            alive: *self.alive,
            red: *self.red,
        }
    }
}

pub struct TileMut<'a> {
    pub alive: &'a mut Rows,
    pub red: &'a mut Rows,
}

impl TileMut<'_> {
    /// Gives `state` to the cells of `mask` in one row.
    pub fn set(&mut self, row: usize, mask: u64, state: Cell) {
        self.alive[row] = self.alive[row] & !mask | if state == Cell::Dead { 0 } else { mask };
        self.red[row] = self.red[row] & !mask | if state == Cell::Red { mask } else { 0 };
    }
}

/// Which tile, counted from the origin. Keys sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileKey {
    pub row: i64,
    pub column: i64,
}

impl TileKey {
    pub fn of(point: Point) -> Self {
        Self {
            row: point.y.div_euclid(SIDE),
            column: point.x.div_euclid(SIDE),
        }
    }

    pub fn rect(self) -> Rect {
        Rect::new(self.column * SIDE, self.row * SIDE, SIDE, SIDE)
    }

    pub fn offset(self, columns: i64, rows: i64) -> Self {
        Self {
            row: self.row + rows,
            column: self.column + columns,
        }
    }

    /// The tiles that `area` touches, as a rectangle of keys.
    pub fn extent(area: Rect) -> Rect {
        let first = Self::of(area.top_left());
        let last = Self::of(area.bottom_right());
        Rect::spanning(
            Point::new(first.column, first.row),
            Point::new(last.column, last.row),
        )
    }

    pub fn covering(area: Rect) -> impl Iterator<Item = Self> {
        Self::extent(area).points().map(|key| Self {
            row: key.y,
            column: key.x,
        })
    }

    /// The cells of this tile that lie in `area`.
    pub fn mask(self, area: Rect) -> Rows {
        let mut mask = Rows::ZERO;
        if let Some(part) = self.rect().intersection(area) {
            mask[within_tile(part.y)..][..part.height as usize]
                .fill(span_mask(within_tile(part.x), part.width as usize));
        }
        mask
    }
}

/// The row or column that a coordinate has in its tile.
pub fn within_tile(coordinate: i64) -> usize {
    coordinate.rem_euclid(SIDE) as usize
}

/// `length` bits, from 1 to 64 of them, from bit `first` up.
pub fn span_mask(first: usize, length: usize) -> u64 {
    u64::MAX >> (TILE - length) << first
}
