//! Shades a set of cells as one shape, with a line round it.

use bevy_egui::egui::{Color32, Mesh, Painter, Shape};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    coast::{CORNERS, Coast},
    overlay::Overlay,
    projection::Projection,
};
use crate::{
    paint::Spot,
    sim::{GroundName, Point},
};

const BORDER: f32 = 1.5;

pub struct Shading {
    pub fill: Color32,
    pub border: Color32,
}

impl Shading {
    pub fn paint(&self, painter: &Painter, projection: Projection, cells: &FxHashSet<Point>) {
        self.paint_fading(painter, projection, cells, |_| 1.0);
    }

    /// `opacity` gives that of the fill at a cell's top left corner.
    pub fn paint_fading(
        &self,
        painter: &Painter,
        projection: Projection,
        cells: &FxHashSet<Point>,
        opacity: impl Fn(Point) -> f32,
    ) {
        let mut lines = Vec::new();
        // Where the smoothing has moved each corner that lies on a coast.
        let mut on_coast = FxHashMap::default();
        for coast in Coast::all_of(cells) {
            let line = coast.line(projection);
            on_coast.extend(coast.corners.into_iter().zip(line.iter().copied()));
            lines.push(line);
        }
        let mut mesh = Mesh::default();
        for &cell in cells {
            let first = mesh.vertices.len() as u32;
            for corner in CORNERS.map(|corner| cell + corner) {
                let inland = || projection.position_of(Spot::corner_of(corner));
                let position = on_coast.get(&corner).copied().unwrap_or_else(inland);
                mesh.colored_vertex(position, self.fill.gamma_multiply(opacity(corner)));
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first, first + 2, first + 3);
        }
        painter.add(mesh);
        let closed = |line| Shape::closed_line(line, (BORDER, self.border));
        painter.extend(lines.into_iter().map(closed));
    }
}

/// All of these grounds on a game's board, which is small.
pub fn cells_of(overlay: &Overlay, grounds: &[GroundName]) -> FxHashSet<Point> {
    let world = overlay.grid().world();
    let is_on_it = |&cell: &Point| {
        world
            .terrain()
            .name_at(cell)
            .is_some_and(|name| grounds.contains(&name))
    };
    world
        .settings()
        .soup_area()
        .points()
        .filter(is_on_it)
        .collect()
}
