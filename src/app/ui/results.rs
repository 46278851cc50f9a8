//! The card that says how a game ended, or that it waits.

use bevy_egui::egui::{self, Button, Rect, RichText, Ui, vec2};

use super::{
    art::Picture,
    card::{self, Card},
    form, headline, icon_button,
    overlay::Overlay,
    theme::colour,
};
use crate::{app::command::Command, paint::Rgb};

pub const NAME: &str = "game card";

pub struct GameCard {
    pub headline: String,
    pub ink: Rgb,
    pub picture: Option<Picture>,
    pub body: fn(&mut Ui, &Overlay),
}

impl GameCard {
    pub fn new(headline: impl Into<String>, ink: Rgb, body: fn(&mut Ui, &Overlay)) -> Self {
        Self {
            headline: headline.into(),
            ink,
            picture: None,
            body,
        }
    }

    pub fn with(self, picture: Picture) -> Self {
        Self {
            picture: Some(picture),
            ..self
        }
    }
}

pub fn padding(context: &egui::Context) -> f32 {
    if form::is_small(context) { 10.0 } else { 14.0 }
}

impl GameCard {
    pub fn rim(&self) -> egui::Stroke {
        egui::Stroke::new(1.5, colour(self.ink).gamma_multiply(0.6))
    }

    /// What does not fit in `height` scrolls.
    pub fn fill(&self, ui: &mut Ui, overlay: &Overlay, height: f32) {
        let gap = if form::is_small(ui.ctx()) { 5.0 } else { 8.0 };
        card::scrolled(ui, height, |ui| {
            ui.vertical_centered_justified(|ui| {
                ui.spacing_mut().item_spacing = vec2(5.0, gap);
                ui.spacing_mut().button_padding.x = 2.0;
                ui.spacing_mut().interact_size.y = icon_button::side(ui);
                headline::show(ui, &self.headline, colour(self.ink), self.picture);
                (self.body)(ui, overlay);
            });
        });
    }
}

/// It is no taller than `height`.
pub fn show(
    context: &egui::Context,
    overlay: &Overlay,
    card: Card,
    game_card: &GameCard,
    height: f32,
) -> Rect {
    card.bare(context, |ui| {
        let frame = card::frame(ui)
            .inner_margin(padding(context))
            .stroke(game_card.rim());
        frame.show(ui, |ui| {
            game_card.fill(ui, overlay, height - frame.total_margin().sum().y);
        });
    })
}

/// A sentence in the card's middle. As a plain label, its lines would be stretched like the buttons.
pub fn sentence(ui: &mut Ui, text: impl Into<RichText>) {
    ui.vertical_centered(|ui| ui.label(text.into()));
}

/// Buttons that share the card's width, each with its label.
pub fn button_row<const COUNT: usize>(
    ui: &mut Ui,
    overlay: &Overlay,
    buttons: [(Command, &str); COUNT],
) {
    ui.columns(COUNT, |columns| {
        for (column, (command, label)) in columns.iter_mut().zip(buttons) {
            let button = Button::new(label);
            column.vertical_centered_justified(|ui| overlay.control(ui, button, command));
        }
    });
}
