use super::driver::Driver;
use crate::{
    app::{
        command::Command,
        preferences::{Preferences, SoundOptions},
    },
    sound::SoundSet,
};

#[test]
fn the_mute_the_volumes_and_the_set_are_remembered() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::with("", Some(home.path()));
    let mut preferences = driver.get::<Preferences>().clone();
    assert!(!preferences.sound.muted);
    let chosen = SoundOptions {
        muted: false,
        set: SoundSet::Wood,
        music: 12.into(),
        effects: 90.into(),
    };
    preferences.sound = chosen;
    driver.send(Command::SetPreferences(preferences));
    driver.send(Command::ToggleMute);
    driver.end_abruptly();

    let driver = Driver::with("", Some(home.path()));
    let muted = SoundOptions {
        muted: true,
        ..chosen
    };
    assert_eq!(driver.get::<Preferences>().sound, muted);
}
