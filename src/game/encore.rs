//! What follows a win. After the campaign's last one, the walls of the puzzle fall, and blue spreads over all the land.

use crate::{
    paint::{Mark, Marker, Scene},
    sim::{Action, Cell, Cells, Change, Cover, GroundName, Lay, Point, World},
};

/// Blue covers the finale's board in about so many.
pub const GENERATIONS: u64 = 60;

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

/// Takes a level's frames and labels off the board, from the generation of its win.
pub struct Cleared {
    pub from: u64,
}

impl Marker for Cleared {
    fn mark(&self, scene: &mut Scene, generation: f64, _: f64) {
        if generation >= self.from as f64 {
            scene.retain(|mark| !matches!(mark, Mark::Zone(_)));
        }
    }
}
