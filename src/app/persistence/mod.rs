//! The small files in which the window remembers things. The runs themselves are on the shelf.

mod backed_up;
mod kept;
mod stored;

pub use backed_up::BackedUp;
use bevy::prelude::*;
pub use kept::Kept;
pub use stored::{Host, Stored, damaged_message, is_newer, newer_message};

use super::{
    command::{AddHandler, PreferenceCommand},
    frame::{Frame, Stage},
    preferences::{Lesson, Preferences},
    toasts::Toasts,
};

const FILE: &str = "preferences.toml";

#[derive(Resource, Deref, DerefMut)]
struct PreferencesFile(Kept<Preferences>);

pub fn plugin(app: &mut App) {
    let file = app.world().resource::<Host>().stored(FILE);
    let file = PreferencesFile(Kept::load(
        file,
        &mut app.world_mut().resource_mut::<Toasts>(),
    ));
    app.insert_resource(file.latest.clone())
        .insert_resource(file)
        .add_systems(Frame, save_preferences.in_set(Stage::Keep))
        .add_handler(handle_preferences);
    BackedUp::add(
        app,
        FILE,
        |world| world.resource::<Preferences>().clone(),
        |world, restored| world.resource_mut::<Preferences>().take_over(restored),
    );
}

fn handle_preferences(In(command): In<PreferenceCommand>, mut preferences: ResMut<Preferences>) {
    match command {
        PreferenceCommand::SetPreferences(chosen) => *preferences = chosen,
        PreferenceCommand::ToggleMute => preferences.sound.muted ^= true,
        PreferenceCommand::SkipLessons => preferences.lessons_done = Lesson::ALL.to_vec(),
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
