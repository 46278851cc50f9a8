//! The picture of a country while it is painted, coat by coat.

use super::plane::Plane;
use crate::{
    paint::Rgb,
    sim::{Point, Rect},
};

/// A shape's depth is a half on its outline, and rises by about this much in a cell.
const SLOPE: f32 = 0.6;
/// More would close a gap of one cell, which no spark can cross.
const SMOOTHING: f32 = 0.1;
/// Outside a shape, nothing is painted at less than this depth.
const FAINTEST: f32 = 0.03;

/// A place in the picture.
#[derive(Clone, Copy)]
pub struct Dab {
    pub pixel: Point,
    /// In cells.
    pub x: f32,
    pub y: f32,
}

/// What has been painted at a place.
#[derive(Clone, Copy)]
pub struct Paint {
    pub colour: Rgb,
    /// How far it takes the colour of the side that holds it, from 0 to 1.
    pub staining: f32,
}

impl Paint {
    #[inline]
    pub fn tinged(self, colour: Rgb, share: f32) -> Self {
        Self {
            colour: self.colour.towards(colour, share),
            ..self
        }
    }

    #[inline]
    pub fn shaded(self, share: f32) -> Self {
        self.tinged(SHADOW, share)
    }

    #[inline]
    pub fn covered(self, with: Self, share: f32) -> Self {
        Self {
            staining: self.staining + (with.staining - self.staining) * share,
            ..self.tinged(with.colour, share)
        }
    }
}

pub const SHADOW: Rgb = Rgb::hex(0x0c0a16);

/// The pixels of a cell's side.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Scale(pub usize);

impl Scale {
    /// How much of a pixel lies within a line, if its middle is so many cells within.
    #[inline]
    pub fn cover(self, cells: f32) -> f32 {
        (cells * self.0 as f32 + 0.5).clamp(0.0, 1.0)
    }

    /// The same for the line along which a shape has the depth `level`.
    #[inline]
    pub fn past(self, depth: f32, level: f32) -> f32 {
        self.cover((depth - level) / SLOPE)
    }

    pub fn step(self, across: f32, down: f32) -> Point {
        let pixels = |cells: f32| (cells * self.0 as f32).round() as i64;
        Point::new(pixels(across), pixels(down))
    }

    /// The depth of each pixel in the shape of a mask.
    pub fn shape(self, mask: &Plane) -> Plane {
        mask.clone().blurred(SMOOTHING, 1).enlarged(self.0)
    }
}

pub struct Easel {
    pub scale: Scale,
    /// In pixels.
    pub area: Rect,
    /// Row by row. The fourth byte is the staining.
    pub pixels: Vec<[u8; 4]>,
}

impl Easel {
    pub fn new(board: Rect, scale: Scale) -> Self {
        let side = scale.0 as i64;
        let area = Rect::new(0, 0, board.width * side, board.height * side);
        Self {
            scale,
            area,
            pixels: vec![[0; 4]; area.area() as usize],
        }
    }

    #[inline]
    fn touch(&mut self, pixel: Point, brush: impl FnOnce(Dab, Paint) -> Paint) {
        let in_cells = |place: i64| (place as f32 + 0.5) / self.scale.0 as f32;
        let dab = Dab {
            pixel,
            x: in_cells(pixel.x),
            y: in_cells(pixel.y),
        };
        let bytes = &mut self.pixels[(pixel.y * self.area.width + pixel.x) as usize];
        let under = Paint {
            colour: Rgb::of_pixel(*bytes),
            staining: f32::from(bytes[3]) / 255.0,
        };
        let Paint { colour, staining } = brush(dab, under);
        let [red, green, blue] = colour.0;
        *bytes = [red, green, blue, (255.0 * staining + 0.5) as u8];
    }

    /// Goes over these pixels, as far as they are in the picture.
    pub fn coat(&mut self, pixels: Rect, brush: impl Fn(Dab, Paint) -> Paint) {
        let Some(pixels) = pixels.intersection(self.area) else {
            return;
        };
        for y in pixels.y..pixels.bottom() {
            for x in pixels.x..pixels.right() {
                self.touch(Point::new(x, y), &brush);
            }
        }
    }

    /// Goes over a shape and its fringe. The brush is also given the depth.
    pub fn coat_shape(&mut self, shape: &Plane, brush: impl Fn(Dab, f32, Paint) -> Paint) {
        for (y, depths) in (0..).zip(shape.values().chunks(self.area.width as usize)) {
            for (x, &depth) in (0..).zip(depths).filter(|&(_, &depth)| depth > FAINTEST) {
                self.touch(Point::new(x, y), |dab, under| brush(dab, depth, under));
            }
        }
    }

    /// Of a shape that stands so many cells high. The light comes from the upper left.
    pub fn cast_shadow(&mut self, shape: &Plane, height: f32) {
        let step = self.scale.step(0.6 * height, height);
        self.coat(self.area, |dab, under| match shape.at(dab.pixel - step) {
            depth @ 0.2.. => under.shaded((depth - 0.2).min(0.42)),
            _ => under,
        });
    }
}
