//! Evens out the steps that cells give to a slanting fuse, wall or river.

use super::plane::Plane;
use crate::sim::{Point, Rect};

/// A cell is mixed with so many on each side of it, along the edges that run near it.
const REACH: i8 = 3;
/// So many blurs say which edges are near.
const NEARNESS: usize = 6;
/// How well those edges must agree before a cell is mixed at all, and fully. At a corner or an end they do not.
const LEAST_AGREEMENT: f32 = 0.55;
const FULL_AGREEMENT: f32 = 0.8;

/// Whether an empty cell lies between two of the shape's, as none does beside a straight edge.
/// A gap stops a spark, so it must stay in sight.
fn is_gap(mask: &Plane, cell: Point) -> bool {
    let meets_shape = |x: i64, y: i64| {
        (1..=i64::from(REACH)).any(|far| mask.at(cell + Point::new(far * x, far * y)) > 0.0)
    };
    let axes = [(1, 0), (0, 1), (1, 1), (1, -1)];
    mask.at(cell) == 0.0
        && (axes.into_iter()).any(|(x, y)| meets_shape(x, y) && meets_shape(-x, -y))
}

/// A mask is 1 on a shape's cells and 0 elsewhere.
pub fn evened(mask: &Plane, board: Rect) -> Plane {
    let soft = mask.clone().blurred(0.25, 1);
    // A structure tensor. With its angles doubled, the two flanks of a line add up and do not cancel.
    let near = |term: fn(f32, f32) -> f32| {
        let slope = |cell: Point, step: Point| soft.at(cell + step) - soft.at(cell - step);
        let value = |cell| term(slope(cell, Point::new(1, 0)), slope(cell, Point::new(0, 1)));
        Plane::of(board, value).blurred(0.25, NEARNESS)
    };
    let cosines = near(|across, down| across * across - down * down);
    let sines = near(|across, down| 2.0 * across * down);
    let strengths = near(|across, down| across * across + down * down);
    Plane::of(board, |cell| {
        if is_gap(mask, cell) {
            return 0.0;
        }
        let (cosine, sine) = (cosines.at(cell), sines.at(cell));
        let agreement = cosine.hypot(sine) / (strengths.at(cell) + f32::EPSILON);
        let stride =
            ((agreement - LEAST_AGREEMENT) / (FULL_AGREEMENT - LEAST_AGREEMENT)).clamp(0.0, 1.0);
        let (back, down) = (sine.atan2(cosine) / 2.0).sin_cos();
        let value = |step: i8| {
            let far = stride * f32::from(step);
            mask.between(cell.x as f32 - far * back, cell.y as f32 + far * down)
        };
        (-REACH..=REACH).map(value).sum::<f32>() / f32::from(2 * REACH + 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: Rect = Rect::new(0, 0, 40, 24);

    /// Three cells thick, and one cell lower after every four.
    fn is_on_slope(Point { x, y }: Point) -> bool {
        (6..9).contains(&(y - x / 4))
    }

    #[test]
    fn a_slanting_line_loses_its_steps() {
        let worst_bend = |plane: &Plane| {
            let middle = |x: i64| {
                let column = || (0..24).map(|y| (y as f32, plane.at(Point::new(x, y))));
                let weight: f32 = column().map(|(_, value)| value).sum();
                column().map(|(y, value)| y * value).sum::<f32>() / weight
            };
            let bend = |x| (middle(x - 1) - 2.0 * middle(x) + middle(x + 1)).abs();
            (8..32).map(bend).fold(0.0, f32::max)
        };
        let mask = Plane::of(BOARD, |cell| f32::from(is_on_slope(cell)));
        assert!(worst_bend(&mask) > 0.9 && worst_bend(&evened(&mask, BOARD)) < 0.3);
    }

    #[test]
    fn a_gap_in_a_line_stays_open() {
        let is_level = |cell: Point| (10..13).contains(&cell.y);
        for is_on_line in [is_level, is_on_slope] {
            for gap in [21..22, 21..23, 21..24] {
                let is_cut = |cell: &Point| gap.contains(&cell.x);
                let mask = Plane::of(BOARD, |cell| f32::from(is_on_line(cell) && !is_cut(&cell)));
                let even = evened(&mask, BOARD);
                assert!(
                    BOARD
                        .points()
                        .filter(is_cut)
                        .all(|cell| even.at(cell) < 0.5)
                );
            }
        }
    }
}
