//! The card over the board that says how a game ended, or that it waits.

use bevy_egui::egui::{self, Align2, Button, Rect, RichText, Ui, vec2};

use super::{card, fonts, icon_button, overlay::Overlay, theme::colour};
use crate::{app::command::Command, paint::Rgb};

pub fn card(
    context: &egui::Context,
    board: Rect,
    headline: &str,
    ink: Rgb,
    add: impl FnOnce(&mut Ui),
) {
    // Each card has an area of its own, so that it fades in at its own size.
    egui::Area::new(egui::Id::new(("result", headline)))
        .pivot(Align2::CENTER_CENTER)
        .fixed_pos(board.center())
        .show(context, |ui| {
            let frame = card::frame(ui)
                .inner_margin(20)
                .corner_radius(18)
                .stroke((1.5, colour(ink).gamma_multiply(0.6)));
            frame.show(ui, |ui| {
                ui.set_width(300.0);
                ui.vertical_centered_justified(|ui| {
                    ui.spacing_mut().item_spacing = vec2(6.0, 8.0);
                    ui.spacing_mut().button_padding.x = 2.0;
                    ui.spacing_mut().interact_size.y = icon_button::side(ui);
                    ui.label(
                        RichText::new(headline)
                            .font(fonts::bold(30.0))
                            .color(colour(ink)),
                    );
                    add(ui);
                });
            });
        });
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
