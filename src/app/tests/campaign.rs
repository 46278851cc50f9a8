use std::fs;

use super::driver::{Driver, level_named, start_level};
use crate::{
    app::{
        command::{
            Command, EditCommand, GameCommand, HistoryCommand, LevelCommand, PlaybackCommand,
            PointerCommand, RevolutionCommand, RunCommand, SelectionCommand, Tool, ToolCommand,
        },
        mode::Mode,
        modes::{
            campaign::{Stars, Trail},
            game::Ghost,
        },
        simulation::Playback,
    },
    game::{Attempt, Verdict, campaign},
    paint::Spot,
    platform::{Venue, dialog::Purpose},
    scenario::demos,
    sim::{Action, Cell, Cells, Point, Probability, Settings},
};

const OWN_LEVEL: &str = include_str!("../../../assets/levels/flag.toml");

#[test]
fn a_level_is_lost_retried_and_won_and_the_sandbox_waits_meanwhile() {
    let home = tempfile::tempdir().unwrap();
    let progress = home.path().join("progress.toml");
    let mut driver = Driver::with("", Some(home.path()));
    driver.run(25);
    let sandbox = driver.world().hash();
    driver.send(RunCommand::SwitchTo(Mode::CAMPAIGN));
    let level = campaign::levels()[0].scenario.level.clone().unwrap();
    driver.run(level.rules.deadline);
    assert!(
        driver.table::<Attempt>().standing().verdict == Verdict::OutOfTime && !progress.exists()
    );

    let Action::Strike(strike) = level.solution[0].action else {
        panic!("the first level is won by a strike")
    };
    driver.gesture([
        RunCommand::Restart.into(),
        LevelCommand::SetStrength(strike.strength).into(),
    ]);
    driver.click(strike.x, strike.y);
    driver.click(5, 5);
    assert!(driver.was_told("no strikes left"));
    driver.pass(20.0);
    assert_eq!(
        fs::read_to_string(progress).unwrap(),
        "[stars]\nfirst-light = 3\n"
    );

    driver.send(RunCommand::SwitchTo(Mode::SANDBOX));
    assert_eq!(driver.world().hash(), sandbox);
    driver.send(RunCommand::SwitchTo(Mode::CAMPAIGN));
    assert_eq!(driver.table::<Attempt>().chosen.place(), Some(1));
}

#[test]
fn a_level_allows_no_move_but_its_own() {
    let mut driver = Driver::with(OWN_LEVEL, None);
    let polarized = Settings {
        polarization: Probability::ALWAYS,
        ..*driver.world().settings()
    };
    driver.gesture([
        ToolCommand::Choose(Tool::Brush).into(),
        EditCommand::ClearBoard.into(),
        RevolutionCommand::Add.into(),
        SelectionCommand::SelectAll.into(),
    ]);
    driver.gesture([
        SelectionCommand::ClearSelection.into(),
        EditCommand::UseClassicSettings(None).into(),
        EditCommand::ChangeSettings(polarized).into(),
    ]);
    driver.click(70, 10);
    assert!(driver.mode() == Mode::CAMPAIGN && driver.grid().replay().script().events().len() == 0);
    assert!(driver.was_told("does not allow") && driver.was_told("marked zone"));
}

#[test]
fn a_pattern_that_is_pasted_into_a_level_is_refused_with_the_reason() {
    let mut driver = Driver::with(OWN_LEVEL, None);
    driver.send(SelectionCommand::Paste("x = 3, y = 1\n3o!".to_owned()));
    assert!(driver.was_told("only in the sandbox"));
}

#[test]
fn an_attempt_waits_through_other_tabs_and_a_scenario_that_fails_to_open() {
    let mut driver = Driver::with(OWN_LEVEL, None);
    driver.click(20, 20);
    driver.run(7);
    let attempt = driver.world().snapshot();
    for mode in [Mode::DUEL, Mode::LAB, Mode::CAMPAIGN] {
        driver.send(RunCommand::SwitchTo(mode));
    }
    assert!(driver.world().snapshot() == attempt);
    driver.open("size = '10x10'\npattern = 'gosper-glider-gun'");
    assert!(driver.was_told("does not fit"));
    assert!(driver.mode() == Mode::CAMPAIGN && driver.world().snapshot() == attempt);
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
    for (command, expected) in [
        (PlaybackCommand::Faster, 20.0),
        (PlaybackCommand::Slower, 10.0),
    ] {
        let mut driver = Driver::with("", None);
        driver.send(start_level("spark"));
        assert_eq!(driver.get::<Playback>().speed(), 14.0);
        driver.send(command);
        assert_eq!(driver.get::<Playback>().speed(), expected);
    }
}

#[test]
fn a_level_under_way_is_there_again_in_the_next_window() {
    let home = tempfile::tempdir().unwrap();
    for opening in [
        Command::from(start_level("flag")),
        RunCommand::Open(demos::built_in(OWN_LEVEL).into()).into(),
    ] {
        let mut driver = Driver::with("", Some(home.path()));
        driver.send(opening);
        driver.click(20, 20);
        driver.pass(0.5);
        let board = driver.world().snapshot();
        let origin = driver.table::<Attempt>().chosen.origin;
        assert!(board.generation > 0 && driver.world().census().population() > 0);
        driver.end_abruptly();

        let mut driver = Driver::with("", Some(home.path()));
        driver.send(RunCommand::SwitchTo(Mode::CAMPAIGN));
        let attempt = driver.table::<Attempt>();
        assert!(driver.world().snapshot() == board && attempt.chosen.origin == origin);
        assert_eq!(attempt.strikes_left(driver.grid().replay()), 0);
    }
}

#[test]
fn a_level_hurries_only_once_the_player_can_do_no_more() {
    let mut driver = Driver::with("", None);
    driver.send(start_level("shield"));
    driver.send(PlaybackCommand::Play);
    driver.pass(1.0);
    assert!(driver.world().generation() <= 15);

    let level = level_named("shield").level.clone().unwrap();
    driver.send(RunCommand::Restart);
    for event in &level.solution {
        driver.run(event.generation - driver.world().generation());
        driver.send(EditCommand::Act(event.action.clone()));
    }
    driver.send(PlaybackCommand::Play);
    let unhurried_seconds = level.rules.deadline as f64 / driver.get::<Playback>().speed();
    driver.pass(unhurried_seconds / 2.0);
    let standing = driver.table::<Attempt>().standing();
    assert_eq!(standing.verdict.stars(), 3);
    assert_eq!(standing.generation, level.rules.deadline);
}

#[test]
fn a_dragged_line_is_a_move_that_outlasts_a_reload_and_can_be_taken_back() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::at(Venue::Page, "", Some(home.path()));
    let moves = |driver: &Driver| driver.table::<Attempt>().referee.moves().len();
    driver.send(start_level("gap"));
    driver.click(33, 40);
    assert!(moves(&driver) == 0 && driver.was_told("Drag to draw"));
    driver.drag(Point::new(20, 8), Point::new(42, 8));
    assert_eq!(moves(&driver), 1);

    let mut driver = driver.reloaded(home.path());
    assert_eq!(moves(&driver), 1);
    driver.send(GameCommand::TakeBackMove);
    driver.drag(Point::new(33, 40), Point::new(44, 40));
    driver.send(LevelCommand::SkipToEnd);
    driver.pass(2.0);
    assert_eq!(driver.table::<Attempt>().standing().verdict.stars(), 3);
}

#[test]
fn the_ghost_of_a_strike_is_where_life_then_comes() {
    let mut driver = Driver::with("", None);
    driver.send(start_level("first-light"));
    driver.send(PointerCommand::Hover(Some(Spot::middle_of(Point::new(
        15, 38,
    )))));
    let promised: Vec<Point> = driver
        .get::<Ghost>()
        .specks
        .iter()
        .map(|speck| speck.cell)
        .collect();
    assert!(promised.contains(&Point::new(24, 35)));
    driver.click(15, 38);
    let mut unlit = promised;
    for _ in 0..16 {
        driver.run(1);
        unlit.retain(|&cell| driver.world().living_cell(cell) == Cell::Dead);
    }
    assert_eq!(unlit, []);
}

#[test]
fn a_sparks_trail_grows_with_it_and_is_undone_by_a_rewind() {
    let mut driver = Driver::with("", None);
    driver.send(start_level("first-light"));
    driver.click(15, 38);
    let side_at = |driver: &Driver, x, y| {
        driver
            .get::<Trail>()
            .burned
            .get(&Point::new(x, y))
            .map(|burn| burn.side)
    };
    driver.run(40);
    assert_eq!(
        [side_at(&driver, 24, 20), side_at(&driver, 40, 30)],
        [Some(Cell::Blue), None]
    );
    driver.send(HistoryCommand::Seek(8));
    assert_eq!(
        [side_at(&driver, 20, 38), side_at(&driver, 24, 20)],
        [Some(Cell::Blue), None]
    );
    driver.send(GameCommand::TakeBackMove);
    assert!(driver.get::<Trail>().burned.is_empty());
}

#[test]
fn a_trail_is_as_old_as_its_spark_and_not_as_its_embers() {
    let mut driver = Driver::with("", None);
    driver.send(start_level("first-light"));
    driver.click(15, 38);
    driver.run(20);
    let world = driver.world();
    for (&cell, burn) in &driver.get::<Trail>().burned {
        let is_alive = world.living_cell(cell) == Cell::Blue;
        assert_eq!(burn.generation == world.generation(), is_alive);
    }
    assert!(driver.get::<Trail>().burned.len() > 30);
}
