//! How the layout answers the player: sheets, notices, the camera, and a board that stands upright.

use bevy_egui::egui::{Key, LayerId, Modifiers, Pos2, TouchPhase, Vec2, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;

use super::{
    driver::{Driver, start_level},
    overlay_driver::OverlayDriver,
};
use crate::{
    app::{
        board::{Shown, View},
        command::{
            Framing, LevelCommand, Pane, PaneCommand, PlaybackCommand, PreferenceCommand,
            RunCommand, SandboxCommand, ToastCommand, ViewCommand,
        },
        dispatch::Requests,
        mode::Mode,
        modes::lab::Lab,
        panes::Panes,
        preferences::Preferences,
    },
    game::{
        Attempt, campaign,
        tides::{Move, Tides},
    },
    paint::{Mark, Scene, Spot},
    scenario::{demos, worlds},
    sim::{Cells, Point},
};

const PHONE: Vec2 = vec2(390.0, 844.0);
const LAPTOP: Vec2 = vec2(1280.0, 720.0);

fn is_open(overlay: &OverlayDriver, pane: Pane) -> bool {
    overlay.harness.state().get::<Panes>().is_open(pane)
}

#[test]
fn a_sheet_closes_by_a_swipe_or_a_tap_outside_and_that_tap_does_nothing_else() {
    for size in [PHONE, vec2(844.0, 390.0), vec2(1180.0, 820.0)] {
        let mut overlay = OverlayDriver::by_finger(size, "", None);
        let centres = overlay.centres();
        overlay.tap("Menu");
        overlay.stroke(&[overlay.position((5, 5))]);
        assert!(
            !is_open(&overlay, Pane::Menu) && overlay.centres() == centres,
            "{size}"
        );

        overlay.tap("Patterns");
        assert!(!overlay.harness.ctx.egui_wants_keyboard_input());
        let from = overlay.harness.get_by_label("beehive").rect().center();
        overlay.stroke(&[from, from + vec2(0.0, 30.0), from + vec2(5.0, 90.0)]);
        assert!(
            !is_open(&overlay, Pane::Library) && overlay.centres() == centres,
            "{size}"
        );

        overlay.stroke(&[overlay.position((5, 5))]);
        assert_eq!(overlay.centres(), [(5, 5)]);
    }
}

#[test]
fn a_pattern_is_picked_and_stamped_in_three_taps() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "revolutions = []", None);
    overlay.tap("Patterns");
    overlay.tap("beehive");
    overlay.stroke(&[overlay.position((30, 30))]);
    assert_eq!(overlay.world().census().population(), 6);
}

#[test]
fn a_wide_world_stands_upright_on_a_phone_and_takes_a_tap_where_it_is_shown() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "", None);
    overlay.send(PreferenceCommand::SkipLessons);
    let coral = worlds::all().iter().find(|entry| entry.title() == "Coral");
    overlay.send(SandboxCommand::OpenWorld(coral.unwrap()));
    overlay.send(PlaybackCommand::Pause);
    let board = overlay.board();
    assert!(board.height() > 0.55 * PHONE.y && board.height() > board.width());
    // A quarter turn clockwise takes the top left to the top right.
    overlay.stroke(&[board.right_top() + vec2(-1.0, 1.0)]);
    assert_eq!(overlay.centres()[0], (0, 0));

    // A notice leaves it as it is.
    overlay.send(ToastCommand::Complain("Out of cheese".to_owned()));
    assert_eq!(overlay.board(), board);
}

#[test]
fn a_tap_beside_a_levels_board_spends_no_strike() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "", None);
    overlay.tap("Campaign");
    let moves = |overlay: &OverlayDriver| {
        overlay
            .harness
            .state()
            .table::<Attempt>()
            .referee
            .moves()
            .len()
    };
    overlay.driver().click(15, 50);
    overlay.driver().click(15, 50);
    assert_eq!(moves(&overlay), 0);
    // The first tap only aims.
    for made in [0, 1] {
        overlay.stroke(&[overlay.position((15, 38))]);
        assert_eq!(moves(&overlay), made);
    }
}

#[test]
fn a_level_pauses_under_its_briefing() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "", None);
    overlay.tap("Campaign");
    overlay.tap("Play");
    assert!(overlay.driver().is_playing());
    overlay.tap("Briefing");
    assert!(!overlay.driver().is_playing());
}

#[test]
fn a_free_camera_moves_out_from_under_a_sheet_and_a_link_still_has_what_was_in_view() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "pattern = 'pulsar'", None);
    overlay.send(PreferenceCommand::SkipLessons);
    let middle = overlay.world().bounds().unwrap().centre();
    let state = |overlay: &OverlayDriver| {
        (
            overlay.position((middle.x, middle.y)),
            overlay.harness.state().get::<View>().chosen_area().unwrap(),
        )
    };
    let (place, seen) = state(&overlay);
    overlay.tap("Menu");
    let (moved, still_seen) = state(&overlay);
    assert!(moved.y < overlay.harness.get_by_label("Close the sheet").rect().top() - 100.0);
    assert_eq!(still_seen, seen);
    overlay.tap("Close the sheet");
    assert!(state(&overlay).0.distance(place) < 1.0);
}

#[test]
fn an_error_behind_a_later_notice_gets_its_turn() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "", None);
    for text in ["The first", "The second"] {
        overlay.send(ToastCommand::Complain(text.to_owned()));
    }
    assert!(!overlay.says("The first"));
    overlay.driver().wait(20.0);
    overlay.settle();
    assert!(overlay.says("The first") && !overlay.says("The second"));
}

#[test]
fn tides_pauses_under_the_menu() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "", None);
    overlay.send(RunCommand::SwitchTo(Mode::TIDES));
    overlay.tap("Start");
    assert!(overlay.driver().is_playing());
    overlay.tap("Menu");
    assert!(!overlay.driver().is_playing());
}

#[test]
fn a_finger_brings_back_a_hidden_overlay() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "", None);
    overlay.send(PaneCommand::Toggle(Pane::Overlay));
    assert!(!overlay.says("Menu") && !overlay.says("Press H"));
    overlay.tap("Show the overlay");
    assert!(overlay.says("Menu"));
}

#[test]
fn a_tap_on_the_labs_plot_loads_a_run() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "size = '20x20'\ndensity = 0.3", None);
    for control in ["Lab", "Ask your own", "Plot of the sweep"] {
        overlay.tap(control);
    }
    assert!(
        overlay
            .driver()
            .get::<Lab>()
            .study
            .as_ref()
            .unwrap()
            .loaded
            .is_some()
    );
}

#[test]
fn a_finger_that_scrolls_over_a_dial_leaves_it_alone() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "", None);
    overlay.tap("Rules and world");
    let polarization = |overlay: &OverlayDriver| overlay.world().settings().polarization.get();
    let before = polarization(&overlay);
    let dial = |overlay: &OverlayDriver| overlay.harness.get_by_label("Polarization").rect();
    let from = dial(&overlay).center();
    overlay.stroke(&[from, from - vec2(1.0, 10.0), from - vec2(2.0, 30.0)]);
    assert!(polarization(&overlay) == before && dial(&overlay).center().y < from.y - 10.0);
    let number = overlay.harness.get_by_value("0.30").rect().center();
    overlay.stroke(&[number, number + vec2(0.0, 10.0), number + vec2(0.0, 30.0)]);
    assert_eq!(polarization(&overlay), before);
    let from = dial(&overlay).center();
    overlay.stroke(&[from, from + vec2(20.0, 0.0), from + vec2(400.0, 0.0)]);
    assert_eq!(polarization(&overlay), 1.0);
}

#[test]
fn a_finger_that_rests_on_a_button_reads_what_it_does() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "", None);
    let strike = overlay.harness.get_by_label("Strike").rect().center();
    overlay.touch(0, TouchPhase::Start, strike);
    overlay.harness.run_steps(60);
    assert!(overlay.says("Tap to strike once"));
}

#[test]
fn a_decimal_comma_is_read_in_a_dial() {
    let mut overlay = OverlayDriver::with("", None);
    overlay.harness.get_by_value("0.30").click();
    overlay.settle();
    overlay.type_text("0,1");
    overlay.key(Modifiers::NONE, Key::Enter);
    assert_eq!(overlay.world().settings().polarization.get(), 0.1);
}

#[test]
fn a_demos_title_stays_between_the_cards() {
    for size in [vec2(1240.0, 760.0), vec2(844.0, 390.0)] {
        let mut overlay = OverlayDriver::sized(size, "", None);
        let mut titles = 0;
        // A comparison has a frame of its own, within the stage.
        for (name, demo) in
            demos::all().filter(|(_, demo)| demo.recording.direction.clip.compare.is_none())
        {
            overlay.send(RunCommand::Open(demo.clone().into()));
            let mut scene = Scene::clone(overlay.driver().get::<Shown>());
            let lens = scene.lens;
            scene.retain(|mark| {
                if let Mark::Caption(caption) = mark {
                    titles += 1;
                    let area = caption.area(lens);
                    let corners = [(area.x, area.y), (area.right() - 1, area.bottom() - 1)];
                    for (x, y) in corners {
                        let layer = overlay
                            .harness
                            .ctx
                            .layer_id_at(Pos2::new(x as f32, y as f32));
                        assert!(
                            layer.is_none_or(|layer| layer == LayerId::background()),
                            "{name} at {size}"
                        );
                    }
                }
                true
            });
        }
        assert!(titles > 2);
    }
}

#[test]
fn the_lobby_opens_on_the_level_that_is_played_and_a_click_begins_another() {
    let mut overlay = OverlayDriver::sized(LAPTOP, "", None);
    let last = campaign::road().end - 1;
    overlay.send(LevelCommand::StartLevel(last));
    overlay.click("Levels");
    let tile = overlay
        .harness
        .get_by_role_and_label(Role::Button, &campaign::title_of(last))
        .rect();
    assert!(tile.top() > 0.0 && tile.bottom() < LAPTOP.y, "{tile}");
    overlay.click(&campaign::title_of(last - 1));
    let driver = overlay.driver();
    assert_eq!(driver.table::<Attempt>().chosen.place(), Some(last - 1));
    assert!(driver.get::<Panes>().shows_only_overlay());
}

/// The camera's scale in the frame that follows a command's own, and when it has come to rest.
fn scales_after(driver: &mut Driver, command: ViewCommand) -> [f64; 2] {
    driver
        .app
        .world_mut()
        .resource_mut::<Requests>()
        .send(command);
    driver.app.update();
    driver.app.update();
    let at_once = driver.get::<View>().camera.scale;
    driver.pass(0.3);
    [at_once, driver.get::<View>().camera.scale]
}

#[test]
fn the_camera_glides_unless_motion_is_reduced() {
    let mut driver = Driver::with("", None);
    let fitted = driver.get::<View>().camera.scale;
    let closer = 2.0 * fitted;
    let zoom = ViewCommand::Zoom {
        factor: 2.0,
        at: Spot::default(),
    };
    for (command, goal) in [
        (zoom.clone(), closer),
        (ViewCommand::Frame(Framing::Fit), fitted),
    ] {
        let [at_once, at_rest] = scales_after(&mut driver, command);
        assert!(fitted < at_once && at_once < closer);
        assert_eq!(at_rest, goal);
    }
    driver
        .app
        .world_mut()
        .resource_mut::<Preferences>()
        .look
        .reduced_motion = true;
    assert_eq!(scales_after(&mut driver, zoom), [closer; 2]);
}

#[test]
fn on_a_phone_a_levels_board_stays_where_it_is_when_the_result_comes_up() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "", None);
    overlay.send(start_level("change-of-heart"));
    let before = overlay.board();
    overlay
        .driver()
        .drag(Point::new(21, 33), Point::new(21, 20));
    overlay.driver().play_out();
    overlay.settle();
    assert!(overlay.says("You won"));
    assert!(
        (overlay.board().center() - before.center()).length() < 2.0,
        "{before} {}",
        overlay.board()
    );
}

#[test]
fn a_game_of_tides_turns_with_the_phone_and_a_tap_still_strikes_where_it_falls() {
    let mut overlay = OverlayDriver::by_finger(PHONE, "", None);
    overlay.tap("Tides");
    overlay.send(PlaybackCommand::Play);
    overlay.driver().pass(0.5);
    overlay.settle();
    assert!(overlay.board().aspect_ratio() < 1.0);
    overlay.harness.set_size(vec2(844.0, 390.0));
    overlay.settle();
    assert!(overlay.board().aspect_ratio() > 1.0);
    overlay.send(PlaybackCommand::Play);
    overlay.stroke(&[overlay.position((20, 100))]);
    let moves = overlay.driver().table::<Tides>().referee.moves();
    assert_eq!(moves[0].made, Move::Strike(Point::new(20, 100)));
}
