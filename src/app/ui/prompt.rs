//! The line above a game's board that says what to do next.

use bevy_egui::egui::{self, Align2, Margin, Pos2, RichText, TextStyle, TextWrapMode, WidgetText};

use super::{
    card, fonts,
    overlay::Overlay,
    panels::{Panels, Prompt},
    theme::colour,
};

pub const HEIGHT: f32 = 30.0;

pub fn show(context: &egui::Context, overlay: &Overlay, top: Pos2) {
    let Some(Prompt { text, ink }) = (Panels::of(overlay).prompt)(overlay) else {
        return;
    };
    let area = egui::Area::new("prompt".into())
        .order(egui::Order::Background)
        .interactable(false)
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(top);
    area.show(context, |ui| {
        let pill = card::frame(ui)
            .inner_margin(Margin::symmetric(14, 6))
            .stroke((1.0, colour(ink).gamma_multiply(0.5)));
        let text = RichText::new(super::touch::worded(&text))
            .font(fonts::bold(13.5))
            .color(colour(ink));
        let widest = context.content_rect().width() - pill.total_margin().sum().x - 12.0;
        let text = WidgetText::from(text).into_galley(
            ui,
            Some(TextWrapMode::Wrap),
            widest,
            TextStyle::Body,
        );
        pill.show(ui, |ui| ui.label(text));
    });
}
