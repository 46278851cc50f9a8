//! The picture of one block's ground. Each is drawn once and then copied.

use super::texture::{self, PERIOD};
use crate::sim::{Heading, Point, Rect, Texture};

/// The rim is so many cells wide, and at least a pixel.
const RIM: f32 = 0.16;
/// A swatch with fewer pixels a side is drawn this finely, and then averaged.
const LEAST_SAMPLES: usize = 6;
const PLACES: usize = (PERIOD * PERIOD) as usize;
const RIMS: usize = 1 << 4;

/// A block's texture, its place in that, and the sides on which its ground ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Swatch {
    pub texture: Texture,
    towards: Heading,
    place: u8,
    /// A bit for each heading.
    rim: u8,
}

impl Swatch {
    pub const COUNT: usize = Texture::ALL.len() * Heading::ALL.len() * PLACES * RIMS;

    pub fn new(
        texture: Texture,
        towards: Heading,
        block: Point,
        ends: impl Fn(Heading) -> bool,
    ) -> Self {
        // The textures that burn repeat sooner, which spares a swatch for each heat.
        let period = if texture::burns(texture) { 2 } else { PERIOD };
        let rims = Heading::ALL
            .iter()
            .map(|&side| u8::from(ends(side)) << side as u8);
        Self {
            texture,
            towards,
            place: (block.y.rem_euclid(period) * PERIOD + block.x.rem_euclid(period)) as u8,
            rim: rims.sum(),
        }
    }

    /// Less than `COUNT`.
    #[inline]
    pub fn number(self) -> usize {
        let surface = self.texture as usize * Heading::ALL.len() + self.towards as usize;
        (surface * PLACES + usize::from(self.place)) * RIMS + usize::from(self.rim)
    }

    /// The share of ink at a place within the block, where a pixel is `pixel` cells wide.
    fn share_at(self, x: f32, y: f32, pixel: f32, rim_width: f32) -> f32 {
        let cover = |depth: f32| (depth / pixel + 0.5).clamp(0.0, 1.0);
        let shares = texture::shares(self.texture);
        let column = (i64::from(self.place) % PERIOD) as f32;
        let row = (i64::from(self.place) / PERIOD) as f32;
        let mark = cover(texture::depth_in_mark(
            self.texture,
            self.towards,
            column + x,
            row + y,
        ));
        let to_side = |side: &Heading| match side {
            Heading::East => 1.0 - x,
            Heading::South => 1.0 - y,
            Heading::West => x,
            Heading::North => y,
        };
        let ends = Heading::ALL
            .iter()
            .filter(|&&side| self.rim >> side as u8 & 1 == 1);
        let rim = cover(rim_width - ends.map(to_side).fold(f32::MAX, f32::min));
        let inside = shares.fill + (shares.marks - shares.fill) * mark;
        inside + (shares.rim - inside) * rim
    }

    fn draw(self, side: usize) -> Box<[u8]> {
        let fine = LEAST_SAMPLES.div_ceil(side) as i64;
        let sample = 1.0 / (side as i64 * fine) as f32;
        let rim_width = RIM.max(1.0 / side as f32).min(0.5);
        let pixel = |at: Point| {
            let middle = |place: i64| (place as f32 + 0.5) * sample;
            let samples = Rect::new(at.x * fine, at.y * fine, fine, fine).points();
            let sum: f32 = samples
                .map(|at| self.share_at(middle(at.x), middle(at.y), sample, rim_width))
                .sum();
            (255.0 * sum / (fine * fine) as f32) as u8
        };
        Rect::new(0, 0, side as i64, side as i64)
            .points()
            .map(pixel)
            .collect()
    }
}

/// The swatches that have been needed at one size.
#[derive(Default)]
pub struct Weave {
    side: usize,
    drawn: Vec<Option<Box<[u8]>>>,
}

impl Weave {
    /// The share of ink, of 255, in each pixel of a square with this side.
    pub fn shares(&mut self, swatch: Swatch, side: usize) -> &[u8] {
        if self.side != side {
            self.side = side;
            self.drawn = vec![None; Swatch::COUNT];
        }
        self.drawn[swatch.number()].get_or_insert_with(|| swatch.draw(side))
    }
}
