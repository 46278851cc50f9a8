//! The line beside a game's board that says what to do next.

use std::sync::Arc;

use bevy_egui::egui::{self, Align2, Galley, Margin, Rect};

use super::{
    card, fonts, form,
    overlay::Overlay,
    panels::{Panels, Prompt},
    theme::colour,
};

/// A game keeps this much room for it, so that the board stays put as prompts come and go.
pub const HEIGHT: f32 = 31.0;
const PADDING: Margin = Margin::symmetric(12, 6);
const STROKE: f32 = 1.0;

fn text(context: &egui::Context, prompt: &Prompt, width: f32) -> Arc<Galley> {
    let words = form::worded(context, &prompt.text);
    let room = width - PADDING.sum().x - 2.0 * STROKE;
    context.fonts_mut(|set| set.layout(words, fonts::bold(13.5), colour(prompt.ink), room))
}

/// The room that it needs across this width.
pub fn height(context: &egui::Context, overlay: &Overlay, width: f32) -> f32 {
    let prompt = (Panels::of(overlay).prompt)(overlay);
    let lines = prompt.map_or(0.0, |prompt| text(context, &prompt, width).size().y);
    HEIGHT.max(lines + PADDING.sum().y + 2.0 * STROKE)
}

pub fn show(context: &egui::Context, overlay: &Overlay, room: Rect) {
    let Some(prompt) = (Panels::of(overlay).prompt)(overlay) else {
        return;
    };
    let area = egui::Area::new("prompt".into())
        .order(egui::Order::Background)
        .interactable(false)
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(room.center_bottom());
    area.show(context, |ui| {
        let pill = card::frame(ui)
            .inner_margin(PADDING)
            .stroke((STROKE, colour(prompt.ink).gamma_multiply(0.5)));
        pill.show(ui, |ui| ui.label(text(context, &prompt, room.width())));
    });
}
