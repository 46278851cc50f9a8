//! A finger cannot hover. So in some games its move is held, and shown as a ghost, until it is tapped again.

use bevy::prelude::*;

use crate::{app::pointing::Pointing, sim::Point};

/// A second tap this near the first, in cells, confirms it.
const SAME_PLACE: u64 = 3;

#[derive(Resource, Default, Deref)]
pub struct Held(pub Option<Point>);

/// The cell on which a press at `cell` makes a move, unless it only holds one.
pub fn confirmed(world: &mut World, cell: Point) -> Option<Point> {
    if *world.resource::<Pointing>() == Pointing::Mouse {
        return Some(cell);
    }
    let held = &mut world.resource_mut::<Held>().into_inner().0;
    let confirmed = held.take_if(|held| held.moves_to(cell) <= SAME_PLACE);
    if confirmed.is_none() {
        *held = Some(cell);
    }
    confirmed
}
