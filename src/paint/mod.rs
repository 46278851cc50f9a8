//! From a board and a camera to pixels. The window, the terminal, pictures and video all use this one painter.

mod art;
mod atmosphere;
mod camera;
mod captions;
mod colours;
mod compositor;
mod confetti;
mod country;
mod director;
mod effects;
mod field;
#[cfg(test)]
mod flashes;
mod frame;
mod ground;
mod guard;
mod hud;
mod landmark;
mod lens;
mod lettering;
mod levels;
mod light;
mod logo;
mod look;
mod marks;
mod mesh;
mod mosaic;
mod paddock;
mod painter;
mod patch;
mod place;
mod raster;
mod sample;
mod scene;
mod scoreboard;
mod split;
mod stamps;
#[cfg(test)]
mod tests;
mod text;
mod theme;
#[cfg(test)]
mod theme_tests;
mod tree_blocks;

use std::sync::Arc;

pub use art::Art;
pub use atmosphere::Sky;
pub use camera::{Camera, Spot, Viewport, safe_area};
pub use captions::{Caption, Presence};
pub use colours::{Colours, Rgb};
pub use compositor::{Compositor, LitCells};
pub use confetti::Confetti;
pub use country::{Country, Landscape, Lie, Life, Underlay, Walls};
pub use director::Director;
pub use effects::COMET_PERIOD;
pub use field::Pace;
pub use frame::Frame;
pub use ground::ink_of;
pub use landmark::Landmark;
pub use lens::Lens;
pub use lettering::{MAX_LETTERS as MAX_STENCIL_LETTERS, lettering};
pub use marks::RIPPLE_SECONDS;
pub use painter::Painter;
pub use patch::Patch;
pub use place::Place;
pub use scene::{Mark, Marker, STRIKE_SECONDS, Scene};
pub use scoreboard::{Scoreboard, VERDICT, filled_in, percentages};
pub use split::{Split, SplitCompositor, widest};
pub use text::{FONT, MAX_LETTERS, Text, faces_for, missing_letters};

pub use crate::history::{Layer, Look, Palette, Theme};
use crate::sim::{Cells, Opening, Pattern, Preset, Seed, Snapshot, World};

/// A picture of the whole board, with its rings.
pub fn picture(world: &World, viewport: Viewport, look: &Look) -> Frame {
    picture_by(Camera::showing(world, viewport), world, viewport, look)
}

/// The same, but a finite world fills the picture, and may be cut off on two sides.
pub fn cover(world: &World, viewport: Viewport, look: &Look) -> Frame {
    match world.settings().area() {
        Some(area) => picture_by(Camera::filling(area, viewport), world, viewport, look),
        None => picture(world, viewport, look),
    }
}

fn picture_by(camera: Camera, world: &World, viewport: Viewport, look: &Look) -> Frame {
    let mut scene = Scene::new(world, camera, viewport, *look);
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
        terrain: Arc::default(),
        cells: cells.clone(),
    });
    let scene = Scene::new(&world, camera, viewport, *look);
    Compositor::default().compose(&world, &scene, Pace::INSTANT)
}
