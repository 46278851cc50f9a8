//! Hears the board's beats, and what is done to it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Heard;
use crate::{
    app::{
        board::View,
        events::{PlayCue, WorldEvent},
        frame::{Frame, Stage},
        simulation::{Generation, Grid, Judge, Playback},
        studio::Previewing,
    },
    sim::Rect,
    sound::{Cue, Ear, Sound, Tempo, Timed},
};

pub fn plugin(app: &mut App) {
    let cues = (hear_cues, hear_rewinds).chain();
    app.add_systems(Generation, hear_beat.in_set(Judge))
        .add_systems(Frame, cues.in_set(Stage::Follow).before(Previewing));
}

#[derive(SystemParam)]
struct Listener<'w> {
    heard: ResMut<'w, Heard>,
    view: Res<'w, View>,
    time: Res<'w, Time<Real>>,
}

impl Listener<'_> {
    fn cells_in_view(&self) -> Rect {
        self.view.camera.cells_in(self.view.viewport())
    }

    fn hear(&mut self, sound: Sound, seconds_ago: f64) {
        let seconds = self.time.elapsed_secs_f64() - seconds_ago;
        self.heard.0.push(Timed { seconds, sound });
    }

    fn hear_cue(&mut self, cue: Cue) {
        self.hear(Sound::effect(cue, self.cells_in_view()), 0.0);
    }
}

fn hear_beat(
    mut ear: Local<Ear>,
    mut listener: Listener,
    grid: Res<Grid>,
    playback: Res<Playback>,
    tick: Res<Time<Fixed>>,
) {
    let tempo = if playback.is_playing() {
        Tempo::of(playback.fade_speed())
    } else {
        Tempo::BY_HAND
    };
    if tempo.has_beat_at(grid.world().generation()) {
        let beat = ear.listen(grid.world(), tempo, listener.cells_in_view());
        // A frame runs all the ticks since the last one. This is when this one was due.
        listener.hear(beat, tick.overstep().as_secs_f64());
    }
}

fn hear_cues(
    mut events: MessageReader<WorldEvent>,
    mut cues: MessageReader<PlayCue>,
    mut listener: Listener,
) {
    let of_actions = events.read().filter_map(|event| match event {
        WorldEvent::Acted(action) => Cue::of(action),
        _ => None,
    });
    for cue in of_actions.chain(cues.read().map(|&PlayCue(cue)| cue)) {
        listener.hear_cue(cue);
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct PlaceInRun {
    generation: u64,
    events: usize,
}

/// The run has jumped, if it is at another place and neither a step nor an action has brought it there.
fn hear_rewinds(
    mut last: Local<Option<PlaceInRun>>,
    mut events: MessageReader<WorldEvent>,
    mut listener: Listener,
    grid: Res<Grid>,
) {
    let now = PlaceInRun {
        generation: grid.cursor(),
        events: grid.replay().script().moment(grid.cursor()).applied(),
    };
    let mut has_moved_on = false;
    let mut is_other_run = false;
    for event in events.read() {
        has_moved_on |= matches!(event, WorldEvent::Stepped | WorldEvent::Acted(_));
        is_other_run |= *event == WorldEvent::RunChanged;
    }
    let Some(before) = last.replace(now) else {
        return;
    };
    let has_jumped = now.generation < before.generation || now != before && !has_moved_on;
    if has_jumped && !is_other_run {
        listener.hear_cue(Cue::Rewind);
    }
}
