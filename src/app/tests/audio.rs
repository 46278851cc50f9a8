use std::fs;

use bevy::prelude::{Last, Res, ResMut, Resource};
use bevy_egui::egui::{Key, Modifiers};

use super::{
    driver::{Driver, EMPTY},
    overlay_driver::OverlayDriver,
};
use crate::{
    app::{
        audio::Heard,
        board::View,
        command::{
            ClipCommand, Command, HistoryCommand, LevelCommand, PlaybackCommand, PointerCommand,
            PreferenceCommand, Pressing, RunCommand, SelectionCommand,
        },
        mode::Mode,
        preferences::{Preferences, Resolution, SoundOptions},
        staging::RunStaging,
    },
    game::campaign,
    paint::Spot,
    sim::{Action, Point},
    sound::{Cue, Ear, Sound, SoundSet, Tempo},
    testing::recording,
    video::CueAt,
};

/// What the loudspeaker would have been sent.
#[derive(Resource, Default)]
struct Sent(Vec<Sound>);

fn listening_to(text: &str) -> Driver {
    let mut driver = Driver::with(text, None);
    let note = |heard: Res<Heard>, mut sent: ResMut<Sent>| {
        sent.0.extend(heard.0.iter().map(|timed| timed.sound));
    };
    driver.app.init_resource::<Sent>().add_systems(Last, note);
    driver
}

fn take_sounds(driver: &mut Driver) -> Vec<Sound> {
    std::mem::take(&mut driver.app.world_mut().resource_mut::<Sent>().0)
}

fn take_cues(driver: &mut Driver) -> Vec<Cue> {
    let cue = |sound| match sound {
        Sound::Effect(cue, _) => Some(cue),
        Sound::Beat(_) | Sound::Finale => None,
    };
    take_sounds(driver).into_iter().filter_map(cue).collect()
}

#[test]
fn the_window_hears_the_beats_that_a_replay_gives() {
    let mut driver = listening_to("");
    driver.gesture([
        PlaybackCommand::SetSpeed(60.0).into(),
        PlaybackCommand::Play.into(),
    ]);
    driver.pass(2.0);
    let view = driver.get::<View>();
    let view = view.camera.cells_in(view.viewport());
    let mut replay = recording("").replay(0).unwrap();
    let (mut ear, tempo) = (Ear::default(), Tempo::of(60.0));
    let beats: Vec<_> = (1..=driver.world().generation())
        .filter(|&generation| tempo.has_beat_at(generation))
        .map(|generation| {
            replay.seek(generation, || true).unwrap();
            ear.listen(replay.world(), tempo, view)
        })
        .collect();
    assert_eq!(beats.len(), 7);
    assert_eq!(take_sounds(&mut driver), beats);
}

#[test]
fn dragging_rewinding_and_stamping_are_each_heard_once() {
    let mut driver = listening_to("");
    driver.run(5);
    assert_eq!(take_cues(&mut driver), []);
    let [start, end] = [Point::new(10, 10), Point::new(20, 10)];
    driver.gesture([
        PlaybackCommand::Play.into(),
        PointerCommand::Press(Spot::middle_of(start), Pressing::Plain).into(),
        PointerCommand::MoveTo(end).into(),
        PointerCommand::Release.into(),
    ]);
    assert_eq!(take_cues(&mut driver), [Cue::Place(start), Cue::Drag(end)]);
    driver.send(HistoryCommand::Seek(2));
    assert_eq!(take_cues(&mut driver), [Cue::Rewind]);

    driver.open(EMPTY);
    driver.send(SelectionCommand::Paste("x = 1, y = 1\no!".to_owned()));
    driver.click(start.x, start.y);
    assert_eq!(take_cues(&mut driver), [Cue::Stamp(start)]);
}

#[test]
fn a_level_sounds_its_loss_its_strike_and_its_win_and_its_clip_has_only_the_last_result() {
    let mut driver = listening_to("");
    driver.send(RunCommand::SwitchTo(Mode::CAMPAIGN));
    let level = campaign::levels()[0].scenario.level.clone().unwrap();
    driver.run(level.rules.deadline);
    assert_eq!(take_cues(&mut driver), [Cue::Loss]);

    let Action::Strike(strike) = level.solution[0].action else {
        panic!("the first level is won by a strike")
    };
    driver.gesture([
        RunCommand::Restart.into(),
        LevelCommand::SetStrength(strike.strength).into(),
    ]);
    take_cues(&mut driver);
    driver.click(strike.x, strike.y);
    driver.pass(20.0);
    assert_eq!(take_cues(&mut driver), [Cue::Strike(strike), Cue::Win]);
    let win = CueAt {
        generation: driver.world().generation(),
        cue: Cue::Win,
    };
    assert_eq!(driver.get::<RunStaging>().cues, [win]);
}

#[test]
fn a_clip_has_a_sound_track_unless_the_game_is_muted() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::with("", Some(home.path()));
    let mut preferences = driver.get::<Preferences>().clone();
    preferences.clips.resolution = Resolution::HD;
    preferences.look = crate::paint::Look::flat();
    driver.send(PreferenceCommand::SetPreferences(preferences));
    driver.run(1);
    for command in [
        Command::from(ClipCommand::ExportStretch(0..1)),
        PreferenceCommand::ToggleMute.into(),
        ClipCommand::ExportStretch(0..1).into(),
    ] {
        driver.send(command);
        driver.wait(1.0);
    }
    let has_track = |name| {
        let bytes = fs::read(home.path().join("clips").join(name)).unwrap();
        bytes.windows(4).any(|found| found == b"mp4a")
    };
    assert_eq!(
        ["uprising-1s.mp4", "uprising-1s-2.mp4"].map(has_track),
        [true, false]
    );
}

#[test]
fn the_button_mutes_and_the_key_unmutes() {
    let mut overlay = OverlayDriver::with("", None);
    let is_muted = |overlay: &mut OverlayDriver| overlay.driver().get::<Preferences>().sound.muted;
    overlay.click("Mute");
    assert!(is_muted(&mut overlay) && overlay.says("Unmute"));
    overlay.key(Modifiers::NONE, Key::S);
    assert!(!is_muted(&mut overlay));
}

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
    driver.send(PreferenceCommand::SetPreferences(preferences));
    driver.send(PreferenceCommand::ToggleMute);
    driver.end_abruptly();

    let driver = Driver::with("", Some(home.path()));
    let muted = SoundOptions {
        muted: true,
        ..chosen
    };
    assert_eq!(driver.get::<Preferences>().sound, muted);
}
