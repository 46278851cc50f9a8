//! The layouts with next to no cards: an embed, and a window whose overlay is hidden.

use bevy_egui::egui::{Align2, Rect};

use super::{Dealer, WIDEST_NOTICE};
use crate::app::{
    command::{Pane, PaneCommand},
    ui::{
        card::{Card, Space},
        embed,
        form::{self, SIDE_WIDTH},
        icon_button::IconButton,
        icons, notices,
    },
};

/// Gives what is left of `space`, out to the window's edges wherever no card has been cut from it.
fn to_edges(dealer: &Dealer, space: Space) -> Rect {
    let window = dealer.context.content_rect();
    let whole = Space::of_window(dealer.context).rect;
    let mut stage = space.rect;
    stage.min = window.min;
    if stage.right() == whole.right() {
        stage.max.x = window.right();
    }
    if stage.bottom() == whole.bottom() {
        stage.max.y = window.bottom();
    }
    stage
}

/// Whether a column so wide costs the board nothing.
fn has_room_beside(dealer: &Dealer, space: Space, width: f32) -> bool {
    space.width() - width >= space.height() * dealer.board_shape().unwrap_or(1.0)
}

fn notice(dealer: &Dealer, space: &mut Space) {
    let latest = dealer.latest_notice();
    if latest.is_empty() {
        return;
    }
    let height = space.height() / 3.0;
    let show = |card: Card| notices::show(dealer.context, dealer.overlay, card, latest, height);
    if has_room_beside(dealer, *space, SIDE_WIDTH) {
        space.take_right(SIDE_WIDTH).at_foot(notices::NAME, show);
    } else {
        let width = space.width().min(WIDEST_NOTICE);
        let shown = show(
            Card::new(
                notices::NAME,
                Align2::CENTER_BOTTOM,
                space.rect.center_bottom(),
            )
            .width(width),
        );
        space.take_foot(shown.height());
    }
}

pub fn embed(dealer: &Dealer, mut space: Space) -> Rect {
    let bar = Card::new("embed", Align2::CENTER_BOTTOM, space.rect.center_bottom())
        .width(embed::WIDTH.min(space.width()))
        .bar(dealer.context, |ui| embed::bar(ui, dealer.overlay));
    space.take_foot(bar.height());
    notice(dealer, &mut space);
    to_edges(dealer, space)
}

pub fn hidden(dealer: &Dealer, mut space: Space) -> Rect {
    if form::has_finger(dealer.context) {
        let button =
            Card::new("way back", Align2::RIGHT_BOTTOM, space.rect.max).bar(dealer.context, |ui| {
                let button = IconButton::new(icons::EYE, "Show the overlay");
                dealer
                    .overlay
                    .control(ui, button, PaneCommand::Toggle(Pane::Overlay));
            });
        if space.width() > space.height() {
            space.take_right(button.width());
        } else {
            space.take_foot(button.height());
        }
    }
    notice(dealer, &mut space);
    to_edges(dealer, space)
}
