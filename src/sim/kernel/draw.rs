//! Counter-based random draws. Their bits are part of the save format: `docs/model.md` defines them.
//!
//! Each cell has a 16-bit number, and is chosen when that is below a threshold. One hash gives the same binary
//! digit of 32 cells, so the comparison runs from the top digit down, and stops when every cell is decided.

use fearless_simd::{dispatch, prelude::*};

use super::{Vectors, adder::Bits, load, store, vector_starts};
use crate::sim::{Probability, Rows, Seed, TILE, TileKey, tile::Span};

/// What a draw decides.
#[derive(Clone, Copy)]
pub enum Phase {
    Polarization = 1,
    Revolution = 2,
    SoupLife = 3,
    SoupSide = 4,
    EvenBirth = 5,
}

const DIGITS: u32 = 16;
/// A test for the early stop is a branch that is hard to predict, so digits are drawn a few at a time.
const DIGITS_PER_TEST: u32 = 4;
const GOLDEN_32: u32 = 0x9e37_79b9;
const GOLDEN_64: u64 = 0x9e37_79b9_7f4a_7c15;

/// Each row's counters for digit 0, already multiplied by `GOLDEN_32`: the left half of the row in the low bits.
static COUNTERS: Rows = {
    let mut counters = Rows::ZERO;
    let mut row = 0;
    while row < TILE {
        let left = GOLDEN_32.wrapping_mul(2 * row as u32);
        counters.0[row] = left as u64 | (left.wrapping_add(GOLDEN_32) as u64) << 32;
        row += 1;
    }
    counters
};

/// One step of SplitMix64, with `word` folded in.
fn absorb(state: u64, word: u64) -> u64 {
    let mixed = (state ^ word).wrapping_add(GOLDEN_64);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// The draws of one phase of one generation.
#[derive(Clone, Copy)]
pub struct Draws {
    vectors: Vectors,
    key: u64,
}

impl Draws {
    pub fn new(vectors: Vectors, seed: Seed, generation: u64, phase: Phase) -> Self {
        Self {
            vectors,
            key: [seed.get(), generation, phase as u64]
                .into_iter()
                .fold(0, absorb),
        }
    }

    /// Picks each cell of `among` with the given chance, and toggles it in `target`.
    ///
    /// `among` must be empty past its first `rows` rows.
    pub fn toggle(
        &self,
        tile: TileKey,
        chance: Probability,
        among: &Rows,
        rows: usize,
        target: &mut Rows,
    ) {
        match chance.threshold() {
            0 => {}
            Probability::CERTAIN => {
                for (target, among) in target.iter_mut().zip(among.iter()) {
                    *target ^= among;
                }
            }
            threshold => {
                let key = absorb(absorb(self.key, tile.column as u64), tile.row as u64);
                dispatch!(self.vectors.0, simd => toggle_below(simd, key, threshold, among, rows, target));
            }
        }
    }
}

#[inline(always)]
fn digit<S: Simd>(counters: S::u32s, inner_key: u32) -> S::u64s {
    let mixed = ((counters ^ counters >> 16) * 0x21f0_aaad) ^ inner_key;
    let mixed = (mixed ^ mixed >> 15) * 0x735a_2d97;
    (mixed ^ mixed >> 15).bitcast()
}

#[inline(always)]
fn toggle_below<S: Simd>(
    simd: S,
    key: u64,
    threshold: u32,
    among: &Rows,
    rows: usize,
    target: &mut Rows,
) {
    // Past the threshold's last 1, a cell that still equals it can no longer fall below.
    let tests = (DIGITS - threshold.trailing_zeros()).div_ceil(DIGITS_PER_TEST) as usize;
    let mut ones = [[0; DIGITS_PER_TEST as usize]; (DIGITS / DIGITS_PER_TEST) as usize];
    for (place, one) in ones.as_flattened_mut().iter_mut().enumerate() {
        *one = u64::from(threshold >> (DIGITS as usize - 1 - place) & 1).wrapping_neg();
    }
    for row in vector_starts::<S>(Span::first(rows), 0) {
        let mut undecided = load(simd, &among.0, row);
        let mut toggled = load(simd, &target.0, row);
        let mut counters = load(simd, &COUNTERS.0, row).bitcast::<S::u32s>() + key as u32;
        for group in &ones[..tests] {
            if undecided.simd_eq(0).all_true() {
                break;
            }
            for &one in group {
                let decided = undecided & (digit::<S>(counters, (key >> 32) as u32) ^ one);
                toggled ^= decided & one;
                undecided = undecided.without(decided);
                counters += GOLDEN_32.wrapping_mul(2 * TILE as u32);
            }
        }
        store::<S>(toggled, &mut target.0, row);
    }
}
