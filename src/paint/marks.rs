//! Rings and pointers, drawn over the cells.

use tiny_skia::{FillRule, PathBuilder, Stroke, Transform};

use super::{Camera, Frame, Look, Rgb, Spot, hud::card};
use crate::{
    history::{Tint, Zone},
    sim::{Edges, Point, Probability, Rect, Revolution, World},
};

pub const RIPPLE_SECONDS: f64 = 0.5;
/// The ring that follows the pointer is fainter than a revolution's.
pub const AIM_OPACITY: f32 = 0.4;

#[derive(Clone, Copy)]
struct Ring {
    centre: Spot,
    radius: f64,
    width: f64,
    colour: Rgb,
    opacity: f32,
}

impl Ring {
    /// Visits only the pixels near the line, so a ring far larger than the frame costs no more than a small one.
    fn draw(self, frame: &mut Frame, clip: Rect) {
        let (inner, outer) = (
            (self.radius - self.width / 2.0 - 1.0).max(0.0),
            self.radius + self.width / 2.0 + 1.0,
        );
        for y in ((self.centre.y - outer) as i64).max(clip.y)
            ..((self.centre.y + outer) as i64)
                .saturating_add(1)
                .min(clip.bottom())
        {
            let dy = y as f64 + 0.5 - self.centre.y;
            let [near, far] =
                [inner, outer].map(|radius| (radius * radius - dy * dy).max(0.0).sqrt());
            for (left, right) in [(-far, -near), (near, far)] {
                for x in ((self.centre.x + left).round() as i64).max(clip.x)
                    ..((self.centre.x + right).round() as i64).min(clip.right())
                {
                    let off_line = ((x as f64 + 0.5 - self.centre.x).hypot(dy) - self.radius).abs();
                    frame.blend(
                        x,
                        y,
                        self.colour,
                        self.opacity * (self.width / 2.0 + 0.5 - off_line).clamp(0.0, 1.0) as f32,
                    );
                }
            }
        }
    }
}

/// Marks the disc of a revolution. On a torus it comes round the edges, as the disc does.
pub fn ring(
    frame: &mut Frame,
    world: &World,
    camera: Camera,
    look: &Look,
    revolution: &Revolution,
    opacity: f32,
) {
    let (viewport, colours, settings) = (frame.viewport(), look.colours(), world.settings());
    let colour = match revolution.blue_share {
        Probability::ALWAYS => colours.blue.towards(colours.ink, 0.35),
        Probability::NEVER => colours.red.towards(colours.ink, 0.35),
        _ => colours.accent,
    };
    let (mut centres, mut clip) = (vec![revolution.centre()], Some(viewport.rect()));
    if let Some(area) = settings.area().filter(|_| settings.edges == Edges::Wrap) {
        let home = Point::new(
            revolution.x.rem_euclid(area.width),
            revolution.y.rem_euclid(area.height),
        );
        centres = Rect::new(-1, -1, 3, 3)
            .points()
            .map(|lap| home + Point::new(lap.x * area.width, lap.y * area.height))
            .collect();
        let [near, far] = [Point::default(), Point::new(area.width, area.height)]
            .map(|corner| camera.to_pixels(Spot::corner_of(corner), viewport).cell());
        clip = viewport.rect().intersection(Rect::spanning(near, far));
    }
    let Some(clip) = clip else { return };
    let width = (2.2 * frame.unit()).max(1.0);
    let radius = ((f64::from(revolution.strength) + 0.75) * camera.scale).max(3.0 * width);
    for centre in centres
        .into_iter()
        .map(|centre| camera.to_pixels(Spot::middle_of(centre), viewport))
    {
        let line = Ring {
            centre,
            radius,
            width,
            colour,
            opacity,
        };
        Ring {
            width: width * 2.4,
            colour: colours.backdrop,
            opacity: opacity * 0.55,
            ..line
        }
        .draw(frame, clip);
        line.draw(frame, clip);
    }
}

/// Marks every revolution and waiting strike. Beside a `picked` one, the others step back.
pub fn revolutions(
    frame: &mut Frame,
    world: &World,
    camera: Camera,
    look: &Look,
    picked: Option<usize>,
) {
    for (index, placed) in world.revolutions().iter().enumerate() {
        let opacity = match (placed.acts_after(world.generation()), picked) {
            (false, _) => 0.25,
            (true, Some(picked)) if picked != index => 0.6,
            (true, _) => 1.0,
        };
        ring(frame, world, camera, look, &placed.revolution, opacity);
        // With several to choose from, show the centre that picks each.
        if picked.is_some() && world.revolutions().len() > 1 {
            ring(
                frame,
                world,
                camera,
                look,
                &Revolution {
                    strength: 0,
                    ..placed.revolution
                },
                opacity,
            );
        }
    }
    world
        .strikes()
        .iter()
        .for_each(|placed| ring(frame, world, camera, look, &placed.revolution, 1.0));
}

/// The wave that spreads from a click, `age` seconds after it.
pub fn ripple(frame: &mut Frame, camera: Camera, look: &Look, at: Spot, age: f64) {
    let left = 1.0 - age / RIPPLE_SECONDS;
    if (0.0..=1.0).contains(&left) {
        let (centre, radius) = (
            camera.to_pixels(at, frame.viewport()),
            frame.unit() * (60.0 - 54.0 * left * left),
        );
        Ring {
            centre,
            radius,
            width: 4.0 * frame.unit(),
            colour: look.colours().ink,
            opacity: left as f32,
        }
        .draw(frame, frame.viewport().rect());
    }
}

pub fn pointer(frame: &mut Frame, camera: Camera, look: &Look, at: Spot) {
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
    let Some(arrow) = arrow.finish() else { return };
    let (tip, unit) = (camera.to_pixels(at, frame.viewport()), frame.unit() as f32);
    let place = Transform::from_scale(unit, unit).post_translate(tip.x as f32, tip.y as f32);
    let outline = Stroke {
        width: 3.0,
        ..Stroke::default()
    };
    frame.draw(look.colours().backdrop, 1.0, |pixmap, paint| {
        pixmap.stroke_path(&arrow, paint, &outline, place, None)
    });
    frame.draw(look.colours().ink, 1.0, |pixmap, paint| {
        pixmap.fill_path(&arrow, paint, FillRule::Winding, place, None)
    });
}

/// Tints a rectangle of cells, frames it and names it.
pub fn zone(
    frame: &mut Frame,
    camera: Camera,
    look: &Look,
    &Zone {
        area,
        ref label,
        tint,
    }: &Zone,
) {
    let (viewport, colours) = (frame.viewport(), look.colours());
    let colour = match tint {
        Tint::Gold => colours.accent,
        Tint::Blue => colours.blue,
        Tint::Red => colours.red,
        Tint::Plain => colours.dead.towards(colours.ink, 0.6),
    };
    let corners = [area.top_left(), Point::new(area.right(), area.bottom())]
        .map(|corner| camera.to_pixels(Spot::corner_of(corner), viewport));
    let [near, far] = corners.map(|corner| {
        (
            corner.x.clamp(-9.0, f64::from(viewport.width) + 9.0) as f32,
            corner.y.clamp(-9.0, f64::from(viewport.height) + 9.0) as f32,
        )
    });
    let Some(rect) = tiny_skia::Rect::from_ltrb(near.0, near.1, far.0, far.1) else {
        return;
    };
    let line = Stroke {
        width: (1.5 * frame.unit() as f32).max(1.0),
        ..Stroke::default()
    };
    frame.draw(colour, 0.09, |pixmap, paint| {
        pixmap.fill_rect(rect, paint, Transform::identity(), None)
    });
    frame.draw(colour, 0.85, |pixmap, paint| {
        pixmap.stroke_path(
            &PathBuilder::from_rect(rect),
            paint,
            &line,
            Transform::identity(),
            None,
        )
    });
    let (size, label) = (
        19.0 * frame.unit().max(0.7),
        label.chars().take(60).collect::<String>(),
    );
    let width = Frame::text_width(&label, size);
    if far.0 <= 0.0 || near.0 >= viewport.width as f32 {
        return;
    }
    let x = ((f64::from(near.0 + far.0) - width) / 2.0)
        .min(f64::from(viewport.width) - width - 4.0)
        .max(4.0);
    // Above the zone, unless it is tall enough to hold its name or there is no room there.
    let is_inside = f64::from(near.1) < 2.0 * size || f64::from(rect.height()) > 12.0 * size;
    let y = f64::from(near.1) + if is_inside { 0.3 * size } else { -1.15 * size };
    if !label.is_empty() {
        card(
            frame,
            look,
            Spot {
                x: x - 0.4 * size,
                y: y - 0.1 * size,
            },
            width + 0.8 * size,
            1.2 * size,
        );
    }
    frame.text(&label, Spot { x, y }, size, colour);
}
