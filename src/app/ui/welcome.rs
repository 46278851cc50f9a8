//! The notice that greets a new player.

use bevy_egui::egui::{RichText, Ui};

use super::{
    form,
    icon_button::IconButton,
    icons,
    overlay::Overlay,
    theme::{colour, tint},
    widgets,
};
use crate::app::{
    command::{Pane, PaneCommand, PreferenceCommand},
    first_run::Welcome,
};

/// From the right.
pub fn buttons(ui: &mut Ui, overlay: &Overlay) {
    let skip = PreferenceCommand::SkipLessons;
    overlay.control(ui, IconButton::new(icons::X, skip.help().label), skip);
    ui.spacing_mut().button_padding.x = 8.0;
    overlay.control(
        ui,
        widgets::main_button(ui, "Story"),
        PaneCommand::Toggle(Pane::Story),
    );
}

pub fn words(ui: &mut Ui, overlay: &Overlay, welcome: Welcome) {
    let colours = overlay.colours();
    let [headline, detail] = match welcome {
        Welcome::MoveRevolution => [
            "Click to move the revolution",
            "New here? Play the five-minute story.",
        ],
        Welcome::ReadStory => [
            "When does polarization kill?",
            "Find out in the five-minute story.",
        ],
    };
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add_space(5.0);
    ui.label(
        RichText::new(form::worded(ui.ctx(), headline))
            .size(14.0)
            .color(colour(colours.accent)),
    );
    ui.label(RichText::new(detail).size(12.0).color(tint(colours, 0.75)));
    ui.add_space(4.0);
}
