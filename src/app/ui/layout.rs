//! Where the cards go, and what they leave clear for the board.

use bevy_egui::egui::{self, Align2, Rect, Vec2, pos2, vec2};

use super::{
    card::Card,
    form::{self, Form, GAP, MARGIN, Room, SIDE_WIDTH},
    menu,
    overlay::Overlay,
    panels::Panels,
    prompt, sidebar, timeline, toolbar, top_bar,
};
use crate::app::{mode::Mode, simulation::Twins};

/// Across a bar of icons in a wide window.
const BAR: f32 = 50.0;
const TRANSPORT_WIDTH: f32 = 820.0;
/// A board that is this much wider than tall is made to fill a wide window, and may lie under the cards.
const PANORAMA: f64 = 1.4;

pub fn show(context: &egui::Context, overlay: &Overlay) -> Room {
    match Form::of(context) {
        Form::Wide => wide(context, overlay),
        Form::Narrow => narrow(context, overlay),
    }
}

fn foot(ui: &mut egui::Ui, overlay: &Overlay) {
    let show = (Panels::of(overlay).foot)(overlay).unwrap_or(timeline::show);
    show(ui, overlay);
}

/// For a board with no card beside it.
fn whole_room(context: &egui::Context, overlay: &Overlay, room: Rect, notices: Rect) -> Room {
    let clear = below_prompt(context, overlay, room);
    Room {
        clear,
        stage: clear,
        notices,
    }
}

fn wide(context: &egui::Context, overlay: &Overlay) -> Room {
    let window = context.content_rect();
    let inside = window.shrink(MARGIN);
    let between_bars = inside.shrink2(vec2(0.0, BAR + MARGIN));
    let corner = |name, pivot: Align2, of: Rect| Card::new(name, pivot, pivot.pos_in_rect(&of));
    corner("tabs", Align2::LEFT_TOP, inside).bar(context, |ui| {
        ui.horizontal(|ui| {
            top_bar::logo(ui, overlay);
            top_bar::tabs(ui, overlay);
        });
    });
    corner("icons", Align2::RIGHT_TOP, inside).bar(context, |ui| {
        ui.horizontal(|ui| {
            top_bar::worlds(ui, overlay);
            top_bar::shelf(ui, overlay);
            top_bar::shortcuts(ui, overlay);
            menu::button(ui, overlay);
        });
    });
    let transport = corner("transport", Align2::CENTER_BOTTOM, inside)
        .width(TRANSPORT_WIDTH.min(inside.width()))
        .bar(context, |ui| foot(ui, overlay));
    let panels = Panels::of(overlay);
    let Some(side_card) = &panels.side else {
        let notices = between_bars.with_max_x(inside.left() + SIDE_WIDTH);
        return whole_room(context, overlay, between_bars, notices);
    };

    let side_width = (side_card.width)(inside.width());
    let mut side = between_bars.with_min_x(inside.right() - side_width);
    if side.left() > transport.right() {
        side.max.y = inside.bottom();
    }
    corner("side", Align2::RIGHT_TOP, side)
        .width(side_width)
        .panel(context, side.height(), |ui| {
            sidebar::show(ui, overlay, side_card)
        });

    let left_width = match &panels.left {
        _ if overlay.mode().is_free_play() => {
            toolbar::upright(context, overlay, between_bars.left_center());
            toolbar::UPRIGHT_WIDTH + MARGIN
        }
        Some(card) if form::has_room_on_left(context) => {
            corner("left", Align2::LEFT_TOP, between_bars)
                .width(card.width)
                .panel(context, between_bars.height(), |ui| {
                    (card.show)(ui, overlay)
                });
            card.width + MARGIN
        }
        _ => 0.0,
    };
    let middle = between_bars
        .with_min_x(inside.left() + left_width)
        .with_max_x(side.left() - MARGIN);
    let clear = below_prompt(context, overlay, middle);
    let area = overlay.grid().world().settings().area();
    let is_panorama = area.is_some_and(|area| area.width as f64 > PANORAMA * area.height as f64);
    Room {
        clear,
        stage: if overlay.mode() == Mode::SANDBOX
            && is_panorama
            && overlay.get::<Twins>().is_empty()
        {
            window
        } else {
            clear
        },
        notices: between_bars.with_max_x(inside.left() + SIDE_WIDTH),
    }
}

fn narrow(context: &egui::Context, overlay: &Overlay) -> Room {
    let window = context.content_rect();
    let mut free = window.shrink(GAP);
    let at_top = |name, free: Rect| Card::new(name, Align2::LEFT_TOP, free.min).width(free.width());
    let tabs = at_top("tabs", free).bar(context, |ui| {
        ui.horizontal(|ui| {
            top_bar::tabs(ui, overlay);
            top_bar::worlds(ui, overlay);
            menu::button(ui, overlay);
        });
    });
    free.min.y += tabs.height() + GAP;
    let transport = Card::new("transport", Align2::LEFT_BOTTOM, free.left_bottom())
        .width(free.width())
        .bar(context, |ui| foot(ui, overlay));
    free.max.y -= transport.height() + GAP;
    let Some(side_card) = &Panels::of(overlay).side else {
        return whole_room(context, overlay, free, free);
    };
    let summary = at_top("summary", free).panel(context, 0.45 * free.height(), |ui| {
        sidebar::summary(ui, overlay, side_card)
    });
    free.min.y += summary.height() + GAP;
    if sidebar::is_unfolded(context, overlay, side_card) {
        at_top("sheet", free)
            .in_front()
            .panel(context, free.height(), |ui| {
                (side_card.details)(ui, overlay)
            });
    } else if overlay.mode().is_free_play() {
        toolbar::level(context, overlay, free.center_bottom());
    }
    let mut notices = free;
    if overlay.mode().is_free_play() {
        free.max.y -= toolbar::LEVEL_HEIGHT + GAP;
        // With no room under the board, messages cover the tool's options instead.
        let has_room = free.height() > free.width() + toolbar::LEVEL_HEIGHT;
        notices.max.y = free.bottom()
            + if has_room {
                0.0
            } else {
                toolbar::LEVEL_HEIGHT / 2.0 + GAP
            };
    }
    let clear = below_prompt(context, overlay, free);
    Room {
        clear,
        stage: clear.expand2(GAP * Vec2::X),
        notices,
    }
}

/// A game's prompt takes the top of `room`. This gives the rest.
fn below_prompt(context: &egui::Context, overlay: &Overlay, room: Rect) -> Rect {
    if overlay.mode().is_free_play() {
        return room;
    }
    let rest = room.with_min_y(room.top() + prompt::HEIGHT + GAP);
    // It stands over the middle of the board, which is as near the window's middle as it can be.
    let half_board = (rest.size().min_elem() / 2.0).max(0.0);
    let x = context.content_rect().center().x;
    let x = x
        .max(rest.left() + half_board)
        .min(rest.right() - half_board);
    prompt::show(context, overlay, pos2(x, room.top()));
    rest
}
