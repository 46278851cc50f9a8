//! Which side last passed over each cell of a level's fuses, powder and rivers, and when. It follows the board through rewinds.

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    app::{events::WorldEvent, modes::game::Table, simulation::Grid},
    game::Attempt,
    history::Replay,
    sim::{Cell, Cells, GroundName, Point},
};

#[derive(Clone, Copy)]
pub struct Burn {
    pub side: Cell,
    pub generation: u64,
}

#[derive(Resource, Default)]
pub struct Trail {
    /// It stands at the last generation that has been taken in.
    replay: Option<Replay>,
    pub burned: FxHashMap<Point, Burn>,
    /// The cells of fuse that have changed hands in that generation.
    pub heads: Vec<Point>,
    /// The last generation in which anything was blue.
    pub last_blue: Option<u64>,
}

impl Trail {
    fn follow(&mut self, grid: &Grid) -> Option<()> {
        let replay = match &mut self.replay {
            Some(replay) => replay,
            none => none.insert(Replay::new(grid.replay().script().clone(), None, 0).ok()?),
        };
        let [fuse, powder, river] = ["fuse", "powder", "river"].map(GroundName::known);
        for generation in replay.world().generation()..grid.world().generation() {
            replay.seek(generation + 1, || true).ok()?;
            let world = replay.world();
            self.heads.clear();
            if world.census().blue > 0 {
                self.last_blue = Some(world.generation());
            }
            world.for_each_run(|run| {
                let is_alive = run.age == 0 && matches!(run.state, Cell::Blue | Cell::Red);
                for step in (0..run.length).filter(|_| is_alive) {
                    let cell = run.start + Point::new(step, 0);
                    let ground = world.terrain().name_at(cell);
                    let burn = Burn {
                        side: run.state,
                        generation: world.generation(),
                    };
                    if [fuse, powder, river].map(Some).contains(&ground)
                        && self.burned.insert(cell, burn).map(|old| old.side) != Some(burn.side)
                        && ground == Some(fuse)
                    {
                        self.heads.push(cell);
                    }
                }
            });
        }
        Some(())
    }
}

/// Only a level on the campaign's road has sparks, and is known to be short enough to be played again in a frame.
pub fn follow(
    mut events: MessageReader<WorldEvent>,
    mut trail: ResMut<Trail>,
    grid: Res<Grid>,
    table: Res<Table<Attempt>>,
) {
    let changes = events
        .read()
        .filter(|event| !matches!(event, WorldEvent::Stepped | WorldEvent::Settled));
    let is_ahead = |replay: &Replay| replay.world().generation() > grid.world().generation();
    if changes.count() > 0 || trail.replay.as_ref().is_some_and(is_ahead) {
        *trail = Trail::default();
    }
    if table.chosen.is_on_road() {
        trail.follow(&grid);
    }
}
