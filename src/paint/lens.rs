//! How the world is seen.

use super::{Camera, Look, Spot, Viewport, camera::unit_of};
use crate::sim::Rect;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub camera: Camera,
    pub viewport: Viewport,
    pub look: Look,
    /// The world, if its edges wrap: rings then come round them.
    pub torus: Option<Rect>,
    /// In a window, the pixels that no card hides. Titles and captions stay within them.
    pub stage: Option<Rect>,
}

impl Lens {
    pub(super) fn unit(self) -> f64 {
        unit_of(self.viewport)
    }

    pub fn to_pixels(self, spot: Spot) -> Spot {
        self.camera.to_pixels(spot, self.viewport)
    }
}
