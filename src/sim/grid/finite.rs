//! A world with dead edges or a plain torus, under a rule of two states: every one of its tiles, in two bit planes.

use std::iter::Sum;

use rayon::prelude::*;

use super::{
    band::{self, Borders},
    layout::Layout,
    slab::Slab,
    worth_threads,
};
use crate::sim::{
    Cells, Changes, Edges, Rows, Size, Tally, TileKey, TileRef, kernel::LifeStep, tile::TileMut,
};

#[derive(Clone)]
pub struct Finite {
    layout: Layout,
    alive: Slab,
    red: Slab,
    /// For each band, of its two planes. They mean something only during a life step.
    borders: Vec<[Borders; 2]>,
}

/// Sums `work` over the bands, given each one's index and its part of the two planes.
fn for_bands<T: Send + Sum>(
    layout: Layout,
    [alive, red]: [&mut [Rows]; 2],
    work: impl Fn(usize, [&mut [Rows]; 2]) -> T + Sync,
) -> T {
    let length = layout.tiles_per_band();
    let work = |(index, (alive, red))| work(index, [alive, red]);
    if worth_threads(alive.len()) {
        alive
            .par_chunks_mut(length)
            .zip(red.par_chunks_mut(length))
            .enumerate()
            .map(work)
            .sum()
    } else {
        alive
            .chunks_mut(length)
            .zip(red.chunks_mut(length))
            .enumerate()
            .map(work)
            .sum()
    }
}

impl Finite {
    pub fn new(size: Size, edges: Edges) -> Self {
        let layout = Layout::new(size, edges);
        let borders = vec![[Borders::new(layout), Borders::new(layout)]; layout.bands()];
        Self {
            layout,
            alive: Slab::zeroed(layout.tiles()),
            red: Slab::zeroed(layout.tiles()),
            borders,
        }
    }

    pub fn tile_mut(&mut self, key: TileKey) -> TileMut<'_> {
        let index = self
            .layout
            .index(key)
            .expect("edits are clipped to the world");
        TileMut {
            alive: &mut self.alive[index],
            red: &mut self.red[index],
            ages: &mut [],
        }
    }

    pub fn life_step(&mut self, life: &LifeStep, tally: Tally) -> Option<Changes> {
        let Self {
            layout,
            ref mut alive,
            ref mut red,
            ref mut borders,
        } = *self;
        for (index, [of_alive, of_red]) in borders.iter_mut().enumerate() {
            of_alive.read(layout, layout.band(index), alive);
            if life.has_two_sides() {
                of_red.read(layout, layout.band(index), red);
            }
        }
        let changes = for_bands(layout, [alive, red], |index, planes| {
            band::step(
                life,
                layout,
                layout.band(index),
                planes,
                &borders[index],
                tally,
            )
        });
        (tally == Tally::Count).then_some(changes)
    }

    /// Sums `edit` over every tile, given its key and how many of its rows are in use.
    pub fn edit_all(&mut self, edit: impl Fn(TileKey, usize, TileMut<'_>) -> u64 + Sync) -> u64 {
        let layout = self.layout;
        for_bands(
            layout,
            [&mut self.alive, &mut self.red],
            |index, [alive, red]| {
                let mut sum = 0;
                for (at, (key, rows)) in layout.band(index).tiles().enumerate() {
                    let tile = TileMut {
                        alive: &mut alive[at],
                        red: &mut red[at],
                        ages: &mut [],
                    };
                    sum += edit(key, rows, tile);
                }
                sum
            },
        )
    }
}

impl Cells for Finite {
    fn tile(&self, key: TileKey) -> Option<TileRef<'_>> {
        self.layout
            .index(key)
            .map(|index| TileRef::without_ages(&self.alive[index], &self.red[index]))
    }

    fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)> {
        let keys = (0..self.layout.bands()).flat_map(|index| self.layout.band(index).tiles());
        keys.zip(self.alive.iter().zip(self.red.iter()))
            .map(|((key, _), (alive, red))| (key, TileRef::without_ages(alive, red)))
    }

    fn tile_count(&self) -> usize {
        self.alive.len()
    }
}
