//! The cards that say how a game ended, or that it waits: beside the board, or over the whole window.

use bevy_egui::egui::{self, Align2, Button, LayerId, Order, Rect, RichText, Ui, vec2};

use super::{
    art::Picture,
    card::{self, Card},
    confetti, form, headline, icon_button,
    overlay::Overlay,
    panels::Panels,
    screen,
    theme::colour,
};
use crate::{
    app::{command::Command, panes::Panes},
    paint::Rgb,
};

pub const NAME: &str = "game card";
const WIDEST_INTERLUDE: f32 = 760.0;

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

fn padding(context: &egui::Context) -> f32 {
    if form::is_small(context) { 10.0 } else { 14.0 }
}

impl GameCard {
    fn rim(&self) -> egui::Stroke {
        egui::Stroke::new(1.5, colour(self.ink).gamma_multiply(0.6))
    }

    /// What does not fit in `height` scrolls.
    fn fill(&self, ui: &mut Ui, overlay: &Overlay, height: f32) {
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

/// It gives way to any sheet or screen that is opened.
pub fn due_interlude(overlay: &Overlay) -> Option<GameCard> {
    let due = (Panels::of(overlay).interlude)(overlay);
    due.filter(|_| overlay.get::<Panes>().shows_only_overlay())
}

pub fn interlude(context: &egui::Context, overlay: &Overlay, room: Rect) {
    let Some(game_card) = due_interlude(overlay) else {
        return;
    };
    let colours = overlay.colours();
    let frame = screen::frame(colours, padding(context)).stroke(game_card.rim());
    let inside = room.size() - frame.total_margin().sum() - vec2(16.0, 16.0);
    screen::modal(context, "interlude", Align2::CENTER_CENTER, room)
        .frame(frame)
        .backdrop_color(colour(colours.backdrop).gamma_multiply(0.45))
        .show(context, |ui| {
            ui.set_width(inside.x.min(WIDEST_INTERLUDE));
            game_card.fill(ui, overlay, inside.y);
        });
    let above = LayerId::new(Order::Tooltip, "confetti".into());
    confetti::show(&context.layer_painter(above), overlay);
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
