//! Notices when so much of the view blinks that it could be a flashing hazard.

use rustc_hash::FxHashMap;

use crate::sim::{Cells, Point, Rect, Rows, TILE, TileKey, World, set_bits};

/// The view is cut into so many patches each way. WCAG's field of 10 degrees is a third of the screen.
const PATCHES: usize = 12;
const FIELD: usize = PATCHES / 3;
/// With more cells than this across the view's shorter side, they are the fine noise that WCAG exempts.
const MAX_CELLS_ACROSS: i64 = 256;
/// Births and deaths a second, and a share of one field. WCAG's hazard is seven, in a quarter.
const RESTLESS_RATE: f32 = 5.7;
const RESTLESS_SHARE: f64 = 0.2;
const MEMORY_SECONDS: f32 = 0.6;
const HOLD_SECONDS: f64 = 2.0;

struct Watched {
    alive: Rows,
    /// Each cell's recent births and deaths a second.
    rates: Box<[[f32; TILE]; TILE]>,
}

#[derive(Default)]
pub struct Guard {
    tiles: FxHashMap<TileKey, Watched>,
    seconds_left: f64,
    /// The cells that were last read, and the bright among them. There are none if they are too fine to flash.
    in_view: Option<Rect>,
    bright: Vec<(TileKey, Rows)>,
}

impl Guard {
    pub fn is_raised(&self) -> bool {
        self.seconds_left > 0.0
    }

    /// `is_still_bright` says so of a dying cell. At speed a frame can miss a whole life, but not its long glow.
    pub fn read(&mut self, world: &World, in_view: Rect, is_still_bright: impl Fn(Point) -> bool) {
        self.bright.clear();
        self.in_view = (in_view.width.min(in_view.height) <= MAX_CELLS_ACROSS).then_some(in_view);
        if self.in_view.is_some() {
            world.visit(in_view, |key, cells| {
                let mut bright = cells.living();
                for row in 0..TILE {
                    for column in set_bits(cells.dying_in(row)) {
                        let cell = key.rect().top_left() + Point::new(column.into(), row as i64);
                        bright[row] |= u64::from(is_still_bright(cell)) << column;
                    }
                }
                self.bright.push((key, bright));
            });
        }
    }

    /// Compares what was last read with what was watched so many seconds ago.
    pub fn watch(&mut self, seconds: f64) {
        let Some(in_view) = self.in_view.filter(|_| seconds.is_finite()) else {
            self.tiles.clear();
            self.seconds_left = 0.0;
            return;
        };
        let mut earlier = std::mem::take(&mut self.tiles);
        let kept = (-seconds as f32 / MEMORY_SECONDS).exp();
        let mut restless = [[0; PATCHES]; PATCHES];
        let patch = |offset: i64, side: i64| offset as usize * PATCHES / side as usize;
        for &(key, ref alive) in &self.bright {
            let unseen = || Watched {
                alive: *alive,
                rates: Box::new([[0.0; TILE]; TILE]),
            };
            let mut tile = earlier.remove(&key).unwrap_or_else(unseen);
            for (row, rates) in tile.rates.iter_mut().enumerate() {
                let changed = tile.alive[row] ^ alive[row];
                for (column, rate) in rates.iter_mut().enumerate() {
                    // The floor keeps a long rest from ending in subnormal numbers, which are slow.
                    *rate =
                        (*rate * kept).max(0.01) + (changed >> column & 1) as f32 / MEMORY_SECONDS;
                    let cell = key.rect().top_left() + Point::new(column as i64, row as i64);
                    if *rate > RESTLESS_RATE && in_view.contains(cell) {
                        restless[patch(cell.y - in_view.y, in_view.height)]
                            [patch(cell.x - in_view.x, in_view.width)] += 1;
                    }
                }
            }
            self.tiles.insert(
                key,
                Watched {
                    alive: *alive,
                    ..tile
                },
            );
        }
        let field = in_view.area() as f64 / (PATCHES / FIELD).pow(2) as f64;
        let is_restless = f64::from(worst_field(&restless)) > RESTLESS_SHARE * field;
        self.seconds_left = if is_restless {
            HOLD_SECONDS
        } else {
            self.seconds_left - seconds
        };
    }
}

fn worst_field(patches: &[[u32; PATCHES]; PATCHES]) -> u32 {
    let sum = |rows: &[[u32; PATCHES]], left: usize| {
        rows.iter().flat_map(|row| &row[left..][..FIELD]).sum()
    };
    let fields = patches
        .windows(FIELD)
        .flat_map(|rows| (0..=PATCHES - FIELD).map(move |left| sum(rows, left)));
    fields.max().unwrap_or(0)
}
