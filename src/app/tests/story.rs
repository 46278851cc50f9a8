use bevy_egui::egui::{Key, Modifiers, Rect, Vec2, vec2};
use egui_kittest::kittest::Queryable;

use super::{driver::Driver, overlay_driver::OverlayDriver};
use crate::{
    app::{
        command::{Pane, PaneCommand, PlaybackCommand, SelectionCommand, StoryCommand},
        mode::Mode,
        sharing::Sharing,
        story::Reader,
        tools::Clipboard,
    },
    sim::Cells,
    story::{Exhibit, Move},
};

const PHONE: Vec2 = vec2(390.0, 844.0);

fn page(driver: &Driver) -> Option<&str> {
    Some(&driver.app.world().get_resource::<Reader>()?.page().title)
}

fn place(overlay: &OverlayDriver, label: &str) -> Rect {
    overlay.harness.get_by_label(label).rect()
}

fn turn_to(overlay: &mut OverlayDriver, title: &str) {
    while page(overlay.driver()) != Some(title) {
        overlay.tap("Next");
    }
}

fn wait(overlay: &mut OverlayDriver, seconds: f64) {
    overlay.driver().pass(seconds);
    overlay.settle();
}

#[test]
fn a_finger_reads_the_story_from_the_first_screen_to_the_lab_and_the_board_waits() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "", None);
    overlay.send(PlaybackCommand::Play);
    overlay.tap("Story");
    let behind = overlay.world().hash();
    overlay.tap("Step");
    assert!(overlay.says("One step is a generation"));

    turn_to(&mut overlay, "The revolution");
    let board = place(&overlay, "Board");
    overlay.stroke(&[0.2, 0.35, 0.5, 0.65].map(|across| board.lerp_inside([across, 0.5])));
    wait(&mut overlay, 1.0);
    assert!(overlay.says("Life out of nothing"));

    overlay.tap("Next");
    overlay.tap("It grows");
    overlay.tap("Next");
    let dial = overlay
        .harness
        .get_by_role(bevy_egui::egui::accesskit::Role::Slider)
        .rect();
    overlay.stroke(&[dial.center()]);
    wait(&mut overlay, 10.0);
    assert!(overlay.says("All 54 are dead") && overlay.says("Your guess was “It grows”"));

    overlay.tap("Next");
    overlay.stroke(&[place(&overlay, "Board").lerp_inside([3.5 / 8.0, 3.5 / 8.0])]);
    assert!(overlay.says("dies of mixed neighbours: 1 blue and 1 red"));

    turn_to(&mut overlay, "And in a crowd?");
    let chart = place(&overlay, "Chart");
    overlay.stroke(&[
        chart.lerp_inside([0.03, 0.1]),
        chart.lerp_inside([0.98, 0.9]),
    ]);
    let Exhibit::Many(crowd) = &overlay.driver().get::<Reader>().exhibit else {
        panic!()
    };
    let sketch: Option<Vec<f64>> = crowd.sketch.iter().copied().collect();
    assert!(sketch.unwrap().is_sorted_by(|left, right| left > right));

    turn_to(&mut overlay, "It is only a toy");
    assert_eq!(overlay.world().hash(), behind);
    overlay.tap("Run your own experiment");
    assert_eq!(
        (overlay.driver().mode(), page(overlay.driver())),
        (Mode::LAB, None)
    );
}

#[test]
fn a_story_that_was_left_opens_on_its_page_in_the_next_run_and_keys_stay_out_of_the_board() {
    let home = tempfile::tempdir().unwrap();
    let mut overlay = OverlayDriver::with("density = 0.3", Some(home.path()));
    let behind = overlay.world().hash();
    overlay.click("Story");
    for key in [
        Key::ArrowRight,
        Key::ArrowRight,
        Key::ArrowRight,
        Key::ArrowLeft,
        Key::N,
        Key::C,
        Key::G,
        Key::R,
    ] {
        overlay.key(Modifiers::NONE, key);
    }
    assert_eq!(page(overlay.driver()), Some("A gun"));
    overlay.key(Modifiers::NONE, Key::Escape);
    assert_eq!(
        (overlay.world().hash(), page(overlay.driver())),
        (behind, None)
    );
    drop(overlay);

    let mut driver = Driver::with("", Some(home.path()));
    driver.send(PaneCommand::Toggle(Pane::Story));
    assert_eq!(page(&driver), Some("A gun"));
}

#[test]
fn a_teachers_story_opens_from_its_text_and_from_its_link() {
    let mut teacher = Driver::with("", None);
    teacher.app.world_mut().resource_mut::<Sharing>().site = "https://example.org/".parse().ok();
    let copied = |driver: &mut Driver| {
        driver.send(StoryCommand::CopyLink);
        driver.get::<Clipboard>().0.clone().unwrap()
    };
    teacher.send(PaneCommand::Toggle(Pane::Story));
    assert_eq!(copied(&mut teacher), "https://example.org/?story");
    teacher.send(SelectionCommand::Paste(
        include_str!("../../../tests/saves/story-1.toml").to_owned(),
    ));
    assert_eq!(page(&teacher), Some("A guess"));

    let mut pupil = Driver::with("", None);
    pupil.send(SelectionCommand::Paste(copied(&mut teacher)));
    pupil.gesture([
        StoryCommand::Make(Move::Pick(1)).into(),
        StoryCommand::NextPage.into(),
    ]);
    pupil.send(StoryCommand::Make(Move::Slide("0.5".parse().unwrap())));
    pupil.pass(10.0);
    assert_eq!(
        pupil.get::<Reader>().found.as_ref().unwrap().text,
        "You said No. All 6 died."
    );
}

#[test]
fn a_paused_sandbox_tells_the_fate_of_the_cell_that_is_pointed_at() {
    let mut overlay = OverlayDriver::with(
        "size = '9x9'\npolarization = 0\nrevolutions = []\nposition = [3, 4]\ncells = 'BBR'",
        None,
    );
    let told = |overlay: &mut OverlayDriver, cell: (i64, i64)| {
        overlay.harness.hover_at(overlay.position(cell));
        overlay.harness.run_steps(30);
        super::inspection::words(overlay)
            .into_iter()
            .map(|words| words.text)
            .find(|text| text.contains("neighbour"))
    };
    assert_eq!(
        told(&mut overlay, (4, 4)).unwrap(),
        "Dies of mixed neighbours: 1 blue and 1 red, so neither side persuades it."
    );
    assert_eq!(
        told(&mut overlay, (4, 3)).unwrap(),
        "Is born blue: it has 3 neighbours, 2 of them blue."
    );
    overlay.send(PlaybackCommand::Play);
    assert_eq!(told(&mut overlay, (4, 4)), None);
}
