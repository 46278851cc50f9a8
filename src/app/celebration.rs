//! The confetti that greets a win in any game.

use bevy::prelude::*;

use super::{
    activity::Activity,
    events::PlayCue,
    frame::{Frame, Stage},
    preferences::Preferences,
    simulation::Playback,
};
use crate::{history::Tint, paint::Confetti, sound::Cue};

#[derive(Resource, Default)]
pub struct Celebration {
    pub confetti: Option<Confetti>,
    since: Option<f64>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Celebration>()
        .add_systems(Frame, celebrate.in_set(Stage::Describe));
}

fn celebrate(
    mut cues: MessageReader<PlayCue>,
    mut celebration: ResMut<Celebration>,
    mut activity: ResMut<Activity>,
    playback: Res<Playback>,
    preferences: Res<Preferences>,
    time: Res<Time<Real>>,
) {
    let now = time.elapsed_secs_f64();
    let has_won = cues.read().filter(|cue| cue.0 == Cue::Win).count() > 0;
    // It would be in the way of a game that goes on.
    let is_welcome = playback.limit.is_some() && preferences.look.has_moving_effects();
    if has_won {
        celebration.since = Some(now);
    }
    let Some(since) = celebration.since else {
        return;
    };
    activity.keep_awake();
    celebration.confetti = Confetti::of(Tint::Gold, now - since).filter(|_| is_welcome);
    if celebration.confetti.is_none() {
        celebration.since = None;
    }
}
