//! Plain Life on one tile, with the row sums kept in registers. A lone tile has too few rows to pay for two passes.

use fearless_simd::prelude::*;

use super::{
    adder::Pair,
    life::Logic,
    load,
    neighbours::{along_row, without_centre},
    single::{Difference, Surroundings},
    store,
};
use crate::sim::{Rows, TILE, tile::Span};

/// The sums of the rows one further up: the last of `before`, and all but the last of `own`.
#[inline(always)]
fn rows_above<S: Simd>(before: S::u64s, own: S::u64s) -> S::u64s {
    match S::u64s::LEN {
        2 => before.slide::<1>(own),
        4 => before.slide::<3>(own),
        _ => before.slide::<7>(own),
    }
}

#[inline(always)]
fn lives<S: Simd>(alive: S::u64s, [before, own, after]: [Pair<S::u64s>; 3]) -> S::u64s {
    let above = [
        rows_above::<S>(before[0], own[0]),
        rows_above::<S>(before[1], own[1]),
    ];
    let below = [own[0].slide::<1>(after[0]), own[1].slide::<1>(after[1])];
    Logic::LIFE.lives::<_, true>(alive, [above, without_centre(own, alive), below])
}

#[inline(always)]
fn sums_at<S: Simd>(simd: S, [west, centre, east]: [&Rows; 3], row: usize) -> Pair<S::u64s> {
    along_row::<_, true>([
        load(simd, &west.0, row),
        load(simd, &centre.0, row),
        load(simd, &east.0, row),
    ])
}

#[inline(always)]
fn sums_of_border<S: Simd>(simd: S, words: [u64; 3]) -> Pair<S::u64s> {
    let [ones, twos] = along_row::<_, true>(words);
    [S::u64s::splat(simd, ones), S::u64s::splat(simd, twos)]
}

/// Steps the whole vectors that cover some rows into `next`, and tells how that changed it.
#[inline(always)]
pub fn step<S: Simd>(simd: S, around: Surroundings<'_>, rows: Span, next: &mut Rows) -> Difference {
    let length = S::u64s::LEN;
    let first = rows.start % TILE / length * length;

    let mut before = match first.checked_sub(length) {
        Some(row) => sums_at(simd, around.beside, row),
        None => sums_of_border(simd, around.above),
    };
    let mut own = sums_at(simd, around.beside, first);
    let mut difference = Difference::default();
    for row in (first / length..rows.end.min(TILE).div_ceil(length)).map(|vector| vector * length) {
        let after = if row + 2 * length <= TILE {
            sums_at(simd, around.beside, row + length)
        } else {
            sums_of_border(simd, around.below)
        };
        let cells = lives::<S>(load(simd, &around.beside[1].0, row), [before, own, after]);
        let changed = cells ^ load(simd, &next.0, row);
        store::<S>(cells, &mut next.0, row);
        difference.add::<S>(changed, row);
        before = own;
        own = after;
    }
    difference
}

/// Steps a tile in place. Each generation spoils one more cell along its borders.
#[inline(always)]
pub fn step_alone<S: Simd>(simd: S, cells: &mut Rows, generations: usize) {
    let length = S::u64s::LEN;
    let none = S::u64s::splat(simd, 0);
    for _ in 0..generations {
        let mut before = [none; 2];
        let mut own = along_row::<_, true>([none, load(simd, &cells.0, 0), none]);
        for vector in 0..TILE / length {
            let row = vector * length;
            let after = if row + length < TILE {
                along_row::<_, true>([none, load(simd, &cells.0, row + length), none])
            } else {
                [none; 2]
            };
            let next = lives::<S>(load(simd, &cells.0, row), [before, own, after]);
            store::<S>(next, &mut cells.0, row);
            before = own;
            own = after;
        }
    }
}
