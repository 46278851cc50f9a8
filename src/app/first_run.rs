//! The first run teaches by doing: one lesson at a time, each over once the player has done it.

use bevy::prelude::*;

use super::{
    command::Pane,
    events::WorldEvent,
    frame::{Frame, Stage},
    mode::Mode,
    panes::Panes,
    preferences::{Lesson, Preferences},
    simulation::Grid,
    tools::Tools,
};
use crate::sim::{self, Action};

/// Up to here, a colony can keep its colour.
const LOW_POLARIZATION: f64 = 0.05;
const GENERATIONS_TO_WATCH: u32 = 80;

#[derive(Resource, Default)]
pub struct FirstRun {
    /// The one to show now.
    pub lesson: Option<Lesson>,
    generations_watched: u32,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<FirstRun>()
        .add_systems(Frame, (listen, choose_lesson).chain().in_set(Stage::Follow));
}

fn listen(
    mut events: MessageReader<WorldEvent>,
    mut first_run: ResMut<FirstRun>,
    mut preferences: ResMut<Preferences>,
    panes: Res<Panes>,
    mode: Res<State<Mode>>,
) {
    if panes.is_open(Pane::Gallery) {
        preferences.finish(Lesson::OpenGallery);
    }
    for event in events.read().filter(|_| mode.is_free_play()) {
        match event {
            WorldEvent::Acted(Action::Place { .. } | Action::Drag { .. }) => {
                preferences.finish(Lesson::MoveRevolution);
            }
            WorldEvent::Acted(Action::Set(change)) if change.polarization.is_some_and(is_low) => {
                preferences.finish(Lesson::LowerPolarization);
            }
            WorldEvent::Stepped if first_run.lesson == Some(Lesson::WatchSides) => {
                first_run.generations_watched += 1;
                if first_run.generations_watched >= GENERATIONS_TO_WATCH {
                    preferences.finish(Lesson::WatchSides);
                }
            }
            _ => {}
        }
    }
}

fn is_low(polarization: sim::Probability) -> bool {
    polarization.get() <= LOW_POLARIZATION
}

/// A lesson that makes no sense in this world waits for one where it does.
fn suits(lesson: Lesson, world: &sim::World, done: &[Lesson]) -> bool {
    let is_calm = is_low(world.settings().polarization);
    match lesson {
        Lesson::MoveRevolution => !world.revolutions().is_empty(),
        Lesson::LowerPolarization => !is_calm,
        Lesson::WatchSides => is_calm && done.contains(&Lesson::LowerPolarization),
        Lesson::OpenGallery => true,
    }
}

fn choose_lesson(
    mut first_run: ResMut<FirstRun>,
    preferences: Res<Preferences>,
    panes: Res<Panes>,
    mode: Res<State<Mode>>,
    grid: Res<Grid>,
    tools: Res<Tools>,
) {
    let done = &preferences.lessons_done;
    // A script has its own words, and the first click would end it.
    let is_board_free = *mode.get() == Mode::SANDBOX
        && panes.shows_only_overlay()
        && !tools.tool.puts_down_ink()
        && !grid.replay().has_events_to_come();
    let is_next = |lesson: &Lesson| !done.contains(lesson) && suits(*lesson, grid.world(), done);
    let next = Lesson::ALL.iter().copied().find(is_next);
    first_run.lesson = next.filter(|_| is_board_free);
}
