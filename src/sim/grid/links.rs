//! The bookkeeping of the plane: which tiles there are, which lie beside which, and which of their rows are stale.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::sim::{
    TILE, TileKey,
    kernel::{Difference, ITSELF},
};

/// The number of a tile. Slot 0 never holds one, and stands for a missing one.
pub type Slot = u32;
const MISSING: Slot = 0;

fn beside(key: TileKey, direction: usize) -> TileKey {
    key.offset(direction as i64 % 3 - 1, direction as i64 / 3 - 1)
}

#[derive(Clone, Default)]
struct Node {
    /// For each parity, a bit a row.
    stale: [u64; 2],
    around: [Slot; 9],
    /// Whether it is listed in `Links::resting`.
    is_listed: bool,
    /// A free slot has none.
    key: Option<TileKey>,
}

#[derive(Clone)]
pub struct Links {
    nodes: Vec<Node>,
    free: Vec<Slot>,
    slots: FxHashMap<TileKey, Slot>,
    stale: [Vec<Slot>; 2],
    /// Missing tiles that are stale. They are made only when stepped, after the limit has been checked.
    wanted: [FxHashSet<TileKey>; 2],
    /// Tiles that have been seen not to change since the last sweep. Every tile that empties comes to be one.
    resting: Vec<Slot>,
}

impl Default for Links {
    fn default() -> Self {
        Self {
            nodes: vec![Node::default()],
            free: Vec::new(),
            slots: FxHashMap::default(),
            stale: Default::default(),
            wanted: Default::default(),
            resting: Vec::new(),
        }
    }
}

impl Links {
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    pub fn slots(&self) -> Vec<Slot> {
        (0..self.nodes.len() as Slot)
            .filter(|&slot| self.key(slot).is_some())
            .collect()
    }

    pub fn key(&self, slot: Slot) -> Option<TileKey> {
        self.nodes[slot as usize].key
    }

    pub fn find(&self, key: TileKey) -> Option<Slot> {
        self.slots.get(&key).copied()
    }

    #[inline(always)]
    pub fn around(&self, slot: Slot) -> &[Slot; 9] {
        &self.nodes[slot as usize].around
    }

    /// A new tile gets a freed slot, or else the next that was never used.
    pub fn find_or_make(&mut self, key: TileKey) -> Slot {
        if let Some(slot) = self.find(key) {
            return slot;
        }
        let slot = self.free.pop().unwrap_or_else(|| {
            self.nodes.push(Node::default());
            self.nodes.len() as Slot - 1
        });
        self.slots.insert(key, slot);
        let around =
            std::array::from_fn(|direction| self.find(beside(key, direction)).unwrap_or(MISSING));
        self.nodes[slot as usize] = Node {
            key: Some(key),
            around,
            ..Node::default()
        };
        self.link(around, slot);
        for parity in 0..2 {
            if self.wanted[parity].remove(&key) {
                self.mark_stale(slot, parity, u64::MAX);
            }
        }
        self.list_as_resting(slot);
        slot
    }

    /// Tells the tiles `around` a place what is there now.
    fn link(&mut self, around: [Slot; 9], slot: Slot) {
        for (direction, neighbour) in around.into_iter().enumerate() {
            if neighbour != MISSING && direction != ITSELF {
                self.nodes[neighbour as usize].around[8 - direction] = slot;
            }
        }
    }

    #[inline(always)]
    fn list_as_resting(&mut self, slot: Slot) {
        if !std::mem::replace(&mut self.nodes[slot as usize].is_listed, true) {
            self.resting.push(slot);
        }
    }

    pub fn free_resting(&mut self, is_empty: impl Fn(Slot) -> bool) {
        for slot in std::mem::take(&mut self.resting) {
            self.nodes[slot as usize].is_listed = false;
            if !is_empty(slot) {
                continue;
            }
            let Node {
                key: Some(key),
                around,
                stale: [0, 0],
                ..
            } = self.nodes[slot as usize]
            else {
                self.list_as_resting(slot);
                continue;
            };
            self.link(around, MISSING);
            self.slots.remove(&key);
            self.nodes[slot as usize].key = None;
            self.free.push(slot);
        }
    }

    pub fn wanted(&self, parity: usize) -> &FxHashSet<TileKey> {
        &self.wanted[parity]
    }

    pub fn take_wanted(&mut self, parity: usize) -> Vec<TileKey> {
        if self.wanted[parity].is_empty() {
            return Vec::new();
        }
        self.wanted[parity].drain().collect()
    }

    pub fn stale_count(&self, parity: usize) -> usize {
        self.stale[parity].len()
    }

    /// Each must then be stepped, and noted with `note_step`.
    pub fn take_stale(&mut self, parity: usize) -> Vec<Slot> {
        std::mem::take(&mut self.stale[parity])
    }

    /// Takes the list back, for its memory.
    pub fn reuse(&mut self, parity: usize, mut list: Vec<Slot>) {
        list.clear();
        self.stale[parity] = list;
    }

    pub fn is_stale(&self, slot: Slot, parity: usize) -> bool {
        self.nodes[slot as usize].stale[parity] != 0
    }

    #[inline(always)]
    pub fn stale_rows(&self, slot: Slot, parity: usize) -> u64 {
        self.nodes[slot as usize].stale[parity]
    }

    #[inline(always)]
    pub fn mark_stale(&mut self, slot: Slot, parity: usize, rows: u64) {
        let stale = &mut self.nodes[slot as usize].stale[parity];
        if *stale == 0 && rows != 0 {
            self.stale[parity].push(slot);
        }
        *stale |= rows;
    }

    #[inline(always)]
    pub fn note_step(&mut self, slot: Slot, parity: usize, difference: Difference) {
        self.nodes[slot as usize].stale[parity] = 0;
        if difference.rows == 0 {
            self.list_as_resting(slot);
        } else {
            self.wake(slot, 1 - parity, difference);
        }
    }

    /// Marks the rows that can see a change in one of a tile's buffers.
    #[inline(always)]
    pub fn wake(&mut self, slot: Slot, parity: usize, difference: Difference) {
        self.wake_column(slot, parity, ITSELF, difference.rows);
        if difference.west != 0 {
            self.wake_column(slot, parity, ITSELF - 1, difference.west);
        }
        if difference.east != 0 {
            self.wake_column(slot, parity, ITSELF + 1, difference.east);
        }
    }

    /// Wakes the rows that see some changed ones, in the tile that lies in a direction and in those above and below it.
    #[inline(always)]
    fn wake_column(&mut self, slot: Slot, parity: usize, direction: usize, rows: u64) {
        self.wake_beside(slot, parity, direction, rows | rows << 1 | rows >> 1);
        if rows & 1 != 0 {
            self.wake_beside(slot, parity, direction - 3, 1 << (TILE - 1));
        }
        if rows >> (TILE - 1) != 0 {
            self.wake_beside(slot, parity, direction + 3, 1);
        }
    }

    #[inline(always)]
    fn wake_beside(&mut self, slot: Slot, parity: usize, direction: usize, rows: u64) {
        match self.nodes[slot as usize].around[direction] {
            MISSING => self.want(slot, parity, direction),
            neighbour => self.mark_stale(neighbour, parity, rows),
        }
    }

    #[cold]
    fn want(&mut self, slot: Slot, parity: usize, direction: usize) {
        self.wanted[parity].extend(self.key(slot).map(|key| beside(key, direction)));
    }
}
