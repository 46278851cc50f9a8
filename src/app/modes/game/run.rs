//! A game as a run. The shelf stores its setup and its moves, from which all else follows.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    mode::{GameMode, Manner},
    table::Table,
};
use crate::{
    app::{
        mode::Mode,
        runs::{self, BoardCopy, ModeRun, Place, Seeding},
        simulation::Playback,
        toasts,
    },
    game::{Logged, Playthrough, Referee},
    history::Recording,
    link::Document,
    scenario::{self, Scenario},
    shelf::Summary,
    sim::Snapshot,
};

pub struct GameRun<G: GameMode> {
    referee: Referee<G>,
    recording: Recording,
}

#[derive(Serialize, Deserialize)]
pub struct StoredGame<Setup, Move> {
    /// A scenario that holds what was made of it in the studio.
    direction: String,
    setup: Setup,
    moves: Vec<Logged<Move>>,
}

impl<G: GameMode> From<Playthrough<G>> for GameRun<G> {
    fn from(played: Playthrough<G>) -> Self {
        Self {
            recording: played.recording(),
            referee: played.referee().clone(),
        }
    }
}

fn new_run<G: GameMode>(world: &mut World, setup: G::Setup) -> Option<GameRun<G>> {
    toasts::report(world, Playthrough::begin(setup)).map(GameRun::from)
}

pub fn begin<G: GameMode>(world: &mut World, setup: G::Setup) {
    if let Some(run) = new_run::<G>(world, setup) {
        runs::open(world, &run);
    }
}

/// The same, and it says where a game that was under way has gone.
pub fn begin_with_way_back<G: GameMode>(world: &mut World, setup: G::Setup) {
    if let Some(run) = new_run::<G>(world, setup) {
        runs::open_with_way_back(world, &run);
    }
}

impl<G: GameMode> ModeRun for GameRun<G> {
    const MODE: Mode = G::MODE;
    const OLD_FILE_STEM: Option<&'static str> = G::OLD_FILE_STEM;
    type Stored = StoredGame<G::Setup, G::Move>;

    /// A game's board is small, so it is always copied.
    fn capture(world: &World, _: BoardCopy) -> Self {
        Self {
            referee: world.resource::<Table<G>>().referee.clone(),
            recording: runs::grid_of(world, G::MODE).recording(),
        }
    }

    fn open(&self, world: &mut World) -> anyhow::Result<()> {
        let table = Table::new(self.referee.clone());
        let mut session = runs::session_of(world, self.recording.clone())?;
        session.notes.name = Some(table.shelf_summary().title);
        let mut playback = Playback::default();
        playback.set_speed(table.speed());
        playback.is_real_time = G::MANNER == Manner::RealTime;
        playback.needs_watching = matches!(G::MANNER, Manner::RealTime | Manner::Puzzle);
        playback.limit = table.limit();
        runs::put_on_board(world, G::MODE, session, playback);
        world.insert_resource(table);
        G::on_open(world);
        Ok(())
    }

    fn summary(&self) -> Summary {
        self.referee.game().shelf_summary()
    }

    fn board(&self) -> Option<Arc<Snapshot>> {
        self.recording.now.clone()
    }

    fn to_stored(&self) -> anyhow::Result<Self::Stored> {
        Ok(StoredGame {
            direction: scenario::direction_to_toml(&self.recording.direction)?,
            setup: self.referee.game().setup(),
            moves: self.referee.moves().to_vec(),
        })
    }

    fn from_stored(stored: Self::Stored, place: Place) -> anyhow::Result<Self> {
        let mut run = Self::from(Playthrough::resume(stored.setup, &stored.moves, place.end)?);
        run.recording.direction = scenario::direction_from_toml(&stored.direction)?;
        Ok(run)
    }

    fn to_file(&self) -> anyhow::Result<String> {
        scenario::to_toml(&G::save(&self.referee, self.recording.clone())?)
    }

    fn to_link(&self) -> anyhow::Result<Scenario> {
        G::link(&self.referee, self.recording.clone())
    }

    fn to_document(&self) -> Option<Document> {
        G::document(&self.referee)
    }

    fn begin(world: &mut World) {
        let setup = G::new_setup(world);
        begin::<G>(world, setup);
    }

    /// A puzzle is tried again with the same speed and view.
    fn restart(world: &mut World, _: Seeding) {
        let place = Place::of(world, G::MODE);
        let setup = G::setup_again(world);
        begin::<G>(world, setup);
        if G::MANNER == Manner::Puzzle {
            place.at_start().restore(world, G::MODE);
        }
    }

    fn of_scenario(scenario: &Scenario) -> Option<anyhow::Result<Self>> {
        let with_direction = |played| {
            let mut run = Self::from(played);
            run.recording.direction = scenario.recording.direction.clone();
            run
        };
        Some(G::of_scenario(scenario)?.map(with_direction))
    }

    fn of_old_file(text: &str) -> anyhow::Result<Option<Self>> {
        Ok(G::of_old_file(text)?.map(Self::from))
    }

    fn is_worth_returning_to(world: &World) -> bool {
        let table = world.resource::<Table<G>>();
        !table.is_settled() && table.kept_by() == G::MODE
    }

    fn kept_by(&self) -> Mode {
        self.referee.game().kept_by()
    }
}
