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
    /// So many pixels at the foot are hidden by something else. Captions stand above them.
    pub covered_foot: u32,
}

impl Lens {
    pub(super) fn unit(self) -> f64 {
        unit_of(self.viewport)
    }

    pub fn to_pixels(self, spot: Spot) -> Spot {
        self.camera.to_pixels(spot, self.viewport)
    }
}
