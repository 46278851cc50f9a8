//! The layout of a small screen that is wider than tall.

use bevy_egui::egui::Rect;

use super::Dealer;
use crate::app::ui::{
    card::{self, Space},
    form, notices, prompt, results,
    sheet::Sheet,
    sidebar, toolbar, top_bar,
};

const NARROWEST_COLUMN: f32 = 250.0;
const WIDEST_COLUMN: f32 = 330.0;
/// A sheet or a game's card holds longer lines than the usual column.
const SHEET_WIDTH: f32 = 348.0;

fn notice_at_foot(dealer: &Dealer, space: &mut Space) {
    let notice = dealer.latest_notice();
    if !notice.is_empty() {
        let height = space.height() / 2.0;
        space.at_foot(notices::NAME, |card| {
            notices::show(dealer.context, dealer.overlay, card, notice, height)
        });
    }
}

/// Also for a wide window that has no cards to put a sheet among.
pub fn beside_sheet(dealer: &Dealer, mut space: Space, sheet: &Sheet) -> Rect {
    let mut column = space.take_right(if form::is_small(dealer.context) {
        SHEET_WIDTH
    } else {
        sheet.width
    });
    let height = column.height();
    column.at_top("sheet", |card| {
        sheet.show(dealer.context, dealer.overlay, card, height)
    });
    notice_at_foot(dealer, &mut space);
    space.rect
}

fn top_bar(dealer: &Dealer, space: &mut Space) {
    space.at_top("top bar", |card| {
        card.bar(dealer.context, |ui| top_bar::sideways(ui, dealer.overlay))
    });
}

fn transport(dealer: &Dealer, space: &mut Space) {
    space.at_foot("transport", |card| {
        card.bar(dealer.context, |ui| dealer.foot(ui))
    });
}

pub fn deal(dealer: &Dealer, mut space: Space) -> Rect {
    let Dealer {
        context,
        overlay,
        panels,
        ..
    } = *dealer;
    if let Some(game_card) = (panels.card)(overlay) {
        let mut column = space.take_right(SHEET_WIDTH);
        let height = column.height();
        column.at_top(results::NAME, |card| {
            results::show(context, overlay, card, &game_card, height)
        });
        top_bar(dealer, &mut space);
        notice_at_foot(dealer, &mut space);
        return space.rect;
    }

    let bar = card::bar_thickness(context) + space.gap;
    let board_width = (space.height() - bar) * dealer.board_shape().unwrap_or(1.0);
    if overlay.mode().is_free_play() {
        let spare = space.width() - board_width - WIDEST_COLUMN;
        let lines = if spare >= 2.0 * toolbar::COLUMN_WIDTH {
            toolbar::Lines::Two
        } else {
            toolbar::Lines::One
        };
        toolbar::upright(context, overlay, &mut space, lines);
    }
    // A game with no side card has its gauge along the whole foot.
    if panels.side.is_none() {
        transport(dealer, &mut space);
    }
    let mut column = space.take_right(
        (space.width() - board_width - space.gap).clamp(NARROWEST_COLUMN, WIDEST_COLUMN),
    );
    top_bar(dealer, &mut column);
    if !dealer.notices.is_empty() {
        notice_at_foot(dealer, &mut column);
    } else if !overlay.mode().is_free_play() {
        let height = prompt::height(context, overlay, column.width());
        prompt::show(context, overlay, column.take_foot(height).rect);
    }
    if let Some(side) = &panels.side {
        let height = column.height();
        column.at_top("side", |card| {
            card.panel(context, height, |ui| sidebar::sideways(ui, overlay, side))
        });
        transport(dealer, &mut space);
    }
    space.rect
}
