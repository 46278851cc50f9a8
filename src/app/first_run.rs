//! What a new player is offered: to move the revolution, and to read the story.

use bevy::prelude::*;

use super::{
    events::WorldEvent,
    frame::{Frame, Stage},
    mode::Mode,
    panes::Panes,
    preferences::{Lesson, Preferences},
    simulation::Grid,
    story::Places,
    tools::Tools,
};
use crate::sim::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Welcome {
    /// It offers the story too.
    MoveRevolution,
    ReadStory,
}

#[derive(Resource, Default)]
pub struct FirstRun {
    /// The one to show now.
    pub welcome: Option<Welcome>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<FirstRun>().add_systems(
        Frame,
        (listen, choose_welcome).chain().in_set(Stage::Follow),
    );
}

fn listen(
    mut events: MessageReader<WorldEvent>,
    mut preferences: ResMut<Preferences>,
    mode: Res<State<Mode>>,
) {
    for event in events.read().filter(|_| mode.is_free_play()) {
        if let WorldEvent::Acted(Action::Place { .. } | Action::Drag { .. }) = event {
            preferences.finish(Lesson::MoveRevolution);
        }
    }
}

fn choose_welcome(
    mut first_run: ResMut<FirstRun>,
    preferences: Res<Preferences>,
    places: Res<Places>,
    panes: Res<Panes>,
    mode: Res<State<Mode>>,
    grid: Res<Grid>,
    tools: Res<Tools>,
) {
    let is_done = |lesson: &Lesson| preferences.lessons_done.contains(lesson);
    // A script has its own words, and the first click would end it.
    let is_board_free = *mode.get() == Mode::SANDBOX
        && panes.shows_only_overlay()
        && !tools.tool.puts_down_ink()
        && !grid.replay().has_events_to_come();
    first_run.welcome = if !is_board_free {
        None
    } else if !is_done(&Lesson::MoveRevolution) && !grid.world().revolutions().is_empty() {
        Some(Welcome::MoveRevolution)
    } else {
        let is_answered = places.has_begun_any() || Lesson::ALL.iter().all(is_done);
        (!is_answered).then_some(Welcome::ReadStory)
    };
}
