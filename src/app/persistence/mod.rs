//! What the window remembers between runs.
//!
//! A program can end with no last frame: on Cmd+Q, on a graphics error, on a panic. Its resources are dropped all the
//! same, so whatever must not be lost is written by a `Drop`, and never by a system that waits for `AppExit`.

mod autosave;
mod slot;
mod stored;

pub use autosave::{Autosave, Start};
use bevy::prelude::*;
pub use stored::{Host, Stored};

use super::{
    command::Command,
    frame::{Frame, Stage},
    preferences::Preferences,
    toasts::Toasts,
};
use crate::words::tell;

/// Dragging the window's edge changes them in every frame.
const SECONDS_BETWEEN_PREFERENCES: f64 = 3.0;

#[derive(Resource)]
struct PreferencesFile {
    file: Stored,
    saved: Preferences,
    latest: Preferences,
    due_at: f64,
}

impl PreferencesFile {
    fn save(&mut self) -> anyhow::Result<()> {
        if self.saved == self.latest {
            return Ok(());
        }
        self.saved = self.latest.clone();
        self.file.save(&self.saved)
    }
}

impl Drop for PreferencesFile {
    fn drop(&mut self) {
        if let Err(error) = self.save() {
            tell(format_args!("{error:#}"));
        }
    }
}

pub fn plugin(app: &mut App) {
    let mut file = app.world().resource::<Host>().stored("preferences.toml");
    let preferences: Preferences = file.load(&mut app.world_mut().resource_mut::<Toasts>());
    let file = PreferencesFile {
        file,
        saved: preferences.clone(),
        latest: preferences.clone(),
        due_at: 0.0,
    };
    app.insert_resource(preferences)
        .insert_resource(file)
        .add_plugins(autosave::plugin)
        .add_systems(Frame, save_preferences.in_set(Stage::Follow))
        .add_observer(set_preferences);
}

fn set_preferences(command: On<Command>, mut preferences: ResMut<Preferences>) {
    if let Command::SetPreferences(chosen) = &*command {
        *preferences = chosen.clone();
    }
}

fn save_preferences(
    preferences: Res<Preferences>,
    mut file: ResMut<PreferencesFile>,
    mut toasts: ResMut<Toasts>,
    time: Res<Time<Real>>,
) {
    file.latest.clone_from(&preferences);
    if time.elapsed_secs_f64() >= file.due_at {
        file.due_at = time.elapsed_secs_f64() + SECONDS_BETWEEN_PREFERENCES;
        toasts.report(file.save());
    }
}
