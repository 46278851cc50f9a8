use std::{fs, path::Path};

use super::driver::{Driver, EMPTY};
use crate::{
    app::{
        command::Command,
        mode::Mode,
        modes::{
            campaign::Stars,
            duel::Duels,
            tides::{Contest, Records},
        },
        preferences::Preferences,
    },
    game::{Skill, duel::Side, tides::Pace},
    paint::Palette,
    sim::Cells,
};

fn read(home: &Path, name: &str) -> String {
    fs::read_to_string(home.join(name)).unwrap()
}

/// A whole session that changes everything that is stored.
fn play(mut driver: Driver) {
    driver.click(11, 12);
    driver.gesture([
        Command::LargerOverlay,
        Command::SwitchTo(Mode::Duel),
        Command::SetPlayer(Side::Red, Some(Skill::Easy)),
    ]);
    driver.pass(4.0);
}

#[test]
fn a_session_is_offered_again_however_it_ended_and_two_windows_keep_separate_ones() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Driver::with("", Some(home.path()));
    let mut second = Driver::with("", Some(home.path()));
    first.click(11, 12);
    first.run(30);
    second.click(50, 50);
    let hash = first.world().hash();
    first.gesture([Command::LargerOverlay, Command::SwitchTo(Mode::Campaign)]);
    first.end_abruptly();

    let mut third = Driver::with(EMPTY, Some(home.path()));
    assert!(third.was_told("Your last session"));
    assert_eq!(third.get::<Preferences>().zoom(), 1.1);
    third.click(1, 1);
    third.pass(4.0);
    third.send(Command::Resume);
    assert_eq!(
        (third.world().hash(), third.centres()),
        (hash, vec![(11, 12)])
    );
    drop(second);
    assert!(read(home.path(), "autosave-2.toml").contains("x = 50"));
}

#[test]
fn a_damaged_file_is_set_aside_with_a_message_and_never_offered() {
    let save = include_str!("../../../tests/saves/format-1.toml");
    for (stem, text) in [
        ("preferences", "zoom = ["),
        ("progress", "[stars]\nspark = "),
        ("duels", "red = 'champion'"),
        ("autosave-1", &save[..save.len() - 20]),
        (
            "autosave-1",
            &save.replace("ef2da8fda12c6749", "0000000000000000"),
        ),
    ] {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join(format!("{stem}.toml")), text).unwrap();
        let driver = Driver::with("", Some(home.path()));
        assert!(
            driver.was_told(&format!("{stem}.toml is damaged")) && !driver.was_told("last session"),
            "{stem}"
        );
        play(driver);
        play(Driver::with("", Some(home.path())));
        play(Driver::with("", Some(home.path())));
        assert_eq!(read(home.path(), &format!("{stem}-damaged.toml")), text);
    }
}

#[test]
fn a_file_from_a_newer_version_is_left_whole_with_a_message() {
    let text = "format = 2\nzoom = 1.5\nnew_key = 'kept'\n";
    for name in [
        "preferences.toml",
        "progress.toml",
        "duels.toml",
        "autosave-1.toml",
    ] {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join(name), text).unwrap();
        let driver = Driver::with("", Some(home.path()));
        assert!(
            driver.was_told(&format!("{name} is from a newer version")),
            "{name}"
        );
        play(driver);
        assert_eq!(read(home.path(), name), text);
    }
}

/// The files in `tests/saves/home-1` were written by the window of the commit that released format 1.
#[test]
fn a_home_folder_of_format_1_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/home-1");
    for name in [
        "preferences.toml",
        "progress.toml",
        "duels.toml",
        "autosave-1.toml",
    ] {
        fs::copy(released.join(name), home.path().join(name)).unwrap();
    }
    let mut driver = Driver::with("", Some(home.path()));
    let look = driver.get::<Preferences>().look;
    assert!(look.palette == Palette::Paper && look.trails);
    assert_eq!(driver.get::<Preferences>().sound, Default::default());
    assert_eq!(driver.get::<Stars>().progress.stars("spark"), 3);
    assert_eq!(driver.get::<Duels>().player(Side::Red), Some(Skill::Normal));
    driver.send(Command::Resume);
    let hash = format!("hash = \"{:016x}\"", driver.world().hash());
    assert!(read(&released, "autosave-1.toml").contains(&hash));
    driver.send(Command::SwitchTo(Mode::Duel));
    assert!(driver.grid().replay().script().events().len() > 0);
}

/// The files in `tests/saves/games-1` were written by the first window that kept games under way.
#[test]
fn stored_games_and_bests_open_whole() {
    let home = tempfile::tempdir().unwrap();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/games-1");
    for name in [
        "preferences.toml",
        "attempt.toml",
        "tides.toml",
        "bests.toml",
    ] {
        fs::copy(stored.join(name), home.path().join(name)).unwrap();
    }
    let mut driver = Driver::with("", Some(home.path()));
    assert_eq!(driver.get::<Preferences>().lessons_done.len(), 4);
    driver.send(Command::SwitchTo(Mode::Campaign));
    assert_eq!(driver.world().generation(), 30);
    assert_eq!(driver.world().strikes()[0].revolution.strength, 10);
    driver.send(Command::SwitchTo(Mode::Tides));
    let game = &driver.get::<Contest>().game;
    assert_eq!((game.generation(), game.score()), (73, 377));
    assert_eq!(driver.get::<Records>().bests.at(Pace::Normal), Some(3342));
}
