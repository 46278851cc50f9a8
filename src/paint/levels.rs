//! The brightness of blocks of cells, and how it follows from their counts.

use super::Look;
use crate::sim::{Census, Point, Rect, World};

const MOST_STOPS: u32 = 5;
/// Adding this leaves the nearest whole number in the low bits.
pub const ROUNDER: f32 = (1 << 23) as f32;

/// A brightness from 0 to 255 for each side, for each block of a rectangle of blocks, row by row.
#[derive(Clone, Default)]
pub struct Levels {
    pub blue: Vec<u8>,
    pub red: Vec<u8>,
}

impl Levels {
    pub fn clear(&mut self, blocks: usize) {
        for side in [&mut self.blue, &mut self.red] {
            side.clear();
            side.resize(blocks, 0);
        }
    }

    /// Copies in a row of blocks that starts at `start`, as far as it lies in `area`.
    #[inline(always)]
    pub fn put(&mut self, area: Rect, start: Point, blue: &[u8], red: &[u8]) {
        let Some(part) = area.intersection(Rect::new(start.x, start.y, blue.len() as i64, 1))
        else {
            return;
        };
        let to = index(area, part.top_left());
        let from = (part.x - start.x) as usize;
        let length = part.width as usize;
        self.blue[to..][..length].copy_from_slice(&blue[from..][..length]);
        self.red[to..][..length].copy_from_slice(&red[from..][..length]);
    }
}

pub fn index(area: Rect, block: Point) -> usize {
    ((block.y - area.y) * area.width + block.x - area.x) as usize
}

/// How the blocks of one zoom are shaded.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Shading {
    pub zoom: u32,
    /// A block is at its brightest when one in so many of its cells lives.
    pub exposure: f32,
}

impl Shading {
    pub fn of(world: &World, zoom: u32, look: &Look) -> Self {
        // What is built on the plane is mostly empty space, the more so from further away.
        let is_plain = look.is_flat() || world.settings().area().is_some();
        let stops = if is_plain {
            1
        } else {
            zoom.clamp(1, MOST_STOPS)
        };
        Self {
            zoom,
            exposure: (1 << stops) as f32,
        }
    }

    #[inline(always)]
    pub fn of_block(self, census: Census) -> [u8; 2] {
        // Past this size every share is as good as none, and a smaller one would not fit an `f32`.
        let cells = (1u128 << (2 * self.zoom.min(32))) as f32;
        shade(
            census.population() as f32 / cells,
            census.red as f32 / cells,
            self.exposure,
        )
    }
}

/// The blue and red brightness of a block, from its shares of live and of red cells. Even a lone glider in a vast block
/// shows. It has no branch, table or cast that would keep a loop of it off vectors.
#[inline(always)]
pub fn shade(alive: f32, red: f32, exposure: f32) -> [u8; 2] {
    let crowding = (exposure * alive).min(1.0);
    let weight = 255.0 * (0.3 + 0.7 * crowding * (1.3 - 0.3 * crowding)) / (alive + 1e-30);
    let level = |share: f32| (share * weight + ROUNDER).to_bits() as u8;
    [level(alive - red), level(red)]
}
