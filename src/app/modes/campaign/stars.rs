//! The stars that have been won, which all windows share.

use bevy::prelude::*;

use crate::{
    app::{
        modes::game::{Happened, Table},
        persistence::{BackedUp, Host, Stored},
        toasts::Toasts,
    },
    game::{
        Attempt, AttemptNews,
        campaign::{self, Progress},
    },
};

const FILE: &str = "progress.toml";

#[derive(Resource)]
pub struct Stars {
    pub progress: Progress,
    file: Stored,
}

impl Stars {
    /// Another window may have added to the file.
    fn reload(&mut self, toasts: &mut Toasts) {
        let stored: Progress = self.file.load(toasts);
        self.progress.merge(&stored);
    }

    pub(super) fn reloaded(world: &mut World) -> Progress {
        world.resource_scope(|world, mut stars: Mut<Self>| {
            stars.reload(&mut world.resource_mut::<Toasts>());
            stars.progress.clone()
        })
    }

    pub fn award(&mut self, name: &str, stars: u8, toasts: &mut Toasts) {
        let mut won = Progress::default();
        won.record(name, stars);
        self.add(&won, toasts);
    }

    fn add(&mut self, won: &Progress, toasts: &mut Toasts) {
        self.reload(toasts);
        self.progress.merge(won);
        toasts.report(self.file.save(&self.progress));
    }
}

pub fn plugin(app: &mut App) {
    let file = app.world().resource::<Host>().stored(FILE);
    app.insert_resource(Stars {
        progress: Progress::default(),
        file,
    });
    Stars::reloaded(app.world_mut());
    BackedUp::add(app, FILE, Stars::reloaded, |world, won| {
        world.resource_scope(|world, mut stars: Mut<Stars>| {
            stars.add(&won, &mut world.resource_mut::<Toasts>())
        });
    });
}

pub fn keep(
    mut happened: MessageReader<Happened<Attempt>>,
    table: Res<Table<Attempt>>,
    mut stars: ResMut<Stars>,
    mut toasts: ResMut<Toasts>,
) {
    for news in happened.read() {
        if let (AttemptNews::Ended(verdict), Some(place)) = (news.0, table.chosen.place())
            && verdict.stars() > 0
        {
            stars.award(campaign::levels()[place].name, verdict.stars(), &mut toasts);
        }
    }
}
