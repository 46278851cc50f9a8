//! A picture in memory.

use std::{io::Write, path::Path};

use super::{Rgb, Viewport};
use crate::{platform::files, sim::Point};

/// Opaque RGBA pixels, row by row.
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    viewport: Viewport,
    bytes: Vec<u8>,
}

impl Frame {
    pub fn new(viewport: Viewport) -> Self {
        Self::reusing(Vec::new(), viewport)
    }

    pub(super) fn filled(viewport: Viewport, colour: Rgb) -> Self {
        let bytes = colour.opaque().repeat(viewport.rect().area() as usize);
        Self { viewport, bytes }
    }

    /// As much of `other` as fits.
    pub(super) fn paste(&mut self, other: &Self, corner: Point) {
        let width = self.viewport.width as usize;
        let lines = self.pixels_mut().chunks_mut(width).skip(corner.y as usize);
        for (line, own) in lines.zip(other.pixels().chunks(other.viewport.width as usize)) {
            let rest = &mut line[width.min(corner.x as usize)..];
            let count = rest.len().min(own.len());
            rest[..count].copy_from_slice(&own[..count]);
        }
    }

    /// Goes `share` of the way to another frame of its size.
    pub fn dissolve_into(&mut self, other: &Self, share: f32) {
        let weight = (256.0 * share) as u16;
        for (own, &other) in self.bytes.iter_mut().zip(&other.bytes) {
            *own = ((u16::from(*own) * (256 - weight) + u16::from(other) * weight) >> 8) as u8;
        }
    }

    /// Shows an earlier frame of its size right of a slanted line, which has gone `share` of the way across.
    pub fn wipe_from(&mut self, earlier: &Self, share: f64) {
        const SLANT: f64 = 0.2;
        const LINE: Rgb = Rgb([225, 230, 240]);
        let Viewport { width, height } = self.viewport;
        let thickness = f64::from(width.min(height)) / 80.0;
        let way = f64::from(width) + SLANT * f64::from(height) + thickness;
        let width = width as usize;
        let lines = self
            .pixels_mut()
            .chunks_mut(width)
            .zip(earlier.pixels().chunks(width));
        for (y, (line, earlier)) in lines.enumerate() {
            let edge = share * way - SLANT * y as f64;
            let [left, right] = [edge - thickness, edge].map(|x| (x as usize).min(width));
            line[left..right].fill(LINE.opaque());
            line[right..].copy_from_slice(&earlier[right..]);
        }
    }

    /// A quarter turn clockwise.
    pub fn turned(&self) -> Self {
        // So many columns are read together, since they share a line of the cache.
        const COLUMNS: usize = 16;
        let Viewport { width, height } = self.viewport;
        let mut turned = Self::new(Viewport {
            width: height,
            height: width,
        });
        let (width, height) = (width as usize, height as usize);
        let bands = turned.pixels_mut().chunks_mut(COLUMNS * height);
        for (left, band) in (0..).step_by(COLUMNS).zip(bands) {
            for (x, line) in self.pixels().chunks(width).rev().enumerate() {
                for (y, &pixel) in line[left..].iter().take(COLUMNS).enumerate() {
                    band[y * height + x] = pixel;
                }
            }
        }
        turned
    }

    /// Each pixel is the mean of four.
    pub fn halved(&self) -> Self {
        let Viewport { width, height } = self.viewport;
        let mut half = Self::new(Viewport {
            width: width / 2,
            height: height / 2,
        });
        let mean = |a: u32, b: u32| (a & b) + ((a ^ b) >> 1 & 0x7f7f_7f7f);
        let pair = |&[left, right]: &[[u8; 4]; 2]| {
            mean(u32::from_ne_bytes(left), u32::from_ne_bytes(right))
        };
        let lines = half.pixels_mut().chunks_mut(width as usize / 2);
        for (line, two) in lines.zip(self.pixels().chunks(2 * width as usize)) {
            let (upper, lower) = two.split_at(width as usize);
            let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            for (pixel, (upper, lower)) in line.iter_mut().zip(squares) {
                *pixel = mean(pair(upper), pair(lower)).to_ne_bytes();
            }
        }
        half
    }

    /// Takes over a buffer, whatever it holds.
    pub fn reusing(mut bytes: Vec<u8>, viewport: Viewport) -> Self {
        bytes.resize(
            4 * viewport.width as usize * viewport.height as usize,
            u8::MAX,
        );
        Self { viewport, bytes }
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub fn pixels(&self) -> &[[u8; 4]] {
        self.bytes.as_chunks().0
    }

    pub(super) fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.bytes.as_chunks_mut().0
    }

    #[inline]
    pub(super) fn blend(&mut self, x: i64, y: i64, colour: Rgb, share: f32) {
        if self.viewport.rect().contains(Point::new(x, y)) {
            let index = y as usize * self.viewport.width as usize + x as usize;
            let pixel = &mut self.pixels_mut()[index];
            *pixel = Rgb::of_pixel(*pixel).towards(colour, share).opaque();
        }
    }

    pub fn save_png(&self, path: &Path) -> anyhow::Result<()> {
        files::write_atomically(path, |out| Ok(self.write_png(out)?))?;
        Ok(())
    }

    /// Reads a picture that `write_png` wrote, if it has no more pixels than `largest`.
    pub fn of_png(bytes: &[u8], largest: Viewport) -> Option<Self> {
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes))
            .read_info()
            .ok()?;
        let (width, height) = reader.info().size();
        let is_ours = reader.output_color_type() == (png::ColorType::Rgb, png::BitDepth::Eight);
        if !is_ours || width > largest.width || height > largest.height {
            return None;
        }
        let mut frame = Self::new(Viewport { width, height });
        let mut rgb = vec![[0; 3]; frame.pixels().len()];
        reader.next_frame(rgb.as_flattened_mut()).ok()?;
        for (pixel, colour) in frame.pixels_mut().iter_mut().zip(rgb) {
            *pixel = Rgb(colour).opaque();
        }
        Some(frame)
    }

    pub fn write_png(&self, out: impl Write) -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(out, self.viewport.width, self.viewport.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        let rgb: Vec<[u8; 3]> = self
            .pixels()
            .iter()
            .map(|&pixel| Rgb::of_pixel(pixel).0)
            .collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(rgb.as_flattened())?;
        writer.finish()
    }
}
