//! That each control sends the right command.

use std::fs;

use bevy_egui::egui::{self, Key, Modifiers, Pos2, accesskit::Toggled};
use egui_kittest::kittest::{NodeT, Queryable};
use proptest::prelude::*;

use super::{driver::EMPTY, overlay_driver::Desk};
use crate::{
    app::{
        command::Command, modes::lab::Lab, preferences::Preferences, simulation::Playback,
        tools::picked,
    },
    game::{
        campaign,
        duel::{self, Side},
    },
    paint::{Palette, Theme},
    scenario::{Scenario, demos, to_toml},
    sim::{Cells, Edges, Point, Rect},
    testing::{drawn, seeded},
};

#[test]
fn a_click_places_the_revolution_a_drag_carries_it_and_each_is_one_step_of_undo() {
    let mut desk = Desk::with("", None);
    desk.drag(&[(10, 60)]);
    desk.drag(&[(20, 20), (30, 25), (55, 12)]);
    assert_eq!(desk.centres(), [(55, 12)]);
    desk.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(desk.centres(), [(10, 60)]);
    desk.key(Modifiers::COMMAND, Key::Y);
    desk.run(1);
    assert_eq!(desk.world().bounds(), Some(Rect::new(45, 2, 21, 21)));
}

#[test]
fn revolutions_are_added_picked_resized_and_removed() {
    let mut desk = Desk::with("", None);
    desk.drag_between(Modifiers::SHIFT, &[desk.position((50, 50))]);
    desk.drag(&[(30, 30), (12, 12)]);
    desk.key(Modifiers::NONE, Key::CloseBracket);
    desk.key(Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(desk.centres(), [(12, 13), (50, 50)]);
    assert_eq!(desk.world().revolutions()[0].revolution.strength, 11);
    desk.click("Rules and world");
    desk.click("Revolutions");
    desk.harness
        .get_all_by_label("Remove")
        .next()
        .unwrap()
        .click();
    desk.settle();
    desk.click("On");
    desk.run(1);
    assert_eq!(
        (desk.centres(), desk.world().census().population()),
        (vec![(50, 50)], 0)
    );
}

#[test]
fn clicks_and_keys_meant_for_the_overlay_never_reach_the_board() {
    let mut desk = Desk::with("", None);
    desk.click("Patterns");
    desk.key(Modifiers::NONE, Key::R);
    desk.key(Modifiers::NONE, Key::Space);
    desk.key(Modifiers::NONE, Key::CloseBracket);
    let on_window = desk.harness.get_by_label("still lifes").rect().center();
    assert!(
        desk.harness
            .get_by_label("Board")
            .rect()
            .contains(on_window)
    );
    desk.drag_between(Modifiers::NONE, &[on_window]);
    let on_card = desk.harness.get_by_label("Generation 0").rect().center();
    desk.drag_between(Modifiers::NONE, &[on_card, desk.position((60, 60))]);
    desk.click("Menu");
    desk.drag(&[(60, 60)]);
    assert!(!desk.driver().grid().can_undo() && !desk.driver().get::<Playback>().is_playing());
}

#[test]
fn the_drawing_tools_leave_no_gaps_and_a_selection_moves_and_turns() {
    let mut desk = Desk::with(EMPTY, None);
    desk.click("Brush");
    desk.drag(&[(10, 10), (14, 10)]);
    desk.click("Rectangle");
    desk.click("Red");
    desk.drag(&[(10, 11), (12, 13)]);
    assert_eq!(drawn(desk.world()), "BBBBB/RRR../R.R../RRR..");
    desk.click("Select");
    desk.drag(&[(10, 10), (14, 13)]);
    desk.drag(&[(11, 11), (41, 31)]);
    assert_eq!(desk.world().bounds(), Some(Rect::new(40, 30, 5, 4)));
    desk.click("Rotate");
    assert_eq!(drawn(desk.world()), "RRRB/R.RB/RRRB/...B/...B");
    desk.drag(&[(42, 32), (69, 69)]);
    assert!(desk.says("does not fit") && desk.world().census().population() == 13);
}

#[test]
fn a_pattern_is_picked_stamped_and_offered_classic_settings() {
    let mut desk = Desk::with("", None);
    desk.click("Patterns");
    desk.click("beehive");
    desk.click("Use classic settings");
    desk.click("Rotate");
    desk.drag(&[(50, 50)]);
    desk.run(50);
    assert_eq!(drawn(desk.world()), ".B./B.B/B.B/.B.");
    assert!(desk.says("still"));
}

#[test]
fn leaving_the_plane_brings_the_cells_along() {
    let mut desk = Desk::with("pattern = 'pulsar'", None);
    desk.click("Rules and world");
    desk.click("Size, edges and start");
    desk.click("wrap");
    assert_eq!(
        (
            desk.world().settings().edges,
            desk.world().census().population()
        ),
        (Edges::Wrap, 48)
    );
}

#[test]
fn the_pick_stays_on_its_revolution_when_another_is_removed() {
    let mut desk = Desk::with("", None);
    for cell in [(50, 50), (10, 60)] {
        desk.drag_between(Modifiers::SHIFT, &[desk.position(cell)]);
    }
    desk.drag(&[(50, 50)]);
    desk.click("Rules and world");
    desk.click("Revolutions");
    desk.harness
        .get_all_by_label("Remove")
        .next()
        .unwrap()
        .click();
    desk.settle();
    let driver = desk.driver();
    assert_eq!(
        picked(driver.world(), driver.get()).map(|picked| picked.revolution.centre()),
        Some(Point::new(50, 50))
    );
}

#[test]
fn a_click_on_the_timeline_rewinds() {
    let mut desk = Desk::with("", None);
    desk.run(100);
    let halfway = desk.world().generation() / 2;
    desk.click("Timeline");
    assert_eq!(
        (desk.world().generation(), desk.driver().grid().end()),
        (halfway, 100)
    );
}

#[test]
fn a_click_on_the_labs_curve_loads_that_very_run() {
    let mut desk = Desk::with("size = '30x30'\ndensity = 0.3", None);
    desk.click("Lab");
    desk.click("Run the sweep");
    let below = desk
        .harness
        .get_by_label_contains("Click a point")
        .rect()
        .center();
    desk.drag_between(Modifiers::NONE, &[below - egui::vec2(0.0, 200.0)]);
    let row = desk
        .driver()
        .get::<Lab>()
        .study
        .as_ref()
        .unwrap()
        .loaded
        .unwrap();
    assert_eq!(
        (
            desk.world().seed(),
            desk.world().generation(),
            desk.world().census()
        ),
        (row.seed, 500, row.census)
    );
}

#[test]
fn a_file_that_failed_to_open_is_not_offered_to_be_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.toml");
    fs::write(&path, "seed = ").unwrap();
    let mut desk = Desk::with("", None);
    desk.key(Modifiers::COMMAND, Key::O);
    desk.type_text(path.to_str().unwrap());
    desk.key(Modifiers::NONE, Key::Enter);
    assert!(desk.says("bad.toml: line 1"));
    desk.key(Modifiers::COMMAND, Key::S);
    assert!(desk.says("Save as") && !desk.says("Replace the file"));
}

#[test]
fn the_games_show_their_turns_and_results() {
    let mut desk = Desk::with("", None);
    desk.click("Campaign");
    desk.run(
        campaign::levels()[0]
            .scenario
            .level
            .as_ref()
            .unwrap()
            .rules
            .deadline,
    );
    assert!(desk.says("You lost"));
    desk.click("Try again");
    assert!(desk.says("Click to strike") && !desk.says("You lost"));
    desk.click("Duel");
    assert!(desk.says("Round 1 of") && desk.says("Blue’s turn"));
}

#[test]
fn the_sheet_of_keys_comes_from_the_commands() {
    let mut desk = Desk::with("", None);
    desk.key(Modifiers::NONE, Key::F1);
    for help in Command::with_shortcuts().iter().map(Command::help) {
        assert!(desk.says(help.tooltip), "{}", help.tooltip);
    }
}

#[test]
fn a_revolution_and_a_strike_raise_the_chosen_side() {
    let mut desk = Desk::with("rule = 'B/S'\npolarization = 0", None);
    desk.click("Red");
    desk.run(1);
    let disc = desk.world().census();
    assert!(disc.red > 300 && disc.blue == 0);
    desk.click("Strike");
    desk.click("Blue");
    desk.drag(&[(62, 62)]);
    desk.run(1);
    let both = desk.world().census();
    assert!(both.red == disc.red && both.blue > 300);
}

#[test]
fn a_click_far_beside_the_board_leaves_the_revolution_on_it() {
    let mut desk = Desk::with("", None);
    desk.drag(&[(5, 5)]);
    desk.drag(&[(-12, 5)]);
    assert_eq!(desk.centres(), [(5, 5)]);
}

#[test]
fn the_stamp_shows_which_side_it_is_on() {
    let mut desk = Desk::with("", None);
    desk.click("Patterns");
    desk.click("beehive");
    let chosen = |desk: &Desk| {
        ["Blue", "Red"].map(|side| {
            desk.harness.get_by_label(side).accesskit_node().toggled() == Some(Toggled::True)
        })
    };
    assert_eq!(chosen(&desk), [true, false]);
    desk.click("Red");
    assert_eq!(chosen(&desk), [false, true]);
}

#[test]
fn a_duel_tells_what_each_side_gained_in_a_round() {
    let mut desk = Desk::with("", None);
    desk.click("Duel");
    desk.driver().send(Command::SetPlayer(Side::Red, None));
    let before = desk.world().census();
    desk.drag(&[(12, 12)]);
    desk.drag(&[(50, 50)]);
    assert!(!desk.says("Round 1:"));
    desk.run(duel::ROUND_LENGTH);
    let after = desk.world().census();
    let blue = after.blue as i64 - before.blue as i64;
    let red = after.red as i64 - before.red as i64;
    assert!(desk.says(&format!("Round 1: blue {blue:+}, red {red:+}").replace('-', "−")));
}

#[test]
fn a_message_stays_behind_when_the_player_changes_tabs() {
    let mut desk = Desk::with("", None);
    desk.driver()
        .send(Command::Complain("Out of cheese".to_owned()));
    desk.settle();
    assert!(desk.says("Out of cheese"));
    desk.click("Lab");
    assert!(!desk.says("Out of cheese"));
}

#[test]
fn a_field_writes_and_reads_thousands_set_apart() {
    let mut desk = Desk::with("size = '1250x8'\nrevolutions = []", None);
    desk.click("Rules and world");
    desk.click("Size, edges and start");
    desk.harness.get_by_value("1,250").click();
    desk.settle();
    desk.type_text("2,500");
    desk.key(Modifiers::NONE, Key::Enter);
    desk.click("Resize");
    assert_eq!(desk.world().settings().size.width, 2500);
}

#[test]
fn a_theme_is_picked_by_its_thumbnail_and_keeps_the_colour_blind_palette() {
    let mut desk = Desk::with("", None);
    for control in [
        "Menu",
        "Look",
        "Colour-blind safe",
        Theme::Neon.title(),
        "Reduced motion",
    ] {
        desk.click(control);
    }
    let look = desk.driver().get::<Preferences>().look;
    assert_eq!(
        (look.theme, look.palette, look.reduced_motion),
        (Theme::Neon, Palette::ColourBlind, true)
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn whatever_is_clicked_and_pressed_the_save_replays_to_the_same_board(
        moves in prop::collection::vec((0..10, any::<prop::sample::Index>(), 0.0..1280f32, 0.0..1000f32), 80),
    ) {
        use Key::*;
        let keys = [Num1, Num2, Num3, Num4, Num5, Num6, R, T, M, Z, Y, A, L, Home, ArrowLeft, Delete, Space, CloseBracket, Escape];
        let buttons = ["wrap", "dead", "infinite", "sphere", "tube", "Klein bottle", "Resize", "six", "Conway", "Maze", "Surprise me", "Start from a soup", "glider", "Sandbox", "Campaign", "Duel"];
        let home = tempfile::tempdir().unwrap();
        let mut desk = Desk::with("", Some(home.path()));
        // Lighting a whole window in each of these many frames would take minutes.
        desk.driver().app.world_mut().resource_mut::<Preferences>().look.theme = Theme::Flat;
        desk.click("Rules and world");
    desk.click("Size, edges and start");
        desk.click("Rule");
        for (kind, index, x, y) in moves {
            let key = *index.get(&keys);
            let label = *index.get(&buttons);
            match kind {
                0..3 => desk.key(if [Z, Y, A].contains(&key) { Modifiers::COMMAND } else { Modifiers::NONE }, key),
                3..6 => desk.drag_between(Modifiers::NONE, &[Pos2::new(x, y.max(45.0)), Pos2::new(y, x / 2.0)]),
                6..8 if desk.harness.query_all_by_label(label).count() == 1 => desk.click(label),
                _ => desk.run(index.index(20) as u64),
            }
        }
        let saved = demos::built_in(&to_toml(&Scenario::of(desk.driver().grid())).unwrap()).recording;
        let mut replayed = crate::history::Recording { now: None, ..saved.clone() }.replay(0).unwrap();
        replayed.seek(desk.world().generation(), || true).unwrap();
        prop_assert!(replayed.world().snapshot() == desk.world().snapshot());
        prop_assert!(saved.replay(0).unwrap().world().snapshot() == desk.world().snapshot());
    }
}

#[test]
fn the_pictures_of_arrangements_and_edges_change_the_rule_and_the_grid() {
    let mut desk = Desk::sized(
        egui::vec2(1280.0, 1400.0),
        "preset = 'conway'\nsize = '40x30'",
        None,
    );
    let spelled = |desk: &Desk| desk.world().settings().rule_spec().to_string();
    for label in [
        "Rules and world",
        "Rule",
        "Where the neighbours lie",
        "2k",
        "To survive",
        "2i",
    ] {
        desk.click(label);
    }
    assert_eq!(spelled(&desk), "B2k3/S2-i3:P40,30");
    desk.click("six");
    for label in ["Rule", "Size, edges and start", "Klein bottle", "sides"] {
        desk.click(label);
    }
    assert_eq!(spelled(&desk), "B23/S23H:K40,30*");
    desk.click("sphere");
    assert_eq!(spelled(&desk), "B23/S23H:S40");
}
