//! Sparse tiles, of which only those that can change are stepped: the infinite plane, or a region of it.
//!
//! A tile has two buffers, for even and odd generations. A row is *stale* for a parity when the other buffer may not
//! hold the life step of that parity's cells there. Every other row already holds its next generation, so empty, still
//! and period-2 regions cost nothing. A missing tile counts as empty in both buffers.

use rayon::prelude::*;

use super::{
    batch::{Listed, Share, Stepper},
    links::{Links, Slot},
    worth_threads,
};
use crate::sim::{
    Cells, Error, Rect, Settings, TILE, TileKey, TileRef,
    kernel::{Difference, Draws, ITSELF, LifeStep, SparseTile, draw_sides},
    limits,
    tile::{Tile, TileMut},
};

/// Empty tiles are freed this often, so that one beside a flickering edge is not remade every generation.
const STEPS_BETWEEN_SWEEPS: u32 = 128;
/// Empty tiles count towards the limit, so near it they go sooner.
const STEPS_BETWEEN_CROWDED_SWEEPS: u32 = 32;
/// Threads look at every tile, so they need one in this many to be stale.
const SPARSEST_FOR_THREADS: usize = 32;
const SLOTS_IN_SHARE: usize = 64;

/// By slot.
type Buffer = Vec<SparseTile>;

#[derive(Clone)]
pub struct Plane {
    buffers: [Buffer; 2],
    links: Links,
    /// Which buffer holds the current generation.
    parity: usize,
    /// Cells outside it never outlast a step.
    region: Option<Rect>,
    /// A finite region keeps all its tiles, since under a B0 rule an empty one can come to life.
    is_finite: bool,
    age_planes: usize,
    most_tiles: usize,
    steps: u32,
}

impl Plane {
    pub fn new(settings: &Settings) -> Self {
        let mut plane = Self {
            buffers: [vec![SparseTile::empty(0)], vec![SparseTile::empty(0)]],
            links: Links::default(),
            parity: 0,
            region: settings.region(),
            is_finite: settings.edges.is_finite(),
            age_planes: settings.rule.age_planes(),
            most_tiles: limits::tiles_under(settings.rule),
            steps: 0,
        };
        for key in settings.area().into_iter().flat_map(TileKey::covering) {
            plane.find_or_make(key);
        }
        plane.wake_all();
        plane
    }

    pub fn check_room(&self, extra: usize) -> Result<(), Error> {
        let needed =
            extra.saturating_add(self.links.count() + self.links.wanted(self.parity).len());
        if needed > self.most_tiles && !self.is_finite {
            Err(Error::BoardLimit)
        } else {
            Ok(())
        }
    }

    fn find_or_make(&mut self, key: TileKey) -> Slot {
        let slot = self.links.find_or_make(key);
        for buffer in &mut self.buffers {
            if buffer.len() == slot as usize {
                buffer.push(SparseTile::empty(self.age_planes));
            }
        }
        slot
    }

    pub fn wake_all(&mut self) {
        for (parity, buffer) in self.buffers.iter_mut().enumerate() {
            for (slot, tile) in (0..).zip(buffer) {
                let cells = tile.survey();
                if self.links.key(slot).is_some() {
                    self.links.wake(slot, parity, cells);
                    self.links.mark_stale(slot, parity, u64::MAX);
                }
            }
        }
    }

    fn edit_slot<R>(&mut self, slot: Slot, edit: impl FnOnce(TileMut<'_>) -> R) -> R {
        let held = &mut self.buffers[self.parity][slot as usize];
        let before = Tile::clone(&held.tile);
        let result = edit(held.tile.view_mut());
        let difference = Difference::between(before.view(), held.tile.view());
        held.note(difference);
        self.links.wake(slot, self.parity, difference);
        // This buffer is no longer the life step of the other.
        self.links
            .mark_stale(slot, 1 - self.parity, difference.rows);
        result
    }

    pub fn edit<R>(&mut self, key: TileKey, edit: impl FnOnce(TileMut<'_>) -> R) -> R {
        let slot = self.find_or_make(key);
        self.edit_slot(slot, edit)
    }

    pub fn edit_all(&mut self, edit: impl Fn(TileKey, usize, TileMut<'_>) -> u64) -> u64 {
        let mut sum = 0;
        for slot in self.links.slots() {
            if let Some(key) = self.links.key(slot) {
                sum += self.edit_slot(slot, |tile| edit(key, TILE, tile));
            }
        }
        sum
    }

    pub fn life_step(&mut self, life: &LifeStep) {
        let parity = self.parity;
        for key in self.links.take_wanted(parity) {
            if self
                .region
                .is_none_or(|region| region.intersection(key.rect()).is_some())
            {
                let slot = self.find_or_make(key);
                self.links.mark_stale(slot, parity, u64::MAX);
            }
        }
        let stale = self.links.take_stale(parity);
        let [present, next] = self
            .buffers
            .get_disjoint_mut([parity, 1 - parity])
            .expect("the two differ");
        let stepper = Stepper {
            present,
            region: self.region,
            parity,
        };
        let links = &mut self.links;
        if worth_threads(stale.len()) && stale.len() * SPARSEST_FOR_THREADS > next.len() {
            let shares: Vec<_> = next
                .par_chunks_mut(SLOTS_IN_SHARE)
                .enumerate()
                .map(|(index, next)| {
                    let mut differences = Vec::new();
                    life.update(Share {
                        stepper,
                        first: (index * SLOTS_IN_SHARE) as Slot,
                        links,
                        next,
                        differences: &mut differences,
                    });
                    differences
                })
                .collect();
            for (slot, difference) in shares.into_iter().flatten() {
                links.note_step(slot, parity, difference);
            }
        } else {
            life.update(Listed {
                stepper,
                stale: &stale,
                links,
                next,
            });
        }
        links.reuse(parity, stale);
        self.parity = 1 - parity;
        self.steps = (self.steps + 1) % STEPS_BETWEEN_SWEEPS;
        let interval = if links.count() > self.most_tiles / 2 {
            STEPS_BETWEEN_CROWDED_SWEEPS
        } else {
            STEPS_BETWEEN_SWEEPS
        };
        if self.steps.is_multiple_of(interval) && !self.is_finite {
            let buffers = &self.buffers;
            links.free_resting(|slot| {
                buffers
                    .iter()
                    .all(|buffer| buffer[slot as usize].tile.alive.is_clear())
            });
        }
    }

    /// Follows a life step, and gives a side to each cell that was born in it of an even split.
    pub fn draw_even_births(&mut self, life: &LifeStep, draws: Draws) {
        for slot in self.links.slots() {
            let Some(key) = self.links.key(slot) else {
                continue;
            };
            let before = &self.buffers[1 - self.parity];
            let around = self
                .links
                .around(slot)
                .map(|slot| &*before[slot as usize].tile);
            let now = &self.buffers[self.parity][slot as usize].tile.alive;
            let born = now.without(&around[ITSELF].alive);
            let even = if self.age_planes == 0 || born.is_clear() {
                life.even_births(&around, now, &born)
            } else {
                life.even_births(
                    &around.map(|tile| tile.view().without_dying()).each_ref(),
                    now,
                    &born,
                )
            };
            if let Some(born) = even {
                self.edit_slot(slot, |tile| draw_sides(draws, key, &born, tile.red));
            }
        }
    }

    pub fn before_and_after(&self) -> impl Iterator<Item = (TileRef<'_>, TileRef<'_>)> {
        let before = self.buffers[1 - self.parity]
            .iter()
            .map(|held| held.tile.view());
        before.zip(
            self.buffers[self.parity]
                .iter()
                .map(|held| held.tile.view()),
        )
    }

    /// How many tiles the next life step works on.
    pub fn active_tiles(&self) -> usize {
        self.links.stale_count(self.parity) + self.links.wanted(self.parity).len()
    }
}

impl Cells for Plane {
    fn tile(&self, key: TileKey) -> Option<TileRef<'_>> {
        Some(
            self.buffers[self.parity][self.links.find(key)? as usize]
                .tile
                .view(),
        )
    }

    fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)> {
        let tiles = (0..).zip(&self.buffers[self.parity]);
        tiles.filter_map(|(slot, held)| Some((self.links.key(slot)?, held.tile.view())))
    }

    fn tile_count(&self) -> usize {
        self.links.count()
    }
}
