//! From a board and a camera to pixels. The window, the terminal, pictures and video all use this one painter.

mod atmosphere;
mod camera;
mod captions;
mod compositor;
mod director;
mod effects;
mod field;
#[cfg(test)]
mod flashes;
mod frame;
mod guard;
mod hud;
mod light;
mod look;
mod marks;
mod mesh;
mod mosaic;
mod omens;
mod patch;
mod raster;
mod sample;
mod scene;
mod split;
mod stamps;
#[cfg(test)]
mod tests;
mod text;
mod theme;
#[cfg(test)]
mod theme_tests;
mod tree_blocks;

pub use camera::{Camera, Spot, Viewport};
pub use captions::{Caption, safe_area};
pub use compositor::{Compositor, LitCells};
pub use director::Director;
pub use effects::COMET_PERIOD;
use field::Field;
pub use field::{Board, Pace};
pub use frame::Frame;
pub use look::{Colours, Rgb};
pub use omens::{Headline, Omens, Shore, Warning};
pub use patch::Patch;
pub use scene::{Lens, Mark, RIPPLE_SECONDS, STRIKE_SECONDS, Scene};
pub use split::{Split, SplitCompositor, widest};
pub use text::{FONT, MAX_LETTERS, Text, faces_for, missing_letters};

pub use crate::history::{Layer, Look, Palette, Theme};
use crate::sim::{Cells, Opening, Pattern, Preset, Seed, Snapshot, World};

/// Paints frame after frame. It remembers how bright each cell was, so that cells fade and do not blink.
#[derive(Default)]
pub struct Painter {
    field: Field,
    shades: raster::Shades,
}

impl Painter {
    /// Paints plain cells, with no light, over all of `frame`.
    pub fn paint(
        &mut self,
        frame: &mut Frame,
        world: &World,
        board: Board,
        camera: Camera,
        look: &Look,
        pace: Pace,
    ) {
        self.field
            .update(world, board, camera, frame.viewport(), look, pace);
        raster::paint(
            frame,
            &self.field,
            world.settings().region(),
            camera,
            look,
            &mut self.shades,
        );
    }

    /// Reads the cells that were in view at the last call, so that the next need not.
    pub fn read_cells(&mut self, world: &World) {
        self.field.read_cells(world);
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
    let mut scene = Scene::new(world, Camera::showing(world, viewport), viewport, *look);
    scene.add_revolutions(world, None);
    Compositor::default().compose(world, &scene, Pace::INSTANT)
}

/// A small picture of a pattern.
pub fn thumbnail(cells: &Pattern, viewport: Viewport, look: &Look) -> Frame {
    let area = cells.bounds().unwrap_or(Opening::SOUP_ON_PLANE).grown(1);
    let camera = Camera::framing(area, viewport).snapped();
    let world = World::restore(&Snapshot {
        settings: Preset::Conway.settings(),
        seed: Seed::default(),
        generation: 0,
        revolutions: Vec::new(),
        strikes: Vec::new(),
        cells: cells.clone(),
    });
    let scene = Scene::new(&world, camera, viewport, *look);
    Compositor::default().compose(&world, &scene, Pace::INSTANT)
}
