use std::{fs, path::Path};

use bevy_egui::egui::{Event, Key, Modifiers, Pos2, Rect, vec2};
use egui_kittest::kittest::Queryable;

use super::{driver::Driver, overlay_driver::OverlayDriver};
use crate::{
    app::{
        board::{Shown, View},
        command::{Command, PreferenceCommand, Showing, StudioCommand},
        preferences::Preferences,
        simulation::Twins,
        studio::Studio,
    },
    history::{Direction, Track},
    paint::Viewport,
    platform::dialog::Purpose,
    sim::Cells,
    video::Container,
};

/// On ten seconds of a soup, paused at its start.
fn in_studio(home: Option<&Path>) -> OverlayDriver {
    let mut overlay = OverlayDriver::with("density = 0.3", home);
    overlay.run(100);
    overlay.click("Studio");
    overlay.click("No template");
    overlay.key(Modifiers::NONE, Key::Home);
    overlay
}

fn studio(overlay: &OverlayDriver) -> &Studio {
    overlay.harness.state().get()
}

fn direction(overlay: &OverlayDriver) -> &Direction {
    &overlay.harness.state().grid().direction
}

fn place(overlay: &OverlayDriver, label: &str) -> Rect {
    overlay.harness.get_by_label(label).rect()
}

/// A frame passes between the steps, as under a hand.
fn drag(overlay: &mut OverlayDriver, from: Pos2, to: Pos2) {
    overlay.harness.hover_at(from);
    overlay.harness.step();
    overlay.harness.drag_at(from);
    for share in [0.0, 0.5, 1.0] {
        overlay.harness.hover_at(from.lerp(to, share));
        overlay.harness.run_steps(2);
    }
    overlay.harness.drop_at(to);
    overlay.settle();
}

fn add_title(overlay: &mut OverlayDriver) {
    overlay.click("Add a title");
    for letters in ["Our ", "turn"] {
        overlay.harness.event(Event::Text(letters.to_owned()));
        overlay.key(Modifiers::NONE, Key::R);
    }
    overlay.key(Modifiers::NONE, Key::Enter);
}

#[test]
fn a_new_title_takes_the_keys_is_saved_and_is_undone_in_two_steps() {
    let home = tempfile::tempdir().unwrap();
    let mut overlay = in_studio(Some(home.path()));
    add_title(&mut overlay);
    assert_eq!(direction(&overlay).titles[&0].text, "Our turn");
    overlay.driver().pass(4.0);
    let copy = tempfile::tempdir().unwrap();
    let mut later = Driver::after_kill(home.path(), copy.path());
    later.accept_offer();
    assert_eq!(later.grid().direction.titles[&0].text, "Our turn");
    overlay.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(direction(&overlay).titles[&0].text, "Title");
    overlay.key(Modifiers::COMMAND, Key::Z);
    assert!(direction(&overlay).titles.is_empty());
    overlay.key(Modifiers::COMMAND, Key::Y);
    assert_eq!(direction(&overlay).titles[&0].text, "Title");

    // Keys never reach the hidden board, and on it the whole visit is one step.
    overlay.key(Modifiers::NONE, Key::R);
    overlay.click("Back to the board");
    overlay.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(
        (direction(&overlay), overlay.world().generation()),
        (&Direction::default(), 100)
    );
}

#[test]
fn blocks_handles_words_and_the_picture_can_be_dragged() {
    let mut overlay = in_studio(None);
    add_title(&mut overlay);
    let span = |overlay: &OverlayDriver| direction(overlay).titles.blocks()[0].generations.clone();
    assert_eq!(span(&overlay), 0..30);
    let ruler = place(&overlay, "Playhead");
    let second = vec2(ruler.width() / 10.0, 0.0);
    let block = place(&overlay, "Title: Our turn");
    drag(&mut overlay, block.center(), block.center() + 2.0 * second);
    assert_eq!(span(&overlay), 20..50);
    let end = place(&overlay, "Title: Our turn").right_center() - vec2(2.0, 0.0);
    drag(&mut overlay, end, end + second);
    assert_eq!(span(&overlay), 20..60);

    overlay
        .driver()
        .send(Command::Studio(StudioCommand::Scrub(4.0)));
    overlay.settle();
    let picture = place(&overlay, "Preview");
    let words = place(&overlay, "Title on the picture").center();
    drag(&mut overlay, words, picture.lerp_inside(vec2(0.3, 0.8)));
    let [across, down] = direction(&overlay).titles[&20].lettering.place.unwrap();
    assert!((across.get() - 0.3).abs() < 0.01 && (down.get() - 0.8).abs() < 0.01);

    overlay.click("Fills the frame");
    drag(
        &mut overlay,
        picture.center(),
        picture.center() + vec2(0.0, 0.45 * picture.height()),
    );
    let area = direction(&overlay).cue(40).shot.area.unwrap();
    assert_eq!(area.y, 0);

    let [first, last] =
        ["Trim the start", "Trim the end"].map(|name| place(&overlay, name).center());
    drag(&mut overlay, last, first.lerp(last, 0.5));
    assert!(direction(&overlay).clip.to.unwrap().abs_diff(50) <= 1);
    overlay.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(studio(&overlay).pacing.to, 100);
}

#[test]
fn record_renders_a_save_to_the_frames_that_the_studio_exported() {
    let home = tempfile::tempdir().unwrap();
    let mut overlay = in_studio(Some(home.path()));
    overlay.click("9:16");
    add_title(&mut overlay);
    overlay.click("Direct it for me");
    let mut small = studio(&overlay).direction.clone();
    assert!(!small.speeds.is_empty());
    small.clip.resolution = Some(Viewport {
        width: 90,
        height: 160,
    });
    small.clip.duration = "1".parse().ok();
    let driver = overlay.driver();
    let mut preferences = driver.get::<Preferences>().clone();
    preferences.clips.container = Container::Frames;
    driver.send(PreferenceCommand::SetPreferences(preferences));
    driver.send(Command::Studio(StudioCommand::Edit(small.into())));
    overlay.click("Export");
    assert!(overlay.says("Saved") && overlay.harness.query_by_label("Folder").is_some());

    let [save, again] = ["save.toml", "again"].map(|name| home.path().join(name));
    overlay.driver().choose_file(Purpose::Save, &save);
    crate::cli::run_with(&[
        "record",
        save.to_str().unwrap(),
        "--out",
        again.to_str().unwrap(),
    ])
    .unwrap();
    let exported = home.path().join("clips/our-turn-vertical-1s");
    assert_eq!(fs::read_dir(&exported).unwrap().count(), 30);
    for frame in 0..30 {
        let read = |folder: &Path| fs::read(folder.join(format!("{frame:06}.png"))).unwrap();
        assert!(read(&exported) == read(&again), "frame {frame}");
    }
}

#[test]
fn a_loop_that_cannot_be_found_says_so_on_the_picture() {
    let mut overlay = OverlayDriver::with("pattern = 'diehard'", None);
    overlay.click("Studio");
    overlay.click("Speed and loop");
    overlay.click("Seamless loop");
    for _ in 0..100 {
        overlay.harness.step();
    }
    assert!(overlay.says("dies out at generation 130"));
}

#[test]
fn one_click_in_any_pane_of_a_live_comparison_acts_on_all() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.click("Skip");
    overlay.run(20);
    overlay.key(Modifiers::NONE, Key::C);
    let Showing::Split(_, split) = overlay.harness.state().get::<View>().place.showing else {
        panic!("there is no split view");
    };
    let to_second = split.area(1).top_left();
    let in_second = overlay.position((55, 12)) + vec2(to_second.x as f32, to_second.y as f32);
    overlay.drag_between(Modifiers::NONE, &[in_second]);
    overlay.run(5);
    let twins: &Twins = overlay.harness.state().get();
    for twin in twins.iter() {
        let centre = twin.world().revolutions()[0].revolution.centre();
        assert_eq!(
            (centre.x, centre.y, twin.world().generation()),
            (55, 12, 25)
        );
    }
    // The second has the run's own polarization.
    assert!(
        twins[1].world().hash() == overlay.world().hash()
            && twins[0].world().hash() != overlay.world().hash()
    );
    overlay.key(Modifiers::NONE, Key::C);
    assert!(overlay.harness.state().get::<View>().place.showing == Showing::Board);
}

#[test]
fn values_that_were_just_typed_count_when_export_is_clicked() {
    let home = tempfile::tempdir().unwrap();
    let clip = "[clip]\nresolution = '160x90'\ncompare = 'polarization=0,0.3'";
    let mut overlay = OverlayDriver::with(clip, Some(home.path()));
    overlay.run(4);
    overlay.click("Studio");
    overlay.click("Compare side by side");
    overlay.click("Compared values");
    overlay.key(Modifiers::COMMAND, Key::A);
    overlay.type_text("0,0.1,0.2,0.3");
    for _ in 0..2 {
        overlay.click("Export");
        overlay.driver().wait(1.0);
    }
    let files = fs::read_dir(home.path().join("clips")).unwrap();
    let clips: Vec<_> = files
        .map(|file| fs::read(file.unwrap().path()).unwrap())
        .collect();
    assert!(clips.len() == 2 && clips[0] == clips[1]);
    assert_eq!(overlay.driver().get::<Twins>().len(), 4);
}

#[test]
fn a_battle_takes_two_clicks_and_a_line_and_leaves_the_earlier_run_to_go_back_to() {
    let home = tempfile::tempdir().unwrap();
    let mut overlay = OverlayDriver::with("density = 0.3", Some(home.path()));
    overlay.run(20);
    overlay.drag(&[(20, 20)]);
    let earlier = overlay.world().hash();
    overlay.click("Studio");
    overlay.click("Battle");
    overlay
        .harness
        .event(Event::Text("Tea VS Coffee".to_owned()));
    overlay.settle();
    overlay.click("Make it");
    overlay.settle();
    let first = studio(&overlay).pacing.from;
    assert_eq!(
        direction(&overlay)
            .sides
            .named_in(&direction(&overlay).titles[&first].text),
        "Tea or Coffee:\nwho wins?"
    );
    assert!(overlay.says("Add a title") && studio(&overlay).pacing.seconds() == 15.0);

    overlay.click("Sides, logo and music");
    overlay.click("Red: Green");
    overlay.click("Back to the board");
    let shown = overlay.harness.state().get::<Shown>().lens.look.colours();
    assert!(shown.red.0 == [0x28, 0xbc, 0x58] && overlay.says("Coffee"));
    overlay.driver().pass(4.0);
    let copy = tempfile::tempdir().unwrap();
    let mut later = Driver::after_kill(home.path(), copy.path());
    later.accept_offer();
    assert_eq!(&later.grid().direction, direction(&overlay));
    overlay.send(crate::app::command::ShelfCommand::Resume);
    assert_eq!(overlay.world().hash(), earlier);
}

#[test]
fn a_template_for_this_run_is_one_step_of_undo_and_a_picture_becomes_its_logo() {
    let mut overlay = in_studio(None);
    let before = studio(&overlay).direction.clone();
    overlay.click("Templates");
    overlay.click("Comparison");
    overlay.key(Modifiers::NONE, Key::Enter);
    overlay.settle();
    let plan = &direction(&overlay).clip;
    assert!(plan.compare.is_some());
    assert_eq!(
        (plan.finale, studio(&overlay).pacing.seconds()),
        (Some(75), 10.0)
    );
    let photo = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/upright-phone.jpg");
    overlay.driver().choose_file(Purpose::Open, &photo);
    assert!(direction(&overlay).clip.logo.is_some());
    for _ in 0..2 {
        overlay.key(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(direction(&overlay), &before);
}

#[test]
fn a_longer_clip_runs_the_world_further_at_the_same_speed() {
    let mut overlay = in_studio(None);
    overlay.click("30");
    let pacing = &studio(&overlay).pacing;
    assert_eq!((pacing.to, pacing.seconds()), (300, 30.0));
    assert!((pacing.speed_at(50) - 10.0).abs() < 0.1);
}
