//! Counts the cells in range of each cell of a row, at a cost that does not grow with a square's or a diamond's range.
//!
//! Each row of cells becomes its running count from the left. The cells in range within one row are then a difference
//! of two such counts, taken at the outline. Along a straight stretch of the outline, those are summed as a window that
//! slides down: a row is added as it enters, and taken off as it leaves. All sums wrap, and the differences are still right.

use fearless_simd::{Simd, SimdBase, SimdInt, SimdIntElement, u16x16, u32x16};

use super::{LANES, Window};
use crate::sim::{Outline, Reach};

/// A number of cells. The narrower kind is twice as fast.
pub trait Count: SimdIntElement + Default + 'static {
    type Lanes<S: Simd>: SimdInt<S, Element = Self>;
    /// For the low and the high byte of 16 cells: how many of its cells lie before each of the 16.
    const BEFORE: &[[[Self; LANES]; 256]; 2];

    fn wrapped(count: u32) -> Self;
}

macro_rules! count {
    ($count:ty, $lanes:ident) => {
        impl Count for $count {
            type Lanes<S: Simd> = $lanes<S>;
            const BEFORE: &[[[Self; LANES]; 256]; 2] = &{
                let mut table = [[[0; LANES]; 256]; 2];
                let mut index = 0;
                while index < 2 * 256 * LANES {
                    let (half, byte, lane) =
                        (index / LANES / 256, index / LANES % 256, index % LANES);
                    table[half][byte][lane] =
                        (byte << (8 * half) & ((1 << lane) - 1)).count_ones() as Self;
                    index += 1;
                }
                table
            };

            #[inline(always)]
            fn wrapped(count: u32) -> Self {
                count as Self
            }
        }
    };
}

count!(u16, u16x16);
count!(u32, u32x16);

#[inline(always)]
pub fn load<S: Simd, C: Count>(simd: S, counts: &[C; LANES]) -> C::Lanes<S> {
    C::Lanes::<S>::from_slice(simd, counts)
}

#[inline(always)]
fn in_lanes<C>(counts: &[C]) -> &[[C; LANES]] {
    counts.as_chunks().0
}

#[inline(always)]
fn in_lanes_mut<C>(counts: &mut [C]) -> &mut [[C; LANES]] {
    counts.as_chunks_mut().0
}

/// A straight stretch of the outline. Its rows and columns are counted from the cell.
#[derive(Clone, Copy)]
pub struct Stretch {
    first_row: i64,
    last_row: i64,
    /// The columns that it moves to the right with each row down.
    slope: i64,
    /// Where it would cross the cell's own row: the first column in range, and the first beyond.
    left: Option<i64>,
    right: Option<i64>,
}

/// A left side comes no later than its right one.
pub fn outline_of(reach: Reach) -> Vec<Stretch> {
    let range = i64::from(reach.range);
    if reach.outline == Outline::Diamond {
        let sides = |first_row, last_row, slope: i64| {
            [
                Stretch {
                    first_row,
                    last_row,
                    slope: -slope,
                    left: Some(-range),
                    right: None,
                },
                Stretch {
                    first_row,
                    last_row,
                    slope,
                    left: None,
                    right: Some(range + 1),
                },
            ]
        };
        return [sides(-range, 0, 1), sides(1, range, -1)].concat();
    }
    let rows: Vec<i64> = (-range..=range).collect();
    let upright = |rows: &[i64]| Stretch {
        first_row: rows[0],
        last_row: rows[rows.len() - 1],
        slope: 0,
        left: Some(-reach.half_width(rows[0])),
        right: Some(reach.half_width(rows[0]) + 1),
    };
    rows.chunk_by(|&a, &b| reach.half_width(a) == reach.half_width(b))
        .map(upright)
        .collect()
}

/// The working memory for one plane of cells.
#[derive(Default)]
pub struct Sums<C> {
    /// The running counts of the latest rows. An empty row has none.
    ring: Vec<C>,
    /// Those of each stretch, one after another.
    along: Vec<C>,
    /// Of the cells in the latest row.
    counts: Vec<C>,
    row_length: usize,
    stretch_length: usize,
    /// A power of two.
    ring_rows: usize,
}

impl<C: Count> Sums<C> {
    #[inline(always)]
    pub fn begin(&mut self, window: &Window, outline: &[Stretch]) {
        let has_slopes = outline.iter().any(|stretch| stretch.slope != 0);
        self.row_length = window.columns;
        self.stretch_length = window.columns + if has_slopes { window.rows } else { 0 };
        self.ring_rows = (2 * window.range + 2).next_power_of_two();
        self.ring.resize(
            self.ring.len().max(self.ring_rows * self.row_length),
            C::default(),
        );
        self.counts.resize(window.inner_columns, C::default());
        self.along.clear();
        self.along
            .resize(outline.len() * self.stretch_length, C::default());
    }

    #[inline(always)]
    fn ring_row(&self, row: usize) -> std::ops::Range<usize> {
        let start = (row & (self.ring_rows - 1)) * self.row_length;
        start..start + self.row_length
    }

    /// Where a row's first column lies among the sums of a stretch.
    #[inline(always)]
    fn start_of(&self, window: &Window, index: usize, stretch: &Stretch, row: usize) -> usize {
        index * self.stretch_length
            + match stretch.slope {
                0 => 0,
                1 => window.rows - row,
                _ => row,
            }
    }

    /// Takes in the next row of the window, which is the lowest in range of the row that is then counted.
    #[inline(always)]
    pub fn slide<S: Simd>(&mut self, simd: S, window: &Window, outline: &[Stretch], row: usize) {
        if window.has_cells_in(row) {
            let place = self.ring_row(row);
            let mut before = C::Lanes::<S>::splat(simd, C::default());
            for (counts, &cells) in in_lanes_mut(&mut self.ring[place])
                .iter_mut()
                .zip(window.row(row))
            {
                let within = load(simd, &C::BEFORE[0][usize::from(cells & 0xff)])
                    + load(simd, &C::BEFORE[1][usize::from(cells >> 8)]);
                (before + within).store_slice(counts);
                before += C::Lanes::<S>::splat(simd, C::wrapped(cells.count_ones()));
            }
        }
        let middle = row as i64 - window.range as i64;
        for (index, stretch) in outline.iter().enumerate() {
            if let Some(entering) = window.row_with_cells(middle + stretch.last_row) {
                let start = self.start_of(window, index, stretch, entering);
                let counts = in_lanes(&self.ring[self.ring_row(entering)]);
                for (sums, counts) in in_lanes_mut(&mut self.along[start..])
                    .iter_mut()
                    .zip(counts)
                {
                    (load(simd, sums) + load(simd, counts)).store_slice(sums);
                }
            }
            if let Some(leaving) = window.row_with_cells(middle + stretch.first_row - 1) {
                let start = self.start_of(window, index, stretch, leaving);
                let counts = in_lanes(&self.ring[self.ring_row(leaving)]);
                for (sums, counts) in in_lanes_mut(&mut self.along[start..])
                    .iter_mut()
                    .zip(counts)
                {
                    (load(simd, sums) - load(simd, counts)).store_slice(sums);
                }
            }
        }
    }

    /// The counts for a row of the window. All that is in its range must have just been taken in.
    #[inline(always)]
    pub fn count<S: Simd>(
        &mut self,
        simd: S,
        window: &Window,
        outline: &[Stretch],
        row: usize,
    ) -> &[[C; LANES]] {
        let mut is_first = true;
        // Each pair of a left and a right side gives the cells between them.
        let mut left_start = 0;
        for (index, stretch) in outline.iter().enumerate() {
            let start = self.start_of(window, index, stretch, row) + window.range;
            if let Some(left) = stretch.left {
                left_start = start.wrapping_add_signed(left as isize);
            }
            let Some(right) = stretch.right else { continue };
            let lefts = in_lanes(&self.along[left_start..]);
            let rights = in_lanes(&self.along[start.wrapping_add_signed(right as isize)..]);
            for ((counts, left), right) in in_lanes_mut(&mut self.counts)
                .iter_mut()
                .zip(lefts)
                .zip(rights)
            {
                let between = load(simd, right) - load(simd, left);
                if is_first {
                    between
                } else {
                    between + load(simd, counts)
                }
                .store_slice(counts);
            }
            is_first = false;
        }
        in_lanes(&self.counts)
    }
}
