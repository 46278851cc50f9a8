//! Paints the cells of frame after frame.

use super::{
    Camera, Frame, Look, Viewport,
    field::{Field, Pace},
    raster,
};
use crate::sim::World;

/// It remembers how bright each cell was, so that cells fade and do not blink.
#[derive(Default)]
pub struct Painter {
    pub(super) field: Field,
    shades: raster::Shades,
}

impl Painter {
    /// Takes in the cells that a camera sees. The next frames fade towards them.
    pub fn read(&mut self, world: &World, camera: Camera, viewport: Viewport, look: &Look) {
        self.field.read(world, camera, viewport, look);
    }

    /// Paints the cells that were last read over all of `frame`, plain and with no light.
    pub fn paint(&mut self, frame: &mut Frame, camera: Camera, look: &Look, pace: Pace) {
        self.field.advance(look, pace);
        let region = self.field.region();
        raster::paint(frame, &self.field, region, camera, look, &mut self.shades);
    }

    /// Whether painting again would give another picture of the same board.
    pub fn is_fading(&self) -> bool {
        self.field.is_fading
    }

    /// Whether newborn cells are dim, so that a restless board does not flash.
    pub fn is_dimming(&self) -> bool {
        self.field.guard.is_raised()
    }
}
