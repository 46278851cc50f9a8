//! The life step of a single tile, dying cells and all.

use std::slice::{from_mut, from_ref};

use fearless_simd::{dispatch, prelude::*};

use super::{LifeStep, Scratch, Stack, StackSource, Vectors, load, one_pass, store, vector_starts};
use crate::sim::{Rows, TILE, Tile, TileRef, tile::Span};

/// A tile and the eight around it, in reading order.
pub type Nine<'a> = [&'a Tile; 9];

/// One plane of a tile, with what borders it. Each array runs from west to east.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    beside: [&'a Rows; 3],
    above: [u64; 3],
    below: [u64; 3],
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    fn of(tiles: &Nine<'a>, plane: impl Fn(&'a Tile) -> &'a Rows) -> Self {
        let word = |index: usize, row: usize| plane(tiles[index])[row];
        Self {
            beside: [plane(tiles[3]), plane(tiles[4]), plane(tiles[5])],
            above: [word(0, TILE - 1), word(1, TILE - 1), word(2, TILE - 1)],
            below: [word(6, 0), word(7, 0), word(8, 0)],
        }
    }

    /// The same without the dying cells. `beside` is given so already.
    #[inline(always)]
    fn living(mut self, tiles: &Nine<'_>, beside: &'a [Rows; 3]) -> Self {
        for column in 0..3 {
            self.above[column] &= !tiles[column].view().dying_in(TILE - 1);
            self.below[column] &= !tiles[6 + column].view().dying_in(0);
        }
        self.beside = beside.each_ref();
        self
    }

    #[inline(always)]
    fn stack<'b>(self, next: &'b mut Rows) -> Stack<'b>
    where
        'a: 'b,
    {
        let [west, centre, east] = self.beside;
        Stack {
            cells: from_mut(next),
            source: StackSource::Apart {
                west: from_ref(west),
                centre: from_ref(centre),
            },
            east: from_ref(east),
            above: self.above,
            below: self.below,
            height: TILE,
        }
    }
}

/// Where a tile has changed.
#[derive(Clone, Copy, Default)]
pub struct Difference {
    /// The rows with any change, a bit each.
    pub rows: u64,
    /// Those whose first cell has changed, and whose last.
    pub west: u64,
    pub east: u64,
}

impl Difference {
    pub fn between(old: TileRef<'_>, new: TileRef<'_>) -> Self {
        dispatch!(Vectors::best().0, simd => {
            let mut changed = Rows::ZERO;
            for (old, new) in old.planes().zip(new.planes()) {
                for row in 0..TILE {
                    changed[row] |= old[row] ^ new[row];
                }
            }
            Self::at(simd, &changed, Span::WHOLE_TILE)
        })
    }

    /// `changed` is clear outside `rows`.
    #[inline(always)]
    fn at<S: Simd>(simd: S, changed: &Rows, rows: Span) -> Self {
        let mut difference = Self::default();
        for row in vector_starts::<S>(rows, 0) {
            difference.add::<S>(load(simd, &changed.0, row), row);
        }
        difference
    }

    /// Adds the changed cells of the rows from `row` on.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, changed: S::u64s, row: usize) {
        self.rows |= changed.simd_ne(0).to_bitmask() << row;
        self.west |= (changed << 63).bitcast::<S::i64s>().simd_lt(0).to_bitmask() << row;
        self.east |= changed.bitcast::<S::i64s>().simd_lt(0).to_bitmask() << row;
    }
}

impl LifeStep {
    /// Steps the middle tile into `spare`, and copies the `kept` cells of these rows over `next`.
    #[inline(always)]
    pub(super) fn update_by_copy(
        &self,
        tiles: &Nine<'_>,
        rows: Span,
        kept: &Rows,
        next: &mut Tile,
        spare: &mut Tile,
        scratch: &mut Scratch,
    ) -> Difference {
        self.step_tile(tiles, rows, spare, scratch);
        dispatch!(self.vectors.0, simd => {
            let mut changed = Rows::ZERO;
            copy_rows(simd, &spare.alive, rows, kept, &mut next.alive, &mut changed);
            if self.has_two_sides() {
                copy_rows(simd, &spare.red, rows, kept, &mut next.red, &mut changed);
            }
            for (new, old) in spare.ages.iter().zip(&mut next.ages) {
                copy_rows(simd, new, rows, kept, old, &mut changed);
            }
            Difference::at(simd, &changed, rows)
        })
    }

    /// Steps a tile with nothing around it. Each generation spoils one more cell along its borders.
    pub fn step_alone(&self, tile: &mut Tile, generations: usize, spare: &mut Tile) {
        if self.is_plain_life() {
            return dispatch!(self.vectors.0, simd => one_pass::step_alone(simd, &mut tile.alive, generations));
        }
        static NOTHING: Tile = Tile::EMPTY;
        let mut present = &mut *tile;
        let mut next = &mut *spare;
        Scratch::with(|scratch| {
            for spoiled in 1..=generations {
                let mut tiles = [&NOTHING; 9];
                tiles[4] = present;
                self.step_tile(
                    &tiles,
                    Span {
                        start: spoiled,
                        end: TILE - spoiled,
                    },
                    next,
                    scratch,
                );
                std::mem::swap(&mut present, &mut next);
            }
        });
        if generations % 2 == 1 {
            std::mem::swap(tile, spare);
        }
    }

    /// Steps tiles that have no dying cells, and makes none. Rows outside `rows` may be left with rubbish.
    #[inline(always)]
    pub fn step_living(
        &self,
        tiles: &Nine<'_>,
        rows: Span,
        next: &mut Tile,
        scratch: &mut Scratch,
    ) {
        let alive = Surroundings::of(tiles, |tile| &tile.alive);
        let red = || Surroundings::of(tiles, |tile| &tile.red);
        self.step(
            alive.stack(&mut next.alive),
            || red().stack(&mut next.red),
            rows,
            scratch,
        );
    }

    /// Follows `step_living`, which was given the `living` cells of `present`. Both tiles may have spare planes.
    pub fn add_dying(&self, present: &Tile, living: &Rows, next: &mut Tile) {
        let present = TileRef {
            ages: &present.ages[..self.rule.age_planes()],
            ..present.view()
        };
        self.vectors.run(
            #[inline(always)]
            || age(present, living, self.rule.decay, next),
        );
    }

    /// Rows outside `rows` may be left with rubbish.
    #[inline(always)]
    fn step_tile(&self, tiles: &Nine<'_>, rows: Span, next: &mut Tile, scratch: &mut Scratch) {
        if self.rule.decay == 0 {
            return self.step_living(tiles, rows, next, scratch);
        }
        let alive = Surroundings::of(tiles, |tile| &tile.alive);
        let red = || Surroundings::of(tiles, |tile| &tile.red);
        self.vectors.run(
            #[inline(always)]
            || {
                let living = [
                    tiles[3].view().living(),
                    tiles[4].view().living(),
                    tiles[5].view().living(),
                ];
                let mut living_red = living;
                for (cells, tile) in living_red.iter_mut().zip(&tiles[3..]) {
                    for row in 0..TILE {
                        cells[row] &= tile.red[row];
                    }
                }
                let red = red().living(tiles, &living_red).stack(&mut next.red);
                self.step(
                    alive.living(tiles, &living).stack(&mut next.alive),
                    || red,
                    rows,
                    scratch,
                );
                age(tiles[4].view(), &living[1], self.rule.decay, next);
            },
        );
    }
}

/// Copies the `kept` cells of exactly these rows, and adds those that this changes to `changed`.
#[inline(always)]
fn copy_rows<S: Simd>(
    simd: S,
    from: &Rows,
    rows: Span,
    kept: &Rows,
    to: &mut Rows,
    changed: &mut Rows,
) {
    let numbers = S::i64s::from_fn(simd, |lane| lane as i64);
    for row in vector_starts::<S>(rows, 0) {
        let numbers = numbers + row as i64;
        let is_copied = numbers.simd_ge(rows.start as i64) & numbers.simd_lt(rows.end as i64);
        let old = load(simd, &to.0, row);
        let new = is_copied.select(load(simd, &from.0, row) & load(simd, &kept.0, row), old);
        store::<S>(new, &mut to.0, row);
        store::<S>(load(simd, &changed.0, row) | old ^ new, &mut changed.0, row);
    }
}

/// Adds the dying to `next`, which holds what the `living` cells of `present` alone would become.
#[inline(always)]
fn age(present: TileRef<'_>, living: &Rows, decay: u8, next: &mut Tile) {
    let mut lingering = Rows::ZERO;
    for (digit, plane) in present.ages.iter().enumerate() {
        let last = u64::from(decay >> digit & 1).wrapping_neg();
        for row in 0..TILE {
            lingering[row] |= plane[row] ^ last;
        }
    }
    let mut carry = Rows::ZERO;
    for row in 0..TILE {
        let dying = present.alive[row] & !living[row];
        let lives = next.alive[row] & !dying;
        lingering[row] &= present.alive[row] & !lives;
        carry[row] = lingering[row];
        next.alive[row] = lives | lingering[row];
        next.red[row] = next.red[row] & lives | present.red[row] & lingering[row];
    }
    for (old, new) in present.ages.iter().zip(&mut next.ages) {
        for row in 0..TILE {
            new[row] = old[row] & lingering[row] ^ carry[row];
            carry[row] &= old[row];
        }
    }
}
