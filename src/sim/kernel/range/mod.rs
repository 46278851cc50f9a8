//! The counting for a rule of a longer reach, on vectors: what each cell of an area hears from all within its range.

mod sums;
mod window;

use fearless_simd::{Simd, SimdBase, SimdMask, dispatch};
use sums::{Count, Stretch, Sums, load};
pub use window::Window;

use super::{Sides, Vectors};
use crate::sim::{Reach, Rect, Rows, TILE, TileKey, tile::within_tile};

/// So many cells of a row are counted at once.
pub const LANES: usize = 16;
/// A side persuades if it leads by one in so many of the living in range.
const PERSUADING_LEAD: u32 = 10;

/// What the counts allow, for the cells of one tile.
#[derive(Clone)]
pub struct Heard {
    pub birth: Rows,
    pub survival: Rows,
}

/// What the sides in range say, for the cells of one tile.
#[derive(Clone)]
pub struct Leanings {
    pub red_leads: Rows,
    pub is_even: Rows,
    pub blue_persuades: Rows,
    pub red_persuades: Rows,
}

/// Working memory, and the results for the tiles of the latest area, in reading order.
#[derive(Default)]
pub struct Hearing {
    pub living: Window,
    pub red: Window,
    pub heard: Vec<Heard>,
    /// There are none unless the sides were counted.
    pub leanings: Vec<Leanings>,
    narrow: [Sums<u16>; 2],
    wide: [Sums<u32>; 2],
}

/// The counting, prepared for one rule.
#[derive(Clone)]
pub struct Counter {
    vectors: Vectors,
    pub reach: Reach,
    size: u32,
    outline: Vec<Stretch>,
}

/// All that `Counter::hear_rows` reads and writes.
struct Task<'a> {
    area: Rect,
    living: &'a Window,
    red: Option<&'a Window>,
    heard: &'a mut [Heard],
    leanings: &'a mut [Leanings],
}

#[inline(always)]
fn splat<S: Simd, C: Count>(simd: S, count: u32) -> C::Lanes<S> {
    C::Lanes::<S>::splat(simd, C::wrapped(count))
}

impl Counter {
    pub fn new(vectors: Vectors, reach: Reach) -> Self {
        Self {
            vectors,
            reach,
            size: reach.size(),
            outline: sums::outline_of(reach),
        }
    }

    /// The area's left and right edges lie between lanes. The windows hold its cells, and the red one is read only for two sides.
    pub fn hear(&self, area: Rect, sides: Sides, hearing: &mut Hearing) {
        let Hearing {
            living,
            red,
            heard,
            leanings,
            narrow,
            wide,
        } = hearing;
        let tiles = TileKey::extent(area).area() as usize;
        heard.clear();
        heard.resize(
            tiles,
            Heard {
                birth: Rows::ZERO,
                survival: Rows::ZERO,
            },
        );
        leanings.clear();
        let mut largest = self.size + 1;
        if sides == Sides::Two {
            let none = Rows::ZERO;
            leanings.resize(
                tiles,
                Leanings {
                    red_leads: none,
                    is_even: none,
                    blue_persuades: none,
                    red_persuades: none,
                },
            );
            largest *= PERSUADING_LEAD + 1;
        }
        let task = Task {
            area,
            living,
            red: (sides == Sides::Two).then_some(red),
            heard,
            leanings,
        };
        if largest <= u16::MAX.into() {
            dispatch!(self.vectors.0, simd => self.hear_rows(simd, task, narrow));
        } else {
            dispatch!(self.vectors.0, simd => self.hear_rows(simd, task, wide));
        }
    }

    #[inline(always)]
    fn hear_rows<S: Simd, C: Count>(
        &self,
        simd: S,
        task: Task<'_>,
        [all, reds]: &mut [Sums<C>; 2],
    ) {
        let Task {
            area,
            living,
            red,
            heard,
            leanings,
        } = task;
        let (birth, survival) = (self.reach.birth, self.reach.survival_with_itself());
        let least_for_birth = splat::<S, C>(simd, birth.least);
        let width_of_birth = splat::<S, C>(simd, birth.most - birth.least);
        let least_to_survive = splat::<S, C>(simd, survival.least);
        let width_of_survival = splat::<S, C>(simd, survival.most - survival.least);
        let lead = splat::<S, C>(simd, PERSUADING_LEAD);
        let tiles_across = TileKey::extent(area).width as usize;
        let (left, top) = (within_tile(area.x), within_tile(area.y));
        all.begin(living, &self.outline);
        if let Some(red) = red {
            reds.begin(red, &self.outline);
        }
        for lowest in 0..living.rows {
            all.slide(simd, living, &self.outline, lowest);
            if let Some(red) = red {
                reds.slide(simd, red, &self.outline, lowest);
            }
            let Some(down) = lowest.checked_sub(2 * living.range) else {
                continue;
            };
            let row = (top + down) % TILE;
            let first_tile = (top + down) / TILE * tiles_across;
            let counts = all.count(simd, living, &self.outline, lowest - living.range);
            for (index, count) in counts.iter().enumerate() {
                let x = left + index * LANES;
                let heard = &mut heard[first_tile + x / TILE];
                let count = load(simd, count);
                // A count below the band wraps round to one above it.
                heard.birth[row] |= (count - least_for_birth)
                    .simd_le(width_of_birth)
                    .to_bitmask()
                    << (x % TILE);
                heard.survival[row] |= (count - least_to_survive)
                    .simd_le(width_of_survival)
                    .to_bitmask()
                    << (x % TILE);
            }
            let Some(red) = red else { continue };
            let red_counts = reds.count(simd, red, &self.outline, lowest - living.range);
            for (index, (count, red)) in counts.iter().zip(red_counts).enumerate() {
                let x = left + index * LANES;
                let (tile, column) = (first_tile + x / TILE, x % TILE);
                let (count, red) = (load(simd, count), load(simd, red));
                let blue = count - red;
                let (blue_weight, red_weight) = (blue * lead, red * lead);
                let leanings = &mut leanings[tile];
                leanings.red_leads[row] |= blue.simd_lt(red).to_bitmask() << column;
                leanings.is_even[row] |= blue.simd_eq(red).to_bitmask() << column;
                leanings.blue_persuades[row] |=
                    (red_weight + count).simd_le(blue_weight).to_bitmask() << column;
                leanings.red_persuades[row] |=
                    (blue_weight + count).simd_le(red_weight).to_bitmask() << column;
            }
        }
    }
}
