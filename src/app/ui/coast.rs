//! The smooth line round a set of cells, which would otherwise be a staircase.

use bevy_egui::egui::Pos2;
use rustc_hash::FxHashSet;

use super::projection::Projection;
use crate::{paint::Spot, sim::Point};

/// How often a line is smoothed. Each time rounds a corner by about half a cell more.
const ROUNDINGS: usize = 3;

/// Clockwise round a cell from its top left. Each side begins at one, and ends at the next.
pub const CORNERS: [Point; 4] = [
    Point::new(0, 0),
    Point::new(1, 0),
    Point::new(1, 1),
    Point::new(0, 1),
];
/// From a cell, across each of its sides.
const OUTWARDS: [Point; 4] = [
    Point::new(0, -1),
    Point::new(1, 0),
    Point::new(0, 1),
    Point::new(-1, 0),
];

/// A side of a cell of the set, with no other beyond it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    cell: Point,
    side: usize,
}

impl Edge {
    /// Clockwise. Cells that touch only at a corner have a coast each.
    fn next(self, cells: &FxHashSet<Point>) -> Self {
        let [to_right, to_left] = [1, 3].map(|turns| (self.side + turns) % 4);
        let ahead = self.cell + OUTWARDS[to_right];
        let round_bend = ahead + OUTWARDS[self.side];
        let (cell, side) = match [ahead, round_bend].map(|cell| cells.contains(&cell)) {
            [false, _] => (self.cell, to_right),
            [true, false] => (ahead, self.side),
            [true, true] => (round_bend, to_left),
        };
        Self { cell, side }
    }
}

/// One closed line: round an island of the set, or round a hole in it.
pub struct Coast {
    /// The corners of cells that it passes, in order.
    pub corners: Vec<Point>,
}

impl Coast {
    pub fn all_of(cells: &FxHashSet<Point>) -> Vec<Self> {
        let sides = |&cell: &Point| (0..4).map(move |side| Edge { cell, side });
        let is_edge = |edge: &Edge| !cells.contains(&(edge.cell + OUTWARDS[edge.side]));
        let mut walked = FxHashSet::default();
        let mut coasts = Vec::new();
        for mut edge in cells.iter().flat_map(sides).filter(is_edge) {
            let mut corners = Vec::new();
            while walked.insert(edge) {
                corners.push(edge.cell + CORNERS[edge.side]);
                edge = edge.next(cells);
            }
            coasts.extend((!corners.is_empty()).then_some(Self { corners }));
        }
        coasts
    }

    /// Where each of its corners is drawn.
    pub fn line(&self, projection: Projection) -> Vec<Pos2> {
        let position = |&corner: &Point| projection.position_of(Spot::corner_of(corner));
        let mut line: Vec<Pos2> = self.corners.iter().map(position).collect();
        let count = line.len();
        // A speck would shrink to nothing.
        for _ in 0..ROUNDINGS.min(count / 6) {
            let smoothed = |place: usize| {
                let [before, after] = [count - 1, 1].map(|step| line[(place + step) % count]);
                line[place].lerp(before.lerp(after, 0.5), 0.5)
            };
            line = (0..count).map(smoothed).collect();
        }
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Rect;

    #[test]
    fn a_hole_and_an_island_that_touches_at_a_corner_each_have_a_coast() {
        let ring = Rect::new(0, 0, 3, 3)
            .points()
            .filter(|&cell| cell != Point::new(1, 1));
        let cells = ring.chain([Point::new(3, 3), Point::new(4, 3)]).collect();
        let coasts = Coast::all_of(&cells);
        let mut lengths: Vec<usize> = coasts.iter().map(|coast| coast.corners.len()).collect();
        lengths.sort_unstable();
        assert_eq!(lengths, [4, 6, 12]);
    }
}
