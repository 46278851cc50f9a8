//! What is stored of Tides: the best scores, which all windows share, and each window's game under way.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Contest, Happened};
use crate::{
    app::{
        frame::{Frame, Stage},
        persistence::{Host, Kept, Stored},
        toasts::Toasts,
    },
    game::tides::{Bests, Happening, Pace, Playthrough, Record},
    history::Owner,
};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Table {
    /// Of the next game.
    pace: Pace,
    unfinished: Option<Record>,
}

#[derive(Resource)]
pub struct Records {
    pub bests: Bests,
    bests_file: Stored,
    table: Kept<Table>,
}

impl Records {
    pub fn pace(&self) -> Pace {
        self.table.latest.pace
    }

    pub(super) fn set_pace(&mut self, pace: Pace) {
        self.table.latest.pace = pace;
    }

    pub(super) fn unfinished(&self, toasts: &mut Toasts) -> Option<Playthrough> {
        let played = Playthrough::of_record(self.table.latest.unfinished.as_ref()?);
        toasts.report(played.map_err(|flaw| format!("The last game cannot go on, since {flaw}.")))
    }

    /// Another window may have added to the file.
    pub(super) fn reload_bests(&mut self, toasts: &mut Toasts) {
        let stored: Bests = self.bests_file.load(toasts);
        self.bests.merge(&stored);
    }
}

pub fn plugin(app: &mut App) {
    let records = Records {
        bests: Bests::default(),
        bests_file: app.world().resource::<Host>().stored("bests.toml"),
        table: Kept::claim(app.world_mut(), "tides", |table: &Table| {
            table.unfinished.is_some()
        }),
    };
    app.insert_resource(records).add_systems(
        Frame,
        keep.in_set(Stage::Follow)
            .run_if(resource_exists::<Contest>),
    );
}

fn keep(
    mut contest: ResMut<Contest>,
    mut records: ResMut<Records>,
    mut happened: MessageReader<Happened>,
    mut toasts: ResMut<Toasts>,
    time: Res<Time<Real>>,
) {
    let records = &mut *records;
    if contest.is_changed() && contest.owner == Owner::Player {
        records.table.latest.unfinished = contest.is_under_way().then(|| contest.game.record());
    }
    for _ in happened
        .read()
        .filter(|happened| happened.0 == Happening::GameOver)
    {
        records.reload_bests(&mut toasts);
        contest.new_bests = records.bests.record(&contest.game.summary());
        toasts.report(records.bests_file.save(&records.bests));
    }
    records
        .table
        .save_if_due(time.elapsed_secs_f64(), &mut toasts);
}
