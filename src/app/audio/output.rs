//! Plays what is heard. Only the real window does.

use bevy::prelude::*;

use super::Heard;
use crate::{
    app::{
        frame::{Frame, Stage},
        preferences::Preferences,
        toasts::Toasts,
    },
    platform::{Connection, speaker::Speaker},
    sound::{self, Player, Remote},
};

#[derive(Resource)]
struct Output {
    speaker: Speaker,
    remote: Remote,
    has_told_of_silence: bool,
}

pub fn plugin(app: &mut App) {
    let mix = app.world().resource::<Preferences>().sound.mix();
    let (mut player, remote) = Player::new(mix);
    let output = Output {
        speaker: Speaker::open(sound::RATE, move |samples| player.fill(samples)),
        remote,
        has_told_of_silence: false,
    };
    app.insert_resource(output)
        .add_systems(Frame, play.in_set(Stage::Present));
}

fn play(
    mut output: ResMut<Output>,
    mut toasts: ResMut<Toasts>,
    heard: Res<Heard>,
    preferences: Res<Preferences>,
) {
    output.remote.set_mix(preferences.sound.mix());
    let reason = match output.speaker.connection() {
        Connection::Opening => return,
        Connection::Playing => {
            for &timed in &heard.0 {
                output.remote.play(timed);
            }
            return;
        }
        Connection::Missing => "No sound device was found",
        Connection::Lost => "The sound device is gone",
    };
    if !preferences.sound.muted && !output.has_told_of_silence {
        output.has_told_of_silence = true;
        toasts.tell(format_args!("{reason}, so the game goes on in silence."));
    }
}
