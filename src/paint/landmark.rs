//! A building that stands on the board, with roofs in the colour of whoever holds it.

use super::{Art, Patch, Spot, lens::Lens, marks::corners_in_pixels};
use crate::{history::Tint, sim::Rect};

/// Of its area's shorter side. The cells that hold it show round it.
const SHARE: f64 = 0.74;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landmark {
    pub art: Art,
    pub area: Rect,
    pub tint: Tint,
}

impl Landmark {
    pub(super) fn draw(self, patch: &mut Patch, lens: Lens) {
        let (near, far) = corners_in_pixels(self.area, lens);
        let side = SHARE * (far.x - near.x).min(far.y - near.y);
        let middle = Spot {
            x: (near.x + far.x) / 2.0,
            y: (near.y + far.y) / 2.0 + 0.06 * side,
        };
        let livery = lens.look.colours().of_tint(self.tint);
        self.art.draw(patch, middle, side, livery);
    }
}
