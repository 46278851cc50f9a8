//! The card beside the board: the few things that are always at hand, and the rest, one click away.

use bevy_egui::egui::{self, Ui, vec2};

use super::{
    icon_button::{Emphasis, IconButton},
    memory,
    overlay::Overlay,
    panels::{Folding, SideCard},
    theme::FINGER,
    widgets,
};

fn with_fold<R>(
    context: &egui::Context,
    overlay: &Overlay,
    card: &SideCard,
    with: impl FnOnce(&mut bool) -> R,
) -> R {
    memory::remembering(
        context,
        ("unfolded", overlay.mode()),
        |chosen: &mut Option<bool>| {
            with(chosen.get_or_insert(card.folding == Folding::OpenAtFirst))
        },
    )
}

pub fn is_unfolded(context: &egui::Context, overlay: &Overlay, card: &SideCard) -> bool {
    with_fold(context, overlay, card, |is_open| *is_open)
}

/// All of it in one card, for a wide window.
pub fn show(ui: &mut Ui, overlay: &Overlay, card: &SideCard) {
    let context = ui.ctx().clone();
    (card.summary)(ui, overlay);
    if card.folding == Folding::Folded {
        with_fold(&context, overlay, card, |is_open| {
            widgets::fold(ui, card.details_title, is_open)
        });
        if !is_unfolded(&context, overlay, card) {
            return;
        }
    }
    ui.separator();
    (card.details)(ui, overlay);
}

/// What is at hand on a phone, with the button that brings the details.
pub fn summary(ui: &mut Ui, overlay: &Overlay, card: &SideCard) {
    ui.horizontal_top(|ui| {
        let width = ui.available_width() - FINGER - ui.spacing().item_spacing.x;
        ui.allocate_ui(vec2(width, 0.0), |ui| {
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 4.0;
                (card.summary)(ui, overlay);
            });
        });
        with_fold(&ui.ctx().clone(), overlay, card, |is_open| {
            let title = card.details_title;
            let button = IconButton::new(widgets::caret(*is_open), title).with(Emphasis::Open);
            *is_open ^= ui.add(button).on_hover_text(title).clicked();
        });
    });
}
