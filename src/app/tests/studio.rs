use std::{fs, path::Path};

use bevy_egui::egui::{Event, Key, Modifiers, Pos2, Rect, vec2};
use egui_kittest::kittest::Queryable;

use super::overlay_driver::Desk;
use crate::{
    app::{
        board::View,
        command::{Command, Showing, StudioCommand},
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
fn in_studio(home: Option<&Path>) -> Desk {
    let mut desk = Desk::with("density = 0.3", home);
    desk.run(100);
    desk.click("Studio");
    desk.key(Modifiers::NONE, Key::Home);
    desk
}

fn studio(desk: &Desk) -> &Studio {
    desk.harness.state().get()
}

fn direction(desk: &Desk) -> &Direction {
    &desk.harness.state().grid().direction
}

fn place(desk: &Desk, label: &str) -> Rect {
    desk.harness.get_by_label(label).rect()
}

/// A frame passes between the steps, as under a hand.
fn drag(desk: &mut Desk, from: Pos2, to: Pos2) {
    desk.harness.hover_at(from);
    desk.harness.step();
    desk.harness.drag_at(from);
    for share in [0.0, 0.5, 1.0] {
        desk.harness.hover_at(from.lerp(to, share));
        desk.harness.run_steps(2);
    }
    desk.harness.drop_at(to);
    desk.settle();
}

fn add_title(desk: &mut Desk) {
    desk.click("Add a title");
    for letters in ["Our ", "turn"] {
        desk.harness.event(Event::Text(letters.to_owned()));
        desk.key(Modifiers::NONE, Key::R);
    }
    desk.key(Modifiers::NONE, Key::Enter);
}

#[test]
fn a_new_title_takes_the_keys_is_saved_and_is_undone_in_two_steps() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = in_studio(Some(home.path()));
    add_title(&mut desk);
    assert_eq!(direction(&desk).titles[&0].text, "Our turn");
    desk.driver().pass(4.0);
    assert!(
        fs::read_to_string(home.path().join("autosave-1.toml"))
            .unwrap()
            .contains("Our turn")
    );
    desk.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(direction(&desk).titles[&0].text, "Title");
    desk.key(Modifiers::COMMAND, Key::Z);
    assert!(direction(&desk).titles.is_empty());
    desk.key(Modifiers::COMMAND, Key::Y);
    assert_eq!(direction(&desk).titles[&0].text, "Title");

    // Keys never reach the hidden board, and on it the whole visit is one step.
    desk.key(Modifiers::NONE, Key::R);
    desk.click("Back to the board");
    desk.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(
        (direction(&desk), desk.world().generation()),
        (&Direction::default(), 100)
    );
}

#[test]
fn blocks_handles_words_and_the_picture_can_be_dragged() {
    let mut desk = in_studio(None);
    add_title(&mut desk);
    let span = |desk: &Desk| direction(desk).titles.blocks()[0].generations.clone();
    assert_eq!(span(&desk), 0..30);
    let ruler = place(&desk, "Playhead");
    let second = vec2(ruler.width() / 10.0, 0.0);
    let block = place(&desk, "Title: Our turn");
    drag(&mut desk, block.center(), block.center() + 2.0 * second);
    assert_eq!(span(&desk), 20..50);
    let end = place(&desk, "Title: Our turn").right_center() - vec2(2.0, 0.0);
    drag(&mut desk, end, end + second);
    assert_eq!(span(&desk), 20..60);

    desk.driver()
        .send(Command::Studio(StudioCommand::Scrub(4.0)));
    desk.settle();
    let picture = place(&desk, "Preview");
    let words = place(&desk, "Title on the picture").center();
    drag(&mut desk, words, picture.lerp_inside(vec2(0.3, 0.8)));
    let [across, down] = direction(&desk).titles[&20].lettering.place.unwrap();
    assert!((across.get() - 0.3).abs() < 0.01 && (down.get() - 0.8).abs() < 0.01);

    desk.click("Fills the frame");
    drag(
        &mut desk,
        picture.center(),
        picture.center() + vec2(0.0, 0.45 * picture.height()),
    );
    let area = direction(&desk).cue(40).shot.area.unwrap();
    assert_eq!(area.y, 0);

    let [first, last] = ["Trim the start", "Trim the end"].map(|name| place(&desk, name).center());
    drag(&mut desk, last, first.lerp(last, 0.5));
    assert!(direction(&desk).clip.to.unwrap().abs_diff(50) <= 1);
    desk.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(studio(&desk).pacing.to, 100);
}

#[test]
fn record_renders_a_save_to_the_frames_that_the_studio_exported() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = in_studio(Some(home.path()));
    desk.click("9:16");
    add_title(&mut desk);
    desk.click("Direct it for me");
    let mut small = studio(&desk).direction.clone();
    assert!(!small.speeds.is_empty());
    small.clip.resolution = Some(Viewport {
        width: 90,
        height: 160,
    });
    small.clip.duration = "1".parse().ok();
    let driver = desk.driver();
    let mut preferences = driver.get::<Preferences>().clone();
    preferences.clips.container = Container::Frames;
    driver.send(Command::SetPreferences(preferences));
    driver.send(Command::Studio(StudioCommand::Edit(small.into())));
    desk.click("Export");
    assert!(desk.says("Saved") && desk.harness.query_by_label("Folder").is_some());

    let [save, again] = ["save.toml", "again"].map(|name| home.path().join(name));
    desk.driver().choose_file(Purpose::Save, &save);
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
    let mut desk = Desk::with("pattern = 'diehard'", None);
    desk.click("Studio");
    desk.click("Speed and loop");
    desk.click("Seamless loop");
    for _ in 0..100 {
        desk.harness.step();
    }
    assert!(desk.says("dies out at generation 130"));
}

#[test]
fn one_click_in_any_pane_of_a_live_comparison_acts_on_all() {
    let mut desk = Desk::with("", None);
    desk.click("Skip");
    desk.run(20);
    desk.key(Modifiers::NONE, Key::C);
    let Showing::Split(_, split) = desk.harness.state().get::<View>().place.showing else {
        panic!("there is no split view");
    };
    let to_second = split.area(1).top_left();
    let in_second = desk.position((55, 12)) + vec2(to_second.x as f32, to_second.y as f32);
    desk.drag_between(Modifiers::NONE, &[in_second]);
    desk.run(5);
    let twins: &Twins = desk.harness.state().get();
    for twin in twins.iter() {
        let centre = twin.world().revolutions()[0].revolution.centre();
        assert_eq!(
            (centre.x, centre.y, twin.world().generation()),
            (55, 12, 25)
        );
    }
    // The second has the run's own polarization.
    assert!(
        twins[1].world().hash() == desk.world().hash()
            && twins[0].world().hash() != desk.world().hash()
    );
    desk.key(Modifiers::NONE, Key::C);
    assert!(desk.harness.state().get::<View>().place.showing == Showing::Board);
}
