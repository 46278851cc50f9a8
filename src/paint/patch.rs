//! A see-through picture that covers only what is drawn on it, so that a small mark costs little.

use tiny_skia::{FillRule, Paint, Path, PixmapMut, Stroke, Transform};

use super::{Frame, Rgb, Viewport, camera::unit_of, light::GAMMA};
use crate::sim::{Point, Rect};

/// Drawn on in the pixels of the whole picture.
#[derive(Clone, PartialEq, Eq)]
pub struct Patch {
    viewport: Viewport,
    area: Option<Rect>,
    /// RGBA, row by row. Until it is finished, the colours are multiplied by alpha.
    pixels: Vec<[u8; 4]>,
}

impl Patch {
    pub(super) fn new(viewport: Viewport) -> Self {
        Self {
            viewport,
            area: None,
            pixels: Vec::new(),
        }
    }

    pub(super) fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// The pixels of the picture that it covers, if any.
    pub fn area(&self) -> Option<Rect> {
        self.area
    }

    /// RGBA, as a sprite takes it.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// Makes it ready to be blended in linear light. Its opacities were chosen by eye, so each is changed to look the same
    /// over the `ground`.
    pub(super) fn finish(mut self, ground: Rgb) -> Self {
        let gamma = &*GAMMA;
        let under = ground.0[1];
        let straighten = |[red, green, blue, alpha]: [u8; 4]| {
            let opacity = f32::from(alpha) / 255.0;
            let [red, green, blue] =
                [red, green, blue].map(|channel| (f32::from(channel) / opacity + 0.5) as u8);
            let seen =
                (f32::from(under) + (f32::from(green) - f32::from(under)) * opacity + 0.5) as u8;
            if green.abs_diff(under) < 32 {
                return [red, green, blue, alpha];
            }
            let share = (gamma.linear(seen) - gamma.linear(under))
                / (gamma.linear(green) - gamma.linear(under));
            [red, green, blue, (255.0 * share + 0.5) as u8]
        };
        for run in self.pixels.chunk_by_mut(|a, b| a == b) {
            if run[0][3] > 0 {
                run.fill(straighten(run[0]));
            }
        }
        self
    }

    /// Blends as a graphics card does with a sprite.
    pub(super) fn lay_over(&self, frame: &mut Frame) {
        let Some(area) = self.area else { return };
        let gamma = &*GAMMA;
        let width = self.viewport.width as usize;
        let lines = frame.pixels_mut().chunks_mut(width).skip(area.y as usize);
        for (line, own) in lines.zip(self.pixels.chunks(area.width as usize)) {
            let pairs = line[area.x as usize..].iter_mut().zip(own);
            for (under, over) in pairs.filter(|(_, over)| over[3] > 0) {
                let opacity = f32::from(over[3]) / 255.0;
                for (under, &over) in under.iter_mut().zip(&over[..3]) {
                    let light = gamma.linear(*under);
                    *under = gamma.srgb(light + (gamma.linear(over) - light) * opacity);
                }
            }
        }
    }

    pub(super) fn unit(&self) -> f64 {
        unit_of(self.viewport)
    }

    /// Grows to take in as much of `wanted` as lies in the picture.
    pub(super) fn cover(&mut self, wanted: Rect) {
        let Some(wanted) = wanted.intersection(self.viewport.rect()) else {
            return;
        };
        let area = self.area.map_or(wanted, |old| old.union(wanted));
        if self.area == Some(area) {
            return;
        }
        let mut pixels = vec![[0; 4]; area.area() as usize];
        if let Some(old) = self.area {
            let lines = pixels
                .chunks_mut(area.width as usize)
                .skip((old.y - area.y) as usize);
            for (line, kept) in lines.zip(self.pixels.chunks(old.width as usize)) {
                line[(old.x - area.x) as usize..][..kept.len()].copy_from_slice(kept);
            }
        }
        self.area = Some(area);
        self.pixels = pixels;
    }

    pub(super) fn cover_within(&mut self, wanted: Rect, clip: Rect) {
        if let Some(wanted) = wanted.intersection(clip) {
            self.cover(wanted);
        }
    }

    /// It has no effect outside what is covered.
    #[inline]
    pub(super) fn blend(&mut self, at: Point, colour: Rgb, share: f32) {
        let Some(area) = self.area.filter(|area| area.contains(at)) else {
            return;
        };
        let pixel = &mut self.pixels[((at.y - area.y) * area.width + at.x - area.x) as usize];
        for (channel, target) in pixel.iter_mut().zip(colour.opaque()) {
            let from = f32::from(*channel);
            *channel = (from + (f32::from(target) - from) * share + 0.5) as u8;
        }
    }

    pub(super) fn fill(&mut self, path: &Path, colour: Rgb, opacity: f32) {
        self.draw(path, 0.0, colour, opacity, |pixmap, paint, place| {
            pixmap.fill_path(path, paint, FillRule::Winding, place, None);
        });
    }

    pub(super) fn stroke(&mut self, path: &Path, stroke: &Stroke, colour: Rgb, opacity: f32) {
        // A sharp corner reaches up to twice the line's width past the path.
        self.draw(
            path,
            2.0 * stroke.width,
            colour,
            opacity,
            |pixmap, paint, place| {
                pixmap.stroke_path(path, paint, stroke, place, None);
            },
        );
    }

    fn draw(
        &mut self,
        path: &Path,
        margin: f32,
        colour: Rgb,
        opacity: f32,
        draw: impl FnOnce(&mut PixmapMut<'_>, &Paint<'_>, Transform),
    ) {
        let bounds = path.bounds();
        let near = Point::new(bounds.left() as i64, bounds.top() as i64);
        let far = Point::new(bounds.right() as i64, bounds.bottom() as i64);
        self.cover(Rect::spanning(near, far).grown(margin as i64 + 1));
        let Some(area) = self.area else { return };
        let mut paint = Paint::default();
        let [red, green, blue] = colour.0;
        paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
        let bytes = self.pixels.as_flattened_mut();
        if let Some(mut pixmap) =
            PixmapMut::from_bytes(bytes, area.width as u32, area.height as u32)
        {
            draw(
                &mut pixmap,
                &paint,
                Transform::from_translate(-area.x as f32, -area.y as f32),
            );
        }
    }

    /// Makes all that has been drawn fainter.
    pub(super) fn dim(&mut self, opacity: f32) {
        for channel in self.pixels.as_flattened_mut() {
            *channel = (f32::from(*channel) * opacity + 0.5) as u8;
        }
    }
}
