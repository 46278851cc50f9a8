use std::{fs, path::Path};

use super::driver::Driver;
use crate::{
    app::{
        command::Command,
        mode::Mode,
        preferences::{Preferences, Resolution},
    },
    paint::Layer,
    video::Container,
};

fn filming(home: &Path, container: Container) -> Driver {
    let mut driver = Driver::with("", Some(home));
    let mut preferences = driver.get::<Preferences>().clone();
    preferences.clips.container = container;
    preferences.clips.resolution = Resolution::Hd;
    preferences.clips.layers = vec![Layer::Rings];
    driver.send(Command::SetPreferences(preferences));
    driver
}

#[test]
fn any_exit_finishes_a_recording_and_no_export_overwrites_another() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = filming(home.path(), Container::Mp4);
    driver.gesture([
        Command::SavePicture,
        Command::SavePicture,
        Command::ToggleRecording,
    ]);
    driver.pass(0.2);
    driver.end_abruptly();
    for name in [
        "uprising-generation-0.png",
        "uprising-generation-0-2.png",
        "uprising-1s-last.mp4",
    ] {
        assert!(
            fs::metadata(home.path().join("clips").join(name))
                .unwrap()
                .len()
                > 1000,
            "{name}"
        );
    }
}

#[test]
fn a_recording_that_goes_on_into_a_level_shows_no_zones_before_it() {
    let frames = |mode| {
        let home = tempfile::tempdir().unwrap();
        let mut driver = filming(home.path(), Container::Frames);
        for command in [
            Command::ToggleRecording,
            Command::SwitchTo(mode),
            Command::ToggleRecording,
        ] {
            driver.send(command);
            driver.settle();
        }
        let clip = fs::read_dir(home.path().join("clips"))
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path();
        ["000000.png", "000006.png"].map(|name| fs::read(clip.join(name)).unwrap())
    };
    let [first_in_sandbox, last_in_sandbox] = frames(Mode::Sandbox);
    let [first, last] = frames(Mode::Campaign);
    assert!(first == first_in_sandbox && last != last_in_sandbox);
}
