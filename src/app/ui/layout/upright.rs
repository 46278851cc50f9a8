//! The layout of a small screen that is taller than wide.

use bevy_egui::egui::{Rect, vec2};

use super::Dealer;
use crate::app::ui::{
    card::{self, Space},
    notices::{self, Notice},
    panels::Folding,
    prompt, results,
    sheet::Sheet,
    sidebar,
    toolbar::{self, Lines},
    top_bar,
};

/// The board's least share of the screen's height, if its shape allows that much. With its margin, that leaves 55%.
const BOARD_SHARE: f32 = 0.56;
/// The same beside a sheet or a game's card.
const SHARE_BESIDE_SHEET: f32 = 0.34;
/// In less room than this, the details are only in their sheet.
const LEAST_DETAILS: f32 = 72.0;
/// Under a board that leaves so much room, a game's card comes up without moving it.
const ROOM_FOR_CARD: f32 = 236.0;
const SUMMARY: &str = "summary";

/// The heights that the board would like, and that it must have.
#[derive(Clone, Copy)]
struct Claim {
    whole: f32,
    least: f32,
}

impl Claim {
    fn of(dealer: &Dealer, share: f32) -> Self {
        let window = dealer.context.content_rect();
        let whole = dealer
            .board_shape()
            .map_or(window.height(), |shape| window.width() / shape);
        Self {
            whole,
            least: whole.min(share * window.height()),
        }
    }
}

/// No card stands beside the board, so it reaches the screen's edges.
fn stage(space: Space) -> Rect {
    space.rect.expand2(vec2(space.gap, 0.0))
}

/// The lowest that the board may lie, if it keeps its place under the summary when a game's card comes up.
fn steady_foot(dealer: &Dealer, space: Space) -> Option<f32> {
    let Dealer {
        context,
        overlay,
        panels,
        ..
    } = *dealer;
    let above = card::bar_thickness(context)
        + card::last_height(context, SUMMARY)
        + prompt::HEIGHT
        + 3.0 * space.gap;
    let foot = space.rect.bottom() - ROOM_FOR_CARD - space.gap;
    let fits = space.rect.top() + above + Claim::of(dealer, BOARD_SHARE).whole <= foot;
    (fits && panels.side.is_some() && !overlay.mode().is_free_play()).then_some(foot)
}

fn stage_above(mut space: Space, foot: Option<f32>) -> Rect {
    space.rect.max.y = space.rect.bottom().min(foot.unwrap_or(f32::INFINITY));
    stage(space)
}

pub fn beside_sheet(dealer: &Dealer, mut space: Space, sheet: &Sheet) -> Rect {
    let claim = Claim::of(dealer, SHARE_BESIDE_SHEET);
    let height = space.height() - claim.least - space.gap;
    // The sheet keeps its place when a notice comes, so the board gives way.
    space.at_foot("sheet", |card| {
        sheet.show(dealer.context, dealer.overlay, card, height)
    });
    dealer.notice_at_foot(&mut space);
    stage(space)
}

pub fn deal(dealer: &Dealer, mut space: Space) -> Rect {
    let Dealer {
        context,
        overlay,
        panels,
        ..
    } = *dealer;
    let foot = steady_foot(dealer, space);
    if let Some(game_card) = (panels.card)(overlay) {
        dealer.top_bar(&mut space, top_bar::upright);
        if let Some(side) = panels.side.as_ref().filter(|_| foot.is_some()) {
            let height = space.height();
            space.at_top(SUMMARY, |card| {
                card.panel(context, height, |ui| sidebar::summary(ui, overlay, side))
            });
            prompt::show(context, overlay, space.take_top(prompt::HEIGHT).rect);
        }
        let height = space.height() - Claim::of(dealer, SHARE_BESIDE_SHEET).least - space.gap;
        space.at_foot(results::NAME, |card| {
            results::show(context, overlay, card, &game_card, height)
        });
        dealer.notice_at_foot(&mut space);
        return stage_above(space, foot);
    }

    let claim = Claim::of(dealer, BOARD_SHARE);
    let gap = space.gap;
    let row = card::bar_thickness(context) + gap;
    let has_tools = overlay.mode().is_free_play();
    dealer.transport(&mut space);

    // What is left over once the board has all that it can use, and every card its least.
    let summary_height = panels
        .side
        .as_ref()
        .map_or(0.0, |_| card::last_height(context, SUMMARY) + gap);
    let other_line = if has_tools { row } else { prompt::HEIGHT + gap };
    let mut spare = space.height() - row - summary_height - other_line - claim.whole;
    let has_two_lines = has_tools && spare >= row;
    if has_two_lines {
        spare -= row;
    }

    // With no room to spare, a notice stands in for a card, so that the board stays as it is.
    let notice = dealer.latest_notice();
    let notice_height = card::last_height(context, notices::NAME) + gap;
    // The welcome lasts, so the board may shrink for it.
    let is_welcome = matches!(notice, [Notice::Welcome(_)]);
    let replaces_tools = is_welcome && spare + claim.whole - claim.least < notice_height;
    let replaces_card = !is_welcome && !notice.is_empty() && spare < notice_height;

    if has_tools && !replaces_tools {
        toolbar::level(
            context,
            overlay,
            &mut space,
            if has_two_lines {
                Lines::Two
            } else {
                Lines::One
            },
        );
    }
    let prompt_height = if has_tools {
        0.0
    } else {
        prompt::height(context, overlay, space.width()) + gap
    };
    if !replaces_card || panels.side.is_some() {
        dealer.top_bar(&mut space, top_bar::upright);
    }
    let welcome_height = if is_welcome { notice_height } else { 0.0 };
    let height = space.height() - prompt_height - welcome_height - claim.least - gap;
    if replaces_card {
        let replaced = if panels.side.is_some() {
            summary_height
        } else {
            row
        };
        let below = space.rect.top() + replaced;
        space.at_top(notices::NAME, |card| {
            notices::show(context, overlay, card, notice, height)
        });
        space.rect.min.y = space.rect.top().max(below);
    } else if let Some(side) = &panels.side {
        space.at_top(SUMMARY, |card| {
            card.panel(context, height, |ui| sidebar::summary(ui, overlay, side))
        });
    }
    if !has_tools {
        prompt::show(context, overlay, space.take_top(prompt_height - gap).rect);
    }

    let own_notice = if notice.is_empty() || replaces_card {
        0.0
    } else {
        notice_height
    };
    let rest = space.height() - claim.whole - own_notice - gap;
    if let Some(side) = panels
        .side
        .as_ref()
        .filter(|side| side.folding == Folding::WhereRoomIsShort)
        && rest >= LEAST_DETAILS
    {
        space.at_foot("details", |card| {
            card.panel(context, rest, |ui| (side.details)(ui, overlay))
        });
    }
    if own_notice > 0.0 {
        let height = space.height() - claim.least - gap;
        notices::at_foot(context, overlay, &mut space, notice, height);
    }
    stage_above(space, foot)
}
