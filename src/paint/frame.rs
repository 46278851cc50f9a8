//! A picture in memory.

use std::{io::Write, path::Path};

use super::{Rgb, Viewport};
use crate::platform::files;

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
        if self.viewport.rect().contains(crate::sim::Point::new(x, y)) {
            let index = y as usize * self.viewport.width as usize + x as usize;
            let pixel = &mut self.pixels_mut()[index];
            *pixel = Rgb::of_pixel(*pixel).towards(colour, share).opaque();
        }
    }

    pub fn save_png(&self, path: &Path) -> anyhow::Result<()> {
        files::write_atomically(path, |out| Ok(self.write_png(out)?))?;
        Ok(())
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
