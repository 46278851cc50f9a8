//! That the cards fit any window, and leave the board in view.

use bevy_egui::egui::{LayerId, Rect, Vec2, accesskit::Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::{driver::Driver, overlay_driver::Desk};
use crate::{
    app::{
        board::View,
        command::{Command, Framing},
        dispatch::Requests,
        mode::Mode,
        preferences::Preferences,
        ui::{layout::Form, projection::Projection},
    },
    game::campaign,
    paint::Spot,
};

const PHONE: Vec2 = vec2(360.0, 640.0);
const LAPTOP: Vec2 = vec2(1280.0, 720.0);
const SIZES: [Vec2; 4] = [PHONE, vec2(800.0, 600.0), LAPTOP, vec2(3840.0, 2160.0)];

fn in_every_mode(size: Vec2, check: impl Fn(&Desk, Mode)) {
    visit_every_mode(Desk::sized(size, "", None), check);
}

fn visit_every_mode(mut desk: Desk, check: impl Fn(&Desk, Mode)) {
    desk.driver().send(Command::MakeLevel);
    for &mode in Mode::ALL {
        desk.driver().send(Command::SwitchTo(mode));
        desk.settle();
        if mode == Mode::Tides {
            // Its first card is meant to lie on the board, until the game begins.
            desk.driver().send(Command::Play);
            desk.settle();
        }
        if mode == Mode::Lab && Form::of(&desk.harness.ctx) == Form::Narrow {
            // So is the lab's sheet on a phone, until it is folded away.
            desk.click("Sweep");
        }
        check(&desk, mode);
    }
}

/// Each button's and slider's name, and its place in pixels.
fn controls(desk: &Desk) -> Vec<(String, Rect)> {
    desk.harness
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

fn board(desk: &Desk) -> Rect {
    Projection::of(desk.harness.state().get()).rect_of(desk.world().settings().area().unwrap())
}

#[test]
fn every_modes_controls_lie_inside_the_window_and_apart() {
    for size in SIZES {
        in_every_mode(size, |desk, mode| {
            let window = Rect::from_min_size(Default::default(), size);
            let controls = controls(desk);
            // A game of Tides has only its pause button besides the top bar's seven.
            let least = if mode == Mode::Tides { 8 } else { 11 };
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
    in_every_mode(PHONE, |desk, mode| {
        assert_eq!(desk.harness.ctx.zoom_factor(), 1.0);
        for (name, place) in controls(desk) {
            assert!(place.size().min_elem() > 43.9, "{name} in {mode}: {place}");
        }
    });
}

#[test]
fn after_the_first_run_no_card_hides_any_of_a_fitted_board() {
    for size in SIZES {
        let mut desk = Desk::sized(size, "", None);
        // Its prompts are meant to lie on the board.
        desk.click("Skip");
        visit_every_mode(desk, |desk, mode| {
            let context = &desk.harness.ctx;
            let board = board(desk);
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
    let mut desk = Desk::sized(LAPTOP, "", None);
    desk.click("Campaign");
    let title = |place: usize| campaign::levels()[place].scenario.title.as_deref().unwrap();
    let first_stop = |desk: &Desk| desk.harness.get_by_label(title(0)).rect();
    let before = first_stop(&desk);
    for place in 1..campaign::levels().len() {
        desk.click(title(place));
        assert!(desk.says(&format!("{}. {}", place + 1, title(place))));
        assert_eq!(first_stop(&desk), before);
    }
}

/// The camera's scale one frame after a command, and when it has come to rest.
fn scales_after(driver: &mut Driver, command: Command) -> [f64; 2] {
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
    let zoom = Command::Zoom {
        factor: 2.0,
        at: Spot::default(),
    };
    for (command, goal) in [
        (zoom.clone(), closer),
        (Command::Frame(Framing::Fit), fitted),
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
