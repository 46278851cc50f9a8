use std::{fs, path::Path};

use super::driver::Driver;
use crate::{
    app::{
        command::{DuelCommand, PaneCommand, RunCommand},
        mode::Mode,
    },
    game::{Side, Skill},
};

fn read(home: &Path, name: &str) -> String {
    fs::read_to_string(home.join(name)).unwrap()
}

/// A whole session that changes everything that is stored.
fn play(mut driver: Driver) {
    driver.click(11, 12);
    driver.gesture([
        PaneCommand::LargerOverlay.into(),
        RunCommand::SwitchTo(Mode::DUEL).into(),
        DuelCommand::SetPlayer(Side::Red, Some(Skill::Easy)).into(),
    ]);
    driver.pass(4.0);
}

#[test]
fn a_damaged_file_is_set_aside_with_a_message_and_never_offered() {
    let save = include_str!("../../../tests/saves/format-1.toml");
    for (stem, text) in [
        ("preferences", "zoom = ["),
        ("progress", "[stars]\nspark = "),
        ("duels", "[unfinished]\nseed = 'four'"),
        ("duel-players", "red = 'champion'"),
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
            driver.was_told(&format!("{stem}.toml is damaged")) && !driver.was_told("last run"),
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
        "duel-players.toml",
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
