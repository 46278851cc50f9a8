//! A game's card that covers the window until its choice is made.

use bevy_egui::egui::{self, Align2, Rect, vec2};

use super::{
    overlay::Overlay,
    panels::Panels,
    results::{GameCard, padding},
    screen,
    theme::colour,
};
use crate::app::panes::Panes;

const WIDEST: f32 = 760.0;

/// It gives way to any sheet or screen that is opened.
pub fn due(overlay: &Overlay) -> Option<GameCard> {
    let card = (Panels::of(overlay).interlude)(overlay);
    card.filter(|_| overlay.get::<Panes>().shows_only_overlay())
}

pub fn show(context: &egui::Context, overlay: &Overlay, room: Rect) {
    let Some(game_card) = due(overlay) else {
        return;
    };
    let colours = overlay.colours();
    let frame = screen::frame(colours, padding(context)).stroke(game_card.rim());
    let inside = room.size() - frame.total_margin().sum() - vec2(16.0, 16.0);
    screen::modal(context, "interlude", Align2::CENTER_CENTER, room)
        .frame(frame)
        .backdrop_color(colour(colours.backdrop).gamma_multiply(0.45))
        .show(context, |ui| {
            ui.set_width(inside.x.min(WIDEST));
            game_card.fill(ui, overlay, inside.y);
        });
}
