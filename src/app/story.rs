//! Reading a story. It has small worlds of its own, so the run on the board waits behind it, untouched.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    activity::Activity,
    command::{AddHandler, Command, Pane, PaneCommand, RunCommand, StoryCommand},
    dispatch::{self, AddRule, Denial, Requests},
    frame::{Frame, Stage},
    panes::Panes,
    persistence::{Host, Kept},
    sharing::{self, Sharing},
    toasts::{self, Toasts},
};
use crate::{
    link::Document,
    platform::clock::Instant,
    sim::Seed,
    story::{Reading, Story},
};

const FILE: &str = "stories.toml";
const MOST_PLACES: usize = 30;
/// Of a frame, for many worlds at once.
const BUDGET: Duration = Duration::from_millis(8);

/// It is there while a story is open.
#[derive(Resource, Deref)]
pub struct Reader(Reading);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Place {
    story: String,
    page: usize,
    guess: Option<String>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct PlacesFile {
    /// The latest is the last.
    places: Vec<Place>,
}

/// Where each story was left.
#[derive(Resource)]
pub struct Places(Kept<PlacesFile>);

/// The built-in story keeps its name when its words change. Any other is known by its text.
fn name_of(story: &Story) -> String {
    if story.is_built_in() {
        "article".to_owned()
    } else {
        format!("{:016x}", xxh3_64(story.text.as_bytes()))
    }
}

impl Places {
    fn of(&self, story: &Story) -> Option<&Place> {
        let name = name_of(story);
        self.0
            .latest
            .places
            .iter()
            .find(|place| place.story == name)
    }

    pub fn has_begun_any(&self) -> bool {
        !self.0.latest.places.is_empty()
    }

    /// A story that was read to its end begins again.
    fn note(&mut self, reading: &Reading) {
        let story = name_of(&reading.story);
        let places = &mut self.0.latest.places;
        places.retain(|place| place.story != story);
        places.drain(..places.len().saturating_sub(MOST_PLACES - 1));
        places.push(Place {
            story,
            page: if reading.is_on_last_page() {
                0
            } else {
                reading.index()
            },
            guess: reading.guess.clone(),
        });
    }
}

pub fn plugin(app: &mut App) {
    let file = app.world().resource::<Host>().stored(FILE);
    let places = Kept::load(file, &mut app.world_mut().resource_mut::<Toasts>());
    app.insert_resource(Places(places))
        .add_systems(
            Frame,
            (
                follow_pane.in_set(Stage::Seek),
                let_worlds_run
                    .in_set(Stage::Follow)
                    .run_if(resource_exists::<Reader>),
                save_places.in_set(Stage::Keep),
            ),
        )
        .add_observer(leave_for_run)
        .add_rule(needs_reader)
        .add_handler(handle_story);
}

fn needs_reader(world: &World, command: &Command) -> Result<(), Denial> {
    match command {
        Command::Story(StoryCommand::Open(_)) => Ok(()),
        Command::Story(_) => Denial::unless(world.contains_resource::<Reader>()),
        _ => Ok(()),
    }
}

fn open(world: &mut World, story: Arc<Story>) {
    let place = world.resource::<Places>().of(&story).cloned();
    let page = place.as_ref().map_or(0, |place| place.page);
    let Some(mut reading) = toasts::report(world, Reading::open(story, page, Seed::random()))
    else {
        return dispatch::send(world, PaneCommand::Close(Pane::Story));
    };
    reading.guess = place.and_then(|place| place.guess);
    world.resource_mut::<Places>().note(&reading);
    world.insert_resource(Reader(reading));
}

fn follow_pane(world: &mut World) {
    if !world.resource::<Panes>().is_open(Pane::Story) {
        world.remove_resource::<Reader>();
    } else if !world.contains_resource::<Reader>() {
        open(world, Story::built_in());
    }
}

fn leave_for_run(_: On<RunCommand>, panes: Res<Panes>, mut requests: ResMut<Requests>) {
    if panes.is_open(Pane::Story) {
        requests.send(PaneCommand::Close(Pane::Story));
    }
}

fn copy_link(world: &mut World) {
    let story = world.resource::<Reader>().story.clone();
    match &world.resource::<Sharing>().site {
        Some(site) if story.is_built_in() => sharing::copy_link(world, site.link_to_story()),
        _ => {
            if let Some(code) = toasts::report(world, Document::Story(story).code()) {
                sharing::copy_link(world, world.resource::<Sharing>().link_to(&code));
            }
        }
    }
}

fn change(world: &mut World, change: impl FnOnce(&mut Reading) -> anyhow::Result<()>) {
    world.resource_scope(|world, mut reader: Mut<Reader>| {
        toasts::report(world, change(&mut reader.0));
        world.resource_mut::<Places>().note(&reader);
    });
}

fn handle_story(In(command): In<StoryCommand>, world: &mut World) {
    match command {
        StoryCommand::Open(story) => {
            if !world.resource::<Panes>().is_open(Pane::Story) {
                dispatch::send(world, PaneCommand::Toggle(Pane::Story));
            }
            open(world, story);
        }
        StoryCommand::NextPage => change(world, |reading| match reading.is_on_last_page() {
            true => Ok(()),
            false => reading.turn_to(reading.index() + 1),
        }),
        StoryCommand::PreviousPage => change(world, |reading| {
            reading.turn_to(reading.index().saturating_sub(1))
        }),
        StoryCommand::FirstPage => change(world, |reading| reading.turn_to(0)),
        StoryCommand::Make(made) => change(world, |reading| reading.make(made)),
        StoryCommand::CopyLink => copy_link(world),
    }
}

fn let_worlds_run(
    mut reader: ResMut<Reader>,
    mut activity: ResMut<Activity>,
    mut toasts: ResMut<Toasts>,
    time: Res<Time>,
) {
    activity.keep_awake();
    let start = Instant::now();
    toasts.report(
        reader
            .0
            .pass(time.delta_secs_f64(), || start.elapsed() < BUDGET),
    );
}

fn save_places(mut places: ResMut<Places>, mut toasts: ResMut<Toasts>, time: Res<Time<Real>>) {
    places.0.save_if_due(time.elapsed_secs_f64(), &mut toasts);
}
