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
    game::tides::{Bests, Calling, Date, Gains, Happening, History, Pace, Tides},
    shelf::Origin,
};

const BESTS_FILE: &str = "bests.toml";
/// Of rules 2. The other file holds the bests of rules 1, whose scores are of another size.
const HISTORY_FILE: &str = "tides-history.toml";
const CHOICES_FILE: &str = "tides-choices.toml";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
struct Choices {
    pace: Pace,
}

#[derive(Resource)]
pub struct Records {
    pub bests: Bests,
    pub history: History,
    /// What the game on the board has added.
    pub gains: Gains,
    /// Those of them that its latest dawn has brought.
    pub latest_callings: Vec<Calling>,
    /// That of the next game.
    pub calling: Option<Calling>,
    history_file: Stored,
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
        let stored: History = self.history_file.load(toasts);
        self.history.merge(&stored);
    }

    /// For a game that has just been put on the board.
    pub(super) fn reload(world: &mut World) {
        world.resource_scope(|world, mut records: Mut<Self>| {
            records.reload_bests(&mut world.resource_mut::<Toasts>());
            records.gains = Gains::default();
            records.latest_callings.clear();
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
    let history_file = host.stored(HISTORY_FILE);
    let mut choices_file = host.stored(CHOICES_FILE);
    let choices =
        choices_file.load_or_inherit("tides.toml", &mut app.world_mut().resource_mut::<Toasts>());
    app.insert_resource(Records {
        bests: Bests::default(),
        history: History::default(),
        gains: Gains::default(),
        latest_callings: Vec::new(),
        calling: None,
        history_file,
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
        HISTORY_FILE,
        |world| {
            merge_bests(world, &Bests::default());
            world.resource::<Records>().history.clone()
        },
        |world, restored| {
            merge_bests(world, &Bests::default());
            let records = world.resource_mut::<Records>().into_inner();
            records.history.merge(&restored);
            let saved = records.history_file.save(&records.history);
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
    // A racer has seen the game played already.
    let counts = score_counts(&keeper) && table.rival().is_none();
    for news in happened.read().filter(|_| counts) {
        let has_result = match news.0 {
            // The win has recorded this very score, and what it gained is still to be shown.
            Happening::Retired if table.has_just_won() => continue,
            Happening::GameOver | Happening::Won | Happening::Retired => true,
            Happening::Dawn { .. } if table.map().is_some() => false,
            _ => continue,
        };
        let summary = table.summary();
        records.reload_bests(&mut toasts);
        if table.map().is_none() {
            records.gains.bests = records.bests.record(&summary);
            toasts.report(records.bests_file.save(&records.bests));
            continue;
        }
        // They are kept at each dawn, in case the game is never finished.
        records.latest_callings = records.history.note_feats(&summary);
        records.gains.callings.extend(&records.latest_callings);
        if has_result {
            records.gains.bests = records.history.record(&summary, Date::today()).bests;
        }
        toasts.report(records.history_file.save(&records.history));
    }
}
