//! What the window remembers between runs.
//!
//! A program can end with no last frame: on Cmd+Q, on a graphics error, on a panic. Its resources are dropped all the
//! same, so whatever must not be lost is written by a `Drop`, and never by a system that waits for `AppExit`.

mod autosave;
mod kept;
mod slot;
mod stored;

pub use autosave::{Autosave, Start};
use bevy::prelude::*;
pub use kept::Kept;
pub use stored::{Host, Stored};

use super::{
    command::Command,
    frame::{Frame, Stage},
    preferences::Preferences,
    toasts::Toasts,
};

#[derive(Resource, Deref, DerefMut)]
struct PreferencesFile(Kept<Preferences>);

pub fn plugin(app: &mut App) {
    let file = app.world().resource::<Host>().stored("preferences.toml");
    let file = PreferencesFile(Kept::load(
        file,
        &mut app.world_mut().resource_mut::<Toasts>(),
    ));
    app.insert_resource(file.latest.clone())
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
    file.save_if_due(time.elapsed_secs_f64(), &mut toasts);
}
