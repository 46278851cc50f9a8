//! The overlay, driven by clicks and keys with no window.

use std::{fs, path::Path};

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::{Harness, kittest::Queryable};
use proptest::prelude::*;

use super::*;
use crate::{
    game::duel,
    paint::Spot,
    scenario::{demos, to_toml},
    sim::{Cell, Edges, Point, Rect, Tally, World},
    testing::{drawn, seeded},
};

struct Desk(Harness<'static, (Session, State)>);

impl Desk {
    /// The overlay, paused on a scenario.
    fn with(text: &str, home: Option<&Path>) -> Self {
        let scenario = demos::built_in(&format!("seed = 1\n{text}"));
        let parts = (
            Session::new(scenario.recording.clone(), 1 << 20).unwrap(),
            State::new(home.map(Home::inside)),
        );
        let show =
            |ui: &mut Ui, (session, state): &mut (Session, State)| Play { session, state }.show(ui);
        let mut desk = Self(
            Harness::builder()
                .with_size([1280.0, 1000.0])
                .with_step_dt(0.02)
                .build_ui_state(show, parts),
        );
        if home.is_some() {
            desk.play().begin(scenario, true)
        } else {
            desk.play().adopt(scenario)
        }
        desk.play().transport.pause();
        desk.settle();
        desk
    }

    fn play(&mut self) -> Play<'_> {
        let (session, state) = self.0.state_mut();
        Play { session, state }
    }

    fn world(&self) -> &World {
        self.0.state().0.world()
    }

    fn settle(&mut self) {
        self.0.run_steps(3);
        while self.play().files.is_busy()
            || self.play().lab.is_busy()
            || self.play().session.is_seeking()
            || self.play().studio.is_busy() && self.play().studio.recording_since.is_none()
        {
            self.0.step();
        }
        self.0.step();
    }

    fn run(&mut self, generations: u64) {
        for _ in 0..generations {
            let mut play = self.play();
            play.session.life_step(Tally::Count).unwrap();
            play.session.polarize();
            play.session.revolt();
            play.end_generation();
        }
        self.settle();
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.0.run_steps(15);
        self.settle();
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn position(&self, (x, y): (i64, i64)) -> Pos2 {
        self.0
            .state()
            .1
            .view
            .position_of(Spot::middle_of(Point::new(x, y)))
    }

    fn drag_between(&mut self, modifiers: Modifiers, positions: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        };
        self.0.hover_at(positions[0]);
        self.0.event(button(positions[0], true));
        positions
            .iter()
            .for_each(|&position| self.0.hover_at(position));
        self.0.event(button(positions[positions.len() - 1], false));
        self.settle();
    }

    /// With one cell, a click.
    fn drag(&mut self, cells: &[(i64, i64)]) {
        self.drag_between(
            Modifiers::NONE,
            &cells
                .iter()
                .map(|&cell| self.position(cell))
                .collect::<Vec<_>>(),
        );
    }

    fn centres(&self) -> Vec<(i64, i64)> {
        self.world()
            .revolutions()
            .iter()
            .map(|placed| (placed.revolution.x, placed.revolution.y))
            .collect()
    }

    fn says(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }
}

const EMPTY: &str = "preset = 'conway'\nsize = '70x70'\ndensity = 0";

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
fn a_drag_during_play_leaves_an_unbroken_trail() {
    let mut desk = Desk::with("", None);
    desk.key(Modifiers::NONE, Key::Space);
    desk.drag(&[(5, 40), (65, 40)]);
    desk.run(1);
    assert!(
        Rect::new(5, 30, 61, 21)
            .points()
            .all(|at| desk.world().cell(at) != Cell::Dead)
    );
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
    desk.click("Revolutions");
    desk.0.get_all_by_label("Remove").next().unwrap().click();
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
    let on_window = desk.0.get_by_label("still lifes").rect().center();
    assert!(desk.play().view.rect.contains(on_window));
    desk.drag_between(Modifiers::NONE, &[on_window]);
    desk.drag_between(
        Modifiers::NONE,
        &[Pos2::new(1200.0, 800.0), desk.position((60, 60))],
    );
    desk.click("File");
    desk.drag(&[(60, 60)]);
    assert!(!desk.play().session.can_undo() && !desk.play().transport.is_playing());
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
fn pasted_text_becomes_a_stamp_and_a_bad_file_leaves_the_board_alone() {
    let (mut desk, folder) = (Desk::with(EMPTY, None), tempfile::tempdir().unwrap());
    desk.0.event(Event::Paste("x = 2, y = 1\r\nAB!".to_owned()));
    desk.drag(&[(5, 5)]);
    fs::write(folder.path().join("bad.rle"), "x = 1, y = 1\n?!").unwrap();
    desk.play().open_path(folder.path().join("bad.rle"));
    desk.settle();
    assert!(desk.says("bad.rle: line 2: unexpected character '?'"));
    assert_eq!(drawn(desk.world()), "BR");

    fs::write(folder.path().join("bad.rle"), "x = 1, y = 1\no!").unwrap();
    desk.play().open_path(folder.path().join("bad.rle"));
    desk.settle();
    assert!(drawn(desk.world()) == "B" && !desk.says("unexpected character"));
}

#[test]
fn leaving_the_plane_brings_the_cells_along() {
    let mut desk = Desk::with("pattern = 'pulsar'", None);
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
fn a_new_caption_takes_the_keys_is_saved_and_is_one_step_of_undo() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::with("", Some(home.path()));
    desk.run(30);
    desk.click("Clip");
    desk.play().studio.marked = Some(5..20);
    desk.click("Captions and camera");
    desk.click("Add a caption");
    for letters in ["Our ", "turn"] {
        desk.0.event(Event::Text(letters.to_owned()));
        desk.key(Modifiers::NONE, Key::R);
    }
    desk.key(Modifiers::NONE, Key::Enter);
    assert_eq!(desk.play().session.direction.caption(5), Some("Our turn"));
    desk.play().finish();
    let saved = fs::read_to_string(Home::inside(home.path()).data.join("autosave-1.toml")).unwrap();
    assert!(saved.contains("Our turn"));
    desk.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(
        (
            desk.play().session.direction.captions.len(),
            desk.world().generation()
        ),
        (0, 30)
    );
}

#[test]
fn the_pick_stays_on_its_revolution_when_another_is_removed() {
    let mut desk = Desk::with("", None);
    for cell in [(50, 50), (10, 60)] {
        desk.drag_between(Modifiers::SHIFT, &[desk.position(cell)]);
    }
    desk.drag(&[(50, 50)]);
    desk.click("Revolutions");
    desk.0.get_all_by_label("Remove").next().unwrap().click();
    desk.settle();
    assert_eq!(
        desk.play().picked().map(|(_, picked)| picked.centre()),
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
        (desk.world().generation(), desk.play().session.end()),
        (halfway, 100)
    );
}

#[test]
fn a_pause_shows_the_true_counts_though_a_fast_run_skipped_them() {
    let mut desk = Desk::with("", None);
    let mut play = desk.play();
    play.session.life_step(Tally::Skip).unwrap();
    play.session.revolt();
    play.end_generation();
    desk.settle();
    assert_eq!(desk.play().census().population(), 317);
}

#[test]
fn a_session_is_offered_again_and_two_windows_keep_separate_ones() {
    let home = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Desk::with("", Some(home.path())));
    for (desk, cell) in [(&mut first, (11, 12)), (&mut second, (50, 50))] {
        desk.drag(&[cell]);
        desk.run(30);
        desk.play().finish();
    }
    let hash = first.world().hash();
    drop(first);
    let mut third = Desk::with(EMPTY, Some(home.path()));
    third.click("Resume");
    assert_eq!(
        (third.world().hash(), third.centres()),
        (hash, vec![(11, 12)])
    );
}

#[test]
fn damaged_preferences_are_set_aside_with_a_message() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("preferences.toml"), "zoom = [").unwrap();
    assert!(Desk::with("", Some(home.path())).says("preferences.toml is damaged"));
    assert_eq!(
        fs::read_to_string(home.path().join("preferences-damaged.toml")).unwrap(),
        "zoom = ["
    );
}

#[test]
fn quitting_mid_recording_leaves_a_clip_and_no_export_overwrites_another() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::with("", Some(home.path()));
    for key in [Key::F12, Key::F12, Key::F9] {
        desk.key(Modifiers::NONE, key);
    }
    assert!(desk.says("Recording"));
    desk.play().finish();
    for name in ["uprising-1.png", "uprising-1-2.png", "uprising-1.mp4"] {
        assert!(
            fs::metadata(home.path().join("clips").join(name))
                .unwrap()
                .len()
                > 1000,
            "{name}"
        );
    }
}

#[test]
fn a_level_is_lost_retried_and_won_and_the_sandbox_waits_meanwhile() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::with("", Some(home.path()));
    desk.run(25);
    let sandbox = desk.world().hash();
    desk.click("Campaign");
    let level = crate::game::campaign::levels()[0]
        .scenario
        .level
        .clone()
        .unwrap();
    desk.run(level.rules.deadline);
    assert!(desk.says("You lost") && !home.path().join("progress.toml").exists());

    desk.click("Try again");
    let Action::Strike(strike) = level.solution[0].action else {
        panic!("the first level is won by a strike")
    };
    (strike.strength..level.rules.strikes.unwrap().strength)
        .for_each(|_| desk.key(Modifiers::NONE, Key::OpenBracket));
    desk.drag(&[(strike.x, strike.y)]);
    desk.drag(&[(5, 5)]);
    assert!(desk.says("no strikes left"));
    desk.run(level.rules.deadline);
    assert!(desk.says("You won"));
    assert_eq!(
        fs::read_to_string(home.path().join("progress.toml")).unwrap(),
        "[stars]\nspark = 3\n"
    );

    desk.click("Sandbox");
    assert_eq!(desk.world().hash(), sandbox);
    desk.click("Campaign");
    assert_eq!(desk.play().modes.attempt.as_ref().unwrap().index, Some(1));
}

#[test]
fn damaged_progress_is_set_aside_with_a_message() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("progress.toml"), "[stars]\nspark = ").unwrap();
    let mut desk = Desk::with("", Some(home.path()));
    desk.click("Campaign");
    assert!(desk.says("progress.toml is damaged"));
    assert_eq!(
        fs::read_to_string(home.path().join("progress-damaged.toml")).unwrap(),
        "[stars]\nspark = "
    );
}

#[test]
fn a_duel_cannot_be_rewound_until_it_is_over_and_its_save_replays() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::with("", Some(home.path()));
    desk.click("Duel");
    for round in 0..duel::ROUNDS {
        while desk.world().strikes().len() < 2 {
            let is_free = |&(x, y): &(i64, i64)| duel::may_strike(desk.world(), Point::new(x, y));
            desk.drag(&[[(10, 10), (54, 54), (10, 54)]
                .into_iter()
                .find(is_free)
                .unwrap()]);
        }
        desk.key(Modifiers::NONE, Key::Home);
        desk.key(Modifiers::COMMAND, Key::Z);
        assert_eq!(
            (desk.world().generation(), desk.world().strikes().len()),
            (round * duel::ROUND_LENGTH, 2)
        );
        desk.run(duel::ROUND_LENGTH);
    }
    desk.click("Save the match");
    let path = fs::read_dir(home.path().join("clips"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let saved = Recording {
        now: None,
        ..demos::built_in(&fs::read_to_string(path).unwrap()).recording
    };
    let mut replay = saved.replay(0).unwrap();
    replay.seek(saved.end, || true).unwrap();
    assert_eq!(replay.world().hash(), desk.world().hash());
    desk.click("Rematch");
    assert!(desk.says("Round 1 of"));
}

#[test]
fn an_unfinished_duel_waits_through_another_tab_and_a_killed_window() {
    let home = tempfile::tempdir().unwrap();
    fs::write(
        home.path().join("duels.toml"),
        "[unfinished]\nseed = 4\nstrikes = [[10, 10], [50, 50]]\n",
    )
    .unwrap();
    let mut desk = Desk::with("", Some(home.path()));
    desk.click("Duel");
    desk.run(duel::ROUND_LENGTH);
    desk.drag(&[(20, 40)]);
    let left = desk.world().snapshot();
    assert_eq!(
        (left.seed, left.generation, left.strikes.len()),
        (Seed::new(4), duel::ROUND_LENGTH, 1)
    );
    desk.click("Lab");
    desk.click("Duel");
    assert!(desk.world().snapshot() == left);

    let mut desk = Desk::with("", Some(home.path()));
    desk.click("Duel");
    assert!(desk.world().snapshot() == left && desk.says("Blue’s turn"));
    desk.click("New match");
    assert_eq!(
        fs::read_to_string(home.path().join("duels.toml")).unwrap(),
        ""
    );
}

#[test]
fn a_click_on_the_labs_curve_loads_that_very_run() {
    let mut desk = Desk::with("size = '30x30'\ndensity = 0.3", None);
    desk.click("Lab");
    desk.click("Run the sweep");
    let below = desk
        .0
        .get_by_label_contains("Click a point")
        .rect()
        .center();
    desk.drag_between(Modifiers::NONE, &[below - egui::vec2(0.0, 200.0)]);
    let row = desk.play().lab.loaded.unwrap();
    assert_eq!(
        (
            desk.world().seed(),
            desk.world().generation(),
            desk.world().census()
        ),
        (row.seed, 500, row.census)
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
        let buttons = ["wrap", "dead", "infinite", "Resize", "six", "Conway", "Maze", "Surprise me", "Start from a soup", "glider", "Sandbox", "Campaign", "Duel"];
        let home = tempfile::tempdir().unwrap();
        let mut desk = Desk::with("", Some(home.path()));
        desk.click("Size, edges and start");
        desk.click("Rule");
        for (kind, index, x, y) in moves {
            let (key, label) = (*index.get(&keys), *index.get(&buttons));
            match kind {
                0..3 => desk.key(if [Z, Y, A].contains(&key) { Modifiers::COMMAND } else { Modifiers::NONE }, key),
                3..6 => desk.drag_between(Modifiers::NONE, &[Pos2::new(x, y.max(45.0)), Pos2::new(y, x / 2.0)]),
                6..8 if desk.0.query_all_by_label(label).count() == 1 => desk.click(label),
                _ => desk.run(index.index(20) as u64),
            }
        }
        let saved = demos::built_in(&to_toml(&desk.play().scenario()).unwrap()).recording;
        let mut replayed = crate::history::Recording { now: None, ..saved.clone() }.replay(0).unwrap();
        replayed.seek(desk.world().generation(), || true).unwrap();
        prop_assert!(replayed.world().snapshot() == desk.world().snapshot());
        prop_assert!(saved.replay(0).unwrap().world().snapshot() == desk.world().snapshot());
    }
}
