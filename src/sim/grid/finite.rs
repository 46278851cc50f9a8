//! A finite world: its tiles in strips, each strip a column of tiles from top to bottom.

use std::ops::Range;

use rayon::prelude::*;

use super::{slab::Slab, worth_threads};
use crate::sim::{
    Cells, Rows, Size, TILE, TileKey, TileRef,
    kernel::{Halo, LifeStep, STACK, Scratch},
    tile::{Span, TileMut, span_mask},
};

static NO_STACK: [Rows; STACK] = [Rows::ZERO; STACK];

#[derive(Clone, Copy)]
struct Layout {
    strips: usize,
    /// Tiles in a strip.
    depth: usize,
    /// Columns in use in the last strip, from 1 to 64.
    last_columns: usize,
    /// Rows in use in the last tile of a strip, from 1 to 64.
    last_rows: usize,
    wraps: bool,
}

impl Layout {
    fn rows_in(self, tile: usize) -> usize {
        if tile + 1 == self.depth { self.last_rows } else { TILE }
    }
}

/// One bit plane of the whole world.
#[derive(Clone)]
struct BitPlane {
    tiles: Slab,
    /// What lies west of the first strip: dead cells, or on a torus the last column, in the top bit.
    seam: Vec<Rows>,
}

impl BitPlane {
    fn new(layout: Layout) -> Self {
        Self { tiles: Slab::zeroed(layout.strips * layout.depth), seam: vec![Rows::ZERO; layout.depth] }
    }

    /// On a torus, copies the first row and column to just past the last, where a part-filled tile has room.
    fn join_edges(&mut self, layout: Layout) {
        let Layout { depth, last_columns, last_rows, .. } = layout;
        if last_rows < TILE {
            for strip in self.tiles.chunks_mut(depth) {
                strip[depth - 1][last_rows] = strip[0][0];
            }
        }
        let last_strip = self.tiles.len() - depth;
        for (tile, seam) in self.seam.iter_mut().enumerate() {
            let last = &self.tiles[last_strip + tile];
            seam.iter_mut().zip(last.iter()).for_each(|(seam, last)| *seam = last << (TILE - last_columns));
            if last_columns < TILE {
                let first = self.tiles[tile];
                let rows = self.tiles[last_strip + tile].iter_mut().zip(first.iter());
                rows.for_each(|(last, first)| *last |= (first & 1) << last_columns);
            }
        }
    }

    /// Clears the cells beyond the last row and column.
    fn trim(&mut self, layout: Layout) {
        let Layout { depth, last_columns, last_rows, .. } = layout;
        if last_rows < TILE {
            // A step spills by less than a vector of eight rows.
            let spill = last_rows..(last_rows + 8).min(TILE);
            self.tiles.chunks_mut(depth).for_each(|strip| strip[depth - 1][spill.clone()].fill(0));
        }
        if last_columns < TILE {
            let last_strip = self.tiles.len() - depth;
            for (index, tile) in self.tiles[last_strip..].iter_mut().enumerate() {
                tile[..layout.rows_in(index)].iter_mut().for_each(|row| *row &= span_mask(0, last_columns));
            }
        }
    }

    /// A strip and those west and east of it. East of a dead edge there is none.
    #[inline(always)]
    fn strips_around(&self, layout: Layout, strip: usize) -> [&[Rows]; 3] {
        let at = |strip: usize| &self.tiles[strip * layout.depth..][..layout.depth];
        let east = match strip + 1 {
            next if next < layout.strips => at(next),
            _ if layout.wraps => at(0),
            _ => &[],
        };
        [if strip == 0 { &self.seam } else { at(strip - 1) }, at(strip), east]
    }
}

#[inline(always)]
fn halo([west, centre, east]: [&[Rows]; 3], layout: Layout, tiles: Range<usize>) -> Halo<'_> {
    let words =
        |tile: usize, row: usize| [west[tile][row], centre[tile][row], east.get(tile).map_or(0, |east| east[row])];
    let above = match tiles.start {
        0 if layout.wraps => words(layout.depth - 1, layout.last_rows - 1),
        0 => [0; 3],
        first => words(first - 1, TILE - 1),
    };
    let below = match tiles.end {
        next if next < layout.depth => words(next, 0),
        _ if layout.wraps => words(0, 0),
        _ => [0; 3],
    };
    Halo { above, beside: [&west[tiles.clone()], &centre[tiles.clone()], east.get(tiles).unwrap_or(&NO_STACK)], below }
}

#[derive(Clone)]
struct Buffer {
    alive: BitPlane,
    red: BitPlane,
}

impl Buffer {
    fn tile(&self, index: usize) -> TileRef<'_> {
        TileRef { alive: &self.alive.tiles[index], red: &self.red.tiles[index] }
    }

    fn planes_in_use(&mut self, life: &LifeStep) -> impl Iterator<Item = &mut BitPlane> {
        [&mut self.alive, &mut self.red].into_iter().take(if life.has_two_sides() { 2 } else { 1 })
    }

    /// Sums `work` over the strips, given each one's index and its two planes.
    fn for_strips(&mut self, layout: Layout, work: impl Fn(usize, &mut [Rows], &mut [Rows]) -> u64 + Sync) -> u64 {
        let (alive, red, depth) = (&mut self.alive.tiles, &mut self.red.tiles, layout.depth);
        let work = |(strip, (alive, red))| work(strip, alive, red);
        if worth_threads(alive.len()) {
            alive.par_chunks_mut(depth).zip(red.par_chunks_mut(depth)).enumerate().map(work).sum()
        } else {
            alive.chunks_mut(depth).zip(red.chunks_mut(depth)).enumerate().map(work).sum()
        }
    }
}

#[derive(Clone)]
pub struct Finite {
    layout: Layout,
    current: Buffer,
    previous: Buffer,
}

impl Finite {
    pub fn new(size: Size, wraps: bool) -> Self {
        let (width, height) = (size.width as usize, size.height as usize);
        let layout = Layout {
            strips: width.div_ceil(TILE),
            depth: height.div_ceil(TILE),
            last_columns: (width - 1) % TILE + 1,
            last_rows: (height - 1) % TILE + 1,
            wraps,
        };
        let buffer = || Buffer { alive: BitPlane::new(layout), red: BitPlane::new(layout) };
        Self { layout, current: buffer(), previous: buffer() }
    }

    fn index(&self, key: TileKey) -> Option<usize> {
        let (strip, tile) = (usize::try_from(key.column).ok()?, usize::try_from(key.row).ok()?);
        (strip < self.layout.strips && tile < self.layout.depth).then(|| strip * self.layout.depth + tile)
    }

    pub fn tile_mut(&mut self, key: TileKey) -> TileMut<'_> {
        let index = self.index(key).expect("edits are clipped to the world");
        TileMut { alive: &mut self.current.alive.tiles[index], red: &mut self.current.red.tiles[index] }
    }

    pub fn life_step(&mut self, life: &LifeStep) {
        let layout = self.layout;
        std::mem::swap(&mut self.current, &mut self.previous);
        if layout.wraps {
            self.previous.planes_in_use(life).for_each(|plane| plane.join_edges(layout));
        }
        let previous = &self.previous;
        self.current.for_strips(layout, |strip, next_alive, next_red| {
            let (alive, red) = (previous.alive.strips_around(layout, strip), previous.red.strips_around(layout, strip));
            Scratch::with(|scratch| {
                let stacks = next_alive.chunks_mut(STACK).zip(next_red.chunks_mut(STACK));
                for (first, (next_alive, next_red)) in (0..).step_by(STACK).zip(stacks) {
                    let tiles = first..first + next_alive.len();
                    let rows = Span::first(TILE * (tiles.len() - 1) + layout.rows_in(tiles.end - 1));
                    life.step(
                        &halo(alive, layout, tiles.clone()),
                        || halo(red, layout, tiles),
                        rows,
                        [next_alive, next_red],
                        scratch,
                    );
                }
            });
            0
        });
        self.current.planes_in_use(life).for_each(|plane| plane.trim(layout));
        if layout.wraps {
            self.previous.planes_in_use(life).for_each(|plane| plane.trim(layout));
        }
    }

    /// Sums `edit` over every tile, given its key and how many of its rows are in use.
    pub fn edit_all(&mut self, edit: impl Fn(TileKey, usize, TileMut<'_>) -> u64 + Sync) -> u64 {
        let layout = self.layout;
        self.current.for_strips(layout, |strip, alive, red| {
            let tiles = alive.iter_mut().zip(red).enumerate();
            tiles.map(|(tile, (alive, red))| edit(key(strip, tile), layout.rows_in(tile), TileMut { alive, red })).sum()
        })
    }

    pub fn before_and_after(&self) -> impl Iterator<Item = (TileRef<'_>, TileRef<'_>)> {
        (0..self.tile_count()).map(|index| (self.previous.tile(index), self.current.tile(index)))
    }
}

fn key(strip: usize, tile: usize) -> TileKey {
    TileKey { column: strip as i64, row: tile as i64 }
}

impl Cells for Finite {
    fn tile(&self, key: TileKey) -> Option<TileRef<'_>> {
        self.index(key).map(|index| self.current.tile(index))
    }

    fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)> {
        let depth = self.layout.depth;
        (0..self.tile_count()).map(move |index| (key(index / depth, index % depth), self.current.tile(index)))
    }

    fn tile_count(&self) -> usize {
        self.current.alive.tiles.len()
    }
}
