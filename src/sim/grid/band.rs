//! The life step of one band, in place: each stack is read from memory once, and written back while it is in cache.

use std::cell::RefCell;

use super::layout::{Band, Layout};
use crate::sim::{
    Changes, Rows, TILE, Tally, TileKey, TileRef, Vectors,
    kernel::{LifeStep, STACK, Scratch, Stack, StackSource},
    tile::{Span, span_mask},
};

static NO_STACK: [Rows; STACK] = [Rows::ZERO; STACK];

/// The rows of one bit plane just above and below a band, as they were before any band was stepped.
/// Each has one more word at either end, for what lies past the edges.
#[derive(Clone)]
pub struct Borders {
    above: Vec<u64>,
    below: Vec<u64>,
}

impl Borders {
    pub fn new(layout: Layout) -> Self {
        Self {
            above: vec![0; layout.across + 2],
            below: vec![0; layout.across + 2],
        }
    }

    pub fn read(&mut self, layout: Layout, band: Band, plane: &[Rows]) {
        if band.top > 0 {
            read_row(layout, plane, band.top - 1, &mut self.above);
        } else if layout.wraps {
            read_row(layout, plane, layout.height - 1, &mut self.above);
        }
        let bottom = band.top + band.height;
        if bottom < layout.height {
            read_row(layout, plane, bottom, &mut self.below);
        } else if layout.wraps {
            read_row(layout, plane, 0, &mut self.below);
        }
    }
}

/// Copies row `y` of a plane into a border.
fn read_row(layout: Layout, plane: &[Rows], y: usize, words: &mut [u64]) {
    let across = layout.across;
    let key = TileKey {
        column: 0,
        row: (y / TILE) as i64,
    };
    let start = layout.index(key).expect("the row is in the world");
    let depth = layout.band(y / TILE / STACK).depth();
    let tiles = plane[start..].iter().step_by(depth);
    for (word, tile) in words[1..=across].iter_mut().zip(tiles) {
        *word = tile[y % TILE];
    }
    if layout.wraps {
        let first = words[1];
        let last = words[across];
        words[0] = layout.west_of_first(last);
        words[across] = layout.last_joined(last, first);
        words[across + 1] = first;
    }
}

/// Copies of the stacks that are still needed after they have been overwritten.
struct SavedStacks {
    /// The one stepped last, which lies west of the next.
    latest: [Rows; STACK],
    /// On a torus, it lies east of the last.
    first: [Rows; STACK],
}

thread_local! {
    static SAVED_STACKS: RefCell<[SavedStacks; 2]> = const {
        RefCell::new([const { SavedStacks { latest: [Rows::ZERO; _], first: [Rows::ZERO; _] } }; _])
    };
}

/// One bit plane of a band, gone through from west to east.
struct BandPlane<'a> {
    layout: Layout,
    band: Band,
    tiles: &'a mut [Rows],
    borders: &'a Borders,
    saved: &'a mut SavedStacks,
}

fn words(tiles: &[Rows]) -> &[u64] {
    bytemuck::cast_slice(tiles)
}

fn words_mut(tiles: &mut [Rows]) -> &mut [u64] {
    bytemuck::cast_slice_mut(tiles)
}

impl BandPlane<'_> {
    #[inline(always)]
    fn open(&mut self, column: usize) -> Stack<'_> {
        let layout = self.layout;
        let depth = self.band.depth();
        let height = self.band.height;
        let SavedStacks { latest, first } = &mut *self.saved;
        if column == 0 && layout.wraps {
            let last = &words(&self.tiles[(layout.across - 1) * depth..])[..height];
            for (west, &last) in words_mut(latest).iter_mut().zip(last) {
                *west = layout.west_of_first(last);
            }
            words_mut(first)[..height].copy_from_slice(&words(self.tiles)[..height]);
        } else if column == 0 {
            words_mut(latest)[..height].fill(0);
        }
        let (cells, rest) = self.tiles[column * depth..].split_at_mut(depth);
        let east: &[Rows] = match rest {
            [] if layout.wraps => {
                let rows = words_mut(cells)[..height].iter_mut().zip(words(first));
                for (last, &first) in rows {
                    *last = layout.last_joined(*last, first);
                }
                first
            }
            [] => &NO_STACK,
            _ => rest,
        };
        let Borders { above, below } = self.borders;
        let around = |row: &[u64]| {
            *row[column..]
                .first_chunk()
                .expect("a border reaches past both edges")
        };
        Stack {
            cells,
            source: StackSource::InPlace { west: latest },
            east,
            above: around(above),
            below: around(below),
            height,
        }
    }

    /// Clears what a step has spilled past the last row and column.
    #[inline(always)]
    fn trim(&mut self, column: usize) {
        let depth = self.band.depth();
        trim(
            &mut self.tiles[column * depth..][..depth],
            self.layout,
            self.band,
            column,
        );
    }

    /// The stack just stepped, before and after.
    fn old_and_new(&mut self, column: usize) -> [&[Rows]; 2] {
        let depth = self.band.depth();
        trim(
            &mut self.saved.latest[..depth],
            self.layout,
            self.band,
            column,
        );
        [
            &self.saved.latest[..depth],
            &self.tiles[column * depth..][..depth],
        ]
    }
}

#[inline(always)]
fn trim(tiles: &mut [Rows], layout: Layout, band: Band, column: usize) {
    let (inside, below) = words_mut(tiles).split_at_mut(band.height);
    if !below.is_empty() {
        below.fill(0);
    }
    if column + 1 == layout.across && layout.last_columns < TILE {
        for row in inside {
            *row &= span_mask(0, layout.last_columns);
        }
    }
}

/// Steps a band's live and red planes. With `Tally::Skip`, the changes are all 0.
pub fn step(
    life: &LifeStep,
    layout: Layout,
    band: Band,
    [alive, red]: [&mut [Rows]; 2],
    [alive_borders, red_borders]: &[Borders; 2],
    tally: Tally,
) -> Changes {
    let rows = Span::first(band.height);
    let mut changes = Changes::default();
    SAVED_STACKS.with_borrow_mut(|[saved_alive, saved_red]| {
        let mut alive = BandPlane {
            layout,
            band,
            tiles: alive,
            borders: alive_borders,
            saved: saved_alive,
        };
        let mut red = BandPlane {
            layout,
            band,
            tiles: red,
            borders: red_borders,
            saved: saved_red,
        };
        Scratch::with(|scratch| {
            Vectors::best().run(
                #[inline(always)]
                || {
                    for column in 0..layout.across {
                        life.step(alive.open(column), || red.open(column), rows, scratch);
                        alive.trim(column);
                        if life.has_two_sides() {
                            red.trim(column);
                        }
                        if tally == Tally::Count {
                            let [old_red, new_red] = if life.has_two_sides() {
                                red.old_and_new(column)
                            } else {
                                [&NO_STACK[..]; 2]
                            };
                            let [old_alive, new_alive] = alive.old_and_new(column);
                            changes = changes
                                + Changes::of_life_step(
                                    tiles(old_alive, old_red).zip(tiles(new_alive, new_red)),
                                );
                        }
                    }
                },
            )
        });
    });
    changes
}

fn tiles<'a>(alive: &'a [Rows], red: &'a [Rows]) -> impl Iterator<Item = TileRef<'a>> {
    alive
        .iter()
        .zip(red)
        .map(|(alive, red)| TileRef::without_ages(alive, red))
}
