//! The cells of a lit theme, before their light: which stamp each block shows, and which block each pixel lies in.
//! An export copies the stamps here, and the window has a shader do it.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::{
    Frame, Life, Spot, Underlay,
    field::Field,
    lens::Lens,
    stamps::{BACKDROP, BORDER, Sheet},
    theme::CellShape,
};
use crate::sim::{Point, Rect};

/// Where a column or a row of pixels lies.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Place {
    /// Counted from the first in view. Beside the world, it is a pixel of the sheet less `BESIDE`.
    block: i32,
    /// How far into a stamp it is, in pixels of the sheet.
    offset: i32,
}

/// The backdrop is further below 0 than the border, so the lesser of a pixel's two blocks decides.
const BESIDE: i32 = 2;

impl Place {
    fn beside(pixel: u32) -> Self {
        Self {
            block: pixel as i32 - BESIDE,
            offset: 0,
        }
    }
}

#[derive(Default)]
pub struct Mosaic {
    pub sheet: Sheet,
    pub columns: Vec<Place>,
    pub rows: Vec<Place>,
    /// For each block in view, row by row, where its stamp starts in the sheet.
    pub stamps: Vec<u32>,
    /// The same for its swatch of ground, or 0. It is empty if no block has any.
    pub swatches: Vec<u32>,
    pub blocks_across: usize,
}

/// The blocks in view along one side of the picture.
struct Axis {
    blocks: Range<i64>,
    zoom: u32,
    /// The first cell past the world, if it has an end.
    world: Option<i64>,
    pixels: u32,
    /// The sheet's pixels from one of a stamp's columns, or rows, to the next.
    stride: usize,
}

impl Axis {
    fn places(&self, stamp_side: usize, to_pixel: impl Fn(i64) -> f64) -> Vec<Place> {
        let edge = |block: i64| {
            let cell = (block << self.zoom).min(self.world.unwrap_or(i64::MAX));
            (to_pixel(cell) + 0.5).floor() as i64
        };
        let in_picture = 0..i64::from(self.pixels);
        let mut places = vec![Place::beside(BACKDROP); self.pixels as usize];
        if self.world.is_some() {
            for pixel in [edge(self.blocks.start) - 1, edge(self.blocks.end)] {
                if in_picture.contains(&pixel) {
                    places[pixel as usize] = Place::beside(BORDER);
                }
            }
        }
        for (index, block) in (0..).zip(self.blocks.clone()) {
            let start = edge(block);
            for pixel in start.max(0)..edge(block + 1).min(in_picture.end) {
                let into_stamp = ((pixel - start) as usize).min(stamp_side - 1);
                places[pixel as usize] = Place {
                    block: index,
                    offset: (into_stamp * self.stride) as i32,
                };
            }
        }
        places
    }
}

/// A column of pixels that has ground, and where its light begins in the sheet.
struct OnGround {
    column: usize,
    source: usize,
}

#[inline(always)]
fn over_ground(cell: [u8; 4], ground: [u8; 4]) -> [u8; 4] {
    let through = u16::from(cell[3]) + 1;
    std::array::from_fn(|channel| {
        cell[channel].saturating_add(((u16::from(ground[channel]) * through) >> 8) as u8)
    })
}

impl Mosaic {
    pub fn lay_out(&mut self, field: &Field, lens: Lens, shape: CellShape, life: Option<Life>) {
        let world = field.region();
        let Lens {
            camera,
            viewport,
            look,
            ..
        } = lens;
        self.sheet.prepare(look, shape, life, camera.scale);
        let Some(area) = field.area else {
            self.columns = vec![Place::beside(BACKDROP); viewport.width as usize];
            self.rows = vec![Place::beside(BACKDROP); viewport.height as usize];
            self.stamps = vec![BACKDROP];
            self.swatches.clear();
            self.blocks_across = 1;
            return;
        };
        let side = self.sheet.stamp_side();
        let corner = |x, y| camera.to_pixels(Spot::corner_of(Point::new(x, y)), viewport);
        let across = Axis {
            blocks: area.x..area.right(),
            zoom: field.zoom,
            world: world.filter(|world| world.x == 0).map(Rect::right),
            pixels: viewport.width,
            stride: 1,
        };
        let down = Axis {
            blocks: area.y..area.bottom(),
            zoom: field.zoom,
            world: world.filter(|world| world.y == 0).map(Rect::bottom),
            pixels: viewport.height,
            stride: side,
        };
        self.columns = across.places(side, |x| corner(x, 0).x);
        self.rows = down.places(side, |y| corner(0, y).y);
        self.blocks_across = area.width as usize;
        self.sheet.find_stamps(field.cells(), &mut self.stamps);
        self.sheet.find_swatches(field, &mut self.swatches);
    }

    fn find_ground(&self, row: usize, found: &mut Vec<OnGround>) {
        let Some(swatches) = self.swatches.chunks(self.blocks_across).nth(row) else {
            return;
        };
        for (column, place) in self.columns.iter().enumerate() {
            if let Some(&start @ 1..) = swatches.get(place.block as usize) {
                found.push(OnGround {
                    column,
                    source: start as usize + place.offset as usize,
                });
            }
        }
    }

    /// Paints over all of `frame`. The light that follows makes it opaque. `lit_cells.wgsl` does the same.
    pub fn paint(&self, frame: &mut Frame, underlay: Option<&Underlay<'_>>) {
        let sheet = self.sheet.pixels();
        let beside = |block: i32| sheet[(block + BESIDE) as usize];
        let first = self.columns.iter().take_while(|at| at.block < 0).count();
        let count = self.columns[first..].iter().filter(|at| at.block >= 0);
        let inside = first..first + count.count();
        let mut sources: Vec<u32> = Vec::new();
        let mut on_ground: Vec<OnGround> = Vec::new();
        let mut lines = frame
            .pixels_mut()
            .chunks_mut(self.columns.len())
            .enumerate();
        for rows in self.rows.chunk_by(|a, b| a.block == b.block) {
            let block = rows[0].block;
            let surroundings: Vec<[u8; 4]> = self
                .columns
                .iter()
                .map(|column| beside(column.block.min(block).min(-1)))
                .collect();
            sources.clear();
            on_ground.clear();
            if block >= 0 {
                let stamps = &self.stamps[block as usize * self.blocks_across..];
                let source = |at: &Place| stamps[at.block as usize] + at.offset as u32;
                sources.extend(self.columns[inside.clone()].iter().map(source));
                self.find_ground(block as usize, &mut on_ground);
            }
            for (row, (y, line)) in rows.iter().zip(&mut lines) {
                line.copy_from_slice(&surroundings);
                let sheet = &sheet[row.offset as usize..];
                for (pixel, &source) in line[inside.clone()].iter_mut().zip(&sources) {
                    *pixel = sheet[source as usize];
                }
                if let Some(underlay) = underlay.filter(|_| block >= 0) {
                    let lands = underlay.along(y).skip(inside.start);
                    for (pixel, land) in line[inside.clone()].iter_mut().zip(lands) {
                        *pixel = over_ground(*pixel, land);
                    }
                }
                for &OnGround { column, source } in &on_ground {
                    line[column] = over_ground(line[column], sheet[source]);
                }
            }
        }
    }
}
