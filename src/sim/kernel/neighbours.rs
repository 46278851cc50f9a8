//! Counting neighbours, in two passes: sums along each row, then the three rows around each cell.

use std::cell::RefCell;

use fearless_simd::Simd;

use super::{
    adder::{Bits, Pair, SlicedCount, full_add, half_add},
    circuit::Features,
    load, store, vector_starts,
};
use crate::sim::{Rows, TILE, tile::Span};

/// The most tiles in one step. More would share its overhead further, but leave the first-level cache.
pub const STACK: usize = 4;

/// One bit plane of some tiles that lie one above another, and of what borders them.
pub struct Stack<'a> {
    /// Where the next generation goes.
    pub cells: &'a mut [Rows],
    pub source: StackSource<'a>,
    pub east: &'a [Rows],
    /// The words of the rows above and below: west, centre, east.
    pub above: [u64; 3],
    pub below: [u64; 3],
    /// The rows between those two. Whatever the tiles hold past them is ignored.
    pub height: usize,
}

/// Where a stack's present generation is.
pub enum StackSource<'a> {
    Apart {
        west: &'a [Rows],
        centre: &'a [Rows],
    },
    /// In its own `cells`. They are copied over `west`, ready for the next stack to the east.
    InPlace { west: &'a mut [Rows] },
}

/// Where row 0 lies in a scratch column: one aligned vector in, to leave room for the row above.
const TOP: usize = 8;

/// The first pass over one plane. For eight neighbours it holds the two bits of each three-cell sum;
/// for the other neighbourhoods, each cell's west neighbour, its east neighbour and itself.
#[repr(align(64))]
pub struct RowSums([[u64; STACK * TILE + 2 * TOP]; 3]);

/// One tile's part of a scratch column. Its fixed length spares the loops their bounds checks.
pub type Window = [u64; TILE + 2 * TOP];

impl RowSums {
    #[inline(always)]
    pub fn at(&mut self, top: usize) -> [&mut Window; 3] {
        let [first, second, third] = &mut self.0;
        [&mut first[top..], &mut second[top..], &mut third[top..]]
            .map(|rest| rest.first_chunk_mut().expect("a stack fits"))
    }
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = const {
        RefCell::new(Scratch { alive: RowSums([[0; _]; _]), red: RowSums([[0; _]; _]), features: Features::NONE, lives: Rows::ZERO })
    };
}

/// Working memory, kept by each thread so that it is cleared only once.
pub struct Scratch {
    pub alive: RowSums,
    pub red: RowSums,
    pub features: Features,
    pub lives: Rows,
}

impl Scratch {
    #[inline(always)]
    pub fn with<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        SCRATCH.with_borrow_mut(work)
    }
}

#[inline(always)]
pub fn along_row<B: Bits, const MOORE: bool>([west, centre, east]: [B; 3]) -> Pair<B> {
    let west = centre << 1 | west >> 63;
    let east = centre >> 1 | east << 63;
    if MOORE {
        full_add(west, east, centre)
    } else {
        [west, east]
    }
}

/// The first row of each tile of a stack.
#[inline(always)]
pub fn tops() -> impl Iterator<Item = usize> {
    (0..STACK).map(|tile| tile * TILE)
}

/// The first pass. It leaves the present generation in the stack's `cells`.
#[inline(always)]
pub fn sum_rows<S: Simd, const MOORE: bool>(
    simd: S,
    stack: &mut Stack<'_>,
    rows: Span,
    sums: &mut RowSums,
) {
    let tiles = tops().zip(stack.cells.iter_mut().zip(stack.east));
    match &mut stack.source {
        StackSource::Apart { west, centre } => {
            for ((top, (cells, east)), (west, centre)) in tiles.zip(west.iter().zip(*centre)) {
                let mut sums = sums.at(top);
                for row in vector_starts::<S>(rows.grown(), top) {
                    store::<S>(
                        sum_row::<S, MOORE>(simd, [west, centre, east], row, &mut sums),
                        &mut cells.0,
                        row,
                    );
                }
            }
        }
        StackSource::InPlace { west } => {
            for ((top, (cells, east)), west) in tiles.zip(west.iter_mut()) {
                let mut sums = sums.at(top);
                for row in vector_starts::<S>(rows.grown(), top) {
                    store::<S>(
                        sum_row::<S, MOORE>(simd, [west, cells, east], row, &mut sums),
                        &mut west.0,
                        row,
                    );
                }
            }
        }
    }
    for (at, words) in [
        (TOP - 1, stack.above),
        (TOP + stack.height.min(STACK * TILE), stack.below),
    ] {
        let [first, second] = along_row::<_, MOORE>(words);
        sums.0[0][at] = first;
        sums.0[1][at] = second;
        if !MOORE {
            sums.0[2][at] = words[1];
        }
    }
}

/// Sums one vector of rows, and gives its own cells.
#[inline(always)]
fn sum_row<S: Simd, const MOORE: bool>(
    simd: S,
    [west, centre, east]: [&Rows; 3],
    row: usize,
    sums: &mut [&mut Window; 3],
) -> S::u64s {
    let words = [
        load(simd, &west.0, row),
        load(simd, &centre.0, row),
        load(simd, &east.0, row),
    ];
    let [first, second] = along_row::<_, MOORE>(words);
    store::<S>(first, sums[0], TOP + row);
    store::<S>(second, sums[1], TOP + row);
    if !MOORE {
        store::<S>(words[1], sums[2], TOP + row);
    }
    words[1]
}

/// The neighbours in the row above, beside and below. `diagonal` is all ones for the hexagonal neighbourhood.
#[inline(always)]
pub fn neighbours<S: Simd, const MOORE: bool>(
    simd: S,
    diagonal: u64,
    sums: &[&mut Window; 3],
    row: usize,
    centre: S::u64s,
) -> [Pair<S::u64s>; 3] {
    let above = TOP + row - 1;
    let level = TOP + row;
    let below = TOP + row + 1;
    let first = load(simd, sums[0], level);
    let second = load(simd, sums[1], level);
    if MOORE {
        let beside = without_centre([first, second], centre);
        [
            [load(simd, sums[0], above), load(simd, sums[1], above)],
            beside,
            [load(simd, sums[0], below), load(simd, sums[1], below)],
        ]
    } else {
        let north = half_add(
            load(simd, sums[0], above) & diagonal,
            load(simd, sums[2], above),
        );
        let south = half_add(
            load(simd, sums[1], below) & diagonal,
            load(simd, sums[2], below),
        );
        [north, half_add(first, second), south]
    }
}

/// From the sum of three cells in a row to that of the outer two.
#[inline(always)]
pub fn without_centre<B: Bits>([ones, twos]: Pair<B>, centre: B) -> Pair<B> {
    [ones ^ centre, twos.without(centre.without(ones))]
}

/// Each cell and its eight neighbours, in reading order, after a first pass that did not sum them.
#[inline(always)]
pub fn nine_cells<S: Simd>(
    simd: S,
    [west, east, centre]: &[&mut Window; 3],
    row: usize,
) -> [S::u64s; 9] {
    let above = TOP + row - 1;
    let level = TOP + row;
    let below = TOP + row + 1;
    [
        load(simd, *west, above),
        load(simd, *centre, above),
        load(simd, *east, above),
        load(simd, *west, level),
        load(simd, *centre, level),
        load(simd, *east, level),
        load(simd, *west, below),
        load(simd, *centre, below),
        load(simd, *east, below),
    ]
}

/// The same as `neighbours` gives.
#[inline(always)]
pub fn neighbours_among<B: Bits>(cells: [B; 9]) -> [Pair<B>; 3] {
    [
        full_add(cells[0], cells[1], cells[2]),
        half_add(cells[3], cells[5]),
        full_add(cells[6], cells[7], cells[8]),
    ]
}

#[inline(always)]
pub fn count<B: Bits, const MOORE: bool>([above, beside, below]: [Pair<B>; 3]) -> SlicedCount<B> {
    let SlicedCount([ones, twos, fours, eights]) = SlicedCount::sum(above, beside, below);
    SlicedCount([
        ones,
        twos,
        fours,
        if MOORE { eights } else { eights.cleared() },
    ])
}
