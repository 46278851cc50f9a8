//! The card that the gallery and the palette lie on, over a dimmed window.

use bevy_egui::egui::{self, Color32, Ui};

use crate::{
    app::{
        command::{Command, Pane},
        ui::{
            game::Game,
            theme::{colour, tint},
        },
    },
    paint::Colours,
};

pub fn frame(colours: Colours, margin: f32) -> egui::Frame {
    let shadow = egui::Shadow {
        offset: [0, 8],
        blur: 28,
        spread: 0,
        color: Color32::from_black_alpha(90),
    };
    egui::Frame::new()
        .fill(colour(colours.panel))
        .stroke((1.0, tint(colours, 0.14)))
        .corner_radius(16)
        .inner_margin(margin)
        .shadow(shadow)
}

/// A click beside the card closes its pane.
pub fn show(
    context: &egui::Context,
    game: &Game,
    pane: Pane,
    modal: egui::Modal,
    add: impl FnOnce(&mut Ui),
) {
    let veil = colour(game.colours().backdrop).gamma_multiply(0.7);
    let shown = modal.backdrop_color(veil).show(context, add);
    if shown.backdrop_response.clicked() {
        game.send(Command::Close(pane));
    }
}
