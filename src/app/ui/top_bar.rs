//! The logo, the modes, and the icons along the top.

use bevy_egui::egui::{Button, RichText, Ui, vec2};
use egui_phosphor::regular as icons;

use super::{
    fonts,
    game::Game,
    icon_button::{self, Emphasis, IconButton},
    layout::Form,
    sound,
    theme::colour,
};
use crate::app::{
    command::{Command, Pane},
    mode::Mode,
    recording::Recorder,
};

pub fn logo(ui: &mut Ui, game: &Game) {
    ui.add_space(10.0);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (text, ink) in [("Up", game.colours().blue), ("rising", game.colours().red)] {
            ui.label(
                RichText::new(text)
                    .font(fonts::bold(18.0))
                    .color(colour(ink)),
            );
        }
    });
    ui.add_space(10.0);
}

pub fn tabs(ui: &mut Ui, game: &Game) {
    /// The tabs' words and the gaps between all six buttons, on a phone.
    const WORDS_WIDTH: f32 = 188.0;
    let side = icon_button::side(ui);
    let padding = match Form::of(ui.ctx()) {
        Form::Wide => 12.0,
        Form::Narrow => (ui.available_width() - 2.0 * side - WORDS_WIDTH) / 8.0,
    };
    ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = padding.floor();
        let open = ui.visuals().widgets.open;
        ui.visuals_mut().selection.bg_fill = open.weak_bg_fill;
        ui.visuals_mut().selection.stroke.color = open.text_color();
        ui.visuals_mut().widgets.inactive.fg_stroke.color = ui.visuals().weak_text_color();
        for &mode in Mode::ALL {
            let command = Command::SwitchTo(mode);
            let tab = Button::selectable(mode == game.mode(), command.help().label)
                .corner_radius(9)
                .min_size(vec2(side, side));
            game.control(ui, tab, command);
        }
    });
}

fn pane_button(ui: &mut Ui, game: &Game, glyph: &str, pane: Pane) {
    let command = Command::Toggle(pane);
    let button = IconButton::new(glyph, command.help().label)
        .with(Emphasis::Open.only_if(game.is_open(pane)));
    game.control(ui, button, command);
}

pub fn worlds(ui: &mut Ui, game: &Game) {
    pane_button(ui, game, icons::SQUARES_FOUR, Pane::Gallery);
}

/// A phone has these in its menu.
pub fn shortcuts(ui: &mut Ui, game: &Game) {
    let record = match game.get::<Recorder>().recording_since() {
        Some(_) => IconButton::new(icons::STOP, "Stop").with(Emphasis::Lit),
        None => IconButton::new(icons::RECORD, Command::ToggleRecording.help().label),
    };
    game.control(ui, record, Command::ToggleRecording);
    pane_button(ui, game, icons::FILM_STRIP, Pane::Clips);
    sound::mute_button(ui, game);
    pane_button(ui, game, icons::MAGNIFYING_GLASS, Pane::Search);
    pane_button(ui, game, icons::QUESTION, Pane::Help);
}
