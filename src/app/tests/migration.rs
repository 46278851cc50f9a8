//! What each release stored comes onto the shelf. The folders in `tests/saves` were written by those releases' windows.

use std::{fs, path::Path};

use tempfile::TempDir;

use super::driver::{Driver, copy_folder};
use crate::{
    app::{
        command::{RunCommand, ShelfCommand},
        mode::Mode,
        modes::{campaign::Stars, duel::Players, tides::Records},
        preferences::Preferences,
    },
    game::{
        Attempt, LevelOrigin, Side, Skill,
        duel::Duel,
        tides::{Pace, Tides},
    },
    paint::Palette,
    scenario::demos,
    sim::Cells,
};

fn released(folder: &str) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    copy_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/saves")
            .join(folder),
        home.path(),
    );
    home
}

fn saved_hash(home: &TempDir, name: &str) -> u64 {
    let text = fs::read_to_string(home.path().join(name)).unwrap();
    demos::built_in(&text).recording.now.unwrap().cells.hash()
}

#[test]
fn a_home_folder_of_format_1_opens_whole() {
    let home = released("home-1");
    let hash = saved_hash(&home, "autosave-1.toml");
    let mut driver = Driver::with("", Some(home.path()));
    let look = driver.get::<Preferences>().look;
    assert!(look.palette == Palette::Paper && look.trails);
    assert_eq!(driver.get::<Preferences>().sound, Default::default());
    assert_eq!(driver.get::<Stars>().progress.stars("spark"), 3);
    assert_eq!(
        driver.get::<Players>().skill(Side::Red),
        Some(Skill::Normal)
    );
    driver.accept_offer();
    assert_eq!(driver.world().hash(), hash);
    driver.send(RunCommand::SwitchTo(Mode::DUEL));
    assert_eq!(driver.table::<Duel>().referee.moves().len(), 3);
}

#[test]
fn stored_games_and_bests_open_whole() {
    let home = released("games-1");
    let mut driver = Driver::with("", Some(home.path()));
    assert_eq!(driver.get::<Preferences>().lessons_done.len(), 4);
    driver.send(RunCommand::SwitchTo(Mode::CAMPAIGN));
    assert_eq!(driver.world().generation(), 30);
    assert_eq!(driver.world().strikes()[0].revolution.strength, 10);
    driver.send(RunCommand::SwitchTo(Mode::TIDES));
    let game = driver.table::<Tides>();
    assert_eq!((game.generation(), game.score()), (73, 377));
    assert_eq!(driver.get::<Records>().bests.at(Pace::Normal), Some(3342));
}

#[test]
fn all_that_two_windows_of_the_last_release_left_is_taken_in_once() {
    let home = released("home-2");
    let names = [
        "autosave-1.toml",
        "autosave-1.earlier.toml",
        "autosave-2.toml",
    ];
    let hashes = names.map(|name| saved_hash(&home, name));
    let mut driver = Driver::with("", Some(home.path()));
    assert_eq!(driver.get::<Players>().skill(Side::Red), None);
    assert_eq!(driver.get::<Records>().pace(), Pace::Slow);
    let labels = driver.shelf();
    let modes: Vec<_> = labels.iter().map(|label| label.mode.as_str()).collect();
    for (mode, count) in [("sandbox", 3), ("duel", 2), ("tides", 1), ("campaign", 1)] {
        assert_eq!(
            modes.iter().filter(|&&word| word == mode).count(),
            count,
            "{modes:?}"
        );
    }
    for (label, hash) in labels
        .iter()
        .filter(|label| label.mode == "sandbox")
        .zip(hashes)
    {
        driver.send(ShelfCommand::OpenRun(label.id));
        assert_eq!(driver.world().hash(), hash);
    }
    driver.send(RunCommand::SwitchTo(Mode::CAMPAIGN));
    let attempt = driver.table::<Attempt>();
    assert!(attempt.chosen.origin == LevelOrigin::File && attempt.referee.moves().len() == 1);

    driver.send(ShelfCommand::DeleteRun(labels[0].id));
    drop(driver);
    let mut driver = Driver::with("", Some(home.path()));
    assert_eq!(driver.shelf().len(), labels.len() - 1);
    assert_eq!(driver.get::<Players>().skill(Side::Red), None);
    assert!(
        home.path()
            .join("before-the-shelf/autosave-1-earlier.toml")
            .exists()
    );
}

#[test]
fn an_old_file_stays_where_it_is_until_the_shelf_has_taken_it() {
    let home = released("home-1");
    fs::write(home.path().join("shelf"), "a file in the folder's way").unwrap();
    let driver = Driver::with("", Some(home.path()));
    assert!(driver.was_told("autosave-1.toml is not yet in My worlds"));
    drop(driver);
    fs::remove_file(home.path().join("shelf")).unwrap();
    assert_eq!(Driver::with("", Some(home.path())).shelf().len(), 2);
}

/// If this fails, the runs that people have kept no longer open. Each line of the list is a run's name and its board.
#[test]
fn a_backup_of_the_first_shelf_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    let saves = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves");
    let mut driver = Driver::with("", Some(home.path()));
    driver.choose_file(
        crate::platform::dialog::Purpose::Open,
        &saves.join("shelf-1.json.gz"),
    );
    let mut found = Vec::new();
    for label in driver.shelf() {
        driver.send(ShelfCommand::OpenRun(label.id));
        assert_eq!(driver.mode().word, label.mode);
        let board = driver.world();
        found.push(
            match driver
                .get::<crate::app::modes::lab::Lab>()
                .study
                .as_ref()
                .filter(|_| driver.mode() == Mode::LAB)
            {
                Some(study) => format!("{}\t{} runs\n", label.name(), study.rows.len()),
                None => format!(
                    "{}\t{}\t{:016x}\n",
                    label.name(),
                    board.generation(),
                    board.hash()
                ),
            },
        );
    }
    assert_eq!(
        found.concat(),
        fs::read_to_string(saves.join("shelf-1.tsv")).unwrap()
    );
}
