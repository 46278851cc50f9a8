//! What is stored of the campaign: the stars, which all windows share, and each window's level under way.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Attempt;
use crate::{
    app::{
        events::WorldEvent,
        persistence::{Host, Kept, Stored},
        simulation::Grid,
        toasts::Toasts,
    },
    game::{
        ResumedAttempt, SavedAttempt,
        campaign::{self, Progress},
    },
    history::{Moment, Owner},
};

/// The stars that have been won.
#[derive(Resource)]
pub struct Stars {
    pub progress: Progress,
    file: Stored,
}

impl Stars {
    /// Another window may have added to the file.
    pub(super) fn reload(&mut self, toasts: &mut Toasts) {
        let stored: Progress = self.file.load(toasts);
        self.progress.merge(&stored);
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Table {
    unfinished: Option<SavedAttempt>,
}

#[derive(Resource)]
pub struct Bookmark(Kept<Table>);

impl Bookmark {
    pub fn resume(&self, toasts: &mut Toasts) -> Option<ResumedAttempt> {
        let resumed = self.0.latest.unfinished.as_ref()?.resume();
        toasts.report(resumed.map_err(|why| format!("The last level cannot go on: {why:#}")))
    }
}

pub fn plugin(app: &mut App) {
    let mut stars = Stars {
        progress: Progress::default(),
        file: app.world().resource::<Host>().stored("progress.toml"),
    };
    stars.reload(&mut app.world_mut().resource_mut::<Toasts>());
    let table = Kept::claim(app.world_mut(), "attempt", |table: &Table| {
        table.unfinished.is_some()
    });
    app.insert_resource(stars).insert_resource(Bookmark(table));
}

pub fn keep_stars(
    mut events: MessageReader<WorldEvent>,
    mut won: ResMut<Stars>,
    mut toasts: ResMut<Toasts>,
) {
    for event in events.read() {
        if let &WorldEvent::LevelEnded {
            place: Some(place),
            stars: stars @ 1..,
        } = event
        {
            let won = &mut *won;
            won.reload(&mut toasts);
            won.progress.record(campaign::levels()[place].name, stars);
            toasts.report(won.file.save(&won.progress));
        }
    }
}

pub fn keep_attempt(
    mut kept: Local<Option<Moment>>,
    attempt: Res<Attempt>,
    grid: Res<Grid>,
    mut bookmark: ResMut<Bookmark>,
    mut toasts: ResMut<Toasts>,
    time: Res<Time<Real>>,
) {
    let table = &mut bookmark.0;
    let moment = grid.replay().moment();
    let is_own = !attempt.is_trial() && attempt.scenario.owner == Owner::Player;
    if is_own && !grid.is_seeking() && kept.as_ref() != Some(moment) {
        let unfinished = &mut table.latest.unfinished;
        let is_same_attempt = kept
            .as_ref()
            .is_some_and(|kept| kept.has_same_opening(moment));
        if attempt.standing.verdict.stars() > 0 {
            *unfinished = None;
        } else if unfinished.is_none() || !is_same_attempt {
            *unfinished = toasts.report(SavedAttempt::at(attempt.place(), &attempt.scenario));
        }
        if let Some(unfinished) = unfinished {
            unfinished.follow(grid.replay());
        }
        *kept = Some(moment.clone());
    }
    table.save_if_due(time.elapsed_secs_f64(), &mut toasts);
}
