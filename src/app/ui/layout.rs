//! Where the cards go, and what they leave clear for the board.

use bevy_egui::egui::{self, Align2, Rect, Vec2, pos2, vec2};

use super::{
    card::Card, game::Game, level_map, menu, prompt, sidebar, tides, timeline, toolbar, top_bar,
};
use crate::app::{mode::Mode, modes::tides::Contest, simulation::Twins};

/// Between a card and the window's edge, or the board.
pub const MARGIN: f32 = 12.0;
/// Between two cards, and all round on a phone.
pub const GAP: f32 = 6.0;
/// Across a bar of icons in a wide window.
const BAR: f32 = 50.0;
pub const SIDE_WIDTH: f32 = 316.0;
const TRANSPORT_WIDTH: f32 = 820.0;
const WIDE_FROM: f32 = 740.0;
/// From this width on, the campaign's map stays open beside the board.
const MAP_FROM: f32 = 1080.0;
/// A board that is this much wider than tall is made to fill a wide window, and may lie under the cards.
const PANORAMA: f64 = 1.4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Cards stand on both sides of the board.
    Wide,
    /// Cards are stacked above and below it, and sized for a finger.
    Narrow,
}

impl Form {
    pub fn of(context: &egui::Context) -> Self {
        if context.content_rect().width() < WIDE_FROM {
            Self::Narrow
        } else {
            Self::Wide
        }
    }
}

/// What the cards leave free.
#[derive(Clone, Copy)]
pub struct Room {
    /// No card lies here.
    pub clear: Rect,
    /// A fitted board lies within this.
    pub stage: Rect,
    /// Messages pile up from its foot.
    pub notices: Rect,
}

impl Room {
    pub fn without_cards(window: Rect) -> Self {
        let inside = window.shrink(MARGIN);
        Self {
            clear: window,
            stage: window,
            notices: inside.with_max_x(inside.right().min(inside.left() + SIDE_WIDTH)),
        }
    }
}

pub fn shows_map(context: &egui::Context) -> bool {
    context.content_rect().width() >= MAP_FROM
}

pub fn show(context: &egui::Context, game: &Game) -> Room {
    match Form::of(context) {
        Form::Wide => wide(context, game),
        Form::Narrow => narrow(context, game),
    }
}

/// A game of Tides has no timeline until it is over.
fn foot(ui: &mut egui::Ui, game: &Game) {
    let is_watched = |contest: &Contest| contest.game.is_over() && !contest.shows_result;
    if game.mode() == Mode::Tides && !is_watched(game.get()) {
        tides::gauge(ui, game);
    } else {
        timeline::show(ui, game);
    }
}

/// For a board with no card beside it.
fn whole_room(context: &egui::Context, game: &Game, room: Rect, notices: Rect) -> Room {
    let clear = below_prompt(context, game, room);
    Room {
        clear,
        stage: clear,
        notices,
    }
}

fn wide(context: &egui::Context, game: &Game) -> Room {
    let window = context.content_rect();
    let inside = window.shrink(MARGIN);
    let between_bars = inside.shrink2(vec2(0.0, BAR + MARGIN));
    let corner = |name, pivot: Align2, of: Rect| Card::new(name, pivot, pivot.pos_in_rect(&of));
    corner("tabs", Align2::LEFT_TOP, inside).bar(context, |ui| {
        ui.horizontal(|ui| {
            top_bar::logo(ui, game);
            top_bar::tabs(ui, game);
        });
    });
    corner("icons", Align2::RIGHT_TOP, inside).bar(context, |ui| {
        ui.horizontal(|ui| {
            top_bar::worlds(ui, game);
            top_bar::shortcuts(ui, game);
            menu::button(ui, game);
        });
    });
    let transport = corner("transport", Align2::CENTER_BOTTOM, inside)
        .width(TRANSPORT_WIDTH.min(inside.width()))
        .bar(context, |ui| foot(ui, game));
    if game.mode() == Mode::Tides {
        return whole_room(
            context,
            game,
            between_bars,
            between_bars.with_max_x(inside.left() + SIDE_WIDTH),
        );
    }

    let side_width = match game.mode() {
        Mode::Lab => (0.34 * inside.width()).clamp(340.0, 540.0),
        _ => SIDE_WIDTH,
    };
    let mut side = between_bars.with_min_x(inside.right() - side_width);
    if side.left() > transport.right() {
        side.max.y = inside.bottom();
    }
    corner("side", Align2::RIGHT_TOP, side)
        .width(side_width)
        .panel(context, side.height(), |ui| sidebar::show(ui, game));

    let left_width = match game.mode() {
        Mode::Sandbox | Mode::Lab => {
            toolbar::upright(context, game, between_bars.left_center());
            toolbar::UPRIGHT_WIDTH + MARGIN
        }
        Mode::Campaign if shows_map(context) => {
            corner("map", Align2::LEFT_TOP, between_bars)
                .width(level_map::WIDTH)
                .panel(context, between_bars.height(), |ui| {
                    level_map::show(ui, game)
                });
            level_map::WIDTH + MARGIN
        }
        Mode::Tides | Mode::Campaign | Mode::Duel | Mode::Editor => 0.0,
    };
    let middle = between_bars
        .with_min_x(inside.left() + left_width)
        .with_max_x(side.left() - MARGIN);
    let clear = below_prompt(context, game, middle);
    let area = game.grid().world().settings().area();
    let is_panorama = area.is_some_and(|area| area.width as f64 > PANORAMA * area.height as f64);
    Room {
        clear,
        stage: if game.mode() == Mode::Sandbox && is_panorama && game.get::<Twins>().is_empty() {
            window
        } else {
            clear
        },
        notices: between_bars.with_max_x(inside.left() + SIDE_WIDTH),
    }
}

fn narrow(context: &egui::Context, game: &Game) -> Room {
    let window = context.content_rect();
    let mut free = window.shrink(GAP);
    let at_top = |name, free: Rect| Card::new(name, Align2::LEFT_TOP, free.min).width(free.width());
    let tabs = at_top("tabs", free).bar(context, |ui| {
        ui.horizontal(|ui| {
            top_bar::tabs(ui, game);
            top_bar::worlds(ui, game);
            menu::button(ui, game);
        });
    });
    free.min.y += tabs.height() + GAP;
    let transport = Card::new("transport", Align2::LEFT_BOTTOM, free.left_bottom())
        .width(free.width())
        .bar(context, |ui| foot(ui, game));
    free.max.y -= transport.height() + GAP;
    if game.mode() == Mode::Tides {
        return whole_room(context, game, free, free);
    }
    let summary = at_top("summary", free).panel(context, 0.45 * free.height(), |ui| {
        sidebar::summary(ui, game)
    });
    free.min.y += summary.height() + GAP;
    if sidebar::is_unfolded(context, game) {
        at_top("sheet", free)
            .in_front()
            .panel(context, free.height(), |ui| sidebar::details(ui, game));
    } else if game.mode().is_free_play() {
        toolbar::level(context, game, free.center_bottom());
    }
    let mut notices = free;
    if game.mode().is_free_play() {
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
    let clear = below_prompt(context, game, free);
    Room {
        clear,
        stage: clear.expand2(GAP * Vec2::X),
        notices,
    }
}

/// A game's prompt takes the top of `room`. This gives the rest.
fn below_prompt(context: &egui::Context, game: &Game, room: Rect) -> Rect {
    if game.mode().is_free_play() {
        return room;
    }
    let rest = room.with_min_y(room.top() + prompt::HEIGHT + GAP);
    // It stands over the middle of the board, which is as near the window's middle as it can be.
    let half_board = (rest.size().min_elem() / 2.0).max(0.0);
    let x = context.content_rect().center().x;
    let x = x
        .max(rest.left() + half_board)
        .min(rest.right() - half_board);
    prompt::show(context, game, pos2(x, room.top()));
    rest
}
