//! The logo, the modes, and the icons along the top.

use bevy_egui::egui::{Atom, Button, RichText, Ui, vec2};

use super::{
    fonts,
    game::Game,
    icon_button::{self, Emphasis, IconButton},
    icons,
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

fn glyph(mode: Mode) -> &'static str {
    match mode {
        Mode::Sandbox => icons::DOTS_NINE,
        Mode::Tides => icons::WAVES,
        Mode::Campaign | Mode::Editor => icons::FLAG,
        Mode::Duel => icons::SWORD,
        Mode::Lab => icons::FLASK,
    }
}

/// On a phone, only the mode that is on has room for its name.
pub fn tabs(ui: &mut Ui, game: &Game) {
    let side = icon_button::side(ui);
    let is_narrow = Form::of(ui.ctx()) == Form::Narrow;
    let current = match game.mode() {
        Mode::Editor => Mode::Sandbox,
        mode => mode,
    };
    let (padding, width) = if is_narrow {
        // The other modes, the gallery and the menu.
        let icons = (Mode::TABS.len() + 1) as f32;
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
        for mode in Mode::TABS {
            let command = Command::SwitchTo(mode);
            if is_narrow && mode != current {
                game.icon_button(ui, glyph(mode), command);
                continue;
            }
            let tab = Button::selectable(
                mode == current,
                (Atom::grow(), command.help().label, Atom::grow()),
            )
            .gap(0.0)
            .corner_radius(9)
            .min_size(vec2(width, side));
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
    pane_button(ui, game, icons::FILM_STRIP, Pane::Studio);
    game.icon_button(ui, icons::LINK, Command::Share);
    sound::mute_button(ui, game);
    pane_button(ui, game, icons::MAGNIFYING_GLASS, Pane::Search);
    pane_button(ui, game, icons::QUESTION, Pane::Help);
}
