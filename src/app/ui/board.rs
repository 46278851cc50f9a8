//! The pointer on the board. That is a widget like any other, so nothing meant for the overlay reaches it.

use bevy_egui::egui::{
    self, Event, FontId, MouseWheelUnit, PointerButton, Pos2, Rect, Sense, Ui, emath::GuiRounding,
    vec2,
};

use super::{game::Game, previews, projection::Projection, theme::colour, widgets};
use crate::{
    app::{
        board::{Pointer, View},
        command::{BoardPlace, Command, Pane, Pressing},
        mode::Mode,
        tools::Tools,
    },
    paint::{Spot, Viewport},
};

const ZOOM_A_NOTCH: f64 = 1.25;
/// How far a touchpad scrolls for one notch of a wheel.
const POINTS_A_NOTCH: f32 = 40.0;
/// No graphics adapter that runs the engine takes less than this.
const LARGEST_TEXTURE: f32 = 8192.0;

/// What a click does in this frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clicks {
    Act,
    CloseMenu,
}

fn place_of(rect: Rect, context: &egui::Context) -> BoardPlace {
    let pixels_per_point = context.pixels_per_point();
    let pixels = rect.round_to_pixels(pixels_per_point) * pixels_per_point;
    let side = |length: f32| length.round().clamp(1.0, LARGEST_TEXTURE) as u32;
    BoardPlace {
        corner: Spot {
            x: pixels.left().round().into(),
            y: pixels.top().round().into(),
        },
        viewport: Viewport {
            width: side(pixels.width()),
            height: side(pixels.height()),
        },
        pixels_per_point,
        zoom: context.zoom_factor(),
    }
}

/// Takes the room that the panels have left, and returns it.
pub fn show(ui: &mut Ui, game: &Game, clicks: Clicks) -> Rect {
    let rect = ui.available_rect_before_wrap();
    let context = ui.ctx().clone();
    let place = place_of(rect, &context);
    if place != game.get::<View>().place {
        game.send(Command::PlaceBoard(place));
    }
    let projection = Projection::of(game.get());
    let response = ui.interact(rect, "board".into(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Board"));
    let is_on_board = |position: Pos2| {
        rect.contains(position)
            && context
                .layer_id_at(position)
                .is_none_or(|layer| layer == ui.layer_id())
    };
    let is_ours = response.hovered()
        || response.is_pointer_button_down_on()
        || response.clicked()
        || response.drag_stopped();
    let takes_presses = clicks == Clicks::Act && (is_ours || context.dragged_id().is_none());
    let hover = context
        .pointer_latest_pos()
        .filter(|&position| is_ours && is_on_board(position));
    let zoom = |factor: f64| {
        if let Some(position) = hover {
            game.send(Command::Zoom {
                factor,
                at: projection.pixel_at(position),
            });
        }
    };

    // Every event counts, not just the frame's last: a quick click or a fast curve may lie within one frame.
    for event in context.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton {
                button: PointerButton::Primary,
                pressed: false,
                ..
            }
            | Event::WindowFocused(false) => {
                game.send(Command::Release);
            }
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                modifiers,
                ..
            } if takes_presses && is_on_board(pos) => {
                let pressing = if modifiers.shift {
                    Pressing::WithShift
                } else {
                    Pressing::Plain
                };
                game.send(Command::EndGesture);
                game.send(Command::Press(projection.spot_at(pos), pressing));
            }
            Event::PointerMoved(position) => {
                game.send(Command::MoveTo(projection.spot_at(position).cell()))
            }
            Event::MouseWheel {
                unit,
                delta,
                modifiers,
                ..
            } if hover.is_some() => {
                let notches = if unit == MouseWheelUnit::Point {
                    delta / POINTS_A_NOTCH
                } else {
                    delta
                };
                if modifiers.shift {
                    // Some systems turn the wheel sideways while Shift is down.
                    resize(&context, game, notches.x + notches.y);
                } else {
                    zoom(ZOOM_A_NOTCH.powf(notches.y.into()));
                }
            }
            Event::Zoom(factor) => zoom(factor.into()),
            _ => {}
        }
    }
    if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
        game.send(Command::Pan(projection.in_pixels(response.drag_delta())));
        context.set_cursor_icon(egui::CursorIcon::Grabbing);
    }
    let hovered = hover.map(|position| projection.spot_at(position));
    if hovered != game.get::<Pointer>().at {
        game.send(Command::Hover(hovered));
    }

    let painter = ui.painter_at(rect);
    if game.mode().is_free_play() {
        previews::show(&painter, game, hovered);
    }
    if let Some(text) = banner(game) {
        show_banner(&painter, game, text);
    }
    rect
}

/// A touchpad's small turns add up to whole notches.
fn resize(context: &egui::Context, game: &Game, notches: f32) {
    widgets::remembering(context, "notches", |turned: &mut f32| {
        *turned += notches;
        if turned.abs() >= 1.0 {
            game.send(Command::Resize(*turned as i32));
            *turned = turned.fract();
        }
    });
}

fn banner(game: &Game) -> Option<String> {
    let grid = game.grid();
    if grid.is_seeking() {
        let target = grid.cursor();
        let left = target.abs_diff(grid.world().generation());
        return Some(format!("Replaying to generation {target}: {left} to go"));
    }
    let is_covered = game.is_open(Pane::Clips) || game.is_open(Pane::Library);
    let is_new_here = game.mode() == Mode::Sandbox && game.get::<Pointer>().last_click.is_none();
    if is_new_here && game.is_open(Pane::Overlay) && !is_covered {
        return Some(
            Command::Choose(game.get::<Tools>().tool)
                .help()
                .tooltip
                .to_owned(),
        );
    }
    None
}

/// A line of text on a dark pill, which takes no clicks.
fn show_banner(painter: &egui::Painter, game: &Game, text: String) {
    let board = painter.clip_rect();
    let ink = colour(game.colours().accent);
    let galley = painter.layout(text, FontId::proportional(16.0), ink, board.width() - 40.0);
    let rect = Rect::from_center_size(board.center_top() + vec2(0.0, 30.0), galley.size());
    painter.rect_filled(
        rect.expand2(vec2(14.0, 7.0)),
        16.0,
        colour(game.colours().panel),
    );
    painter.galley(rect.min, galley, ink);
}
