//! The pointer on the board. That is a widget like any other, so nothing meant for the overlay reaches it.

use bevy_egui::egui::{
    self, Event, FontId, MouseWheelUnit, PointerButton, Pos2, Rect, Sense, Ui, emath::GuiRounding,
    vec2,
};

use super::{
    form::Room,
    memory,
    overlay::Overlay,
    panels::Panels,
    projection::Projection,
    theme::{self, colour},
    touch, widgets,
};
use crate::{
    app::{
        board::{Pointer, View},
        command::{
            BoardPlace, HistoryCommand, PlaybackCommand, PointerCommand, Posture, Pressing, Region,
            Showing, ViewCommand,
        },
        simulation::Twins,
    },
    paint::{self, Split, Spot, Viewport},
    words::grouped,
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

pub fn in_pixels(rect: Rect, context: &egui::Context) -> Region {
    let pixels_per_point = context.pixels_per_point();
    let pixels = rect.round_to_pixels(pixels_per_point) * pixels_per_point;
    let side = |length: f32| length.round().clamp(1.0, LARGEST_TEXTURE) as u32;
    Region {
        corner: Spot {
            x: pixels.left().round().into(),
            y: pixels.top().round().into(),
        },
        size: Viewport {
            width: side(pixels.width()),
            height: side(pixels.height()),
        },
    }
}

fn place_of(rect: Rect, room: Room, context: &egui::Context) -> BoardPlace {
    let (whole, stage) = match room.posture {
        Posture::Level => (rect, room.stage),
        Posture::Turned => {
            let turned = |corner: Pos2| Pos2::new(corner.y, rect.right() - corner.x);
            let [whole, stage] = [rect, room.stage]
                .map(|part| Rect::from_two_pos(turned(part.min), turned(part.max)));
            (whole, stage)
        }
    };
    let Region { corner, size } = in_pixels(whole, context);
    BoardPlace {
        showing: Showing::Board,
        posture: room.posture,
        beside: room.beside,
        corner,
        viewport: size,
        stage: in_pixels(stage.translate(-whole.min.to_vec2()), context),
        pixels_per_point: context.pixels_per_point(),
        zoom: theme::relative_zoom(context),
    }
}

/// In a comparison the board's place is a pane: the one under the pointer, or the one in which a drag began.
fn place_of_pane(
    whole: BoardPlace,
    overlay: &Overlay,
    context: &egui::Context,
) -> Option<BoardPlace> {
    let twins: &Twins = overlay.get();
    let region = whole.stage;
    let split = Split::of(region.size, twins.len(), paint::widest(twins)?);
    let pointer =
        context.input(|input| input.pointer.press_origin().or(input.pointer.latest_pos()));
    let pixel = pointer.unwrap_or_default() * whole.pixels_per_point;
    let within = Spot {
        x: f64::from(pixel.x) - region.corner.x,
        y: f64::from(pixel.y) - region.corner.y,
    };
    let mut panes = (0..twins.len()).map(|index| split.area(index));
    let pane = panes
        .find(|pane| pane.contains(within.cell()))
        .unwrap_or(split.area(0));
    Some(BoardPlace {
        showing: Showing::Split(region, split),
        corner: Spot {
            x: region.corner.x + pane.x as f64,
            y: region.corner.y + pane.y as f64,
        },
        viewport: split.pane,
        stage: Region {
            corner: Spot::default(),
            size: split.pane,
        },
        ..whole
    })
}

/// For a page that takes its place.
pub fn hide(ui: &Ui, overlay: &Overlay) {
    ui.painter().rect_filled(
        ui.ctx().viewport_rect(),
        0.0,
        colour(overlay.colours().backdrop),
    );
    let old = overlay.get::<View>().place;
    if old.showing != Showing::Nothing {
        overlay.send(ViewCommand::PlaceBoard(BoardPlace {
            showing: Showing::Nothing,
            ..old
        }));
    }
}

/// It fills the window, under the cards.
pub fn show(ui: &mut Ui, overlay: &Overlay, room: Room, clicks: Clicks) {
    let context = ui.ctx().clone();
    let whole = place_of(context.content_rect(), room, &context);
    let pane = place_of_pane(whole, overlay, &context);
    let rect = if pane.is_some() {
        room.stage
    } else {
        context.content_rect()
    };
    let place = pane.unwrap_or(whole);
    if place != overlay.get::<View>().place {
        overlay.send(ViewCommand::PlaceBoard(place));
    }
    let projection = Projection::of(overlay.get()).at(place.corner);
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
        .filter(|&position| is_ours && is_on_board(position) && context.multi_touch().is_none());
    let zoom = |factor: f64| {
        if let Some(position) = hover {
            overlay.send(ViewCommand::Zoom {
                factor,
                at: projection.pixel_at(position),
            });
        }
    };

    // Every event counts, not just the frame's last: a quick click or a fast curve may lie within one frame.
    for event in touch::events(&context) {
        match event {
            Event::PointerButton {
                button: PointerButton::Primary,
                pressed: false,
                ..
            } => overlay.send(PointerCommand::Release),
            Event::WindowFocused(false) => {
                overlay.send(PointerCommand::Release);
                overlay.send(PlaybackCommand::LookAway);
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
                overlay.send(HistoryCommand::EndGesture);
                overlay.send(PointerCommand::Press(projection.spot_at(pos), pressing));
            }
            Event::PointerMoved(position) => {
                overlay.send(PointerCommand::MoveTo(projection.spot_at(position).cell()))
            }
            Event::MouseWheel {
                unit,
                delta,
                modifiers,
                ..
            } if hover.is_some() && !overlay.is_embedded() => {
                let notches = if unit == MouseWheelUnit::Point {
                    delta / POINTS_A_NOTCH
                } else {
                    delta
                };
                if modifiers.shift {
                    // Some systems turn the wheel sideways while Shift is down.
                    resize(&context, overlay, notches.x + notches.y);
                } else {
                    zoom(ZOOM_A_NOTCH.powf(notches.y.into()));
                }
            }
            Event::Zoom(factor) => zoom(factor.into()),
            _ => {}
        }
    }
    if let Some(pinch) = context
        .multi_touch()
        .filter(|pinch| is_on_board(pinch.start_pos))
    {
        overlay.send(ViewCommand::Pinch {
            factor: pinch.zoom_delta.into(),
            at: projection.pixel_at(pinch.center_pos),
            by: projection.in_pixels(pinch.translation_delta),
        });
    }
    if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
        overlay.send(ViewCommand::Pan(
            projection.in_pixels(response.drag_delta()),
        ));
        context.set_cursor_icon(egui::CursorIcon::Grabbing);
    }
    let hovered = hover.map(|position| projection.spot_at(position));
    if hovered != overlay.get::<Pointer>().at {
        overlay.send(PointerCommand::Hover(hovered));
    }

    let painter = ui.painter().with_clip_rect(rect);
    (Panels::of(overlay).on_board)(&painter, overlay);
    super::confetti::show(&painter, overlay);
    if overlay.grid().is_seeking() {
        show_seeking(&painter, overlay, room.stage);
    }
}

/// A touchpad's small turns add up to whole notches.
fn resize(context: &egui::Context, overlay: &Overlay, notches: f32) {
    memory::remembering(context, "notches", |turned: &mut f32| {
        *turned += notches;
        if turned.abs() >= 1.0 {
            overlay.send(PointerCommand::Resize(*turned as i32));
            *turned = turned.fract();
        }
    });
}

/// A line of text on a pill, which takes no clicks.
fn show_seeking(painter: &egui::Painter, overlay: &Overlay, board: Rect) {
    let target = overlay.grid().cursor();
    let left = target.abs_diff(overlay.grid().world().generation());
    let text = format!(
        "Replaying to generation {}: {} to go",
        grouped(target),
        grouped(left)
    );
    let ink = colour(overlay.colours().accent);
    let galley = painter.layout(text, FontId::proportional(14.0), ink, board.width() - 40.0);
    widgets::pill(
        painter,
        board.center_top() + vec2(0.0, 30.0),
        galley,
        overlay.colours(),
    );
}
