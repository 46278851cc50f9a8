//! The worlds of a live comparison. They follow the grid through every step, action, rewind and undo.

use std::time::Duration;

use bevy::prelude::*;

use super::grid::Grid;
use crate::{
    app::{
        activity::Activity,
        command::{AddHandler, CompareCommand, Framing, ViewCommand},
        dispatch::Requests,
        frame::{Frame, Stage},
        mode::Mode,
        preferences::Preferences,
        toasts::Toasts,
    },
    history::{Compared, Comparison, Twin},
    platform::clock::Instant,
};

/// Each may take this much of a frame to catch up.
const BUDGET: Duration = Duration::from_millis(8);

/// There are none while nothing is compared.
#[derive(Resource, Default, Deref)]
pub struct Twins {
    #[deref]
    twins: Vec<Twin>,
    comparison: Option<Comparison>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Twins>()
        .add_systems(Frame, follow_grid.in_set(Stage::Follow))
        .add_handler(handle_comparison);
}

fn handle_comparison(
    In(command): In<CompareCommand>,
    mut grid: ResMut<Grid>,
    mut toasts: ResMut<Toasts>,
    mut requests: ResMut<Requests>,
) {
    let mut direction = grid.direction.clone();
    let plan = &mut direction.clip;
    plan.compare = match command {
        CompareCommand::Compare(comparison) => comparison,
        CompareCommand::ToggleComparison if plan.compare.is_some() => None,
        CompareCommand::ToggleComparison => Some(Compared::Polarization.example()),
    };
    plan.is_loop = false;
    toasts.report(grid.direct(direction));
    requests.send(ViewCommand::Frame(Framing::Fit));
}

fn follow_grid(
    mut twins: ResMut<Twins>,
    mut toasts: ResMut<Toasts>,
    mut activity: ResMut<Activity>,
    grid: Res<Grid>,
    mode: Res<State<Mode>>,
    preferences: Res<Preferences>,
) {
    let script = grid.replay().script();
    let wanted = grid
        .direction
        .clip
        .compare
        .as_ref()
        .filter(|_| mode.is_free_play());
    if twins.comparison.as_ref() != wanted || twins.iter().any(|twin| !twin.can_follow(script)) {
        let made = wanted.map(|comparison| comparison.twins(script, preferences.history_budget()));
        twins.twins = made
            .and_then(|made| toasts.report(made))
            .unwrap_or_default();
        twins.comparison = wanted.cloned();
        activity.keep_awake();
    }
    let mut is_refused = false;
    for twin in &mut twins.twins {
        let start = Instant::now();
        match toasts.report(twin.keep_up(grid.replay(), || start.elapsed() < BUDGET)) {
            Some(true) => {}
            Some(false) => activity.keep_awake(),
            None => is_refused = true,
        }
    }
    if is_refused {
        twins.twins.clear();
    }
}
