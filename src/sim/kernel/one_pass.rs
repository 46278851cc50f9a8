//! Plain Life on a tile with nothing around it, with the row sums kept in registers.

use fearless_simd::prelude::*;

use super::{
    adder::Pair,
    life::Logic,
    load,
    neighbours::{along_row, without_centre},
    store,
};
use crate::sim::{Rows, TILE};

/// The rows one further up: the last of `before`, and all but the last of `own`.
#[inline(always)]
pub fn rows_above<S: Simd>(before: S::u64s, own: S::u64s) -> S::u64s {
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
