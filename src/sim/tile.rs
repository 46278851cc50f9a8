//! Cells are stored in tiles of 64x64: a word a row, the leftmost cell in bit 0, in bit planes.

use std::ops::{Deref, DerefMut};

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
    pub const FULL: Self = Self([u64::MAX; TILE]);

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
    fn combined(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let mut result = *self;
        for row in 0..TILE {
            result[row] = combine(self[row], other[row]);
        }
        result
    }

    #[inline(always)]
    pub fn and(&self, other: &Self) -> Self {
        self.combined(other, |own, others| own & others)
    }

    #[inline(always)]
    pub fn or(&self, other: &Self) -> Self {
        self.combined(other, |own, others| own | others)
    }

    #[inline(always)]
    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, |own, others| own & !others)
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
    pub const WHOLE_TILE: Self = Self::first(TILE);

    pub const fn first(rows: usize) -> Self {
        Self {
            start: 0,
            end: rows,
        }
    }

    /// From the first row of a set, a bit each, to its last.
    #[inline(always)]
    pub fn around(rows: u64) -> Self {
        Self {
            start: rows.trailing_zeros() as usize,
            end: TILE - rows.leading_zeros() as usize,
        }
    }

    /// Those that lie in the tile that starts at row `top`, counted from there.
    #[inline(always)]
    pub fn in_tile(self, top: usize) -> Self {
        Self {
            start: self.start.saturating_sub(top),
            end: self.end.saturating_sub(top).min(TILE),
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
}

/// A tile that owns its planes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    /// The cells that are not dead. Under a Generations rule, the dying are among them.
    pub alive: Rows,
    /// A subset of `alive`.
    pub red: Rows,
    /// For how many generations each cell has been dying, a binary digit a plane from the lowest. Most rules need none.
    pub ages: Vec<Rows>,
}

impl Tile {
    pub const EMPTY: Self = Self {
        alive: Rows::ZERO,
        red: Rows::ZERO,
        ages: Vec::new(),
    };

    pub fn with_age_planes(count: usize) -> Self {
        Self {
            ages: vec![Rows::ZERO; count],
            ..Self::EMPTY
        }
    }

    #[inline(always)]
    pub fn view(&self) -> TileRef<'_> {
        TileRef {
            alive: &self.alive,
            red: &self.red,
            ages: &self.ages,
        }
    }

    pub fn view_mut(&mut self) -> TileMut<'_> {
        TileMut {
            alive: &mut self.alive,
            red: &mut self.red,
            ages: &mut self.ages,
        }
    }

    /// In the order of the fields.
    #[inline(always)]
    pub fn planes_mut(&mut self) -> impl Iterator<Item = &mut Rows> {
        [&mut self.alive, &mut self.red]
            .into_iter()
            .chain(&mut self.ages)
    }
}

#[derive(Clone, Copy)]
pub struct TileRef<'a> {
    pub alive: &'a Rows,
    pub red: &'a Rows,
    pub ages: &'a [Rows],
}

impl<'a> TileRef<'a> {
    pub const EMPTY: Self = Self::without_ages(&NO_ROWS, &NO_ROWS);

    #[inline(always)]
    pub const fn without_ages(alive: &'a Rows, red: &'a Rows) -> Self {
        Self {
            alive,
            red,
            ages: &[],
        }
    }

    /// In the order of the fields.
    #[inline(always)]
    pub fn planes(self) -> impl Iterator<Item = &'a Rows> {
        [self.alive, self.red].into_iter().chain(self.ages)
    }

    /// Without the highest age planes, as far as they are clear.
    pub fn trimmed(self) -> Self {
        let last = self.ages.iter().rposition(|plane| !plane.is_clear());
        Self {
            ages: &self.ages[..last.map_or(0, |last| last + 1)],
            ..self
        }
    }

    /// The cells that are neither dead nor dying.
    #[inline(always)]
    pub fn living(self) -> Rows {
        let mut living = *self.alive;
        for plane in self.ages {
            for row in 0..TILE {
                living[row] &= !plane[row];
            }
        }
        living
    }

    /// A tile of those alone.
    #[inline(always)]
    pub fn without_dying(self) -> Tile {
        let alive = self.living();
        Tile {
            red: self.red.and(&alive),
            alive,
            ages: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn dying_in(self, row: usize) -> u64 {
        self.ages.iter().fold(0, |dying, plane| dying | plane[row])
    }

    /// It is 0 unless the cell is dying.
    pub fn age(self, row: usize, column: u32) -> u8 {
        let digits = self
            .ages
            .iter()
            .rev()
            .map(|plane| (plane[row] >> column & 1) as u8);
        digits.fold(0, |age, digit| age << 1 | digit)
    }

    /// The smallest rectangle that holds the live cells, when the tile lies at `key`.
    #[inline(always)]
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
            ages: self.ages.to_vec(),
        }
    }
}

pub struct TileMut<'a> {
    pub alive: &'a mut Rows,
    pub red: &'a mut Rows,
    pub ages: &'a mut [Rows],
}

impl TileMut<'_> {
    #[inline(always)]
    pub fn view(&self) -> TileRef<'_> {
        TileRef {
            alive: self.alive,
            red: self.red,
            ages: self.ages,
        }
    }

    /// Puts the cells of `added` in the place of its own. It must have planes enough for their ages.
    pub fn overlay(&mut self, added: TileRef<'_>) {
        let own = [&mut *self.alive, &mut *self.red]
            .into_iter()
            .chain(&mut *self.ages);
        for (own, new) in own.zip(added.planes().chain(std::iter::repeat(&NO_ROWS))) {
            for row in 0..TILE {
                own[row] = own[row] & !added.alive[row] | new[row];
            }
        }
    }

    /// Clears the cells of `mask` that have been dying for more than `decay` generations.
    pub fn expire(&mut self, mask: &Rows, decay: u8) {
        for row in 0..TILE {
            let tile = self.view();
            let expired = set_bits(tile.dying_in(row) & mask[row])
                .filter(|&column| tile.age(row, column) > decay);
            self.set(row, expired.map(|column| 1 << column).sum(), Cell::Dead);
        }
    }

    /// Gives an age to the cells of `mask` in one row.
    pub fn set_age(&mut self, row: usize, mask: u64, age: u8) {
        for (digit, plane) in self.ages.iter_mut().enumerate() {
            plane[row] = plane[row] & !mask | if age >> digit & 1 == 1 { mask } else { 0 };
        }
    }

    pub fn set_all(&mut self, mask: &Rows, state: Cell) {
        for row in 0..TILE {
            self.set(row, mask[row], state);
        }
    }

    /// Gives a side to the cells of `mask` that are not dead. The dying go on dying.
    pub fn recolour(&mut self, mask: &Rows, side: Cell) {
        if side == Cell::Dead {
            return self.set_all(mask, side);
        }
        for row in 0..TILE {
            let red = if side == Cell::Red {
                mask[row] & self.alive[row]
            } else {
                0
            };
            self.red[row] = self.red[row] & !mask[row] | red;
        }
    }

    /// Gives `state` to the cells of `mask` in one row.
    pub fn set(&mut self, row: usize, mask: u64, state: Cell) {
        self.alive[row] = self.alive[row] & !mask | if state == Cell::Dead { 0 } else { mask };
        self.red[row] = self.red[row] & !mask | if state == Cell::Red { mask } else { 0 };
        self.set_age(row, mask, 0);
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

/// The places of a word's ones, from the lowest.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}
