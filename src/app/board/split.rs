//! Paints the panes of a live comparison.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{scene::Shown, screen::Screen, view::View};
use crate::{
    app::{
        activity::Activity,
        command::Showing,
        frame::{Frame, Stage},
        simulation::{Playback, Twins},
    },
    history::Moment,
    paint::{Pace, Scene, Split, SplitCompositor},
};

/// All that a frame was painted from.
#[derive(PartialEq)]
struct Subject {
    scene: Arc<Scene>,
    split: Split,
    moments: Vec<Moment>,
}

#[derive(Default)]
struct Painted {
    compositor: SplitCompositor,
    subject: Option<Subject>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Frame, paint_panes.in_set(Stage::Present));
}

#[derive(SystemParam)]
struct Sources<'w> {
    twins: Res<'w, Twins>,
    shown: Res<'w, Shown>,
    view: Res<'w, View>,
    playback: Res<'w, Playback>,
    time: Res<'w, Time<Real>>,
}

fn paint_panes(
    mut painted: Local<Painted>,
    sources: Sources,
    mut screen: ResMut<Screen>,
    mut activity: ResMut<Activity>,
) {
    let Sources {
        twins,
        shown,
        view,
        playback,
        time,
    } = sources;
    let Showing::Split(_, split) = view.place.showing else {
        painted.subject = None;
        return;
    };
    let subject = Some(Subject {
        scene: shown.0.clone(),
        split,
        moments: twins.iter().map(|twin| twin.moment().clone()).collect(),
    });
    if painted.subject == subject && !painted.compositor.is_fading() {
        return;
    }
    let pace = Pace {
        seconds: time.delta_secs_f64().min(0.1),
        speed: playback.fade_speed(),
    };
    screen.0 = Some(painted.compositor.compose(&twins, &shown, split, pace));
    painted.subject = subject;
    activity.keep_awake();
}
