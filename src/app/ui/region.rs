//! Shades a set of cells as one shape, with a line round it.

use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    coast::{CORNERS, Coast},
    overlay::Overlay,
    projection::Projection,
    theme::colour,
};
use crate::{
    paint::Spot,
    sim::{GroundName, Point, Rect},
};

const BORDER: f32 = 1.5;
/// In cells.
const KERB: f32 = 0.85;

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

    pub fn paint_ground(&self, painter: &Painter, overlay: &Overlay, ground: GroundName) {
        let cells = cells_of(overlay, &[ground]);
        self.paint(painter, Projection::of(overlay.get()), &cells);
    }

    /// For ground that the board shows too. A dark kerb hides the steps of that picture.
    pub fn paint_with_kerb(&self, painter: &Painter, overlay: &Overlay, grounds: &[GroundName]) {
        let projection = Projection::of(overlay.get());
        let cell = projection.rect_of(Rect::new(0, 0, 1, 1)).width();
        let dark = colour(overlay.colours().backdrop).lerp_to_gamma(self.border.to_opaque(), 0.16);
        let rim = Stroke::new((0.2 * cell).max(BORDER), self.border);
        let strokes = [Stroke::new(KERB * cell, dark), rim];
        self.paint_with(painter, projection, &cells_of(overlay, grounds), &strokes);
    }

    pub fn paint(&self, painter: &Painter, projection: Projection, cells: &FxHashSet<Point>) {
        self.paint_with(
            painter,
            projection,
            cells,
            &[Stroke::new(BORDER, self.border)],
        );
    }

    /// With no border, and a colour of its own at each corner of a cell.
    pub fn wash(
        painter: &Painter,
        projection: Projection,
        cells: &FxHashSet<Point>,
        fill_at: &dyn Fn(Point) -> Color32,
    ) {
        painter.add(Outline::of(cells, projection).filled(cells, fill_at));
    }

    fn paint_with(
        &self,
        painter: &Painter,
        projection: Projection,
        cells: &FxHashSet<Point>,
        strokes: &[Stroke],
    ) {
        let outline = Outline::of(cells, projection);
        if self.fill != Color32::TRANSPARENT {
            painter.add(outline.filled(cells, &|_| self.fill));
        }
        for &stroke in strokes.iter().filter(|stroke| !stroke.is_empty()) {
            let closed = |line: &Vec<_>| Shape::closed_line(line.clone(), stroke);
            painter.extend(outline.lines.iter().map(closed));
        }
    }
}

/// The coasts of a set of cells, on the screen.
struct Outline<'a> {
    projection: Projection<'a>,
    lines: Vec<Vec<Pos2>>,
    /// Where the smoothing has moved each corner that lies on a coast.
    on_coast: FxHashMap<Point, Pos2>,
}

impl<'a> Outline<'a> {
    fn of(cells: &FxHashSet<Point>, projection: Projection<'a>) -> Self {
        let mut on_coast = FxHashMap::default();
        let mut lines = Vec::new();
        for coast in Coast::all_of(cells) {
            let line = coast.line(projection);
            on_coast.extend(coast.corners.into_iter().zip(line.iter().copied()));
            lines.push(line);
        }
        Self {
            projection,
            lines,
            on_coast,
        }
    }

    fn filled(&self, cells: &FxHashSet<Point>, fill_at: &dyn Fn(Point) -> Color32) -> Mesh {
        let mut mesh = Mesh::default();
        for &cell in cells {
            let first = mesh.vertices.len() as u32;
            for corner in CORNERS.map(|corner| cell + corner) {
                let inland = || self.projection.position_of(Spot::corner_of(corner));
                let position = self.on_coast.get(&corner).copied().unwrap_or_else(inland);
                mesh.colored_vertex(position, fill_at(corner));
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first, first + 2, first + 3);
        }
        mesh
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
