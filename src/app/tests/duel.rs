use std::{fs, path::Path};

use super::driver::Driver;
use crate::{
    app::{
        command::Command,
        mode::Mode,
        modes::duel::Match,
        toasts::{Toasts, Tone},
    },
    game::duel,
    history::Recording,
    scenario::demos,
    sim::{Cells, Point, Seed},
};

#[test]
fn a_duel_cannot_be_rewound_until_it_is_over_and_its_save_replays() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::with("", Some(home.path()));
    driver.send(Command::SwitchTo(Mode::Duel));
    for round in 0..duel::ROUNDS {
        while driver.world().strikes().len() < 2 {
            let is_free = |&(x, y): &(i64, i64)| duel::may_strike(driver.world(), Point::new(x, y));
            let (x, y) = [(10, 10), (54, 54), (10, 54)]
                .into_iter()
                .find(is_free)
                .unwrap();
            driver.click(x, y);
        }
        driver.gesture([Command::GoToStart, Command::Undo, Command::ClearBoard]);
        let board = driver.world();
        assert_eq!(
            (board.generation(), board.strikes().len()),
            (round * duel::ROUND_LENGTH, 2)
        );
        driver.pass(2.6);
    }
    assert!(driver.get::<Match>().shows_result);
    driver.send(Command::SaveMatch);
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

    driver.send(Command::WatchAgain);
    assert_eq!(driver.world().generation(), 0);
    driver.pass(10.0);
    assert_eq!(replay.world().hash(), driver.world().hash());
    driver.send(Command::NewMatch);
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
    driver.send(Command::SwitchTo(Mode::Duel));
    driver.pass(3.0);
    driver.click(20, 40);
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
    driver.gesture([Command::SwitchTo(Mode::Lab), Command::SwitchTo(Mode::Duel)]);
    assert!(driver.world().snapshot() == left);

    let copy = tempfile::tempdir().unwrap();
    let mut driver = Driver::after_kill(home.path(), copy.path());
    driver.send(Command::SwitchTo(Mode::Duel));
    assert!(driver.world().snapshot() == left);
}

#[test]
fn two_windows_never_lose_each_others_matches() {
    let home = tempfile::tempdir().unwrap();
    let in_duel = || {
        let mut driver = Driver::with("", Some(home.path()));
        driver.send(Command::SwitchTo(Mode::Duel));
        driver
    };
    let first = in_second_round(home.path());
    let mut second = in_duel();
    second.click(10, 10);
    second.pass(4.0);
    let seeds = [&first, &second].map(|driver| driver.world().seed());
    assert_ne!(seeds[0], seeds[1]);
    drop((first, second));
    let reopened = [in_duel(), in_duel()];
    assert_eq!(reopened.map(|driver| driver.world().seed()), seeds);
}

#[test]
fn a_restart_does_not_end_a_match_and_giving_one_up_can_be_taken_back() {
    let home = tempfile::tempdir().unwrap();
    let stored = || fs::read_to_string(home.path().join("duels.toml")).unwrap();
    let mut driver = in_second_round(home.path());
    let board = driver.world().snapshot();
    let moves = stored();
    driver.gesture([Command::Restart, Command::RestartWithNewSeed]);
    assert!(driver.world().snapshot() == board && stored() == moves);

    driver.send(Command::NewMatch);
    assert_eq!(stored(), "");
    let Tone::Offer(back) = driver.get::<Toasts>().all().last().unwrap().tone.clone() else {
        panic!("nothing is offered");
    };
    driver.send(back);
    assert!(driver.world().snapshot() == board && stored() == moves);
}
