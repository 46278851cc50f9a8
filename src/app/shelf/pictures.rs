//! The pictures of the runs whose cards are in view. No other is ever read.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use crate::{
    app::{
        activity::Activity,
        command::Pane,
        frame::{Frame, Stage},
        panes::Panes,
        persistence::Host,
        runs::{Keeper, Labels, PICTURE},
    },
    jobs::Job,
    paint,
    shelf::{Label, RunId},
};

/// Past so many, those that are out of view are dropped.
const MAX_HELD: usize = 120;

pub struct Picture {
    /// That of the run, when its picture was read.
    pub revision: RunId,
    /// A run may have none, or a damaged one.
    pub frame: Option<Arc<paint::Frame>>,
}

#[derive(Resource, Default)]
pub struct Pictures {
    held: BTreeMap<RunId, Picture>,
    loading: Option<Job<BTreeMap<RunId, Picture>>>,
}

impl Pictures {
    pub fn of(&self, id: RunId) -> Option<&Picture> {
        self.held.get(&id)
    }

    pub fn is_current(&self, label: &Label) -> bool {
        self.of(label.id)
            .is_some_and(|picture| picture.revision == label.revision)
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Pictures>()
        .add_systems(Frame, collect.in_set(Stage::Collect));
}

pub fn load(world: &mut World, in_view: Vec<RunId>) {
    let pictures = world.resource::<Pictures>();
    let labels = in_view
        .iter()
        .filter_map(|&id| world.resource::<Labels>().find(id));
    let wanted = labels.filter(|label| !pictures.is_current(label));
    let revisions: BTreeMap<_, _> = wanted.map(|label| (label.id, label.revision)).collect();
    let Some(shelf) = world
        .resource::<Keeper>()
        .shelf
        .clone()
        .filter(|_| !pictures.is_loading())
    else {
        return;
    };
    let job = Job::start(world.resource::<Host>().runner, |control| async move {
        let ids: Vec<_> = revisions.keys().copied().collect();
        // A card with no picture still has its name, and whatever is wrong is told when it is opened.
        let files = shelf.pictures(&ids).await.unwrap_or_default();
        let mut loaded = BTreeMap::new();
        for (id, revision) in revisions {
            control.rest().await?;
            let frame = files
                .get(&id)
                .and_then(|png| paint::Frame::of_png(png, PICTURE));
            loaded.insert(
                id,
                Picture {
                    revision,
                    frame: frame.map(Arc::new),
                },
            );
        }
        Ok(loaded)
    });
    let mut pictures = world.resource_mut::<Pictures>();
    if pictures.held.len() > MAX_HELD {
        pictures.held.retain(|id, _| in_view.contains(id));
    }
    pictures.loading = Some(job);
}

fn collect(mut pictures: ResMut<Pictures>, panes: Res<Panes>, mut activity: ResMut<Activity>) {
    if pictures.is_loading() {
        activity.keep_awake();
    }
    if let Some(Ok(mut loaded)) = Job::take_result(&mut pictures.loading) {
        pictures.held.append(&mut loaded);
    }
    if !panes.is_open(Pane::Shelf) {
        pictures.held.clear();
    }
}
