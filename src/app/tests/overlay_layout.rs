//! That the cards fit any window, and leave the board in view.

use bevy_egui::egui::{LayerId, Rect, Vec2, accesskit::Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::{
    driver::{Driver, MODES},
    overlay_driver::OverlayDriver,
};
use crate::{
    app::{
        board::View,
        command::{DraftCommand, Framing, PlaybackCommand, RunCommand, ViewCommand},
        dispatch::Requests,
        mode::Mode,
        preferences::Preferences,
        ui::{form::Form, projection::Projection},
    },
    game::campaign,
    paint::Spot,
};

const PHONE: Vec2 = vec2(360.0, 640.0);
const LAPTOP: Vec2 = vec2(1280.0, 720.0);
const SIZES: [Vec2; 4] = [PHONE, vec2(800.0, 600.0), LAPTOP, vec2(3840.0, 2160.0)];

fn in_every_mode(size: Vec2, check: impl Fn(&OverlayDriver, Mode)) {
    visit_every_mode(OverlayDriver::sized(size, "", None), check);
}

fn visit_every_mode(mut overlay: OverlayDriver, check: impl Fn(&OverlayDriver, Mode)) {
    overlay.driver().send(DraftCommand::MakeLevel);
    for mode in MODES {
        overlay.driver().send(RunCommand::SwitchTo(mode));
        overlay.settle();
        if mode == Mode::TIDES {
            // Its first card is meant to lie on the board, until the game begins.
            overlay.driver().send(PlaybackCommand::Play);
            overlay.settle();
        }
        if mode == Mode::LAB && Form::of(&overlay.harness.ctx) == Form::Narrow {
            // So is the lab's sheet on a phone, until it is folded away.
            overlay.click("Sweep");
        }
        check(&overlay, mode);
    }
}

/// Each button's and slider's name, and its place in pixels.
fn controls(overlay: &OverlayDriver) -> Vec<(String, Rect)> {
    overlay
        .harness
        .query_all_by(|node| matches!(node.role(), Role::Button | Role::Slider))
        .map(|node| {
            let node = node.accesskit_node();
            let bounds = node.bounding_box().unwrap();
            let corners = [[bounds.x0, bounds.y0], [bounds.x1, bounds.y1]]
                .map(|corner| corner.map(|value| value as f32).into());
            (
                node.label().unwrap_or_default(),
                Rect::from_points(&corners),
            )
        })
        .collect()
}

fn board(overlay: &OverlayDriver) -> Rect {
    Projection::of(overlay.harness.state().get())
        .rect_of(overlay.world().settings().area().unwrap())
}

#[test]
fn every_modes_controls_lie_inside_the_window_and_apart() {
    for size in SIZES {
        in_every_mode(size, |overlay, mode| {
            let window = Rect::from_min_size(Default::default(), size);
            let controls = controls(overlay);
            // A game of Tides has only its pause button besides the top bar's seven.
            let least = if mode == Mode::TIDES { 8 } else { 11 };
            assert!(controls.len() >= least, "{controls:?} in {mode} at {size}");
            for (index, (name, place)) in controls.iter().enumerate() {
                assert!(window.contains_rect(*place), "{name} in {mode} at {size}");
                for (other, other_place) in &controls[..index] {
                    assert!(
                        !place.shrink(1.0).intersects(*other_place),
                        "{name} and {other} in {mode} at {size}"
                    );
                }
            }
        });
    }
}

#[test]
fn on_a_phone_nothing_shrinks_and_every_control_fits_a_finger() {
    in_every_mode(PHONE, |overlay, mode| {
        assert_eq!(overlay.harness.ctx.zoom_factor(), 1.0);
        for (name, place) in controls(overlay) {
            assert!(place.size().min_elem() > 43.9, "{name} in {mode}: {place}");
        }
    });
}

#[test]
fn after_the_first_run_no_card_hides_any_of_a_fitted_board() {
    for size in SIZES {
        let mut overlay = OverlayDriver::sized(size, "", None);
        // Its prompts are meant to lie on the board.
        overlay.click("Skip");
        visit_every_mode(overlay, |overlay, mode| {
            let context = &overlay.harness.ctx;
            let board = board(overlay);
            assert!(context.content_rect().contains_rect(board));
            assert!(
                board.width() > 0.4 * context.content_rect().size().min_elem(),
                "{mode} at {size}"
            );
            context.memory(|memory| {
                for layer in memory.areas().visible_layer_ids() {
                    let card = memory
                        .area_rect(layer.id)
                        .filter(|_| layer != LayerId::background());
                    assert!(
                        card.is_none_or(|card| !card.intersects(board)),
                        "{card:?} in {mode} at {size}"
                    );
                }
            });
        });
    }
}

#[test]
fn the_map_of_levels_stays_put_whichever_is_played() {
    let mut overlay = OverlayDriver::sized(LAPTOP, "", None);
    overlay.click("Campaign");
    let title = |place: usize| campaign::levels()[place].scenario.title.as_deref().unwrap();
    let first_stop = |overlay: &OverlayDriver| overlay.harness.get_by_label(title(0)).rect();
    let before = first_stop(&overlay);
    for place in 1..campaign::levels().len() {
        overlay.click(title(place));
        assert!(overlay.says(&format!("{}. {}", place + 1, title(place))));
        assert_eq!(first_stop(&overlay), before);
    }
}

/// The camera's scale one frame after a command, and when it has come to rest.
fn scales_after(driver: &mut Driver, command: ViewCommand) -> [f64; 2] {
    driver
        .app
        .world_mut()
        .resource_mut::<Requests>()
        .send(command);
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
