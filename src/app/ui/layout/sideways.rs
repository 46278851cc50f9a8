//! The layout of a small screen that is wider than tall.

use bevy_egui::egui::{Rect, Ui};

use super::Dealer;
use crate::app::ui::{
    card::{self, Space},
    form, notices,
    overlay::Overlay,
    panels::SideCard,
    prompt, results,
    sheet::Sheet,
    sidebar, timeline, toolbar, top_bar,
};

/// The board's least share of the screen's height, if its shape allows that much. With its margin, that leaves 75%.
const BOARD_SHARE: f32 = 0.765;
/// A column of this width has room for a game's summary, and for none of its controls.
const SLIMMEST_COLUMN: f32 = 140.0;
const NARROWEST_COLUMN: f32 = 226.0;
const WIDEST_COLUMN: f32 = 330.0;

/// Also for a wide window that has no cards to put a sheet among.
pub fn beside_sheet(dealer: &Dealer, mut space: Space, sheet: &Sheet) -> Rect {
    let mut column = space.take_right(if form::is_small(dealer.context) {
        form::SHEET_WIDTH
    } else {
        sheet.width
    });
    let height = column.height();
    column.at_top("sheet", |card| {
        sheet.show(dealer.context, dealer.overlay, card, height)
    });
    dealer.notice_at_foot(&mut space);
    space.rect
}

pub fn deal(dealer: &Dealer, mut space: Space) -> Rect {
    let Dealer {
        context,
        overlay,
        panels,
        ..
    } = *dealer;
    if let Some(game_card) = (panels.card)(overlay) {
        let mut column = space.take_right(form::SHEET_WIDTH);
        let height = column.height();
        column.at_top(results::NAME, |card| {
            results::show(context, overlay, card, &game_card, height)
        });
        dealer.top_bar(&mut space, top_bar::sideways);
        dealer.notice_at_foot(&mut space);
        return space.rect;
    }

    let bar = card::bar_thickness(context) + space.gap;
    let shape = dealer.board_shape().unwrap_or(1.0);
    let board_width = (space.height() - bar) * shape;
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
        dealer.transport(&mut space);
    }
    let beside_least =
        space.width() - space.gap - BOARD_SHARE * context.content_rect().height() * shape;
    if beside_least >= NARROWEST_COLUMN {
        let beside_whole = space.width() - space.gap - board_width;
        full_column(
            dealer,
            space.take_right(beside_whole.clamp(NARROWEST_COLUMN, WIDEST_COLUMN)),
        );
    } else if overlay.mode().is_free_play() {
        return beside_rail(dealer, space);
    } else {
        slim_column(dealer, space.take_right(beside_least.max(SLIMMEST_COLUMN)));
    }
    if panels.side.is_some() {
        dealer.transport(&mut space);
    }
    space.rect
}

fn prompt_at_foot(dealer: &Dealer, column: &mut Space) {
    if !dealer.overlay.mode().is_free_play() {
        let height = prompt::height(dealer.context, dealer.overlay, column.width());
        prompt::show(
            dealer.context,
            dealer.overlay,
            column.take_foot(height).rect,
        );
    }
}

fn side_card(dealer: &Dealer, mut column: Space, show: fn(&mut Ui, &Overlay, &SideCard)) {
    if let Some(side) = &dealer.panels.side {
        let height = column.height();
        column.at_top("side", |card| {
            card.panel(dealer.context, height, |ui| show(ui, dealer.overlay, side))
        });
    }
}

fn full_column(dealer: &Dealer, mut column: Space) {
    dealer.top_bar(&mut column, top_bar::sideways);
    if dealer.notices.is_empty() {
        prompt_at_foot(dealer, &mut column);
    }
    dealer.notice_at_foot(&mut column);
    side_card(dealer, column, sidebar::sideways);
}

/// A notice needs all of it.
fn slim_column(dealer: &Dealer, mut column: Space) {
    let Dealer {
        context, overlay, ..
    } = *dealer;
    dealer.top_bar(&mut column, top_bar::slim);
    if dealer.notices.is_empty() {
        prompt_at_foot(dealer, &mut column);
        side_card(dealer, column, |ui, overlay, side| {
            (side.summary)(ui, overlay)
        });
    } else {
        let height = column.height();
        notices::at_foot(
            context,
            overlay,
            &mut column,
            dealer.latest_notice(),
            height,
        );
    }
}

/// A wide world leaves room only for a rail of icons. A notice then stands in for the timeline.
fn beside_rail(dealer: &Dealer, mut space: Space) -> Rect {
    let Dealer {
        context, overlay, ..
    } = *dealer;
    let has_notice = !dealer.notices.is_empty();
    space
        .take_right(card::bar_thickness(context))
        .at_top("rail", |card| {
            card.bar(context, |ui| {
                top_bar::rail(ui, overlay);
                if has_notice {
                    timeline::play_button(ui, overlay);
                }
            })
        });
    if has_notice {
        dealer.notice_at_foot(&mut space);
    } else {
        dealer.transport(&mut space);
    }
    space.rect
}
