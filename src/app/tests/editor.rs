use std::fs;

use super::{
    driver::{Driver, EMPTY},
    overlay_driver::Desk,
};
use crate::{
    app::{
        command::Command,
        mode::Mode,
        modes::{campaign::Attempt, editor::Workbench},
    },
    game::authoring::{Problem, Review},
    platform::dialog::Purpose,
    sim::Cells,
};

fn review(desk: &mut Desk) -> Review {
    desk.driver().get::<Workbench>().review.clone()
}

#[test]
fn a_level_is_drawn_won_saved_and_opened_by_another_player() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::with(EMPTY, Some(home.path()));
    desk.driver().send(Command::MakeLevel);
    desk.settle();
    desk.drag(&[(30, 30), (35, 35), (39, 37)]);
    assert!(matches!(review(&mut desk), Review::Untried));
    desk.driver().send(Command::SaveLevel);
    assert!(!home.path().join("clips").exists());

    desk.click("Try it");
    desk.drag(&[(34, 34)]);
    desk.run(5);
    assert!(desk.says("You won"));
    desk.click("Save the level");

    let saved = fs::read_dir(home.path().join("clips")).unwrap().next();
    let mut other = Driver::with("", None);
    other.choose_file(Purpose::Open, &saved.unwrap().unwrap().path());
    assert_eq!(other.mode(), Mode::Campaign);
    let zone = other.get::<Attempt>().rules().goals[0].zone.unwrap();
    assert_eq!([zone.x, zone.y, zone.width, zone.height], [30, 30, 10, 8]);
    other.click(34, 34);
    other.run(5);
    assert_eq!(other.get::<Attempt>().standing.verdict.stars(), 3);
}

#[test]
fn a_level_that_wins_itself_is_told_so_and_the_sandbox_waits_unchanged() {
    let mut desk = Desk::with("", None);
    desk.run(3);
    let sandbox = desk.world().hash();
    desk.driver().send(Command::MakeLevel);
    desk.settle();
    desk.drag(&[(50, 30), (55, 40), (60, 45)]);
    assert!(matches!(
        review(&mut desk),
        Review::Flawed(Problem::SelfWinning { .. })
    ));
    assert!(desk.says("It wins itself"));
    desk.driver().send(Command::TryLevel);
    assert_eq!(desk.driver().mode(), Mode::Editor);
    desk.driver().send(Command::SwitchTo(Mode::Sandbox));
    assert_eq!(desk.world().hash(), sandbox);
}
