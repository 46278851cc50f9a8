//! Which ground lies under each block in view.

use std::sync::Arc;

use super::{Swatch, texture};
use crate::{
    paint::levels::index,
    sim::{Heading, Laid, Point, Rect, TILE, Terrain, Texture, World},
};

/// The number of a block's patch in its terrain, from 1. With 0 it has no ground.
type PatchNumber = u16;

#[derive(Clone)]
struct Source {
    terrain: Arc<Terrain>,
    area: Rect,
    zoom: u32,
}

/// While no ground is laid, its lists are empty.
#[derive(Default)]
pub struct GroundInView {
    source: Option<Source>,
    patches: Vec<PatchNumber>,
    /// For each block, row by row.
    pub swatches: Vec<Option<Swatch>>,
    /// The blocks whose ground burns.
    pub burning: Vec<usize>,
    /// For how long a cell is dying, by the number of its patch.
    decays: Vec<u8>,
}

impl GroundInView {
    /// `area` is counted in blocks of 2^`zoom` cells.
    pub fn read(&mut self, world: &World, area: Rect, zoom: u32) {
        let terrain = world.terrain();
        let is_current = |source: &Source| {
            Arc::ptr_eq(&source.terrain, terrain) && (source.area, source.zoom) == (area, zoom)
        };
        if terrain.is_bare() {
            *self = Self::default();
        } else if !self.source.as_ref().is_some_and(is_current) {
            self.find_patches(terrain, area, zoom);
            self.choose_swatches(terrain, area);
            self.source = Some(Source {
                terrain: terrain.clone(),
                area,
                zoom,
            });
        }
        self.decays = world
            .settings_in_force()
            .map(|settings| settings.rule.decay)
            .collect();
    }

    /// For a view in which a block is one cell.
    #[inline]
    pub fn decay_at(&self, cell: Point) -> u8 {
        let area = self
            .source
            .as_ref()
            .map(|source| source.area)
            .filter(|area| area.contains(cell));
        self.decays[area.map_or(0, |area| self.patches[index(area, cell)].into())]
    }

    /// A block shows a ground if any of its cells has it, so that a thin wall is seen from afar.
    fn find_patches(&mut self, terrain: &Terrain, area: Rect, zoom: u32) {
        self.patches.clear();
        self.patches.resize(area.area() as usize, 0);
        let side = 1 << zoom.min(TILE.ilog2());
        for (number, (_, _, masks)) in (1..).zip(terrain.patches()) {
            for (key, mask) in masks {
                let block = |x: usize, y: usize| {
                    let cell = key.rect().top_left() + Point::new(x as i64, y as i64);
                    Point::new(cell.x >> zoom, cell.y >> zoom)
                };
                if Rect::spanning(block(0, 0), block(TILE - 1, TILE - 1))
                    .intersection(area)
                    .is_none()
                {
                    continue;
                }
                for (y, rows) in (0..).step_by(side).zip(mask.chunks(side)) {
                    let columns = rows.iter().fold(0, |columns, row| columns | row);
                    for x in (0..TILE).step_by(side) {
                        if columns >> x << (TILE - side) != 0 && area.contains(block(x, y)) {
                            self.patches[index(area, block(x, y))] = number;
                        }
                    }
                }
            }
        }
    }

    fn choose_swatches(&mut self, terrain: &Terrain, area: Rect) {
        let laid: Vec<(Laid, Texture)> = terrain
            .patches()
            .map(|(laid, ground, _)| (laid, ground.texture))
            .collect();
        let at = |block: Point| {
            Some(&laid[usize::from(self.patches[index(area, block)].checked_sub(1)?)])
        };
        let swatch = |block: Point| {
            let (own, texture) = at(block)?;
            // A stream has no rim where it only bends.
            let ends = |side: Heading| {
                let beside = block + side.step();
                area.contains(beside)
                    && self.patches[index(area, beside)] != self.patches[index(area, block)]
                    && at(beside).is_none_or(|(other, _)| other.name != own.name)
            };
            Some(Swatch::new(*texture, own.towards, block, ends))
        };
        self.swatches = area.points().map(swatch).collect();
        let burns = |&block: &usize| {
            self.swatches[block].is_some_and(|swatch| texture::burns(swatch.texture))
        };
        self.burning = (0..self.swatches.len()).filter(burns).collect();
    }
}
