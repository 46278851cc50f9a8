//! What is remembered of Tides beside its games: the best scores, and the pace at which the next game will run.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        mode::Mode,
        modes::game::{Happened, Table},
        persistence::{BackedUp, Host, Stored},
        runs::Keeper,
        toasts::{self, Toasts},
    },
    game::tides::{Bests, Happening, NewBests, Pace, Tides},
    shelf::Origin,
};

const BESTS_FILE: &str = "bests.toml";
const CHOICES_FILE: &str = "tides-choices.toml";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
struct Choices {
    pace: Pace,
}

#[derive(Resource)]
pub struct Records {
    pub bests: Bests,
    /// The bests that the game on the board has beaten.
    pub new_bests: NewBests,
    bests_file: Stored,
    choices: Choices,
    choices_file: Stored,
}

impl Records {
    pub fn pace(&self) -> Pace {
        self.choices.pace
    }

    pub(super) fn set_pace(world: &mut World, pace: Pace) {
        let mut records = world.resource_mut::<Self>();
        records.choices = Choices { pace };
        let saved = records.choices_file.save(&Choices { pace });
        toasts::report(world, saved);
    }

    /// Another window may have added to the file.
    fn reload_bests(&mut self, toasts: &mut Toasts) {
        let stored: Bests = self.bests_file.load(toasts);
        self.bests.merge(&stored);
    }

    /// For a game that has just been put on the board.
    pub(super) fn reload(world: &mut World) {
        world.resource_scope(|world, mut records: Mut<Self>| {
            records.reload_bests(&mut world.resource_mut::<Toasts>());
            records.new_bests = NewBests::default();
        });
    }
}

/// Whether the score of the game on the board can be a best. A file, a link or a copy could be a second try.
pub fn score_counts(keeper: &Keeper) -> bool {
    keeper.origin_of(Mode::TIDES) == Some(Origin::Own)
}

pub fn plugin(app: &mut App) {
    let host = app.world().resource::<Host>();
    let bests_file = host.stored(BESTS_FILE);
    let mut choices_file = host.stored(CHOICES_FILE);
    let choices =
        choices_file.load_or_inherit("tides.toml", &mut app.world_mut().resource_mut::<Toasts>());
    app.insert_resource(Records {
        bests: Bests::default(),
        new_bests: NewBests::default(),
        bests_file,
        choices,
        choices_file,
    });
    BackedUp::add(
        app,
        BESTS_FILE,
        |world| merge_bests(world, &Bests::default()),
        |world, restored| {
            let bests = merge_bests(world, &restored);
            let saved = world.resource_mut::<Records>().bests_file.save(&bests);
            toasts::report(world, saved);
        },
    );
    BackedUp::add(
        app,
        CHOICES_FILE,
        |world| world.resource::<Records>().choices,
        |world, choices| Records::set_pace(world, choices.pace),
    );
}

/// Gives the best of these, this window's, and those that are stored.
fn merge_bests(world: &mut World, others: &Bests) -> Bests {
    world.resource_scope(|world, mut records: Mut<Records>| {
        records.reload_bests(&mut world.resource_mut::<Toasts>());
        records.bests.merge(others);
        records.bests.clone()
    })
}

pub fn keep_bests(
    mut happened: MessageReader<Happened<Tides>>,
    table: Res<Table<Tides>>,
    keeper: Res<Keeper>,
    records: ResMut<Records>,
    mut toasts: ResMut<Toasts>,
) {
    let records = records.into_inner();
    for _ in happened
        .read()
        .filter(|news| news.0 == Happening::GameOver && score_counts(&keeper))
    {
        records.reload_bests(&mut toasts);
        records.new_bests = records.bests.record(&table.summary());
        toasts.report(records.bests_file.save(&records.bests));
    }
}
