//! The logo, the modes, and the icons along the top.

use bevy_egui::egui::{Atom, Button, RichText, Ui, vec2};

use super::{
    fonts,
    form::Form,
    icon_button::{self, Emphasis, IconButton},
    icons,
    overlay::Overlay,
    panels::Panels,
    sound,
    theme::colour,
};
use crate::app::{
    command::{ClipCommand, LinkCommand, Pane, PaneCommand, RunCommand},
    recording::Recorder,
};

pub fn logo(ui: &mut Ui, overlay: &Overlay) {
    ui.add_space(10.0);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (text, ink) in [
            ("Up", overlay.colours().blue),
            ("rising", overlay.colours().red),
        ] {
            ui.label(
                RichText::new(text)
                    .font(fonts::bold(18.0))
                    .color(colour(ink)),
            );
        }
    });
    ui.add_space(10.0);
}

/// On a phone, only the mode that is on has room for its name.
pub fn tabs(ui: &mut Ui, overlay: &Overlay) {
    let side = icon_button::side(ui);
    let is_narrow = Form::of(ui.ctx()) == Form::Narrow;
    let current = Panels::of(overlay).tab;
    let tabs = || {
        Panels::all(overlay)
            .iter()
            .filter(|panels| panels.tab == panels.mode)
    };
    let (padding, width) = if is_narrow {
        // The other modes, the gallery and the menu.
        let icons = (tabs().count() + 1) as f32;
        ui.spacing_mut().item_spacing.x = 0.0;
        (0.0, ui.available_width() - icons * side)
    } else {
        (12.0, side)
    };
    ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = padding;
        let open = ui.visuals().widgets.open;
        ui.visuals_mut().selection.bg_fill = open.weak_bg_fill;
        ui.visuals_mut().selection.stroke.color = open.text_color();
        ui.visuals_mut().widgets.inactive.fg_stroke.color = ui.visuals().weak_text_color();
        for &Panels { mode, icon, .. } in tabs() {
            let command = RunCommand::SwitchTo(mode);
            if is_narrow && mode != current {
                overlay.icon_button(ui, icon, command);
                continue;
            }
            let tab = Button::selectable(
                mode == current,
                (Atom::grow(), command.help().label, Atom::grow()),
            )
            .gap(0.0)
            .corner_radius(9)
            .min_size(vec2(width, side));
            overlay.control(ui, tab, command);
        }
    });
}

fn pane_button(ui: &mut Ui, overlay: &Overlay, glyph: &str, pane: Pane) {
    let command = PaneCommand::Toggle(pane);
    let button = IconButton::new(glyph, command.help().label)
        .with(Emphasis::Open.only_if(overlay.is_open(pane)));
    overlay.control(ui, button, command);
}

pub fn worlds(ui: &mut Ui, overlay: &Overlay) {
    pane_button(ui, overlay, icons::SQUARES_FOUR, Pane::Gallery);
}

/// A smaller window has it in its menu and in the gallery.
pub fn shelf(ui: &mut Ui, overlay: &Overlay) {
    const ROOM_FROM: f32 = 880.0;
    if ui.ctx().content_rect().width() >= ROOM_FROM {
        pane_button(ui, overlay, icons::BOOKS, Pane::Shelf);
    }
}

/// A phone has these in its menu.
pub fn shortcuts(ui: &mut Ui, overlay: &Overlay) {
    let record = match overlay.get::<Recorder>().recording_since() {
        Some(_) => IconButton::new(icons::STOP, "Stop").with(Emphasis::Lit),
        None => IconButton::new(icons::RECORD, ClipCommand::ToggleRecording.help().label),
    };
    overlay.control(ui, record, ClipCommand::ToggleRecording);
    pane_button(ui, overlay, icons::FILM_STRIP, Pane::Studio);
    overlay.icon_button(ui, icons::LINK, LinkCommand::Share);
    sound::mute_button(ui, overlay);
    pane_button(ui, overlay, icons::MAGNIFYING_GLASS, Pane::Search);
    pane_button(ui, overlay, icons::QUESTION, Pane::Help);
}
