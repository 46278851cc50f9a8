//! A mode's side card: the few things that are always at hand, and the rest, one click away.

use bevy_egui::egui::{Ui, vec2};

use super::{
    icon_button::IconButton,
    icons,
    overlay::Overlay,
    panels::{Folding, Panels, SideCard},
    theme::FINGER,
    widgets,
};
use crate::app::command::{Pane, PaneCommand};

/// The button that brings the details.
pub fn details_button(ui: &mut Ui, overlay: &Overlay, card: &SideCard) {
    let button = IconButton::new(icons::SLIDERS_HORIZONTAL, card.details_title);
    overlay.control(ui, button, PaneCommand::Toggle(Pane::Details));
}

/// All of it in one card.
pub fn wide(ui: &mut Ui, overlay: &Overlay, card: &SideCard) {
    (card.summary)(ui, overlay);
    if card.folding == Folding::Always {
        let was_open = overlay.is_open(Pane::Details);
        if widgets::fold(ui, card.details_title, was_open).clicked() {
            overlay.send(PaneCommand::Toggle(Pane::Details));
        }
        if !was_open {
            return;
        }
    }
    ui.separator();
    (card.details)(ui, overlay);
}

/// The top bar has the button for the details.
pub fn sideways(ui: &mut Ui, overlay: &Overlay, card: &SideCard) {
    ui.spacing_mut().item_spacing.y = 4.0;
    (card.summary)(ui, overlay);
    if card.folding == Folding::WhereRoomIsShort {
        (card.details)(ui, overlay);
    }
}

/// What is at hand on an upright screen.
pub fn summary(ui: &mut Ui, overlay: &Overlay, card: &SideCard) {
    ui.horizontal_top(|ui| {
        let width = ui.available_width() - FINGER - ui.spacing().item_spacing.x;
        ui.allocate_ui(vec2(width, 0.0), |ui| {
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 3.0;
                (card.summary)(ui, overlay);
            });
        });
        details_button(ui, overlay, card);
    });
}

/// The sheet takes the summary's place, so it holds that too.
pub fn in_sheet(ui: &mut Ui, overlay: &Overlay) {
    if let Some(card) = &Panels::of(overlay).side {
        (card.summary)(ui, overlay);
        ui.separator();
        (card.details)(ui, overlay);
    }
}
