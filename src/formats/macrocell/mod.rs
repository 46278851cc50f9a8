//! Golly's macrocell format: a quadtree, children first and the root last.

mod read;
mod write;

pub use read::read;
pub use write::write;

use crate::sim::Point;

/// In a file of two states, a leaf is 8x8.
const LEAF_LEVEL: u32 = 3;
/// Where Golly puts the top left cell of the root's south-east quadrant.
const MIDDLE: Point = Point::new(0, 1);

/// Where a quadrant lies in a node of some level.
fn quadrant_offset(index: usize, level: u32) -> Point {
    Point::new(
        (index as i64 % 2) << (level - 1),
        (index as i64 / 2) << (level - 1),
    )
}
