//! The window's sound: what is heard in each frame goes to the loudspeaker, and into the take for clips.

mod listening;
mod output;

use bevy::prelude::*;
pub use output::plugin as speaker;

use super::{
    frame::{Frame, Stage},
    recording::Recorder,
    studio::{Preview, Previewing},
};
use crate::sound::Timed;

/// The sounds of this frame, by the seconds since the window opened.
#[derive(Resource, Default)]
pub struct Heard(pub Vec<Timed>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Heard>()
        .add_plugins(listening::plugin)
        .add_systems(First, |mut heard: ResMut<Heard>| heard.0.clear())
        .add_systems(Frame, keep_for_clips.in_set(Stage::Present))
        .add_systems(Frame, hear_preview.in_set(Stage::Follow).after(Previewing));
}

fn keep_for_clips(heard: Res<Heard>, mut recorder: ResMut<Recorder>) {
    for &timed in &heard.0 {
        recorder.note_sound(timed);
    }
}

fn hear_preview(mut heard: ResMut<Heard>, mut preview: ResMut<Preview>) {
    heard.0.append(&mut preview.sounds);
}
