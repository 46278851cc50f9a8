//! Turns a scene into pictures: one of the cells, and a patch for each mark. The window shows them as sprites, and
//! an export lays them over each other.

use std::sync::Arc;

use super::{
    Country, Frame, Pace, Painter, Patch, STRIKE_SECONDS, Scene, Underlay,
    atmosphere::{Atmosphere, Lamp, Sky},
    country::Atlas,
    effects, hud,
    lens::Lens,
    logo, marks,
    mesh::{Light, Mesh},
    mosaic::Mosaic,
    paddock,
    scene::Mark,
};
use crate::sim::World;

/// A patch can be as large as the frame, so past this many the marks share the last.
const MAX_PATCHES: usize = 32;

/// Some marks, and their picture. While they stay the same, so does the pointer to it.
pub struct Drawn {
    pub marks: Vec<Mark>,
    pub patch: Arc<Patch>,
}

/// All that makes the picture of the cells in a lit theme.
pub struct LitCells<'a> {
    pub mosaic: &'a Mosaic,
    pub underlay: Option<Underlay<'a>>,
    pub mesh: Mesh,
    /// One for each node of the mesh, row by row.
    pub lights: &'a [Light],
}

#[derive(Default)]
pub struct Compositor {
    pub cells: Painter,
    mosaic: Mosaic,
    atlas: Atlas,
    atmosphere: Atmosphere,
    /// Those that the cells were last painted under.
    lamps: Vec<Lamp>,
    sky: Sky,
    country: Option<Country>,
    lens: Option<Lens>,
    drawn: Vec<Drawn>,
}

fn draw(marks: &[Mark], lens: Lens) -> Patch {
    let mut patch = Patch::new(lens.viewport);
    let colours = lens.look.colours();
    for mark in marks {
        match mark {
            Mark::Zone(zone) => marks::zone(&mut patch, lens, zone),
            Mark::Paddock(zone) => paddock::draw(&mut patch, lens, zone),
            Mark::Place(place) => place.draw(&mut patch, lens),
            Mark::Landmark(landmark) => landmark.draw(&mut patch, lens),
            Mark::Ring {
                revolution,
                opacity,
            } => marks::ring(&mut patch, lens, revolution, *opacity),
            Mark::Comet { revolution, turn } => effects::comet(&mut patch, lens, revolution, *turn),
            Mark::Strike { revolution, age } => marks::ring(
                &mut patch,
                lens,
                revolution,
                (0.45 * (1.0 - age / STRIKE_SECONDS)) as f32,
            ),
            Mark::Burst {
                revolution,
                age,
                force,
            } => effects::burst(&mut patch, lens, revolution, *age, *force),
            Mark::Warning {
                revolution,
                progress,
            } => marks::warning(&mut patch, lens, revolution, *progress),
            Mark::Aim(revolution) => marks::aim(&mut patch, lens, revolution),
            Mark::Headline(text) => hud::headline(&mut patch, colours, text),
            Mark::Ripple { at, age } => marks::ripple(&mut patch, lens, *at, *age),
            Mark::Pointer(at) => marks::pointer(&mut patch, lens, *at),
            Mark::Counts { sample, sides } => hud::counts(&mut patch, colours, sample, sides),
            Mark::Score(score) => score.draw(&mut patch, colours),
            Mark::Confetti(confetti) => confetti.draw(&mut patch, colours),
            Mark::Logo(picture) => logo::draw(&mut patch, picture),
            Mark::Chart(samples) => hud::chart(&mut patch, colours, samples),
            Mark::Label(label) => hud::label(&mut patch, colours, label),
            Mark::Caption(caption) => caption.draw(&mut patch, lens),
        }
    }
    patch.finish(colours.dead)
}

impl Compositor {
    /// From the bottom up. Only what has changed since the last call is drawn.
    pub fn draw_marks(&mut self, scene: &Scene) -> &[Drawn] {
        let mut earlier = std::mem::take(&mut self.drawn);
        if self.lens != Some(scene.lens) {
            self.lens = Some(scene.lens);
            earlier.clear();
        }
        let all = scene.unwrapped_marks();
        let mut groups: Vec<&[Mark]> = Vec::new();
        for layer in all.chunk_by(|a, b| a.layer() == b.layer()) {
            let (alone, together) = layer.split_at(layer.len().min(MAX_PATCHES));
            groups.extend(alone.chunks(1));
            if !together.is_empty() {
                groups.push(together);
            }
        }
        for marks in groups {
            let drawn = match earlier.iter().position(|drawn| drawn.marks == marks) {
                Some(index) => earlier.swap_remove(index),
                None => Drawn {
                    marks: marks.to_vec(),
                    patch: Arc::new(draw(marks, scene.lens)),
                },
            };
            self.drawn.push(drawn);
        }
        &self.drawn
    }

    /// Whether the scene would give the cells the light and the country that they last had.
    pub fn has_same_setting(&self, scene: &Scene) -> bool {
        scene.lens.look.is_flat()
            || self.sky == scene.sky && self.country == scene.country && self.lamps == scene.lamps()
    }

    /// Takes in the cells that a lens sees. The next frames fade towards them.
    pub fn read(&mut self, world: &World, lens: Lens) {
        self.cells
            .read(world, lens.camera, lens.viewport, &lens.look);
    }

    /// Brings the cells that were read, and their light, up to date. The flat theme has none: `cells` paints it.
    pub fn light_cells(&mut self, scene: &Scene, pace: Pace) -> Option<LitCells<'_>> {
        let lens = scene.lens;
        let life = scene.country.as_ref().map(|country| country.life);
        let lighting = lens.look.lighting()?.for_life(life);
        let field = &mut self.cells.field;
        field.advance(&lens.look, pace);
        self.mosaic.lay_out(field, lens, lighting.shape, life);
        self.country.clone_from(&scene.country);
        let country = scene.country.as_ref();
        self.lamps = scene.lamps();
        self.sky = scene.sky;
        let mesh = Mesh::over(lens);
        Some(LitCells {
            mosaic: &self.mosaic,
            underlay: country.and_then(|country| self.atlas.underlay(country, field, lens)),
            mesh,
            lights: self
                .atmosphere
                .shine(field, mesh, lens, scene.sky, lighting, &self.lamps),
        })
    }

    /// The whole frame.
    pub fn compose(&mut self, world: &World, scene: &Scene, pace: Pace) -> Frame {
        let mut frame = Frame::new(scene.lens.viewport);
        let Lens { camera, look, .. } = scene.lens;
        self.read(world, scene.lens);
        match self.light_cells(scene, pace) {
            Some(lit) => {
                lit.mosaic.paint(&mut frame, lit.underlay.as_ref());
                lit.mesh.apply(lit.lights, &mut frame);
            }
            None => self.cells.paint(&mut frame, camera, &look, pace),
        }
        self.lay_marks(scene, &mut frame);
        frame
    }

    pub fn lay_marks(&mut self, scene: &Scene, frame: &mut Frame) {
        for drawn in self.draw_marks(scene) {
            drawn.patch.lay_over(frame);
        }
    }

    /// Lets the cells fade as a frame would, with nothing painted.
    pub fn remember(&mut self, world: &World, scene: &Scene, pace: Pace) {
        self.read(world, scene.lens);
        self.cells.field.advance(&scene.lens.look, pace);
    }
}
