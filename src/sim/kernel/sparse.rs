//! The life step of the stale rows of sparse tiles.
//!
//! One colour under a two-state rule of eight neighbours goes straight into its tile, a vector at a time. A tile alone
//! has too few rows to pay for two passes. Everything else is stepped aside and copied.

use std::num::NonZero;

use fearless_simd::{dispatch, prelude::*};

use super::{
    Difference, LifeStep, Scratch,
    adder::{Pair, full_add, half_add},
    around::{Around, EAST, ITSELF, WEST},
    circuit::Circuit,
    life::Logic,
    load, store,
};
use crate::sim::{Rows, TILE, Tile, tile::Span};

/// Some tiles that are due a step. It is no closure, as it is compiled once for each set of vectors.
pub trait Batch {
    /// Only what is inlined into this gains from the vectors.
    fn step(self, update: impl Update);
}

/// The step of one tile.
pub trait Update {
    /// Writes the next generation of the middle tile over `next`, which holds it already outside the `stale` rows.
    /// Cells that are not `kept` stay dead.
    fn update(
        &mut self,
        around: Around<'_>,
        stale: u64,
        kept: &Rows,
        next: &mut Tile,
    ) -> Difference;
}

impl LifeStep {
    /// Steps a batch in the quickest way that suits these settings.
    pub fn update(&self, batch: impl Batch) {
        let level = self.vectors.0;
        if self.is_plain_life() {
            dispatch!(level, simd => batch.step(ByCount { simd, logic: &Logic::LIFE }));
        } else if let Some(logic) = self.one_plane_logic() {
            dispatch!(level, simd => batch.step(ByCount { simd, logic }));
        } else if let Some(circuit) = self.one_plane_circuit() {
            Scratch::with(
                |scratch| dispatch!(level, simd => batch.step(ByCircuit { simd, circuit, scratch })),
            );
        } else {
            let spare = &mut Tile::with_age_planes(self.rule.age_planes());
            Scratch::with(|scratch| {
                batch.step(ByCopy {
                    life: self,
                    spare,
                    scratch,
                })
            });
        }
    }
}

/// The first row of each of the fewest vectors that cover these rows. The last may overlap the one before.
#[inline(always)]
fn vectors_with<S: Simd>(mut rows: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let row = NonZero::new(rows)?.trailing_zeros() as usize;
            let row = row.min(TILE - S::u64s::LEN);
            rows &= !vector_at::<S>(row);
            Some(row)
        },
    )
}

#[inline(always)]
fn vector_at<S: Simd>(row: usize) -> u64 {
    ((1 << S::u64s::LEN) - 1) << row
}

#[inline(always)]
fn write<S: Simd>(
    simd: S,
    cells: S::u64s,
    row: usize,
    kept: &Rows,
    next: &mut Rows,
    difference: &mut Difference,
) {
    let cells = cells & load(simd, &kept.0, row);
    difference.add::<S>(cells ^ load(simd, &next.0, row), row);
    store::<S>(cells, &mut next.0, row);
}

/// Sums each column of three cells, and then three columns, so that no sum moves between a vector's lanes.
struct ByCount<'a, S> {
    simd: S,
    logic: &'a Logic,
}

impl<S: Simd> Update for ByCount<'_, S> {
    #[inline(always)]
    fn update(
        &mut self,
        around: Around<'_>,
        stale: u64,
        kept: &Rows,
        next: &mut Tile,
    ) -> Difference {
        let simd = self.simd;
        let cells = &around.at(ITSELF).tile.alive;
        let touched = around.rows_touched();
        let mut difference = Difference::default();
        for row in vectors_with::<S>(stale) {
            let [above, alive, below] = around.three_rows(simd, ITSELF, cells, row);
            let [ones, twos] = column_sums::<S>([above, alive, below]);
            let mut west = [ones << 1, twos << 1];
            let mut east = [ones >> 1, twos >> 1];
            if touched & vector_at::<S>(row) != 0 {
                let [ones, twos] = column_sums::<S>(around.three_rows_beside(simd, WEST, row));
                west = [west[0] | ones >> 63, west[1] | twos >> 63];
                let [ones, twos] = column_sums::<S>(around.three_rows_beside(simd, EAST, row));
                east = [east[0] | ones << 63, east[1] | twos << 63];
            }
            let lives = self
                .logic
                .lives::<_, true>(alive, [west, half_add(above, below), east]);
            write(simd, lives, row, kept, &mut next.alive, &mut difference);
        }
        difference
    }
}

#[inline(always)]
fn column_sums<S: Simd>([above, own, below]: [S::u64s; 3]) -> Pair<S::u64s> {
    full_add(above, below, own)
}

/// The row where each of those vectors lies when they are packed together, and its own.
#[inline(always)]
fn packed_vectors<S: Simd>(rows: u64) -> impl Iterator<Item = (usize, usize)> {
    (0..TILE / S::u64s::LEN)
        .map(|vector| vector * S::u64s::LEN)
        .zip(vectors_with::<S>(rows))
}

struct ByCircuit<'a, S> {
    simd: S,
    circuit: &'a Circuit,
    scratch: &'a mut Scratch,
}

impl<S: Simd> Update for ByCircuit<'_, S> {
    /// The circuit works on several vectors at once, so the stale ones are packed together.
    #[inline(always)]
    fn update(
        &mut self,
        around: Around<'_>,
        stale: u64,
        kept: &Rows,
        next: &mut Tile,
    ) -> Difference {
        let simd = self.simd;
        let cells = &around.at(ITSELF).tile.alive;
        let touched = around.rows_touched();
        let planes = &mut self.scratch.features;
        let mut packed = 0;
        for (place, row) in packed_vectors::<S>(stale) {
            let own = around.three_rows(simd, ITSELF, cells, row);
            let mut west = [own[0] << 1, own[1] << 1, own[2] << 1];
            let mut east = [own[0] >> 1, own[1] >> 1, own[2] >> 1];
            if touched & vector_at::<S>(row) != 0 {
                let to_west = around.three_rows_beside(simd, WEST, row);
                let to_east = around.three_rows_beside(simd, EAST, row);
                for line in 0..3 {
                    west[line] |= to_west[line] >> 63;
                    east[line] |= to_east[line] << 63;
                }
            }
            let nine = [
                west[0], own[0], east[0], west[1], own[1], east[1], west[2], own[2], east[2],
            ];
            self.circuit.prepare::<S>(planes, place, nine);
            packed = place + S::u64s::LEN;
        }
        let lives = &mut self.scratch.lives;
        self.circuit.run(simd, Span::first(packed), planes, lives);
        let mut difference = Difference::default();
        for (place, row) in packed_vectors::<S>(stale) {
            write(
                simd,
                load(simd, &lives.0, place),
                row,
                kept,
                &mut next.alive,
                &mut difference,
            );
        }
        difference
    }
}

struct ByCopy<'a> {
    life: &'a LifeStep,
    spare: &'a mut Tile,
    scratch: &'a mut Scratch,
}

impl Update for ByCopy<'_> {
    #[inline(always)]
    fn update(
        &mut self,
        around: Around<'_>,
        stale: u64,
        kept: &Rows,
        next: &mut Tile,
    ) -> Difference {
        let tiles = std::array::from_fn(|place| &*around.at(place).tile);
        self.life.update_by_copy(
            &tiles,
            Span::around(stale),
            kept,
            next,
            self.spare,
            self.scratch,
        )
    }
}
