//! Sparse tiles, of which only those that can change are stepped: the infinite plane, or a region of it.
//!
//! A tile has two buffers, for even and odd generations. A row is *stale* for a parity when the other buffer may not
//! hold the life step of that parity's cells there. Every other row already holds its next generation, so empty, still
//! and period-2 regions cost nothing. A missing tile counts as empty in both buffers.

use rayon::prelude::*;

use super::{
    links::{Links, Slot},
    worth_threads,
};
use crate::sim::{
    Cells, Error, Rect, Settings, TILE, TileKey, TileRef,
    kernel::{Difference, LifeStep, Scratch},
    limits,
    tile::{Tile, TileMut},
};

/// Empty tiles are freed this often, so that one beside a flickering edge is not remade every generation.
const STEPS_BETWEEN_SWEEPS: u32 = 32;
/// Threads look at every tile, so they need one in this many to be stale.
const SPARSEST_FOR_THREADS: usize = 32;

/// By slot. They are boxed so that the list can grow without moving them.
type Buffer = Vec<Box<Tile>>;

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

/// What the stale tiles of one generation are stepped from.
struct Stepper<'a> {
    life: &'a LifeStep,
    present: &'a Buffer,
    region: Option<Rect>,
    parity: usize,
}

impl Stepper<'_> {
    #[inline(always)]
    fn step(
        &self,
        links: &Links,
        slot: Slot,
        next: &mut Tile,
        spare: &mut Tile,
        scratch: &mut Scratch,
    ) -> Difference {
        let mut tiles = [&*self.present[0]; 9];
        for (tile, slot) in tiles.iter_mut().zip(links.around(slot)) {
            *tile = &self.present[slot as usize];
        }
        let rows = links.stale_rows(slot, self.parity);
        if let Some(region) = self.region
            && let Some(key) = links.key(slot)
            && !region.encloses(key.rect())
        {
            return self
                .life
                .update(&tiles, rows, Some(&key.mask(region)), next, spare, scratch);
        }
        self.life.update(&tiles, rows, None, next, spare, scratch)
    }
}

impl Plane {
    pub fn new(settings: &Settings) -> Self {
        let mut plane = Self {
            buffers: [vec![Box::new(Tile::EMPTY)], vec![Box::new(Tile::EMPTY)]],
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
                buffer.push(Box::new(Tile::with_age_planes(self.age_planes)));
            }
        }
        slot
    }

    pub fn wake_all(&mut self) {
        for slot in self.links.slots() {
            for (parity, buffer) in self.buffers.iter().enumerate() {
                let cells = Difference::between(TileRef::EMPTY, buffer[slot as usize].view());
                self.links.wake(slot, parity, cells);
                self.links.mark_stale(slot, parity, u64::MAX);
            }
        }
    }

    fn edit_slot<R>(&mut self, slot: Slot, edit: impl FnOnce(TileMut<'_>) -> R) -> R {
        let tile = &mut *self.buffers[self.parity][slot as usize];
        let before = tile.clone();
        let result = edit(tile.view_mut());
        let difference = Difference::between(before.view(), tile.view());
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
            life,
            present,
            region: self.region,
            parity,
        };
        let links = &mut self.links;
        let spare = || Tile::with_age_planes(self.age_planes);
        if worth_threads(stale.len()) && stale.len() * SPARSEST_FOR_THREADS > next.len() {
            let tiles = next.par_iter_mut().enumerate().with_min_len(64);
            let differences: Vec<(Slot, Difference)> = tiles
                .map(|(slot, tile)| (slot as Slot, tile))
                .filter(|&(slot, _)| links.is_stale(slot, parity))
                .map_init(spare, |spare, (slot, tile)| {
                    (
                        slot,
                        Scratch::with(|scratch| stepper.step(links, slot, tile, spare, scratch)),
                    )
                })
                .collect();
            for (slot, difference) in differences {
                links.note_step(slot, parity, difference);
            }
        } else {
            let mut spare = spare();
            Scratch::with(|scratch| {
                for &slot in &stale {
                    let difference =
                        stepper.step(links, slot, &mut next[slot as usize], &mut spare, scratch);
                    links.note_step(slot, parity, difference);
                }
            });
        }
        links.reuse(parity, stale);
        self.parity = 1 - parity;
        self.steps = (self.steps + 1) % STEPS_BETWEEN_SWEEPS;
        if self.steps == 0 && !self.is_finite {
            let buffers = &self.buffers;
            links.free_resting(|slot| {
                buffers
                    .iter()
                    .all(|buffer| buffer[slot as usize].alive.is_clear())
            });
        }
    }

    pub fn before_and_after(&self) -> impl Iterator<Item = (TileRef<'_>, TileRef<'_>)> {
        let before = self.buffers[1 - self.parity].iter().map(|tile| tile.view());
        before.zip(self.buffers[self.parity].iter().map(|tile| tile.view()))
    }

    /// How many tiles the next life step works on.
    pub fn active_tiles(&self) -> usize {
        self.links.stale_count(self.parity) + self.links.wanted(self.parity).len()
    }
}

impl Cells for Plane {
    fn tile(&self, key: TileKey) -> Option<TileRef<'_>> {
        Some(self.buffers[self.parity][self.links.find(key)? as usize].view())
    }

    fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)> {
        let tiles = (0..).zip(&self.buffers[self.parity]);
        tiles.filter_map(|(slot, tile)| Some((self.links.key(slot)?, tile.view())))
    }

    fn tile_count(&self) -> usize {
        self.links.count()
    }
}
