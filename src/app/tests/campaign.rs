use std::fs;

use super::driver::Driver;
use crate::{
    app::{
        command::{Command, Tool},
        mode::Mode,
        modes::campaign::{Attempt, Stars},
        simulation::Playback,
    },
    game::{Verdict, campaign},
    platform::dialog::Purpose,
    scenario::demos,
    sim::{Action, Cells, Probability, Settings},
};

const OWN_LEVEL: &str = include_str!("../../../assets/levels/flag.toml");

#[test]
fn a_level_is_lost_retried_and_won_and_the_sandbox_waits_meanwhile() {
    let home = tempfile::tempdir().unwrap();
    let progress = home.path().join("progress.toml");
    let mut driver = Driver::with("", Some(home.path()));
    driver.run(25);
    let sandbox = driver.world().hash();
    driver.send(Command::SwitchTo(Mode::Campaign));
    let level = campaign::levels()[0].scenario.level.clone().unwrap();
    driver.run(level.rules.deadline);
    assert!(driver.get::<Attempt>().standing.verdict == Verdict::OutOfTime && !progress.exists());

    let Action::Strike(strike) = level.solution[0].action else {
        panic!("the first level is won by a strike")
    };
    driver.gesture([Command::Restart, Command::SetStrength(strike.strength)]);
    driver.click(strike.x, strike.y);
    driver.click(5, 5);
    assert!(driver.was_told("no strikes left"));
    driver.pass(20.0);
    assert_eq!(
        fs::read_to_string(progress).unwrap(),
        "[stars]\nspark = 3\n"
    );

    driver.send(Command::SwitchTo(Mode::Sandbox));
    assert_eq!(driver.world().hash(), sandbox);
    driver.send(Command::SwitchTo(Mode::Campaign));
    assert_eq!(driver.get::<Attempt>().place(), Some(1));
}

#[test]
fn a_level_allows_no_move_but_its_own() {
    let mut driver = Driver::with(OWN_LEVEL, None);
    let polarized = Settings {
        polarization: Probability::ALWAYS,
        ..*driver.world().settings()
    };
    driver.gesture([
        Command::Choose(Tool::Brush),
        Command::ClearBoard,
        Command::AddRevolution,
        Command::SelectAll,
    ]);
    driver.gesture([
        Command::ClearSelection,
        Command::UseClassicSettings(None),
        Command::ChangeSettings(polarized),
    ]);
    driver.click(70, 10);
    assert!(driver.mode() == Mode::Campaign && !driver.grid().can_undo());
    assert!(driver.was_told("does not allow") && driver.was_told("marked zone"));
}

#[test]
fn an_attempt_waits_through_other_tabs_and_a_scenario_that_fails_to_open() {
    let mut driver = Driver::with(OWN_LEVEL, None);
    driver.click(20, 20);
    driver.run(7);
    let attempt = driver.world().snapshot();
    for mode in [Mode::Duel, Mode::Lab, Mode::Campaign] {
        driver.send(Command::SwitchTo(mode));
    }
    assert!(driver.world().snapshot() == attempt);
    driver.open("size = '10x10'\npattern = 'gosper-glider-gun'");
    assert!(driver.was_told("does not fit"));
    assert!(driver.mode() == Mode::Campaign && driver.world().snapshot() == attempt);
}

#[test]
fn a_save_never_replaces_a_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, OWN_LEVEL).unwrap();
    let mut driver = Driver::with("", None);
    driver.choose_file(Purpose::Open, &path);
    driver.choose_file(Purpose::Save, &path);
    assert!(driver.was_told("would drop its [level] table") && !driver.was_told("Saved"));
    assert_eq!(fs::read_to_string(path).unwrap(), OWN_LEVEL);
}

#[test]
fn a_level_from_the_command_line_shows_the_stored_stars() {
    let home = tempfile::tempdir().unwrap();
    fs::write(
        home.path().join("progress.toml"),
        "[stars]\nspark = 3\nshield = 2\n",
    )
    .unwrap();
    let driver = Driver::with(OWN_LEVEL, Some(home.path()));
    assert_eq!(driver.get::<Stars>().progress.stars("shield"), 2);
}

#[test]
fn from_a_levels_own_speed_the_next_notch_is_not_skipped() {
    for (command, expected) in [(Command::Faster, 20.0), (Command::Slower, 10.0)] {
        let mut driver = Driver::with("", None);
        driver.send(Command::StartLevel(0));
        assert_eq!(driver.get::<Playback>().speed(), 14.0);
        driver.send(command);
        assert_eq!(driver.get::<Playback>().speed(), expected);
    }
}

#[test]
fn a_level_under_way_is_there_again_in_the_next_window() {
    let home = tempfile::tempdir().unwrap();
    for opening in [
        Command::StartLevel(3),
        Command::Open(demos::built_in(OWN_LEVEL).into()),
    ] {
        let mut driver = Driver::with("", Some(home.path()));
        driver.send(opening);
        driver.click(20, 20);
        driver.pass(0.5);
        let board = driver.world().snapshot();
        let origin = driver.get::<Attempt>().origin;
        assert!(board.generation > 0 && driver.world().census().population() > 0);
        driver.end_abruptly();

        let mut driver = Driver::with("", Some(home.path()));
        driver.send(Command::SwitchTo(Mode::Campaign));
        let attempt: &Attempt = driver.get();
        assert!(driver.world().snapshot() == board && attempt.origin == origin);
        assert_eq!(attempt.strikes_left(driver.grid()), 0);
    }
}

#[test]
fn a_level_hurries_only_once_the_player_can_do_no_more() {
    let mut driver = Driver::with("", None);
    driver.send(Command::StartLevel(1));
    driver.send(Command::Play);
    driver.pass(1.0);
    assert!(driver.world().generation() <= 15);

    let level = campaign::levels()[1].scenario.level.clone().unwrap();
    driver.send(Command::Restart);
    for event in &level.solution {
        driver.run(event.generation - driver.world().generation());
        driver.send(Command::Act(event.action.clone()));
    }
    driver.send(Command::Play);
    let unhurried_seconds = level.rules.deadline as f64 / driver.get::<Playback>().speed();
    driver.pass(unhurried_seconds / 2.0);
    let standing = &driver.get::<Attempt>().standing;
    assert_eq!(standing.verdict.stars(), 3);
    assert_eq!(standing.generation, level.rules.deadline);
}
