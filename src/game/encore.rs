//! After the campaign's last win, the walls of the puzzle fall, and blue spreads over all the land.

use crate::{
    paint::{Country, Landscape, Life},
    sim::{Action, Cell, Cells, Change, Cover, GroundName, Lay, Point, World},
};

/// Blue covers the finale's board in about so many.
pub const GENERATIONS: u64 = 60;

/// The land that has risen blooms.
pub fn country() -> Country {
    Country::new(Landscape::Orchard, Life::Realms, 0)
}

pub fn actions(world: &World) -> Vec<Action> {
    let spreading = Change {
        rule: Some("B3457/S234567".parse().expect("it is a rule")),
        ..Change::default()
    };
    let board = Cover::Area(world.settings().soup_area());
    vec![
        Action::Lay(Lay::new(GroundName::open(), board)),
        Action::Set(spreading),
        Action::Stamp {
            pattern: world.to_pattern().on_side(Cell::Blue).into(),
            at: Point::default(),
        },
    ]
}
