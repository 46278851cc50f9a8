//! How far each cell of a world is from the nearest cell of a shape.

use crate::sim::{Cell, Cells, Pattern, Point, Rect, Size};

/// Distances are counted in thirds of a cell, so that a step across a corner can be four.
const STRAIGHT: u32 = 3;
const SLANTED: u32 = 4;

pub struct Clearance {
    area: Rect,
    /// Row by row.
    thirds: Vec<u32>,
}

impl Clearance {
    pub fn around(shape: &Pattern, size: Size) -> Self {
        let area = size.rect();
        let cells: Vec<Point> = area.points().collect();
        let at_first = |&cell: &Point| match shape.cell(cell) {
            Cell::Dead => u32::MAX,
            _ => 0,
        };
        let mut clearance = Self {
            area,
            thirds: cells.iter().map(at_first).collect(),
        };
        for &cell in &cells {
            clearance.relax(cell, -1);
        }
        for &cell in cells.iter().rev() {
            clearance.relax(cell, 1);
        }
        clearance
    }

    fn index(&self, cell: Point) -> usize {
        (cell.y * self.area.width + cell.x) as usize
    }

    /// Takes a shorter way through the neighbours that lie after the cell, or with a `way` of -1 before it.
    fn relax(&mut self, cell: Point, way: i64) {
        let index = self.index(cell);
        for (x, y, step) in [
            (1, 0, STRAIGHT),
            (0, 1, STRAIGHT),
            (1, 1, SLANTED),
            (-1, 1, SLANTED),
        ] {
            let other = cell + Point::new(way * x, way * y);
            if self.area.contains(other) {
                let through = self.thirds[self.index(other)].saturating_add(step);
                self.thirds[index] = self.thirds[index].min(through);
            }
        }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// In cells. It is 0 on the shape.
    pub fn at(&self, cell: Point) -> f64 {
        f64::from(self.thirds[self.index(cell)]) / f64::from(STRAIGHT)
    }
}
