use std::{fs, path::Path};

use bevy_egui::egui::{Key, Modifiers, vec2};

use super::{driver::Driver, overlay_driver::Desk};
use crate::{
    app::{
        command::{Command, Draw},
        mode::Mode,
        modes::tides::{Contest, Records},
        recording::usual_style,
        simulation::Playback,
    },
    game::tides::{Date, Options, Pace, Playthrough, Shape, Stage, Tides},
    scenario::demos,
    sim::{Cells, Seed},
    video::Container,
};

fn game(driver: &Driver) -> &Tides {
    &driver.get::<Contest>().game
}

fn is_playing(driver: &Driver) -> bool {
    driver.get::<Playback>().is_playing()
}

/// A second into the game of this seed, with one strike made.
fn under_way(seed: u64, home: Option<&Path>) -> Driver {
    let options = Options::free(Seed::new(seed), Shape::Wide, Pace::Normal);
    let mut played = Playthrough::begin(options);
    drop(played.step());
    let mut driver = Driver::with("", home);
    driver.send(Command::Open(played.scenario().into()));
    driver.send(Command::Play);
    driver.pass(1.0);
    driver.click(110, 30);
    driver
}

/// Takes the first boon of each dawn, and makes no other move.
fn play_to_the_end(driver: &mut Driver) {
    for _ in 0..120 {
        driver.pass(1.0);
        driver.send(Command::TakeOffer(0));
    }
    assert!(game(driver).is_over());
}

#[test]
fn a_game_waits_at_dawn_and_ends_in_a_save_that_verifies() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = under_way(1, Some(home.path()));
    driver.pass(20.0);
    assert!(matches!(game(&driver).stage(), Stage::Choosing(_)));
    let dawn = driver.world().snapshot();
    driver.send(Command::Play);
    driver.click(110, 30);
    driver.pass(1.0);
    assert!(driver.world().snapshot() == dawn);

    play_to_the_end(&mut driver);
    let score = game(&driver).score();
    assert_eq!(driver.get::<Records>().bests.at(Pace::Normal), Some(score));
    driver.send(Command::SaveGame);
    let save = fs::read_to_string(home.path().join("clips/tides-1.toml")).unwrap();
    let verified = Playthrough::of_scenario(&demos::built_in(&save)).unwrap();
    assert_eq!(verified.game().score(), score);
    assert_eq!(verified.world().hash(), driver.world().hash());

    driver.send(Command::Restart);
    driver.pass(1.0);
    assert!(is_playing(&driver) && (1..=13).contains(&game(&driver).generation()));
}

#[test]
fn a_game_under_way_cannot_be_rewound_edited_or_hurried() {
    let mut driver = under_way(1, None);
    let board = driver.world().snapshot();
    for command in [
        Command::GoToStart,
        Command::Seek(3),
        Command::Undo,
        Command::ClearBoard,
        Command::Step,
        Command::SetSpeed(1.0),
        Command::Restart,
    ] {
        driver.send(command);
        assert!(driver.world().snapshot() == board);
    }
    assert_eq!(driver.get::<Playback>().speed(), Pace::Normal.speed());
}

#[test]
fn losing_focus_pauses_and_the_click_that_goes_on_spends_no_charge() {
    let mut driver = under_way(1, None);
    let before = game(&driver).record();
    driver.send(Command::LoseFocus);
    driver.pass(1.0);
    driver.click(110, 30);
    assert!(is_playing(&driver));
    assert_eq!(game(&driver).record(), before);
}

#[test]
fn a_game_that_was_ever_slow_is_scored_as_slow() {
    let mut driver = under_way(1, None);
    driver.send(Command::SetPace(Pace::Slow));
    driver.send(Command::SetPace(Pace::Normal));
    assert_eq!(driver.get::<Playback>().speed(), Pace::Slow.speed());
    play_to_the_end(&mut driver);
    let bests = &driver.get::<Records>().bests;
    assert_eq!(bests.at(Pace::Slow), Some(game(&driver).score()));
    assert_eq!(bests.at(Pace::Normal), None);
}

#[test]
fn two_windows_keep_their_games_through_closing_and_each_others_bests() {
    let home = tempfile::tempdir().unwrap();
    let reopened = || {
        let mut driver = Driver::with("", Some(home.path()));
        driver.send(Command::SwitchTo(Mode::Tides));
        driver
    };
    let windows = [1, 2].map(|seed| under_way(seed, Some(home.path())));
    let left = windows.map(|driver| {
        let left = driver.world().snapshot();
        driver.end_abruptly();
        left
    });
    let mut windows = [reopened(), reopened()];
    for (driver, left) in windows.iter_mut().zip(left) {
        assert!(driver.world().snapshot() == left && !is_playing(driver));
    }
    windows[1].send(Command::SetPace(Pace::Slow));
    for driver in &mut windows {
        driver.send(Command::Play);
        play_to_the_end(driver);
    }
    let scores = windows.map(|driver| Some(game(&driver).score()));
    let driver = reopened();
    let bests = &driver.get::<Records>().bests;
    assert_eq!([bests.at(Pace::Normal), bests.at(Pace::Slow)], scores);
    assert_eq!(game(&driver).generation(), 0);
}

#[test]
fn a_tall_window_plays_the_daily_game_on_a_tall_board_by_keyboard() {
    let mut desk = Desk::sized(vec2(390.0, 844.0), "", None);
    desk.driver().send(Command::NewGame(Draw::Daily));
    desk.settle();
    let options = game(desk.driver()).options();
    assert_eq!(options.shape, Shape::Tall);
    assert_eq!(options.daily.map(Date::seed), Some(options.seed));
    desk.key(Modifiers::NONE, Key::Space);
    desk.driver().pass(0.5);
    desk.key(Modifiers::NONE, Key::ArrowDown);
    desk.key(Modifiers::NONE, Key::Enter);
    assert_eq!(game(desk.driver()).record().moves.len(), 1);
}

#[test]
fn a_tall_game_gives_upright_pictures_and_clips() {
    for shape in [Shape::Wide, Shape::Tall] {
        let mut driver = Driver::with("", None);
        let mut played = Playthrough::begin(Options::free(Seed::new(1), shape, Pace::Normal));
        drop(played.step());
        driver.send(Command::Open(played.scenario().into()));
        let style = usual_style(driver.get(), driver.get(), Container::Mp4);
        assert_eq!(
            style.viewport.height > style.viewport.width,
            shape == Shape::Tall
        );
    }
}
