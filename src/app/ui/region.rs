//! Shades a set of cells as one shape, with a line round it.

use bevy_egui::egui::{Color32, Mesh, Painter};
use rustc_hash::FxHashSet;

use super::{overlay::Overlay, projection::Projection, theme::colour};
use crate::sim::{GroundName, Point, Rect};

const BORDER: f32 = 1.5;

pub struct Shading {
    pub fill: Color32,
    pub border: Color32,
}

impl Shading {
    /// For walls, which would be lost among shaded land.
    pub fn stone(overlay: &Overlay) -> Self {
        let ink = colour(overlay.colours().ink);
        Self {
            fill: ink.gamma_multiply(0.12),
            border: ink.gamma_multiply(0.55),
        }
    }

    /// Over all of a ground on a game's board, which is small.
    pub fn paint_ground(&self, painter: &Painter, overlay: &Overlay, ground: GroundName) {
        let world = overlay.grid().world();
        let is_on_it = |&cell: &Point| world.terrain().name_at(cell) == Some(ground);
        let cells = world.settings().soup_area().points().filter(is_on_it);
        self.paint(painter, Projection::of(overlay.get()), &cells.collect());
    }

    pub fn paint(&self, painter: &Painter, projection: Projection, cells: &FxHashSet<Point>) {
        let square = |cell: Point| projection.rect_of(Rect::spanning(cell, cell));
        let mut mesh = Mesh::default();
        for &cell in cells.iter().filter(|_| self.fill != Color32::TRANSPARENT) {
            mesh.add_colored_rect(square(cell), self.fill);
        }
        for &cell in cells.iter().filter(|_| self.border != Color32::TRANSPARENT) {
            let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell + Point::new(x, y));
            for other in beside.into_iter().filter(|other| !cells.contains(other)) {
                let [own, other] = [cell, other].map(|cell| square(cell).expand(BORDER / 2.0));
                mesh.add_colored_rect(own.intersect(other), self.border);
            }
        }
        painter.add(mesh);
    }
}
