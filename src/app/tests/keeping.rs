//! That what a player makes is never lost: not by opening something else, a reload, an exit or a second window.

use std::{fs, path::Path};

use super::driver::{Driver, EMPTY, level_named, start_level};
use crate::{
    app::{
        board::View,
        command::{
            DraftCommand, EditCommand, GameCommand, HistoryCommand, LabCommand, Lane, LevelCommand,
            LinkCommand, Pane, PaneCommand, PlaybackCommand, PointerCommand, Pressing, RunCommand,
            SandboxCommand, SelectionCommand, ShelfCommand, StudioCommand, StudyPlan, ViewCommand,
        },
        mode::Mode,
        modes::{editor::Workbench, lab::Lab},
        runs::Keeper,
    },
    game::{Attempt, Verdict, authoring::Review, campaign},
    history::Role,
    link,
    paint::Spot,
    platform::{Venue, dialog::Purpose},
    scenario::{self, demos, worlds},
    sim::{Action, Cells, Point},
};

const GUN: &str = "pattern = 'gosper-glider-gun'";

fn tab(text: &str, home: &Path) -> Driver {
    Driver::at(Venue::Page, text, Some(home))
}

fn stamp(driver: &mut Driver, x: i64, y: i64) {
    driver.send(SelectionCommand::Paste("b2o$2o$bo!".to_owned()));
    driver.click(x, y);
}

fn paste_link_to(text: &str, driver: &mut Driver) {
    let code = link::code_of(&demos::built_in(text)).unwrap();
    driver.send(SelectionCommand::Paste(code.to_string()));
}

fn add_title(driver: &mut Driver) {
    driver.send(PaneCommand::Toggle(Pane::Studio));
    driver.send(StudioCommand::Add(Lane::Words(Role::Title)));
    driver.send(PaneCommand::Close(Pane::Studio));
}

fn moves(driver: &Driver) -> usize {
    driver.table::<Attempt>().referee.moves().len()
}

#[test]
fn a_world_outlasts_a_gallery_world_a_demo_a_lab_point_and_a_link() {
    let lab_point = |driver: &mut Driver| {
        let plan = StudyPlan {
            repeats: 1,
            generations: 2,
            ..driver.get::<Lab>().plan.clone()
        };
        driver.gesture([
            RunCommand::SwitchTo(Mode::LAB).into(),
            LabCommand::PlanStudy(plan).into(),
            LabCommand::StartStudy.into(),
        ]);
        let row = driver.get::<Lab>().study.as_ref().unwrap().rows[3];
        driver.send(LabCommand::LoadRun(row));
    };
    let ways: [fn(&mut Driver); 4] = [
        |driver| driver.send(SandboxCommand::OpenWorld(&worlds::all()[3])),
        |driver| {
            driver.send(RunCommand::Open(
                demos::all().next().unwrap().1.clone().into(),
            ))
        },
        lab_point,
        |driver| {
            paste_link_to(GUN, driver);
            driver.send(RunCommand::Open(
                demos::all().next().unwrap().1.clone().into(),
            ));
        },
    ];
    for open_another in ways {
        let home = tempfile::tempdir().unwrap();
        let mut driver = tab(EMPTY, home.path());
        stamp(&mut driver, 10, 10);
        stamp(&mut driver, 40, 40);
        let mine = driver.world().snapshot();
        open_another(&mut driver);
        driver.pass(2.0);
        assert!(driver.world().snapshot() != mine);

        let mut driver = driver.reloaded(home.path());
        let mut worlds = driver.shelf();
        worlds.retain(|label| label.mode == Mode::SANDBOX.word);
        assert_eq!(worlds.len(), 1, "what was only looked at is not kept");
        driver.send(ShelfCommand::OpenRun(worlds[0].id));
        assert!(driver.world().snapshot() == mine);
    }
}

#[test]
fn a_reload_comes_back_to_the_generation_the_camera_and_the_pause_and_undo_still_works() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = tab("density = 0.3", home.path());
    let mut boards = Vec::new();
    let steps: [fn(&mut Driver); 6] = [
        |driver| driver.click(11, 12),
        |driver| driver.send(RunCommand::RestartWithNewSeed),
        |driver| driver.click(30, 30),
        add_title,
        |driver| stamp(driver, 50, 20),
        |driver| driver.send(EditCommand::ClearBoard),
    ];
    for step in steps {
        driver.run(4);
        driver.send(HistoryCommand::StepBack);
        boards.push((
            driver.world().snapshot(),
            driver.grid().direction.clone(),
            driver.grid().end(),
        ));
        step(&mut driver);
    }
    let cleared = driver.world().snapshot();
    driver.send(HistoryCommand::Undo);
    driver.gesture([
        HistoryCommand::Seek(5).into(),
        ViewCommand::Pan(Spot { x: 40.0, y: -7.0 }).into(),
    ]);
    let left = driver.world().snapshot();
    let camera = driver.get::<View>().camera;

    let mut driver = driver.reloaded(home.path());
    driver.pass(1.0);
    assert!(driver.world().snapshot() == left && !driver.is_playing());
    assert_eq!(driver.get::<View>().camera, camera);
    driver.send(HistoryCommand::Redo);
    assert!(driver.world().snapshot() == cleared);
    driver.send(HistoryCommand::Undo);
    boards.pop();
    while let Some((board, direction, end)) = boards.pop() {
        driver.send(HistoryCommand::Undo);
        assert!(driver.world().snapshot() == board, "step {}", boards.len());
        assert_eq!(
            (&driver.grid().direction, driver.grid().end()),
            (&direction, end)
        );
    }
    assert!(!driver.grid().can_undo());
}

#[test]
fn a_reload_comes_back_to_every_mode_even_if_it_was_only_looked_at() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = tab("", home.path());
    driver.send(PlaybackCommand::Play);
    driver.pass(1.0);
    let sandbox = driver.world().snapshot();
    driver.send(DraftCommand::MakeLevel);
    for mode in [
        Mode::EDITOR,
        Mode::TIDES,
        Mode::CAMPAIGN,
        Mode::MAP_DUEL,
        Mode::DUEL,
        Mode::LAB,
        Mode::SANDBOX,
    ] {
        driver.send(RunCommand::SwitchTo(mode));
        let board = driver.world().snapshot();
        driver = driver.reloaded(home.path());
        assert!(
            driver.mode() == mode && driver.world().snapshot() == board,
            "{mode}"
        );
    }
    assert!(driver.world().snapshot() == sandbox && driver.is_playing());
    assert_eq!(driver.shelf(), []);
}

#[test]
fn what_is_made_of_a_link_is_kept_with_its_studio_edits() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = tab("", home.path());
    paste_link_to(GUN, &mut driver);
    driver.run(20);
    add_title(&mut driver);
    driver.run(7);
    let left = (driver.world().snapshot(), driver.grid().direction.clone());
    let mut driver = driver.reloaded(home.path());
    assert!((driver.world().snapshot(), driver.grid().direction.clone()) == left);
    assert!(!left.1.titles.is_empty());

    paste_link_to(
        include_str!("../../../assets/levels/flag.toml"),
        &mut driver,
    );
    driver.click(20, 20);
    let driver = driver.reloaded(home.path());
    assert_eq!((driver.mode(), moves(&driver)), (Mode::CAMPAIGN, 1));
}

#[test]
fn a_level_that_is_being_made_outlasts_an_exit_and_every_file_of_it_is_a_level() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("mine.toml");
    let saved_level = |driver: &mut Driver| {
        driver.choose_file(Purpose::Save, &path);
        scenario::from_toml(&fs::read_to_string(&path).unwrap())
            .unwrap()
            .level
            .unwrap()
    };
    let mut driver = tab(EMPTY, home.path());
    driver.gesture([
        DraftCommand::MakeLevel.into(),
        PointerCommand::Press(Spot::middle_of(Point::new(30, 30)), Pressing::Plain).into(),
        PointerCommand::MoveTo(Point::new(39, 37)).into(),
        PointerCommand::Release.into(),
    ]);
    assert_eq!(saved_level(&mut driver).solution, []);
    driver.send(DraftCommand::TryLevel);
    driver.click(34, 34);
    let mut driver = driver.reloaded(home.path());
    driver.play_out();
    assert_eq!(saved_level(&mut driver).solution.len(), 1);
    driver.send(LinkCommand::ShareAsFile);
    let sent = fs::read_to_string(home.path().join("clips/my-level.toml")).unwrap();
    assert_eq!(sent, fs::read_to_string(&path).unwrap());
    driver.end_abruptly();

    let mut driver = Driver::with("", Some(home.path()));
    assert_eq!(driver.shelf().len(), 1, "a trial is a part of its draft");
    driver.send(RunCommand::SwitchTo(Mode::EDITOR));
    assert!(matches!(driver.get::<Workbench>().review, Review::Finished));
}

fn level_with_strikes(count: u32) -> usize {
    let strikes =
        |entry: &campaign::BuiltInLevel| entry.scenario.level.as_ref().unwrap().rules.strikes;
    let has_enough = |entry| {
        strikes(entry).is_some_and(|strikes| strikes.count == count && strikes.zone.is_none())
    };
    let side_chapter = campaign::road().end;
    side_chapter
        + campaign::levels()[side_chapter..]
            .iter()
            .position(has_enough)
            .unwrap()
}

#[test]
fn a_move_is_taken_back_after_a_reload_and_past_a_studio_edit() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = tab("", home.path());
    driver.send(LevelCommand::StartLevel(level_with_strikes(2)));
    driver.click(10, 10);
    driver.run(3);
    let before = driver.world().snapshot();
    driver.click(20, 20);
    driver.pass(0.3);
    add_title(&mut driver);
    let after = driver.world().snapshot();

    let mut driver = driver.reloaded(home.path());
    driver.send(GameCommand::TakeBackMove);
    assert!(driver.world().snapshot() == before && !driver.grid().direction.titles.is_empty());
    driver.send(HistoryCommand::Redo);
    assert!(driver.world().snapshot() == after);
    driver.gesture([HistoryCommand::Undo.into(), HistoryCommand::Undo.into()]);
    assert_eq!((moves(&driver), driver.world().generation()), (0, 0));
}

#[test]
fn rewinding_to_the_start_gives_back_a_strike_that_was_made_there() {
    let mut driver = Driver::with("", None);
    driver.send(start_level("spark"));
    driver.click(5, 5);
    driver.pass(0.5);
    driver.send(HistoryCommand::GoToStart);
    assert_eq!(
        driver
            .table::<Attempt>()
            .strikes_left(driver.grid().replay()),
        1
    );
    driver.click(30, 31);
    let centres: Vec<_> = driver
        .world()
        .strikes()
        .iter()
        .map(|placed| placed.revolution.centre())
        .collect();
    assert_eq!((centres, moves(&driver)), (vec![Point::new(30, 31)], 1));
}

#[test]
fn an_attempt_outlasts_a_click_on_its_level_a_level_file_and_a_second_thought_about_a_win() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::with("", Some(home.path()));
    let Action::Strike(strike) = level_named("spark").level.as_ref().unwrap().solution[0].action
    else {
        panic!("the first level is won by a strike")
    };
    driver.gesture([
        start_level("spark").into(),
        LevelCommand::SetStrength(strike.strength).into(),
    ]);
    driver.click(strike.x, strike.y);
    driver.send(start_level("spark"));
    assert_eq!(moves(&driver), 1);
    driver.open(include_str!("../../../assets/levels/flag.toml"));
    driver.send(start_level("spark"));
    assert_eq!(moves(&driver), 1);

    driver.play_out();
    driver.send(HistoryCommand::GoToStart);
    driver.click(5, 5);
    assert_eq!(driver.table::<Attempt>().standing().verdict, Verdict::Open);
    let progress: Vec<_> = driver
        .shelf()
        .into_iter()
        .map(|label| label.summary.progress)
        .collect();
    assert_eq!(progress, ["Under way", "★★★"]);
}

#[test]
fn the_last_run_is_offered_however_the_window_ended() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::with("", Some(home.path()));
    driver.click(11, 12);
    driver.run(70);
    driver.click(40, 41);
    driver.run(3);
    let left = driver.world().snapshot();
    driver.gesture([
        PaneCommand::LargerOverlay.into(),
        RunCommand::SwitchTo(Mode::CAMPAIGN).into(),
    ]);
    driver.end_abruptly();

    let mut driver = Driver::with(EMPTY, Some(home.path()));
    assert!(driver.was_told("Your last run") && driver.world().census().population() == 0);
    assert_eq!(
        driver.get::<crate::app::preferences::Preferences>().zoom(),
        1.1
    );
    driver.accept_offer();
    assert!(driver.world().snapshot() == left);
}

#[test]
fn two_windows_that_act_in_one_run_each_keep_their_own() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Driver::with(EMPTY, Some(home.path()));
    stamp(&mut first, 10, 10);
    let id = first.shelf()[0].id;
    let mut second = Driver::with("", Some(home.path()));
    second.gesture([
        ShelfCommand::OpenRun(id).into(),
        ShelfCommand::RenameRun(id, "Ours".to_owned()).into(),
    ]);
    stamp(&mut first, 30, 30);
    assert_eq!(
        first
            .shelf()
            .iter()
            .map(|label| label.name())
            .collect::<Vec<_>>(),
        ["Ours"]
    );

    second.run(2);
    assert_eq!(second.shelf().len(), 1, "watching makes no copy");
    stamp(&mut second, 50, 50);
    let labels = second.shelf();
    assert!(second.was_told("goes on as a copy"));
    let boards = [second.world().snapshot(), first.world().snapshot()];
    drop((first, second));
    let mut third = Driver::with("", Some(home.path()));
    assert_eq!(labels.len(), 2);
    for (label, board) in labels.iter().zip(boards) {
        third.send(ShelfCommand::OpenRun(label.id));
        assert!(third.world().snapshot() == board);
    }
}

#[test]
fn when_nothing_can_be_written_it_says_so_and_saves_all_once_it_can() {
    let home = tempfile::tempdir().unwrap();
    let obstacle = home.path().join("shelf");
    fs::write(&obstacle, "").unwrap();
    let mut driver = Driver::with(EMPTY, Some(home.path()));
    stamp(&mut driver, 10, 10);
    assert!(driver.was_told("Play is not being saved") && driver.get::<Keeper>().has_failed());
    driver.open(GUN);
    stamp(&mut driver, 90, 90);
    fs::remove_file(obstacle).unwrap();
    driver.wait(4.0);
    assert!(driver.shelf().len() == 2 && !driver.get::<Keeper>().has_failed());
}
