//! A copy of all the cells that are in range of an area, a bit each.

use super::LANES;
use crate::sim::{Point, Rect, Rows, TILE};

#[derive(Default)]
pub struct Window {
    /// Where its top left lies in the world.
    corner: Point,
    pub(super) range: usize,
    pub(super) rows: usize,
    /// A multiple of the lanes, with at least one to spare.
    pub(super) columns: usize,
    /// Those of the area that it was made for.
    pub(super) inner_columns: usize,
    /// Each row has a spare word at each end, for the overhang of a tile.
    words: Vec<u64>,
    stride: usize,
    has_cells: Vec<bool>,
}

impl Window {
    /// The width of `inner` is a multiple of the lanes.
    pub fn clear_for(&mut self, inner: Rect, range: u16) {
        let area = inner.grown(range.into());
        self.corner = area.top_left();
        self.range = range.into();
        self.rows = area.height as usize;
        self.columns = (area.width as usize + 1).next_multiple_of(LANES);
        self.inner_columns = inner.width as usize;
        self.stride = self.columns.div_ceil(TILE) + 2;
        self.words.clear();
        self.words.resize(self.rows * self.stride, 0);
        self.has_cells.clear();
        self.has_cells.resize(self.rows, false);
    }

    /// Adds a plane of a tile that seems to have its top left here, and touches the window.
    pub fn add(&mut self, plane: &Rows, corner: Point) {
        let Point { x, y } = corner - self.corner;
        let word = (x.div_euclid(TILE as i64) + 1) as usize;
        let shift = x.rem_euclid(TILE as i64);
        let rows = y.max(0) as usize..((y + TILE as i64) as usize).min(self.rows);
        let lines = self.words[rows.start * self.stride..].chunks_exact_mut(self.stride);
        for ((line, has_cells), &cells) in lines
            .zip(&mut self.has_cells[rows])
            .zip(&plane[(-y).max(0) as usize..])
        {
            line[word] |= cells << shift;
            line[word + 1] |= cells >> 1 >> (TILE as i64 - 1 - shift);
            *has_cells |= cells != 0;
        }
    }

    #[inline(always)]
    pub(super) fn has_cells_in(&self, row: usize) -> bool {
        self.has_cells[row]
    }

    /// The same row, if it lies in the window and has any cells.
    #[inline(always)]
    pub(super) fn row_with_cells(&self, row: i64) -> Option<usize> {
        (self.has_cells.get(row as usize) == Some(&true)).then_some(row as usize)
    }

    /// A lane's worth of cells at a time, from the left.
    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[u16] {
        const { assert!(cfg!(target_endian = "little")) };
        bytemuck::cast_slice(&self.words[row * self.stride + 1..])
    }
}
