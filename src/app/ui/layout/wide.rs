//! The layout of a wide window.

use bevy_egui::egui::{Align2, Rect, vec2};

use super::{Dealer, WIDEST_NOTICE};
use crate::app::{
    command::Pane,
    ui::{
        card::{self, Card, Space},
        form::{self, SIDE_WIDTH},
        notices,
        panels::Show,
        prompt, results,
        sheet::Sheet,
        sidebar,
        toolbar::{self, Lines},
        top_bar,
    },
};

const TRANSPORT_WIDTH: f32 = 820.0;
const LEFT_WIDTH: f32 = 222.0;
const STRIP_WIDTH: f32 = 640.0;
/// The line over a board that has no column beside it. A short notice fits in it.
const STRIP_HEIGHT: f32 = 58.0;
const NARROWEST_NOTICE: f32 = 300.0;

pub fn top_bars(dealer: &Dealer, space: &mut Space) {
    let Dealer {
        context, overlay, ..
    } = *dealer;
    let corner = |name, pivot: Align2| Card::new(name, pivot, pivot.pos_in_rect(&space.rect));
    corner("tabs", Align2::LEFT_TOP).bar(context, |ui| top_bar::wide_left(ui, overlay));
    corner("icons", Align2::RIGHT_TOP).bar(context, |ui| top_bar::wide_right(ui, overlay));
    space.take_top(card::bar_thickness(context));
}

pub fn deal(dealer: &Dealer, mut space: Space, sheet: Option<Sheet>) -> Rect {
    let Dealer {
        context,
        overlay,
        panels,
        ..
    } = *dealer;
    let inside = space.rect;
    top_bars(dealer, &mut space);
    let left = (panels.left)(overlay).filter(|_| form::has_room_on_left(context));
    let transport = left.is_none().then(|| {
        Card::new("transport", Align2::CENTER_BOTTOM, inside.center_bottom())
            .width(TRANSPORT_WIDTH.min(inside.width()))
            .bar(context, |ui| dealer.foot(ui))
    });
    if let Some(transport) = transport {
        space.take_foot(transport.height());
    }

    let game_card = (panels.card)(overlay);
    let has_column = sheet.is_some() || game_card.is_some() || panels.side.is_some();
    let strip = strip_for(dealer, space).filter(|_| sheet.is_none());
    if has_column && strip.is_none() {
        let usual = panels
            .side
            .as_ref()
            .map_or(SIDE_WIDTH, |side| (side.width)(inside.width()));
        let mut column = space.take_right(sheet.as_ref().map_or(usual, |sheet| sheet.width));
        if transport.is_some_and(|foot| column.rect.left() > foot.right() + space.gap / 2.0) {
            column.rect.max.y = inside.bottom();
        }
        fill_column(dealer, column, sheet, game_card);
    } else {
        over_board(dealer, &mut space, strip);
    }

    if overlay.mode().is_free_play() {
        toolbar::upright(context, overlay, &mut space, Lines::Two);
        return space.rect;
    }
    if let Some(show) = left {
        let mut column = space.take_left(LEFT_WIDTH);
        let height = column.height();
        column.at_top("left", |card| {
            card.panel(context, height, |ui| show(ui, overlay))
        });
    }
    if has_column {
        let height = prompt::height(context, overlay, space.width());
        let line = space.take_top(height).rect;
        prompt::show(
            context,
            overlay,
            over_middle_of_board(dealer, space.rect, line),
        );
    }
    space.rect
}

/// A fitted board stands as near the window's middle as its stage allows.
fn over_middle_of_board(dealer: &Dealer, stage: Rect, line: Rect) -> Rect {
    let half_board = stage
        .width()
        .min(stage.height() * dealer.board_shape().unwrap_or(1.0))
        / 2.0;
    let middle = dealer.context.content_rect().center().x;
    let x = middle
        .max(stage.left() + half_board)
        .min(stage.right() - half_board);
    line.translate(vec2(x - line.center().x, 0.0))
}

/// A wide board is larger under a strip than beside a column. This gives the strip, if the mode has one and it helps.
fn strip_for(dealer: &Dealer, space: Space) -> Option<Show> {
    let shape = dealer.board_shape()?;
    let width = space.width() - 2.0 * toolbar::COLUMN_WIDTH;
    let under_strip = width.min(shape * (space.height() - STRIP_HEIGHT - space.gap));
    let beside_column = (width - SIDE_WIDTH - space.gap).min(shape * space.height());
    let fits = space.width() >= STRIP_WIDTH + space.gap + NARROWEST_NOTICE;
    let helps = fits && under_strip > beside_column && !dealer.overlay.is_open(Pane::Details);
    dealer.panels.side.as_ref()?.strip.filter(|_| helps)
}

fn over_board(dealer: &Dealer, space: &mut Space, strip: Option<Show>) {
    let Dealer {
        context, overlay, ..
    } = *dealer;
    let mut line = *space;
    let mut height = STRIP_HEIGHT;
    if let Some(show) = strip {
        let place = line.take_right(STRIP_WIDTH).rect;
        let card = Card::new("strip", Align2::RIGHT_TOP, place.right_top()).width(place.width());
        height = height.max(
            card.padded(context, vec2(12.0, 6.0).into(), |ui| show(ui, overlay))
                .height(),
        );
    }
    match dealer.latest_notice() {
        [] => prompt::show(context, overlay, line.take_top(STRIP_HEIGHT).rect),
        latest => {
            let pivot = if strip.is_some() {
                Align2::LEFT_TOP
            } else {
                Align2::CENTER_TOP
            };
            let card = Card::new(notices::NAME, pivot, pivot.pos_in_rect(&line.rect))
                .width(line.width().min(WIDEST_NOTICE));
            height = height
                .max(notices::show(context, overlay, card, latest, line.height() / 5.0).height());
        }
    }
    space.take_top(height);
}

fn fill_column(
    dealer: &Dealer,
    mut column: Space,
    sheet: Option<Sheet>,
    game_card: Option<results::GameCard>,
) {
    let Dealer {
        context,
        overlay,
        panels,
        ..
    } = *dealer;
    column.gap /= 2.0;
    let height = 0.4 * column.height();
    notices::at_foot(context, overlay, &mut column, &dealer.notices, height);
    let height = column.height();
    match (sheet, game_card, &panels.side) {
        (Some(sheet), ..) => {
            column.at_top("sheet", |card| sheet.show(context, overlay, card, height))
        }
        (_, Some(game_card), _) => column.at_top(results::NAME, |card| {
            results::show(context, overlay, card, &game_card, height)
        }),
        (_, _, Some(side)) => column.at_top("side", |card| {
            card.panel(context, height, |ui| sidebar::wide(ui, overlay, side))
        }),
        (None, None, None) => {}
    }
}
