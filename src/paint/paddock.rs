//! A zone on painted country: land that is staked out with posts and a cord, in the zone's colour.

use tiny_skia::{LineCap, LineJoin, PathBuilder, Stroke};

use super::{Patch, Rgb, lens::Lens, marks};
use crate::history::Zone;

// In cells.
const POST_PITCH: f32 = 4.0;
const POST_HEIGHT: f32 = 1.1;
const SAG: f32 = 0.45;
/// In pixels. A camera that comes close must not fill the picture with a post.
const LARGEST_CELL: f64 = 24.0;
const WOOD: Rgb = Rgb::hex(0xe8cfa0);

pub fn draw(patch: &mut Patch, lens: Lens, zone: &Zone) {
    let Some(rect) = marks::frame_of(zone.area, lens) else {
        return;
    };
    let colours = lens.look.colours();
    let colour = colours.of_tint(zone.tint).towards(colours.ink, 0.15);
    let cell = lens.camera.scale.clamp(5.0, LARGEST_CELL) as f32;
    let corners = [
        (rect.left(), rect.top()),
        (rect.right(), rect.top()),
        (rect.right(), rect.bottom()),
        (rect.left(), rect.bottom()),
    ]
    .map(tiny_skia::Point::from);
    let (mut cord, mut posts) = (PathBuilder::new(), PathBuilder::new());
    let lift = POST_HEIGHT * cell / 2.0;
    for (side, &from) in corners.iter().enumerate() {
        let to = corners[(side + 1) % corners.len()];
        let spans = (from.distance(to) / (POST_PITCH * cell)).round().max(1.0);
        let along = |spans_on: f32| {
            let share = spans_on / spans;
            [
                from.x + (to.x - from.x) * share,
                from.y + (to.y - from.y) * share,
            ]
        };
        for span in 0..spans as u32 {
            let [[x, y], [middle_x, middle_y], [next_x, next_y]] =
                [0.0, 0.5, 1.0].map(|share| along(span as f32 + share));
            posts.move_to(x, y + lift / 2.0);
            posts.line_to(x, y - lift);
            cord.move_to(x, y - lift / 2.0);
            cord.quad_to(middle_x, middle_y + SAG * cell, next_x, next_y - lift / 2.0);
        }
    }
    patch.fill(&PathBuilder::from_rect(rect), colour, 0.13);
    for (path, width, ink) in [(cord, 0.22, colour), (posts, 0.42, WOOD)] {
        let Some(path) = path.finish() else { continue };
        let line = |cells: f32| Stroke {
            width: cells * cell,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        patch.stroke(&path, &line(width + 0.24), colours.backdrop, 0.8);
        patch.stroke(&path, &line(width), ink, 1.0);
    }
    marks::name(patch, lens, zone, rect);
}
