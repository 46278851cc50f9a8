//! Shades a set of cells as one shape, with a line round it.

use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    coast::{CORNERS, Coast, Rounding},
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

/// It hides the bricks of the wall that a lake is.
pub const WATER: Color32 = Color32::from_rgb(10, 84, 118);
pub const SHORE: Color32 = Color32::from_rgb(110, 205, 215);
const STONE: Color32 = Color32::from_rgb(128, 136, 156);

/// The colour of a cell at one of its corners.
type FillAt<'a> = &'a dyn Fn(Point, Point) -> Color32;

pub struct Shading {
    pub fill: Color32,
    pub border: Color32,
}

impl Shading {
    pub fn paint_ground(&self, painter: &Painter, overlay: &Overlay, ground: GroundName) {
        let cells = cells_of(overlay, &[ground]);
        self.paint(painter, Projection::of(overlay.get()), &cells);
    }

    /// For ground that the board shows too. A dark kerb hides the steps of that picture.
    pub fn paint_with_kerb(&self, painter: &Painter, overlay: &Overlay, cells: &FxHashSet<Point>) {
        let projection = Projection::of(overlay.get());
        let cell = projection.rect_of(Rect::new(0, 0, 1, 1)).width();
        let dark = colour(overlay.colours().backdrop).lerp_to_gamma(self.border.to_opaque(), 0.16);
        let rim = Stroke::new((0.2 * cell).max(BORDER), self.border);
        let strokes = [Stroke::new(KERB * cell, dark), rim];
        self.paint_with(painter, projection, cells, &strokes);
    }

    pub fn paint(&self, painter: &Painter, projection: Projection, cells: &FxHashSet<Point>) {
        self.paint_with(
            painter,
            projection,
            cells,
            &[Stroke::new(BORDER, self.border)],
        );
    }

    fn paint_with(
        &self,
        painter: &Painter,
        projection: Projection,
        cells: &FxHashSet<Point>,
        strokes: &[Stroke],
    ) {
        let outline = Outline::of(cells, projection, Rounding::Full);
        if self.fill != Color32::TRANSPARENT {
            painter.add(outline.filled(cells, &|_, _| self.fill));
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
    fn of(cells: &FxHashSet<Point>, projection: Projection<'a>, rounding: Rounding) -> Self {
        let mut on_coast = FxHashMap::default();
        let mut lines = Vec::new();
        for coast in Coast::all_of(cells) {
            let line = coast.line(projection, rounding);
            on_coast.extend(coast.corners.into_iter().zip(line.iter().copied()));
            lines.push(line);
        }
        Self {
            projection,
            lines,
            on_coast,
        }
    }

    fn filled(&self, cells: &FxHashSet<Point>, fill_at: FillAt) -> Mesh {
        let mut mesh = Mesh::default();
        for &cell in cells {
            let first = mesh.vertices.len() as u32;
            for corner in CORNERS.map(|corner| cell + corner) {
                let inland = || self.projection.position_of(Spot::corner_of(corner));
                let position = self.on_coast.get(&corner).copied().unwrap_or_else(inland);
                mesh.colored_vertex(position, fill_at(cell, corner));
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first, first + 2, first + 3);
        }
        mesh
    }
}

/// With no border.
pub fn wash(painter: &Painter, projection: Projection, cells: &FxHashSet<Point>, fill_at: FillAt) {
    painter.add(Outline::of(cells, projection, Rounding::Full).filled(cells, fill_at));
}

/// Covers the corners of the board's own picture of these grounds, which would stick out of a smooth line.
pub fn hide_steps(painter: &Painter, overlay: &Overlay, grounds: &[GroundName]) {
    let projection = Projection::of(overlay.get());
    let dead = colour(overlay.colours().dead);
    let mut mesh = Mesh::default();
    for coast in Coast::all_of(&cells_of(overlay, grounds)) {
        let first = mesh.vertices.len() as u32;
        let count = 2 * coast.corners.len() as u32;
        for (&corner, smoothed) in coast
            .corners
            .iter()
            .zip(coast.line(projection, Rounding::Full))
        {
            // The board's picture is rounded to whole pixels.
            let corner = projection.position_of(Spot::corner_of(corner));
            mesh.colored_vertex(corner + BORDER * (corner - smoothed).normalized(), dead);
            mesh.colored_vertex(smoothed, dead);
        }
        for vertex in 0..count {
            let [a, b, c] = [0, 1, 2].map(|step| first + (vertex + step) % count);
            mesh.add_triangle(a, b, c);
        }
    }
    painter.add(mesh);
}

/// Shows the board's walls as lakes.
pub fn lakes(painter: &Painter, overlay: &Overlay) {
    let lake = Shading {
        fill: WATER,
        border: SHORE,
    };
    lake.paint_with_kerb(
        painter,
        overlay,
        &cells_of(overlay, &[GroundName::known("wall")]),
    );
}

/// Builds the board's walls of stones that are two cells long, with their shadow.
pub fn masonry(painter: &Painter, overlay: &Overlay) {
    let projection = Projection::of(overlay.get());
    let cells = cells_of(overlay, &[GroundName::known("wall")]);
    let outline = Outline::of(&cells, projection, Rounding::Slight);
    let side = projection.rect_of(Rect::new(0, 0, 1, 1)).width();
    let mut shadow = outline.filled(&cells, &|_, _| Color32::from_black_alpha(110));
    shadow.translate(vec2(0.25 * side, 0.55 * side));
    painter.add(shadow);
    painter.add(outline.filled(&cells, &|cell, corner| {
        let stone = (cell.x + cell.y % 2) / 2;
        let weathering = 0.05 * ((7 * stone + 13 * cell.y) % 5) as f32;
        let is_face = !cells.contains(&(cell + Point::new(0, 1)));
        let shade = weathering + 0.14 * (corner.y - cell.y) as f32 + 0.22 * f32::from(is_face);
        STONE.lerp_to_gamma(Color32::BLACK, shade)
    }));
    let edge = Stroke::new((0.22 * side).max(BORDER), Color32::from_rgb(21, 18, 28));
    painter.extend(
        outline
            .lines
            .into_iter()
            .map(|line| Shape::closed_line(line, edge)),
    );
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
