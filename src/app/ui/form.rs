//! The forms that the overlay takes, which follow from the window's size and from what the player points with.

use bevy_egui::egui::{self, Rect};

use crate::app::{
    command::{Beside, Posture},
    pointing::Pointing,
};

/// Between a card and the window's edge, or the board.
pub const MARGIN: f32 = 12.0;
/// The same on a small screen.
pub const GAP: f32 = 4.0;
pub const SIDE_WIDTH: f32 = 316.0;
/// Of a sheet, a game's card or the studio's column, on a small screen held sideways.
pub const SHEET_WIDTH: f32 = 348.0;
const LEAST_WIDE_HEIGHT: f32 = 500.0;
/// From this width on, a mode can have a card on the board's left too.
const LEFT_CARD_FROM: f32 = 1080.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Bars along the top and the foot, and cards on both sides of the board.
    Wide,
    /// A small screen that is taller than wide. Cards are stacked above and below the board.
    Upright,
    /// A small screen that is wider than tall. The cards share one column.
    Sideways,
}

impl Form {
    pub fn of(context: &egui::Context) -> Self {
        let size = context.content_rect().size();
        // This is what the bars along the top need.
        let least_wide = match pointing(context) {
            Pointing::Mouse => 820.0,
            Pointing::Finger => 940.0,
        };
        if size.x >= least_wide && size.y >= LEAST_WIDE_HEIGHT {
            Self::Wide
        } else if size.y > size.x {
            Self::Upright
        } else {
            Self::Sideways
        }
    }
}

/// What the cards leave to the board.
#[derive(Clone, Copy)]
pub struct Room {
    /// No card lies here, and a fitted board lies within it.
    pub stage: Rect,
    pub beside: Beside,
    pub posture: Posture,
}

fn pointing_id() -> egui::Id {
    egui::Id::new("pointing")
}

/// Lets the widgets know, which are given no more than a `Ui`.
pub fn note_pointing(context: &egui::Context, pointing: Pointing) {
    context.data_mut(|data| data.insert_temp(pointing_id(), pointing));
}

pub fn pointing(context: &egui::Context) -> Pointing {
    context
        .data(|data| data.get_temp(pointing_id()))
        .unwrap_or_default()
}

pub fn has_finger(context: &egui::Context) -> bool {
    pointing(context) == Pointing::Finger
}

pub fn is_small(context: &egui::Context) -> bool {
    Form::of(context) != Form::Wide
}

/// Whether every control is large enough for a finger. A small window has no layout for finer ones.
pub fn has_large_targets(context: &egui::Context) -> bool {
    has_finger(context) || is_small(context)
}

pub fn has_room_on_left(context: &egui::Context) -> bool {
    !is_small(context) && context.content_rect().width() >= LEFT_CARD_FROM
}

/// An instruction of our own, in the words of the player's device.
pub fn worded(context: &egui::Context, instruction: &str) -> String {
    pointing(context).word(instruction)
}
