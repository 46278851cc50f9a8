//! Rings, zones and pointers, drawn over the cells.

use std::ops::Range;

use tiny_skia::{PathBuilder, Stroke, Transform};

use super::{Patch, Rgb, Spot, hud::card, lens::Lens, text::Text};
use crate::{
    history::Zone,
    sim::{Point, Probability, Rect, Revolution},
};

const MAX_LABEL_LETTERS: usize = 60;
pub const RIPPLE_SECONDS: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct Ring {
    pub centre: Spot,
    pub radius: f64,
    pub width: f64,
    /// How far its light reaches to either side.
    pub halo: f64,
    pub colour: Rgb,
    pub opacity: f32,
}

impl Ring {
    /// The pixels near the line, a stretch of a row at a time. So a ring far larger than the frame costs no more than
    /// a small one.
    fn stretches(self, clip: Rect) -> impl Iterator<Item = (i64, Range<i64>)> + Clone {
        let inner = (self.radius - self.width / 2.0 - self.halo - 1.0).max(0.0);
        let outer = self.radius + self.width / 2.0 + self.halo + 1.0;
        let top = ((self.centre.y - outer) as i64).max(clip.y);
        let bottom = ((self.centre.y + outer) as i64)
            .saturating_add(1)
            .min(clip.bottom());
        let column = move |offset: f64| {
            ((self.centre.x + offset).round() as i64).clamp(clip.x, clip.right())
        };
        let stretches = (top..bottom).flat_map(move |y| {
            let dy = y as f64 + 0.5 - self.centre.y;
            let near = (inner * inner - dy * dy).max(0.0).sqrt();
            let far = (outer * outer - dy * dy).max(0.0).sqrt();
            [
                (y, column(-far)..column(-near)),
                (y, column(near)..column(far)),
            ]
        });
        stretches.filter(|(_, columns)| !columns.is_empty())
    }

    pub fn draw(self, patch: &mut Patch, clip: Rect) {
        let stretches = self.stretches(clip);
        let rects = stretches
            .clone()
            .map(|(y, columns)| Rect::new(columns.start, y, columns.end - columns.start, 1));
        let Some(bounds) = rects.reduce(Rect::union) else {
            return;
        };
        patch.cover(bounds);
        for (y, columns) in stretches {
            let dy = y as f64 + 0.5 - self.centre.y;
            for x in columns {
                let dx = x as f64 + 0.5 - self.centre.x;
                let off_line = ((dx * dx + dy * dy).sqrt() - self.radius).abs();
                let cover = (self.width / 2.0 + 0.5 - off_line).clamp(0.0, 1.0) as f32;
                let light =
                    0.5 * ((self.halo - off_line).max(0.0) / self.halo.max(1.0)).powi(2) as f32;
                patch.blend(
                    Point::new(x, y),
                    self.colour,
                    self.opacity * cover.max(light),
                );
            }
        }
    }
}

/// Where a revolution's disc lies in the picture.
pub struct Disc {
    pub centre: Spot,
    pub radius: f64,
    pub colour: Rgb,
    pub clip: Rect,
}

fn line_width(lens: Lens) -> f64 {
    (2.2 * lens.unit()).max(1.0)
}

impl Disc {
    /// With none, it is out of view.
    pub fn of(revolution: &Revolution, lens: Lens) -> Option<Self> {
        let colours = lens.look.colours();
        let colour = match revolution.blue_share {
            Probability::ALWAYS => colours.blue.towards(colours.ink, 0.35),
            Probability::NEVER => colours.red.towards(colours.ink, 0.35),
            _ => colours.accent,
        };
        let mut clip = Some(lens.viewport.rect());
        if let Some(area) = lens.torus {
            let (near, far) = corners_in_pixels(area, lens);
            clip = lens
                .viewport
                .rect()
                .intersection(Rect::spanning(near.cell(), far.cell()));
        }
        let clip = clip?;
        let radius = ((f64::from(revolution.strength) + 0.75) * lens.camera.scale)
            .max(3.0 * line_width(lens));
        let centre = lens.to_pixels(Spot::middle_of(revolution.centre()));
        Rect::spanning(centre.cell(), centre.cell())
            .grown(radius as i64 + 2)
            .intersection(clip)?;
        Some(Self {
            centre,
            radius,
            colour,
            clip,
        })
    }
}

/// Marks the disc of a revolution.
pub fn ring(patch: &mut Patch, lens: Lens, revolution: &Revolution, opacity: f32) {
    let Some(Disc {
        centre,
        radius,
        colour,
        clip,
    }) = Disc::of(revolution, lens)
    else {
        return;
    };
    let width = line_width(lens);
    let line = Ring {
        centre,
        radius,
        width,
        halo: 0.0,
        colour,
        opacity,
    };
    let shadow = Ring {
        width: width * 2.4,
        colour: lens.look.colours().backdrop,
        opacity: opacity * 0.55,
        ..line
    };
    shadow.draw(patch, clip);
    if lens.look.is_flat() {
        line.draw(patch, clip);
    } else {
        Ring {
            width: 1.5 * width,
            halo: 7.0 * width,
            ..line
        }
        .draw(patch, clip);
        Ring {
            width: 0.5 * width,
            colour: colour.towards(Rgb::WHITE, 0.6),
            ..line
        }
        .draw(patch, clip);
    }
}

pub(super) fn circle(centre: Spot, radius: f64) -> Option<tiny_skia::Path> {
    PathBuilder::from_circle(centre.x as f32, centre.y as f32, radius as f32)
}

/// The ring that follows the pointer. It is dark on both sides, to stand out on a crowded board.
pub fn aim(patch: &mut Patch, lens: Lens, revolution: &Revolution) {
    let Some(disc) = Disc::of(revolution, lens) else {
        return;
    };
    let colours = lens.look.colours();
    let width = line_width(lens).max(1.5);
    let line = Ring {
        centre: disc.centre,
        radius: disc.radius,
        width: 1.3 * width,
        halo: 0.0,
        colour: disc.colour.towards(colours.ink, 0.3),
        opacity: 0.9,
    };
    let shadow = Ring {
        width: 3.6 * width,
        colour: colours.backdrop,
        opacity: 0.7,
        ..line
    };
    shadow.draw(patch, disc.clip);
    line.draw(patch, disc.clip);
}

/// A dark target that fills from its middle as the strike comes nearer.
pub fn warning(patch: &mut Patch, lens: Lens, revolution: &Revolution, progress: f64) {
    let Some(Disc {
        centre,
        radius,
        clip,
        ..
    }) = Disc::of(revolution, lens)
    else {
        return;
    };
    let colours = lens.look.colours();
    let width = line_width(lens).max(1.5);
    let rim = Ring {
        centre,
        radius,
        width: 1.8 * width,
        halo: 5.0 * width,
        colour: colours.red,
        opacity: 1.0,
    };
    patch.cover_within(
        Rect::spanning(centre.cell(), centre.cell()).grown((radius + 7.0 * width) as i64),
        clip,
    );
    if let Some(whole) = circle(centre, radius) {
        patch.fill(&whole, colours.backdrop, 0.72);
    }
    if let Some(filled) = circle(centre, radius * progress) {
        patch.fill(&filled, colours.red, 0.55);
    }
    rim.draw(patch, clip);
    let pale = Ring {
        width: 0.7 * width,
        halo: 0.0,
        colour: colours.red.towards(colours.ink, 0.75),
        ..rim
    };
    pale.draw(patch, clip);
    Ring {
        radius: radius * progress,
        ..pale
    }
    .draw(patch, clip);
    Ring {
        radius: width,
        width: 2.0 * width,
        ..pale
    }
    .draw(patch, clip);
}

/// The top left and the bottom right.
pub(super) fn corners_in_pixels(area: Rect, lens: Lens) -> (Spot, Spot) {
    let far = Point::new(area.right(), area.bottom());
    (
        lens.to_pixels(Spot::corner_of(area.top_left())),
        lens.to_pixels(Spot::corner_of(far)),
    )
}

pub fn ripple(patch: &mut Patch, lens: Lens, at: Spot, age: f64) {
    let colours = lens.look.colours();
    let left = 1.0 - age / RIPPLE_SECONDS;
    let wave = Ring {
        centre: lens.to_pixels(at),
        radius: patch.unit() * (60.0 - 54.0 * left * left),
        width: 3.0 * patch.unit(),
        halo: 0.0,
        colour: if lens.look.is_flat() {
            colours.ink
        } else {
            colours.accent
        },
        opacity: left as f32,
    };
    wave.draw(patch, lens.viewport.rect());
}

pub fn pointer(patch: &mut Patch, lens: Lens, at: Spot) {
    let tip = lens.to_pixels(at);
    if !lens.viewport.rect().grown(100).contains(tip.cell()) {
        return;
    }
    let mut arrow = PathBuilder::new();
    arrow.move_to(0.0, 0.0);
    for (x, y) in [
        (0.0, 22.0),
        (5.5, 17.0),
        (9.5, 26.0),
        (13.0, 24.5),
        (9.0, 15.5),
        (16.0, 15.5),
    ] {
        arrow.line_to(x, y);
    }
    arrow.close();
    let unit = patch.unit() as f32;
    let place = Transform::from_scale(unit, unit).post_translate(tip.x as f32, tip.y as f32);
    let Some(arrow) = arrow.finish().and_then(|arrow| arrow.transform(place)) else {
        return;
    };
    let outline = Stroke {
        width: 3.0 * unit,
        ..Stroke::default()
    };
    patch.stroke(&arrow, &outline, lens.look.colours().backdrop, 1.0);
    patch.fill(&arrow, lens.look.colours().ink, 1.0);
}

/// An area's pixels, cut off just outside the picture.
pub(super) fn frame_of(area: Rect, lens: Lens) -> Option<tiny_skia::Rect> {
    let (near, far) = corners_in_pixels(area, lens);
    let cut = |pixel: f64, length: u32| pixel.clamp(-9.0, f64::from(length) + 9.0) as f32;
    let [left, right] = [near.x, far.x].map(|x| cut(x, lens.viewport.width));
    let [top, bottom] = [near.y, far.y].map(|y| cut(y, lens.viewport.height));
    tiny_skia::Rect::from_ltrb(left, top, right, bottom)
}

/// Tints a rectangle of cells, frames it and names it.
pub fn zone(patch: &mut Patch, lens: Lens, zone: &Zone) {
    let colour = lens.look.colours().of_tint(zone.tint);
    let Some(rect) = frame_of(zone.area, lens) else {
        return;
    };
    let outline = PathBuilder::from_rect(rect);
    let line = Stroke {
        width: (1.5 * patch.unit() as f32).max(1.0),
        ..Stroke::default()
    };
    patch.fill(&outline, colour, 0.09);
    patch.stroke(&outline, &line, colour, 0.85);
    name(patch, lens, zone, rect);
}

/// Of a zone whose pixels are `rect`.
pub(super) fn name(patch: &mut Patch, lens: Lens, zone: &Zone, rect: tiny_skia::Rect) {
    let colours = lens.look.colours();
    let colour = colours.of_tint(zone.tint);
    let width = f64::from(lens.viewport.width);
    let [left, top, right, bottom] =
        [rect.left(), rect.top(), rect.right(), rect.bottom()].map(f64::from);
    if zone.label.is_empty() || right <= 0.0 || left >= width {
        return;
    }

    let label: String = zone.label.chars().take(MAX_LABEL_LETTERS).collect();
    let size = 19.0 * patch.unit().max(0.7);
    let label = Text::line(&label, size);
    let label_width = label.width;
    // In a window it stays clear of the cards, unless its zone lies under them.
    let stage = lens
        .stage
        .filter(|stage| left < stage.right() as f64 && right > stage.x as f64);
    let (least, most) = stage.map_or((4.0, width - 4.0), |stage| {
        (
            stage.x as f64 + 0.4 * size,
            stage.right() as f64 - 0.4 * size,
        )
    });
    let x = ((left + right - label_width) / 2.0)
        .min(most - label_width)
        .max(least);
    // Above the zone it would hide what leads there, so it goes inside if it fits, or if there is no room above.
    let ceiling = stage.map_or(0.0, |stage| stage.y as f64);
    let fits = right - left > label_width + 0.4 * size && bottom - top > 2.8 * size;
    let is_inside = fits || top - ceiling < 2.0 * size || bottom - top > 12.0 * size;
    let y = top + if is_inside { 0.3 * size } else { -1.15 * size };
    // A name that the frame's edge would slice is left out.
    if y < 0.0 {
        return;
    }
    let corner = Spot {
        x: x - 0.4 * size,
        y: y - 0.1 * size,
    };
    card(patch, colours, corner, label_width + 0.8 * size, 1.2 * size);
    label.draw(patch, Spot { x, y }, colour);
}
