use std::{fs, path::Path};

use super::driver::Driver;
use crate::{
    app::{
        command::{
            DuelCommand, EditCommand, GameCommand, HistoryCommand, LinkCommand, RunCommand,
            ShelfCommand,
        },
        mode::Mode,
        tools::Clipboard,
    },
    game::duel::{self, Duel},
    history::Recording,
    platform::dialog::Purpose,
    scenario::demos,
    sim::{Cells, Point, Seed},
};

#[test]
fn a_duel_cannot_be_rewound_until_it_is_over_and_its_save_replays() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::with("", Some(home.path()));
    driver.send(RunCommand::SwitchTo(Mode::DUEL));
    for round in 0..duel::ROUNDS {
        while driver.world().strikes().len() < 2 {
            let is_free = |&(x, y): &(i64, i64)| duel::may_strike(driver.world(), Point::new(x, y));
            let (x, y) = [(10, 10), (54, 54), (10, 54)]
                .into_iter()
                .find(is_free)
                .unwrap();
            driver.click(x, y);
        }
        driver.gesture([
            HistoryCommand::GoToStart.into(),
            HistoryCommand::Undo.into(),
            EditCommand::ClearBoard.into(),
        ]);
        let board = driver.world();
        assert_eq!(
            (board.generation(), board.strikes().len()),
            (round * duel::ROUND_LENGTH, 2)
        );
        driver.pass(2.6);
    }
    assert!(driver.table::<Duel>().shows_result);
    // A change of tab keeps a finished match.
    driver.gesture([
        RunCommand::SwitchTo(Mode::SANDBOX).into(),
        RunCommand::SwitchTo(Mode::DUEL).into(),
    ]);
    assert!(driver.table::<Duel>().shows_result);
    driver.send(GameCommand::SaveGame);
    let path = fs::read_dir(home.path().join("clips"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let saved = Recording {
        now: None,
        ..demos::built_in(&fs::read_to_string(path).unwrap()).recording
    };
    let mut replay = saved.replay(0).unwrap();
    replay.seek(saved.end, || true).unwrap();
    assert_eq!(replay.world().hash(), driver.world().hash());

    driver.send(GameCommand::WatchAgain);
    assert_eq!(driver.world().generation(), 0);
    driver.pass(10.0);
    assert_eq!(replay.world().hash(), driver.world().hash());
    driver.send(DuelCommand::NewMatch);
    assert_eq!(duel::round(driver.world()), 1);
}

/// Two people's match, after the first move of its second round.
fn in_second_round(home: &Path) -> Driver {
    fs::write(
        home.join("duels.toml"),
        "[unfinished]\nseed = 4\nstrikes = [[10, 10], [50, 50]]\n",
    )
    .unwrap();
    let mut driver = Driver::with("", Some(home));
    driver.send(RunCommand::SwitchTo(Mode::DUEL));
    driver.pass(3.0);
    driver.click(20, 40);
    driver.wait(1.5);
    driver
}

#[test]
fn an_unfinished_duel_waits_through_another_tab_and_a_killed_window() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = in_second_round(home.path());
    let left = driver.world().snapshot();
    assert_eq!(
        (left.seed, left.generation, left.strikes.len()),
        (Seed::new(4), duel::ROUND_LENGTH, 1)
    );
    driver.gesture([
        RunCommand::SwitchTo(Mode::LAB).into(),
        RunCommand::SwitchTo(Mode::DUEL).into(),
    ]);
    assert!(driver.world().snapshot() == left);

    let copy = tempfile::tempdir().unwrap();
    let mut driver = Driver::after_kill(home.path(), copy.path());
    driver.send(RunCommand::SwitchTo(Mode::DUEL));
    assert!(driver.world().snapshot() == left);
}

#[test]
fn two_windows_never_lose_each_others_matches() {
    let home = tempfile::tempdir().unwrap();
    let mut first = in_second_round(home.path());
    let mut second = Driver::with("", Some(home.path()));
    second.send(RunCommand::SwitchTo(Mode::DUEL));
    first.click(50, 10);
    second.click(50, 50);
    let mut left = [first, second].map(|driver| driver.world().snapshot().strikes);
    assert_ne!(left[0], left[1]);

    let mut driver = Driver::with("", Some(home.path()));
    let labels = driver.shelf();
    assert_eq!(labels.len(), 2);
    for label in labels {
        driver.send(ShelfCommand::OpenRun(label.id));
        let same = left
            .iter_mut()
            .find(|strikes| *strikes == driver.world().strikes());
        same.expect("each match is one window's").clear();
    }
}

#[test]
fn a_restart_does_not_end_a_match_and_a_new_one_leaves_it_on_the_shelf() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = in_second_round(home.path());
    let board = driver.world().snapshot();
    driver.gesture([
        RunCommand::Restart.into(),
        RunCommand::RestartWithNewSeed.into(),
    ]);
    assert!(driver.world().snapshot() == board);

    driver.send(DuelCommand::NewMatch);
    assert_eq!(driver.world().generation(), 0);
    driver.accept_offer();
    assert!(driver.world().snapshot() == board);
}

#[test]
fn a_match_under_way_does_not_give_away_its_seed() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = in_second_round(home.path());
    let id = driver.shelf()[0].id;
    let path = home.path().join("match.toml");
    driver.choose_file(Purpose::Save, &path);
    assert!(driver.was_told("saved once it is over") && !path.exists());
    driver.gesture([
        LinkCommand::Share.into(),
        ShelfCommand::ShareRun(id).into(),
        ShelfCommand::DownloadRun(id).into(),
    ]);
    assert!(driver.was_told("shared once it is over"));
    assert_eq!(driver.get::<Clipboard>().0, None);
    assert_eq!(fs::read_dir(home.path().join("clips")).unwrap().count(), 0);
}
