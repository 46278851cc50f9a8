use std::{fs, io::Cursor, path::Path};

use super::driver::Driver;
use crate::{
    app::{
        command::{
            ClipCommand, Command, FileCommand, Lane, Pane, PaneCommand, PreferenceCommand,
            RunCommand, StudioCommand,
        },
        mode::Mode,
        preferences::{Preferences, Resolution},
        recording::Recorder,
    },
    paint::Layer,
    video::Container,
};

fn filming(home: &Path, container: Container) -> Driver {
    let mut driver = Driver::with("", Some(home));
    let mut preferences = driver.get::<Preferences>().clone();
    preferences.clips.container = container;
    preferences.clips.resolution = Resolution::HD;
    preferences.clips.layers = vec![Layer::Rings];
    driver.send(PreferenceCommand::SetPreferences(preferences));
    driver
}

#[test]
fn any_exit_finishes_a_recording_and_no_export_overwrites_another() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = filming(home.path(), Container::Mp4);
    driver.gesture([
        ClipCommand::SavePicture.into(),
        ClipCommand::SavePicture.into(),
        ClipCommand::ToggleRecording.into(),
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
            Command::from(ClipCommand::ToggleRecording),
            RunCommand::SwitchTo(mode).into(),
            ClipCommand::ToggleRecording.into(),
        ] {
            driver.send(command);
            driver.wait(0.35);
        }
        let clip = fs::read_dir(home.path().join("clips"))
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path();
        ["000000.png", "000020.png"].map(|name| fs::read(clip.join(name)).unwrap())
    };
    let [first_in_sandbox, last_in_sandbox] = frames(Mode::SANDBOX);
    let [first, last] = frames(Mode::CAMPAIGN);
    assert!(first == first_in_sandbox && last != last_in_sandbox);
}

#[test]
fn a_double_click_neither_cancels_an_export_nor_begins_a_second() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = filming(home.path(), Container::Mp4);
    let clips = || fs::read_dir(home.path().join("clips")).unwrap().count();
    driver.send(ClipCommand::ToggleRecording);
    driver.wait(0.75);
    // The notice of the export puts its Cancel where Stop was.
    let cancel = FileCommand::CancelExport(home.path().join("clips/uprising-1s.mp4"));
    driver.gesture([
        ClipCommand::ToggleRecording.into(),
        cancel.into(),
        ClipCommand::ToggleRecording.into(),
    ]);
    assert!(driver.was_told("uprising-1s.mp4") && clips() == 1);
    assert_eq!(driver.get::<Recorder>().recording_since(), None);

    driver.wait(1.0);
    driver.gesture([
        ClipCommand::ExportStretch(0..1).into(),
        ClipCommand::ExportStretch(0..1).into(),
    ]);
    assert_eq!(clips(), 2);
}

#[test]
fn a_quick_clip_takes_the_size_that_the_studio_chose_and_none_of_its_speeds() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = filming(home.path(), Container::Frames);
    let mut preferences = driver.get::<Preferences>().clone();
    preferences.clips.resolution = "64x36".parse().unwrap();
    assert!(
        toml::from_str::<Preferences>(&toml::to_string(&preferences).unwrap()).unwrap()
            == preferences
    );
    driver.send(PreferenceCommand::SetPreferences(preferences));
    driver.send(PaneCommand::Toggle(Pane::Studio));
    driver.send(StudioCommand::Add(Lane::Speed));
    driver.send(PaneCommand::Close(Pane::Studio));
    driver.send(ClipCommand::ExportStretch(0..10));
    let clip = home.path().join("clips/uprising-1s");
    assert_eq!(fs::read_dir(&clip).unwrap().count(), 30);
    let first = png::Decoder::new(Cursor::new(fs::read(clip.join("000000.png")).unwrap()));
    assert_eq!(first.read_info().unwrap().info().size(), (64, 36));
}
