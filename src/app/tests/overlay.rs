//! That each control sends the right command.

use std::fs;

use bevy_egui::egui::{self, Key, Modifiers, Pos2, accesskit::Toggled};
use egui_kittest::kittest::{NodeT, Queryable};
use proptest::prelude::*;

use super::{driver::EMPTY, overlay_driver::OverlayDriver};
use crate::{
    app::{
        command::{Command, DuelCommand, RunCommand, ToastCommand},
        mode::Mode,
        modes::lab::Lab,
        preferences::Preferences,
        simulation::Playback,
        tools::picked,
    },
    game::{Side, campaign, duel},
    paint::{Palette, Theme},
    scenario::{Scenario, demos, to_toml},
    sim::{Cells, Edges, Point, Rect, Rule},
    testing::{drawn, seeded},
};

#[test]
fn a_click_places_the_revolution_a_drag_carries_it_and_each_is_one_step_of_undo() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.drag(&[(10, 60)]);
    overlay.drag(&[(20, 20), (30, 25), (55, 12)]);
    assert_eq!(overlay.centres(), [(55, 12)]);
    overlay.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(overlay.centres(), [(10, 60)]);
    overlay.key(Modifiers::COMMAND, Key::Y);
    overlay.run(1);
    assert_eq!(overlay.world().bounds(), Some(Rect::new(45, 2, 21, 21)));
}

#[test]
fn revolutions_are_added_picked_resized_and_removed() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.drag_between(Modifiers::SHIFT, &[overlay.position((50, 50))]);
    overlay.drag(&[(30, 30), (12, 12)]);
    overlay.key(Modifiers::NONE, Key::CloseBracket);
    overlay.key(Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(overlay.centres(), [(12, 13), (50, 50)]);
    assert_eq!(overlay.world().revolutions()[0].revolution.strength, 11);
    overlay.click("Rules and world");
    overlay.click("Revolutions");
    overlay
        .harness
        .get_all_by_label("Remove")
        .next()
        .unwrap()
        .click();
    overlay.settle();
    overlay.click("On");
    overlay.run(1);
    assert_eq!(
        (overlay.centres(), overlay.world().census().population()),
        (vec![(50, 50)], 0)
    );
}

#[test]
fn clicks_and_keys_meant_for_the_overlay_never_reach_the_board() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.click("Patterns");
    overlay.key(Modifiers::NONE, Key::R);
    overlay.key(Modifiers::NONE, Key::Space);
    overlay.key(Modifiers::NONE, Key::CloseBracket);
    let on_window = overlay.harness.get_by_label("still lifes").rect().center();
    assert!(
        overlay
            .harness
            .get_by_label("Board")
            .rect()
            .contains(on_window)
    );
    overlay.drag_between(Modifiers::NONE, &[on_window]);
    let on_card = overlay.harness.get_by_label("Generation 0").rect().center();
    overlay.drag_between(Modifiers::NONE, &[on_card, overlay.position((60, 60))]);
    overlay.click("Menu");
    overlay.drag(&[(60, 60)]);
    assert!(
        !overlay.driver().grid().can_undo() && !overlay.driver().get::<Playback>().is_playing()
    );
}

#[test]
fn the_drawing_tools_leave_no_gaps_and_a_selection_moves_and_turns() {
    let mut overlay = OverlayDriver::with(EMPTY, None);
    overlay.click("Brush");
    overlay.drag(&[(10, 10), (14, 10)]);
    overlay.click("Shape");
    overlay.click("Rectangle");
    overlay.click("Palette");
    overlay.click("Red");
    overlay.drag(&[(10, 11), (12, 13)]);
    assert_eq!(drawn(overlay.world()), "BBBBB/RRR../R.R../RRR..");
    overlay.click("Select");
    overlay.drag(&[(10, 10), (14, 13)]);
    overlay.drag(&[(11, 11), (41, 31)]);
    assert_eq!(overlay.world().bounds(), Some(Rect::new(40, 30, 5, 4)));
    overlay.click("Rotate");
    assert_eq!(drawn(overlay.world()), "RRRB/R.RB/RRRB/...B/...B");
    overlay.drag(&[(42, 32), (69, 69)]);
    assert!(overlay.says("does not fit") && overlay.world().census().population() == 13);
}

#[test]
fn a_pattern_is_picked_stamped_and_offered_classic_settings() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.click("Patterns");
    overlay.click("beehive");
    overlay.click("Use classic settings");
    overlay.click("Rotate");
    overlay.drag(&[(50, 50)]);
    overlay.run(50);
    assert_eq!(drawn(overlay.world()), ".B./B.B/B.B/.B.");
    assert!(overlay.says("still"));
}

#[test]
fn leaving_the_plane_brings_the_cells_along() {
    let mut overlay = OverlayDriver::with("pattern = 'pulsar'", None);
    overlay.click("Rules and world");
    overlay.click("Size, edges and start");
    overlay.click("wrap");
    assert_eq!(
        (
            overlay.world().settings().edges,
            overlay.world().census().population()
        ),
        (Edges::Wrap, 48)
    );
}

#[test]
fn the_pick_stays_on_its_revolution_when_another_is_removed() {
    let mut overlay = OverlayDriver::with("", None);
    for cell in [(50, 50), (10, 60)] {
        overlay.drag_between(Modifiers::SHIFT, &[overlay.position(cell)]);
    }
    overlay.drag(&[(50, 50)]);
    overlay.click("Rules and world");
    overlay.click("Revolutions");
    overlay
        .harness
        .get_all_by_label("Remove")
        .next()
        .unwrap()
        .click();
    overlay.settle();
    let driver = overlay.driver();
    assert_eq!(
        picked(driver.world(), driver.get()).map(|picked| picked.revolution.centre()),
        Some(Point::new(50, 50))
    );
}

#[test]
fn a_click_on_the_timeline_rewinds() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.run(100);
    let halfway = overlay.world().generation() / 2;
    overlay.click("Timeline");
    assert_eq!(
        (overlay.world().generation(), overlay.driver().grid().end()),
        (halfway, 100)
    );
}

#[test]
fn a_click_on_the_labs_curve_loads_that_very_run() {
    let mut overlay = OverlayDriver::with("size = '30x30'\ndensity = 0.3", None);
    overlay.click("Lab");
    overlay.click("Ask your own");
    assert!(overlay.says("no world can die out while its revolution"));
    overlay.click("Plot of the sweep");
    let row = overlay
        .driver()
        .get::<Lab>()
        .study
        .as_ref()
        .unwrap()
        .loaded
        .unwrap();
    assert_eq!(
        (
            overlay.world().seed(),
            overlay.world().generation(),
            overlay.world().census()
        ),
        (row.seed, 300, row.census)
    );
}

#[test]
fn a_file_that_failed_to_open_is_not_offered_to_be_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.toml");
    fs::write(&path, "seed = ").unwrap();
    let mut overlay = OverlayDriver::with("", None);
    overlay.key(Modifiers::COMMAND, Key::O);
    overlay.type_text(path.to_str().unwrap());
    overlay.key(Modifiers::NONE, Key::Enter);
    assert!(overlay.says("bad.toml: line 1"));
    overlay.key(Modifiers::COMMAND, Key::S);
    assert!(overlay.says("Save as") && !overlay.says("Replace the file"));
}

#[test]
fn the_games_show_their_turns_and_results() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.click("Campaign");
    overlay.run(
        campaign::levels()[0]
            .scenario
            .level
            .as_ref()
            .unwrap()
            .rules
            .deadline,
    );
    assert!(overlay.says("You lost"));
    overlay.click("Try again");
    assert!(overlay.says("Click to strike") && !overlay.says("You lost"));
    overlay.click("Duel");
    assert!(
        overlay.says("Game 1: blue 0, red 0")
            && overlay.says("You are Blue: spread to the buildings")
    );
}

#[test]
fn the_sheet_of_keys_comes_from_the_commands() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.key(Modifiers::NONE, Key::F1);
    for help in Command::with_shortcuts().iter().map(Command::help) {
        assert!(overlay.says(help.tooltip), "{}", help.tooltip);
    }
}

#[test]
fn a_revolution_and_a_strike_raise_the_chosen_side() {
    let mut overlay = OverlayDriver::with("rule = 'B/S'\npolarization = 0", None);
    overlay.click("Red");
    overlay.run(1);
    let disc = overlay.world().census();
    assert!(disc.red > 300 && disc.blue == 0);
    overlay.click("Strike");
    overlay.click("Blue");
    overlay.drag(&[(62, 62)]);
    overlay.run(1);
    let both = overlay.world().census();
    assert!(both.red == disc.red && both.blue > 300);
}

#[test]
fn a_click_far_beside_the_board_leaves_the_revolution_on_it() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.drag(&[(5, 5)]);
    overlay.drag(&[(-12, 5)]);
    assert_eq!(overlay.centres(), [(5, 5)]);
}

#[test]
fn the_stamp_shows_which_side_it_is_on() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.click("Patterns");
    overlay.click("beehive");
    let chosen = |overlay: &OverlayDriver| {
        ["Blue", "Red"].map(|side| {
            overlay
                .harness
                .get_by_label(side)
                .accesskit_node()
                .toggled()
                == Some(Toggled::True)
        })
    };
    assert_eq!(chosen(&overlay), [true, false]);
    overlay.click("Red");
    assert_eq!(chosen(&overlay), [false, true]);
}

#[test]
fn a_duel_tells_what_each_side_gained_in_a_round() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.send(RunCommand::SwitchTo(Mode::DUEL));
    overlay
        .driver()
        .send(DuelCommand::SetPlayer(Side::Red, None));
    let before = overlay.world().census();
    overlay.drag(&[(12, 12)]);
    overlay.drag(&[(50, 50)]);
    assert!(!overlay.says("Round 1:"));
    overlay.run(duel::ROUND_LENGTH);
    let after = overlay.world().census();
    let blue = after.blue as i64 - before.blue as i64;
    let red = after.red as i64 - before.red as i64;
    assert!(overlay.says(&format!("Round 1: blue {blue:+}, red {red:+}").replace('-', "−")));
}

#[test]
fn a_message_stays_behind_when_the_player_changes_tabs() {
    let mut overlay = OverlayDriver::with("", None);
    overlay
        .driver()
        .send(ToastCommand::Complain("Out of cheese".to_owned()));
    overlay.settle();
    assert!(overlay.says("Out of cheese"));
    overlay.click("Lab");
    assert!(!overlay.says("Out of cheese"));
}

#[test]
fn a_field_writes_and_reads_thousands_set_apart() {
    let mut overlay = OverlayDriver::with("size = '1250x8'\nrevolutions = []", None);
    overlay.click("Rules and world");
    overlay.click("Size, edges and start");
    overlay.harness.get_by_value("1,250").click();
    overlay.settle();
    overlay.type_text("2,500");
    overlay.key(Modifiers::NONE, Key::Enter);
    overlay.click("Resize");
    assert_eq!(overlay.world().settings().size.width, 2500);
}

#[test]
fn a_theme_is_picked_by_its_thumbnail_and_keeps_the_colour_blind_palette() {
    let mut overlay = OverlayDriver::with("", None);
    for control in [
        "Menu",
        "Look",
        "Colour-blind safe",
        Theme::Neon.title(),
        "Reduced motion",
    ] {
        overlay.click(control);
    }
    let look = overlay.driver().get::<Preferences>().look;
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
        let mut overlay = OverlayDriver::with("", Some(home.path()));
        // Lighting a whole window in each of these many frames would take minutes.
        overlay.driver().app.world_mut().resource_mut::<Preferences>().look.theme = Theme::Flat;
        overlay.click("Rules and world");
    overlay.click("Size, edges and start");
        overlay.click("Rule");
        for (kind, index, x, y) in moves {
            let key = *index.get(&keys);
            let label = *index.get(&buttons);
            match kind {
                0..3 => overlay.key(if [Z, Y, A].contains(&key) { Modifiers::COMMAND } else { Modifiers::NONE }, key),
                3..6 => overlay.drag_between(Modifiers::NONE, &[Pos2::new(x, y.max(45.0)), Pos2::new(y, x / 2.0)]),
                6..8 if overlay.harness.query_all_by_label(label).count() == 1 => overlay.click(label),
                _ => {
                    (0..index.index(20)).for_each(|_| overlay.driver().step());
                    overlay.settle();
                }
            }
        }
        let saved = demos::built_in(&to_toml(&Scenario::from(overlay.driver().grid().recording())).unwrap()).recording;
        let mut replayed = crate::history::Recording { now: None, ..saved.clone() }.replay(0).unwrap();
        replayed.seek(overlay.world().generation(), || true).unwrap();
        prop_assert!(replayed.world().snapshot() == overlay.world().snapshot());
        prop_assert!(saved.replay(0).unwrap().world().snapshot() == overlay.world().snapshot());
    }
}

#[test]
fn the_pictures_of_arrangements_and_edges_change_the_rule_and_the_grid() {
    let mut overlay = OverlayDriver::sized(
        egui::vec2(1280.0, 1400.0),
        "preset = 'conway'\nsize = '40x30'",
        None,
    );
    let spelled = |overlay: &OverlayDriver| overlay.world().settings().rule_spec().to_string();
    for label in [
        "Rules and world",
        "Rule",
        "Where the neighbours lie",
        "2k",
        "To survive",
        "2i",
    ] {
        overlay.click(label);
    }
    assert_eq!(spelled(&overlay), "B2k3/S2-i3:P40,30");
    overlay.click("six");
    for label in ["Rule", "Size, edges and start", "Klein bottle", "sides"] {
        overlay.click(label);
    }
    assert_eq!(spelled(&overlay), "B23/S23H:K40,30*");
    overlay.click("sphere");
    assert_eq!(spelled(&overlay), "B23/S23H:S40");
}

fn with_the_rule_editor(scenario: &str) -> OverlayDriver {
    let mut overlay = OverlayDriver::sized(egui::vec2(1280.0, 1400.0), scenario, None);
    overlay.click("Rules and world");
    overlay.click("Rule");
    overlay
}

/// From the left end of the slider, by these shares of its length.
fn slide_reach(overlay: &mut OverlayDriver, shares: &[f32]) {
    let slider = overlay.harness.get_by_label("Reach").rect();
    let at = |share: &f32| slider.lerp_inside([share.clamp(0.01, 0.99), 0.5]);
    overlay.drag_between(Modifiers::NONE, &shares.iter().map(at).collect::<Vec<_>>());
}

#[test]
fn the_reach_slider_scales_the_rule_and_brings_it_back_whole() {
    let rule = "B357/S345678";
    let mut overlay = with_the_rule_editor(&format!("seed = 1\nrule = '{rule}'\ndensity = 0.5"));
    let spelled = |overlay: &OverlayDriver| overlay.world().settings().rule.to_string();
    slide_reach(&mut overlay, &[0.0, 0.2, 0.5, 1.0]);
    assert_eq!(
        overlay.world().settings().rule,
        rule.parse::<Rule>().unwrap().with_range(12)
    );
    slide_reach(&mut overlay, &[1.0, 0.3, 0.0]);
    assert_eq!(spelled(&overlay), rule);
    overlay.key(Modifiers::COMMAND, Key::Z);
    overlay.click("round");
    assert!(spelled(&overlay).starts_with("R12,") && spelled(&overlay).ends_with(",NC"));
}

#[test]
fn a_reach_that_would_kill_the_world_offers_a_soup_that_lives() {
    let mut overlay = with_the_rule_editor("pattern = 'glider'\nsize = '120x120'");
    slide_reach(&mut overlay, &[0.0, 0.2, 0.35]);
    assert_eq!(overlay.world().settings().rule.range(), 5);
    overlay.driver().accept_offer();
    overlay.run(30);
    assert_eq!(overlay.world().settings().rule.range(), 5);
    assert!(overlay.world().census().population() > 0);
}

#[test]
fn a_world_with_ground_says_why_its_reach_stays() {
    let mut overlay = with_the_rule_editor("lay = [{ ground = 'wall', area = [0, 0, 5, 5] }]");
    slide_reach(&mut overlay, &[0.0, 0.5]);
    assert_eq!(overlay.world().settings().rule.range(), 1);
    assert!(overlay.says("needs a world with no ground"));
}

#[test]
fn looking_at_a_rule_in_the_editor_does_not_change_it() {
    for rule in [
        "W22",
        "MAPaHmA/w",
        "R7,C4,M0,S3..3,B2..9,NC",
        "R30,C0,M1,S1..9,B5..5,NM",
    ] {
        let overlay = with_the_rule_editor(&format!("rule = '{rule}'"));
        assert_eq!(overlay.world().settings().rule.to_string(), rule);
    }
}
