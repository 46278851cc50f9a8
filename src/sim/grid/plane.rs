//! The infinite plane: sparse tiles, of which only those that can change are stepped.
//!
//! A tile has two buffers, for even and odd generations. A row is *stale* for a parity when the other buffer may not
//! hold the life step of that parity's cells there. Every other row already holds its next generation, so empty, still
//! and period-2 regions cost nothing. A missing tile counts as empty in both buffers.

use std::slice::{from_mut, from_ref};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::worth_threads;
use crate::sim::{
    Cells, Error, Rows, TILE, TileKey, TileRef,
    kernel::{LifeStep, Scratch, Sides, Stack, StackSource, Vectors},
    limits,
    tile::{Span, Tile, TileMut},
};

/// A place in `Plane::nodes`. Slot 0 never holds a tile, and stands for a missing one.
type Slot = u32;
const MISSING: Slot = 0;
/// The index of a tile among the nine around it, which run in reading order.
const ITSELF: usize = 4;
/// Empty tiles are freed this often, so that one beside a flickering edge is not remade every generation.
const STEPS_BETWEEN_SWEEPS: u32 = 32;
/// How many tiles the threads step before their results are stored.
const BATCH: usize = 1024;

fn beside(key: TileKey, direction: usize) -> TileKey {
    key.offset(direction as i64 % 3 - 1, direction as i64 / 3 - 1)
}

#[derive(Clone)]
struct Node {
    buffers: [Tile; 2],
    key: TileKey,
    around: [Slot; 9],
    stale: [Span; 2],
    /// Whether it is listed in `Plane::emptied`.
    listed: bool,
}

/// Which cells can see a change in a tile.
#[derive(Clone, Copy)]
struct Reach {
    /// The nine tiles around it, a bit each.
    directions: u16,
    /// The rows of the tile itself, and of those west and east of it.
    rows: Span,
}

impl Reach {
    /// `changed` gives the changed cells of a row. There is no reach if none of `rows` has any.
    #[inline(always)]
    fn of(rows: Span, changed: impl Fn(usize) -> u64) -> Option<Self> {
        let anywhere = rows
            .within_tile()
            .fold(0, |cells, row| cells | changed(row));
        if anywhere == 0 {
            return None;
        }
        let first = rows.within_tile().find(|&row| changed(row) != 0)?;
        let last = rows.within_tile().rfind(|&row| changed(row) != 0)?;
        let band = |cells: u64| (cells & 1) as u16 | 2 | ((cells >> 63) as u16) << 2;
        let north = if first == 0 { band(changed(first)) } else { 0 };
        let south = if last == TILE - 1 {
            band(changed(last))
        } else {
            0
        };
        Some(Self {
            directions: north | band(anywhere) << 3 | south << 6,
            rows: Span {
                start: first,
                end: last + 1,
            }
            .grown(),
        })
    }

    #[inline(always)]
    fn between(rows: Span, old: &Tile, new: &Tile) -> Option<Self> {
        Self::of(rows, |row| {
            old.alive[row] ^ new.alive[row] | old.red[row] ^ new.red[row]
        })
    }

    #[inline(always)]
    fn rows_towards(self, direction: usize) -> Span {
        [
            Span {
                start: TILE - 1,
                end: TILE,
            },
            self.rows,
            Span::first(1),
        ][direction / 3]
    }
}

#[derive(Clone)]
pub struct Plane {
    nodes: Vec<Option<Box<Node>>>,
    free: Vec<Slot>,
    slots: FxHashMap<TileKey, Slot>,
    /// Which buffer holds the current generation.
    parity: usize,
    stale: [Vec<Slot>; 2],
    /// Missing tiles that are stale. They are made only when stepped, after the limit has been checked.
    wanted: [FxHashSet<TileKey>; 2],
    /// Tiles that have been seen empty since the last sweep.
    emptied: Vec<Slot>,
    steps: u32,
}

impl Default for Plane {
    fn default() -> Self {
        Self {
            nodes: vec![None],
            free: Vec::new(),
            slots: FxHashMap::default(),
            parity: 0,
            stale: Default::default(),
            wanted: Default::default(),
            emptied: Vec::new(),
            steps: 0,
        }
    }
}

impl Plane {
    fn node(&self, slot: Slot) -> Option<&Node> {
        self.nodes[slot as usize].as_deref()
    }

    fn node_mut(&mut self, slot: Slot) -> &mut Node {
        self.nodes[slot as usize]
            .as_deref_mut()
            .expect("slots in use hold a tile")
    }

    fn all_nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter_map(Option::as_deref)
    }

    fn all_slots(&self) -> Vec<Slot> {
        (0..self.nodes.len() as Slot)
            .filter(|&slot| self.node(slot).is_some())
            .collect()
    }

    pub fn check_room(&self, extra: usize) -> Result<(), Error> {
        let needed = extra.saturating_add(self.slots.len() + self.wanted[self.parity].len());
        if needed > limits::TILES {
            Err(Error::BoardLimit)
        } else {
            Ok(())
        }
    }

    fn find_or_make(&mut self, key: TileKey) -> Slot {
        if let Some(&slot) = self.slots.get(&key) {
            return slot;
        }
        let slot = self.free.pop().unwrap_or_else(|| {
            self.nodes.push(None);
            self.nodes.len() as Slot - 1
        });
        self.slots.insert(key, slot);
        let around = std::array::from_fn(|direction| {
            self.slots
                .get(&beside(key, direction))
                .copied()
                .unwrap_or(MISSING)
        });
        self.nodes[slot as usize] = Some(Box::new(Node {
            buffers: [Tile::EMPTY; 2],
            key,
            around,
            stale: [Span::NONE; 2],
            listed: false,
        }));
        self.link(around, slot);
        for parity in 0..2 {
            if self.wanted[parity].remove(&key) {
                self.mark_stale(slot, parity, Span::WHOLE_TILE);
            }
        }
        self.list_as_emptied(slot);
        slot
    }

    /// Tells the tiles `around` a place what is there now.
    fn link(&mut self, around: [Slot; 9], slot: Slot) {
        for (direction, neighbour) in around.into_iter().enumerate() {
            if neighbour != MISSING && direction != ITSELF {
                self.node_mut(neighbour).around[8 - direction] = slot;
            }
        }
    }

    fn list_as_emptied(&mut self, slot: Slot) {
        let node = self.node_mut(slot);
        if !node.listed {
            node.listed = true;
            self.emptied.push(slot);
        }
    }

    fn free_empty_tiles(&mut self) {
        for slot in std::mem::take(&mut self.emptied) {
            let node = self.node_mut(slot);
            node.listed = false;
            if !node.buffers.iter().all(|buffer| buffer.alive.is_clear()) {
                continue;
            }
            if node.stale != [Span::NONE; 2] {
                self.list_as_emptied(slot);
                continue;
            }
            let key = node.key;
            let around = node.around;
            self.link(around, MISSING);
            self.slots.remove(&key);
            self.nodes[slot as usize] = None;
            self.free.push(slot);
        }
    }

    #[inline(always)]
    fn mark_stale(&mut self, slot: Slot, parity: usize, rows: Span) {
        let stale = &mut self.node_mut(slot).stale[parity];
        let was_stale = *stale != Span::NONE;
        *stale = stale.joined(rows);
        if !was_stale {
            self.stale[parity].push(slot);
        }
    }

    /// Marks the tiles that can see a change in one of this tile's buffers.
    #[inline(always)]
    fn wake(&mut self, slot: Slot, parity: usize, reach: Reach) {
        let mut directions = reach.directions;
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize;
            directions &= directions - 1;
            let node = self.node_mut(slot);
            let neighbour = node.around[direction];
            if neighbour == MISSING {
                let key = beside(node.key, direction);
                self.wanted[parity].insert(key);
            } else {
                self.mark_stale(neighbour, parity, reach.rows_towards(direction));
            }
        }
    }

    pub fn wake_all(&mut self) {
        for slot in self.all_slots() {
            for parity in 0..2 {
                let alive = &self.node_mut(slot).buffers[parity].alive;
                if let Some(reach) = Reach::of(Span::WHOLE_TILE, |row| alive[row]) {
                    self.wake(slot, parity, reach);
                }
                self.mark_stale(slot, parity, Span::WHOLE_TILE);
            }
        }
    }

    fn edit_slot<R>(&mut self, slot: Slot, edit: impl FnOnce(TileMut<'_>) -> R) -> R {
        let parity = self.parity;
        let tile = &mut self.node_mut(slot).buffers[parity];
        let before = tile.clone();
        let result = edit(tile.view_mut());
        if let Some(reach) = Reach::between(Span::WHOLE_TILE, &before, tile) {
            self.wake(slot, parity, reach);
            // This buffer is no longer the life step of the other.
            self.mark_stale(slot, 1 - parity, reach.rows);
        }
        result
    }

    pub fn edit<R>(&mut self, key: TileKey, edit: impl FnOnce(TileMut<'_>) -> R) -> R {
        let slot = self.find_or_make(key);
        self.edit_slot(slot, edit)
    }

    pub fn edit_all(&mut self, edit: impl Fn(TileKey, usize, TileMut<'_>) -> u64) -> u64 {
        let mut sum = 0;
        for slot in self.all_slots() {
            let key = self.node_mut(slot).key;
            sum += self.edit_slot(slot, |tile| edit(key, TILE, tile));
        }
        sum
    }

    #[inline(always)]
    fn step_tile(&self, slot: Slot, life: &LifeStep, next: &mut Tile, scratch: &mut Scratch) {
        static EMPTY_TILE: Tile = Tile::EMPTY;
        #[inline(always)]
        fn stack<'a>(
            tiles: &[&'a Tile; 9],
            plane: impl Fn(&'a Tile) -> &'a Rows,
            next: &'a mut Rows,
        ) -> Stack<'a> {
            let word = |direction: usize, row: usize| plane(tiles[direction])[row];
            Stack {
                cells: from_mut(next),
                source: StackSource::Apart {
                    west: from_ref(plane(tiles[3])),
                    centre: from_ref(plane(tiles[4])),
                },
                east: from_ref(plane(tiles[5])),
                above: [word(0, TILE - 1), word(1, TILE - 1), word(2, TILE - 1)],
                below: [word(6, 0), word(7, 0), word(8, 0)],
                height: TILE,
            }
        }
        let node = self.node(slot).expect("stale tiles exist");
        let mut tiles = [&EMPTY_TILE; 9];
        for (tile, &slot) in tiles.iter_mut().zip(&node.around) {
            *tile = self
                .node(slot)
                .map_or(&EMPTY_TILE, |node| &node.buffers[self.parity]);
        }
        let Tile { alive, red } = next;
        life.step(
            stack(&tiles, |tile| &tile.alive, alive),
            || stack(&tiles, |tile| &tile.red, red),
            node.stale[self.parity],
            scratch,
        );
    }

    #[inline(always)]
    fn store_result(&mut self, slot: Slot, next: &Tile, sides: Sides) {
        let parity = self.parity;
        let other = 1 - self.parity;
        let node = self.node_mut(slot);
        let rows = std::mem::replace(&mut node.stale[parity], Span::NONE);
        let old = &mut node.buffers[other];
        let reach = if sides == Sides::Two {
            Reach::between(rows, old, next)
        } else {
            Reach::of(rows, |row| old.alive[row] ^ next.alive[row])
        };
        if let Some(reach) = reach {
            old.alive[rows.within_tile()].copy_from_slice(&next.alive[rows.within_tile()]);
            if sides == Sides::Two {
                old.red[rows.within_tile()].copy_from_slice(&next.red[rows.within_tile()]);
            }
            self.wake(slot, other, reach);
        } else {
            // Every tile that empties comes to rest here, so the sweep need look at no others.
            self.list_as_emptied(slot);
        }
    }

    pub fn life_step(&mut self, life: &LifeStep) {
        if !self.wanted[self.parity].is_empty() {
            for key in self.wanted[self.parity].iter().copied().collect::<Vec<_>>() {
                self.find_or_make(key);
            }
        }
        let mut stale = std::mem::take(&mut self.stale[self.parity]);
        let sides = life.sides();
        if worth_threads(stale.len()) {
            let mut results = vec![Tile::EMPTY; BATCH.min(stale.len())];
            for batch in stale.chunks(BATCH) {
                let tiles = batch.par_iter().zip(&mut results).with_min_len(64);
                tiles.for_each(|(&slot, next)| {
                    Scratch::with(|scratch| self.step_tile(slot, life, next, scratch))
                });
                for (&slot, next) in batch.iter().zip(&results) {
                    self.store_result(slot, next, sides);
                }
            }
        } else {
            let mut next = Tile::EMPTY;
            Scratch::with(|scratch| {
                Vectors::best().run(
                    #[inline(always)]
                    || {
                        for &slot in &stale {
                            self.step_tile(slot, life, &mut next, scratch);
                            self.store_result(slot, &next, sides);
                        }
                    },
                )
            });
        }
        stale.clear();
        self.stale[self.parity] = stale;
        self.parity = 1 - self.parity;
        self.steps = (self.steps + 1) % STEPS_BETWEEN_SWEEPS;
        if self.steps == 0 {
            self.free_empty_tiles();
        }
    }

    pub fn before_and_after(&self) -> impl Iterator<Item = (TileRef<'_>, TileRef<'_>)> {
        self.all_nodes().map(|node| {
            (
                node.buffers[1 - self.parity].view(),
                node.buffers[self.parity].view(),
            )
        })
    }

    /// How many tiles the next life step works on.
    #[cfg(test)]
    pub fn active_tiles(&self) -> usize {
        self.stale[self.parity].len() + self.wanted[self.parity].len()
    }
}

impl Cells for Plane {
    fn tile(&self, key: TileKey) -> Option<TileRef<'_>> {
        Some(self.node(*self.slots.get(&key)?)?.buffers[self.parity].view())
    }

    fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)> {
        self.all_nodes()
            .map(|node| (node.key, node.buffers[self.parity].view()))
    }

    fn tile_count(&self) -> usize {
        self.slots.len()
    }
}
