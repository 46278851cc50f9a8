//! Whose land each cell lies in, as the eye would say. Single cells differ all over after any move, so a forecast
//! compares this instead.

use rustc_hash::FxHashSet;

use super::{cards::cell_of, maps::BOARD};
use crate::{
    game::Side,
    sim::{Cells, Point, Rect, World},
};

/// A cell's land is judged by the square that reaches so far round it.
const REACH: i64 = 2;
/// A side must have so many more cells in that square than its rival.
const LEAST_LEAD: i32 = 5;

/// What a move changes for the side that makes it.
#[derive(Clone, Default, PartialEq)]
pub struct Shift {
    pub gained: FxHashSet<Point>,
    /// Land that its rival no longer holds, and nobody else does.
    pub cleared: FxHashSet<Point>,
    pub lost: FxHashSet<Point>,
}

fn around(cell: Point, reach: i64) -> impl Iterator<Item = Point> {
    Rect::spanning(cell, cell).grown(reach).points()
}

/// For each cell of the board, in reading order: 1 on the side's land, -1 on its rival's, and else 0.
fn holdings(world: &World, side: Side) -> Vec<i32> {
    let vote = |cell: Point| {
        let state = world.cell(cell);
        i32::from(state == cell_of(side)) - i32::from(state == cell_of(side.other()))
    };
    let votes: Vec<i32> = BOARD.points().map(vote).collect();
    let holding = |cell: Point| {
        // Past the edge the last cell counts again, so that land reaches the corners.
        let vote_at = |Point { x, y }: Point| {
            votes[(y.clamp(0, BOARD.height - 1) * BOARD.width + x.clamp(0, BOARD.width - 1))
                as usize]
        };
        let lead: i32 = around(cell, REACH).map(vote_at).sum();
        (lead / LEAST_LEAD).signum()
    };
    BOARD.points().map(holding).collect()
}

/// Only what a square of three cells fits in. Anything thinner is the jitter of a front.
fn without_slivers(cells: &FxHashSet<Point>) -> FxHashSet<Point> {
    let is_inner = |&&cell: &&Point| around(cell, 1).all(|other| cells.contains(&other));
    let inner = cells.iter().filter(is_inner);
    inner.flat_map(|&cell| around(cell, 1)).collect()
}

impl Shift {
    /// From the boards that would come `with` the move and `without` it.
    pub fn between(with: &World, without: &World, side: Side) -> Self {
        let [after, before] = [with, without].map(|world| holdings(world, side));
        let changed = |holds: fn(i32, i32) -> bool| {
            let pairs = BOARD.points().zip(before.iter().zip(&after));
            let cells = pairs.filter(|(_, (before, after))| holds(**before, **after));
            without_slivers(&cells.map(|(cell, _)| cell).collect())
        };
        Self {
            gained: changed(|before, after| before < 1 && after == 1),
            cleared: changed(|before, after| before == -1 && after == 0),
            lost: changed(|before, after| after < before),
        }
    }
}
