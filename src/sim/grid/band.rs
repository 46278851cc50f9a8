//! The life step of one band, in place: each stack is read from memory once, and written back while it is in cache.

use std::cell::RefCell;

use super::layout::{Band, Layout};
use crate::sim::{
    Changes, Rows, TILE, TileKey, TileRef, Vectors,
    kernel::{LifeStep, STACK, Scratch, Source, Stack},
    tile::{Span, span_mask},
};

static NO_STACK: [Rows; STACK] = [Rows::ZERO; STACK];

/// The rows of one bit plane just above and below a band, as they were before any band was stepped.
/// Each has one more word at either end, for what lies past the edges.
#[derive(Clone)]
pub struct Borders([Vec<u64>; 2]);

impl Borders {
    pub fn new(layout: Layout) -> Self {
        Self([(); 2].map(|()| vec![0; layout.across + 2]))
    }

    pub fn read(&mut self, layout: Layout, band: Band, plane: &[Rows]) {
        let across = layout.across;
        let height = layout.height;
        let above = band
            .top
            .checked_sub(1)
            .or(layout.wraps.then_some(height - 1));
        let below = Some(band.top + band.height)
            .filter(|&y| y < height)
            .or(layout.wraps.then_some(0));
        for (y, words) in [above, below]
            .into_iter()
            .zip(&mut self.0)
            .filter_map(|(y, words)| Some((y?, words)))
        {
            let first = layout
                .index(TileKey {
                    column: 0,
                    row: (y / TILE) as i64,
                })
                .expect("the row is in the world");
            let tiles = plane[first..]
                .iter()
                .step_by(layout.band(y / TILE / STACK).depth());
            words[1..=across]
                .iter_mut()
                .zip(tiles)
                .for_each(|(word, tile)| *word = tile[y % TILE]);
            if layout.wraps {
                let first = words[1];
                let last = words[across];
                words[0] = layout.west_of_first(last);
                words[across + 1] = first;
                words[across] = layout.last_joined(last, first);
            }
        }
    }
}

/// Copies of the stacks that are still needed after they have been overwritten.
struct Kept {
    /// The one stepped last, which lies west of the next.
    latest: [Rows; STACK],
    /// On a torus, it lies east of the last.
    first: [Rows; STACK],
}

thread_local! {
    static KEPT: RefCell<[Kept; 2]> = const {
        RefCell::new([const { Kept { latest: [Rows::ZERO; _], first: [Rows::ZERO; _] } }; _])
    };
}

/// One bit plane of a band, gone through from west to east.
struct Sweep<'a> {
    layout: Layout,
    band: Band,
    tiles: &'a mut [Rows],
    borders: &'a Borders,
    kept: &'a mut Kept,
}

fn words(tiles: &[Rows]) -> &[u64] {
    bytemuck::cast_slice(tiles)
}

fn words_mut(tiles: &mut [Rows]) -> &mut [u64] {
    bytemuck::cast_slice_mut(tiles)
}

impl Sweep<'_> {
    #[inline(always)]
    fn open(&mut self, column: usize) -> Stack<'_> {
        let layout = self.layout;
        let depth = self.band.depth();
        let height = self.band.height;
        let Kept { latest, first } = &mut *self.kept;
        if column == 0 && layout.wraps {
            let last = &words(&self.tiles[(layout.across - 1) * depth..])[..height];
            words_mut(latest)
                .iter_mut()
                .zip(last)
                .for_each(|(west, &last)| *west = layout.west_of_first(last));
            words_mut(first)[..height].copy_from_slice(&words(self.tiles)[..height]);
        } else if column == 0 {
            words_mut(latest)[..height].fill(0);
        }
        let (cells, rest) = self.tiles[column * depth..].split_at_mut(depth);
        let east: &[Rows] = match rest {
            [] if layout.wraps => {
                let rows = words_mut(cells)[..height].iter_mut().zip(words(first));
                rows.for_each(|(last, &first)| *last = layout.last_joined(*last, first));
                first
            }
            [] => &NO_STACK,
            _ => rest,
        };
        let [above, below] = &self.borders.0;
        let around = |row: &[u64]| {
            *row[column..]
                .first_chunk()
                .expect("a border reaches past both edges")
        };
        Stack {
            cells,
            source: Source::InPlace { west: latest },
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
            &mut self.kept.latest[..depth],
            self.layout,
            self.band,
            column,
        );
        [
            &self.kept.latest[..depth],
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
        inside
            .iter_mut()
            .for_each(|row| *row &= span_mask(0, layout.last_columns));
    }
}

/// Steps a band's live and red planes. The changes are counted only with `tally`.
pub fn step(
    life: &LifeStep,
    layout: Layout,
    band: Band,
    [alive, red]: [&mut [Rows]; 2],
    [alive_borders, red_borders]: &[Borders; 2],
    tally: bool,
) -> Changes {
    let rows = Span::first(band.height);
    let mut changes = Changes::default();
    KEPT.with_borrow_mut(|[kept_alive, kept_red]| {
        let mut alive = Sweep {
            layout,
            band,
            tiles: alive,
            borders: alive_borders,
            kept: kept_alive,
        };
        let mut red = Sweep {
            layout,
            band,
            tiles: red,
            borders: red_borders,
            kept: kept_red,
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
                        if tally {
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
        .map(|(alive, red)| TileRef { alive, red })
}
