use std::fs;

use super::{
    driver::{Driver, EMPTY},
    overlay_driver::OverlayDriver,
};
use crate::{
    app::{
        command::{DraftCommand, RunCommand},
        mode::Mode,
        modes::editor::Workbench,
    },
    game::{
        Attempt,
        authoring::{Problem, Review},
    },
    platform::dialog::Purpose,
    sim::Cells,
};

fn review(overlay: &mut OverlayDriver) -> Review {
    overlay.driver().get::<Workbench>().review.clone()
}

#[test]
fn a_level_is_drawn_won_saved_and_opened_by_another_player() {
    let home = tempfile::tempdir().unwrap();
    let mut overlay = OverlayDriver::with(EMPTY, Some(home.path()));
    overlay.driver().send(DraftCommand::MakeLevel);
    overlay.settle();
    overlay.drag(&[(30, 30), (35, 35), (39, 37)]);
    assert!(matches!(review(&mut overlay), Review::Untried));
    overlay.driver().send(DraftCommand::SaveLevel);
    assert!(!home.path().join("clips").exists());

    overlay.click("Try it");
    overlay.drag(&[(34, 34)]);
    overlay.driver().play_out();
    overlay.settle();
    assert!(overlay.says("You won"));
    overlay.click("Save the level");

    let saved = fs::read_dir(home.path().join("clips")).unwrap().next();
    let mut other = Driver::with("", None);
    other.choose_file(Purpose::Open, &saved.unwrap().unwrap().path());
    assert_eq!(other.mode(), Mode::CAMPAIGN);
    let zone = other.table::<Attempt>().rules().goals[0].zone.unwrap();
    assert_eq!([zone.x, zone.y, zone.width, zone.height], [30, 30, 10, 8]);
    other.click(34, 34);
    other.play_out();
    assert_eq!(other.table::<Attempt>().standing().verdict.stars(), 3);
}

#[test]
fn a_level_that_wins_itself_is_told_so_and_the_sandbox_waits_unchanged() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.run(3);
    let sandbox = overlay.world().hash();
    overlay.driver().send(DraftCommand::MakeLevel);
    overlay.settle();
    overlay.drag(&[(50, 30), (55, 40), (60, 45)]);
    assert!(matches!(
        review(&mut overlay),
        Review::Flawed(Problem::SelfWinning { .. })
    ));
    assert!(overlay.says("It wins itself"));
    overlay.driver().send(DraftCommand::TryLevel);
    assert_eq!(overlay.driver().mode(), Mode::EDITOR);
    overlay.driver().send(RunCommand::SwitchTo(Mode::SANDBOX));
    assert_eq!(overlay.world().hash(), sandbox);
}
