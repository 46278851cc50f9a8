//! The game's own chance. Saves replay through it, so its bits are part of their format.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::sim::{Point, Rect, Seed};

/// Each has draws of its own, so that what a player does in one matter does not reshuffle the others.
#[derive(Clone, Copy)]
pub enum Purpose {
    Front = 1,
    Night = 2,
    Raid = 3,
    Offer = 4,
    Ally = 5,
    /// No rule uses these: they are the computer players'.
    Player = 6,
    Map = 7,
    Sites = 8,
    Camps = 9,
    Leap = 10,
}

pub struct Draws(ChaCha8Rng);

impl Draws {
    /// `occasion` tells apart the times that a purpose comes up.
    pub fn new(seed: Seed, purpose: Purpose, occasion: u64) -> Self {
        let words = [seed.get(), purpose as u64, occasion, 0].map(u64::to_le_bytes);
        Self(ChaCha8Rng::from_seed(bytemuck::cast(words)))
    }

    /// The arithmetic is done here, because a library's may change with its version.
    pub fn below(&mut self, count: u64) -> u64 {
        (u64::from(self.0.next_u32()) * count) >> 32
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// From `-reach` to `reach`.
    pub fn offset(&mut self, reach: i64) -> i64 {
        self.below(2 * reach as u64 + 1) as i64 - reach
    }

    pub fn point(&mut self, area: Rect) -> Point {
        let x = self.below(area.width as u64) as i64;
        let y = self.below(area.height as u64) as i64;
        area.top_left() + Point::new(x, y)
    }
}
