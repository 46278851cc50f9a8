//! The maker's logo, in the lower right corner of what no feed covers.

use super::{
    Patch, Rgb, Viewport,
    camera::{safe_area, unit_of},
};
use crate::{sim::Rect, stencil::Logo};

// In units of the frame.
const ROOM: [f64; 2] = [190.0, 95.0];
const MARGIN: f64 = 22.0;

fn room(viewport: Viewport) -> [usize; 2] {
    ROOM.map(|side| (side * unit_of(viewport)).ceil() as usize)
}

pub fn area(logo: &Logo, viewport: Viewport) -> Rect {
    let [width, height] = logo.size_in(room(viewport)).map(|side| side as i64);
    let margin = (MARGIN * unit_of(viewport)) as i64;
    let safe = safe_area(viewport);
    Rect::new(
        safe.right() - margin - width,
        safe.bottom() - margin - height,
        width,
        height,
    )
}

pub fn draw(patch: &mut Patch, logo: &Logo) {
    let area = area(logo, patch.viewport());
    let pixels = logo.fitted_in(room(patch.viewport())).pixels;
    patch.cover(area);
    for (point, [red, green, blue, opacity]) in area.points().zip(pixels) {
        let colour = Rgb([red, green, blue].map(|level| (255.0 * level / opacity) as u8));
        patch.blend(point, colour, opacity.min(1.0));
    }
}
