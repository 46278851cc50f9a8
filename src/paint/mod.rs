//! From a board and a camera to pixels. The window, the terminal, pictures and video all use this one painter.

mod camera;
mod director;
mod field;
#[cfg(test)]
mod flashes;
mod frame;
mod guard;
pub mod hud;
mod look;
pub mod marks;
mod raster;
mod sample;
#[cfg(test)]
mod tests;

pub use camera::{Camera, Spot, Viewport};
pub use director::Director;
use field::Field;
pub use field::Pace;
pub use frame::{FONT, Frame};
pub use look::{Colours, Look, Palette, Rgb};

use crate::sim::{Cells, Opening, Pattern, Preset, Seed, Snapshot, World};

/// Paints frame after frame. It remembers how bright each cell was, so that cells fade and do not blink.
#[derive(Default)]
pub struct Painter {
    field: Field,
    shades: raster::Shades,
}

impl Painter {
    /// Paints over all of `frame`. Pass `changed` when the cells may differ from those of the last call.
    pub fn paint(
        &mut self,
        frame: &mut Frame,
        world: &World,
        changed: bool,
        camera: Camera,
        look: &Look,
        pace: Pace,
    ) {
        self.field.update(
            world,
            changed,
            camera.cells_in(frame.viewport()),
            camera.zoom_level(),
            look,
            pace,
        );
        raster::paint(
            frame,
            &self.field,
            world.settings().area(),
            camera,
            look,
            &mut self.shades,
        );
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

/// A picture of the whole board, with its rings.
pub fn picture(world: &World, viewport: Viewport, look: &Look) -> Frame {
    let (mut frame, camera) = (Frame::new(viewport), Camera::showing(world, viewport));
    Painter::default().paint(&mut frame, world, true, camera, look, Pace::INSTANT);
    marks::revolutions(&mut frame, world, camera, look, None);
    frame
}

/// A small picture of a pattern.
pub fn thumbnail(cells: &Pattern, viewport: Viewport, look: &Look) -> Frame {
    let (settings, cells) = (Preset::Conway.settings(), cells.clone());
    let camera = Camera::framing(
        cells.bounds().unwrap_or(Opening::SOUP_ON_PLANE).grown(1),
        viewport,
    )
    .snapped();
    let world = World::restore(&Snapshot {
        settings,
        seed: Seed::default(),
        generation: 0,
        revolutions: Vec::new(),
        strikes: Vec::new(),
        cells,
    });
    let mut frame = Frame::new(viewport);
    Painter::default().paint(&mut frame, &world, true, camera, look, Pace::INSTANT);
    frame
}
