//! The two forms that the overlay takes, its margins, and the room that its cards leave.

use bevy_egui::egui::{self, Rect};

/// Between a card and the window's edge, or the board.
pub const MARGIN: f32 = 12.0;
/// Between two cards, and all round on a phone.
pub const GAP: f32 = 6.0;
pub const SIDE_WIDTH: f32 = 316.0;
const WIDE_FROM: f32 = 740.0;
/// From this width on, a mode can have a card on the board's left too.
const LEFT_CARD_FROM: f32 = 1080.0;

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

pub fn has_room_on_left(context: &egui::Context) -> bool {
    context.content_rect().width() >= LEFT_CARD_FROM
}
