//! A picture in memory, and the few things that are drawn on one.

use std::{io::Write, path::Path, sync::LazyLock};

use ab_glyph::{Font, FontRef, GlyphId, PxScaleFont, ScaleFont, point};
use tiny_skia::{Paint, PixmapMut};

use super::{Rgb, Spot, Viewport};
use crate::storage;

/// The overlay's own typeface.
pub const FONT: &[u8] = epaint_default_fonts::UBUNTU_LIGHT;
/// The others have the arrows, signs and emoji that the first lacks.
static TYPEFACES: LazyLock<[FontRef<'static>; 3]> = LazyLock::new(|| {
    [
        FONT,
        epaint_default_fonts::HACK_REGULAR,
        epaint_default_fonts::NOTO_EMOJI_REGULAR,
    ]
    .map(|bytes| FontRef::try_from_slice(bytes).expect("the bundled fonts are valid"))
});

fn glyph(letter: char, size: f64) -> (PxScaleFont<&'static FontRef<'static>>, GlyphId) {
    let font = TYPEFACES
        .iter()
        .find(|font| font.glyph_id(letter).0 != 0)
        .unwrap_or(&TYPEFACES[0]);
    (font.as_scaled(size as f32), font.glyph_id(letter))
}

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

    /// A length that grows with the picture: 1 at 720 pixels.
    pub(super) fn unit(&self) -> f64 {
        f64::from(self.viewport.width.min(self.viewport.height)) / 720.0
    }

    #[inline]
    pub(super) fn blend(&mut self, x: i64, y: i64, colour: Rgb, share: f32) {
        if self.viewport.rect().contains(crate::sim::Point::new(x, y)) {
            let index = y as usize * self.viewport.width as usize + x as usize;
            let pixel = &mut self.pixels_mut()[index];
            *pixel = Rgb::of_pixel(*pixel).towards(colour, share).opaque();
        }
    }

    /// Lends the frame to tiny-skia, with a brush of one colour.
    pub(super) fn draw(
        &mut self,
        colour: Rgb,
        opacity: f32,
        draw: impl FnOnce(&mut PixmapMut<'_>, &Paint<'_>),
    ) {
        let mut paint = Paint::default();
        let [red, green, blue] = colour.0;
        paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
        if let Some(mut pixmap) =
            PixmapMut::from_bytes(&mut self.bytes, self.viewport.width, self.viewport.height)
        {
            draw(&mut pixmap, &paint);
        }
    }

    pub(super) fn text_width(text: &str, size: f64) -> f64 {
        text.chars()
            .map(|letter| glyph(letter, size))
            .map(|(font, id)| f64::from(font.h_advance(id)))
            .sum()
    }

    /// Writes a line of text whose top left is `at`.
    pub(super) fn text(&mut self, text: &str, at: Spot, size: f64, colour: Rgb) {
        let mut pen = point(
            at.x as f32,
            (at.y as f32 + TYPEFACES[0].as_scaled(size as f32).ascent()).round(),
        );
        for (font, id) in text.chars().map(|letter| glyph(letter, size)) {
            if let Some(outline) = font.outline_glyph(id.with_scale_and_position(font.scale, pen)) {
                let corner = outline.px_bounds().min;
                // The typeface is light; a little extra weight keeps it legible through a video codec.
                outline.draw(|x, y, cover| {
                    self.blend(
                        corner.x as i64 + i64::from(x),
                        corner.y as i64 + i64::from(y),
                        colour,
                        (cover * 1.4).min(1.0),
                    )
                });
            }
            pen.x += font.h_advance(id);
        }
    }

    pub fn save_png(&self, path: &Path) -> anyhow::Result<()> {
        storage::write_atomically(path, |out| Ok(self.write_png(out)?))?;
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
