//! The bar along the top.

use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui};

use super::{game::Game, theme::colour, widgets};
use crate::{
    app::{
        command::{Command, Framing, Pane},
        mode::Mode,
        recording::Recorder,
    },
    paint::{Look, Palette},
    platform::dialog::Purpose,
    scenario::demos,
};

pub fn show(ui: &mut Ui, game: &Game) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.heading(RichText::new("Up").color(colour(game.colours().blue)));
            ui.heading(RichText::new("rising").color(colour(game.colours().red)));
        });
        ui.add_space(8.0);
        ui.scope(|ui| tabs(ui, game));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            game.button(ui, Command::Toggle(Pane::Help));
            ui.menu_button("View", |ui| view_menu(ui, game));
            ui.menu_button("Demos", |ui| demo_menu(ui, game));
            ui.menu_button("File", |ui| file_menu(ui, game));
            game.button(ui, Command::Toggle(Pane::Clips));
            let is_recording = game.get::<Recorder>().recording_since().is_some();
            let label = RichText::new(if is_recording {
                "⏹ Stop"
            } else {
                "⏺ Record"
            });
            game.control(
                ui,
                Button::new(label.color(colour(game.colours().red))),
                Command::ToggleRecording,
            );
        });
    });
    ui.add_space(2.0);
}

fn tabs(ui: &mut Ui, game: &Game) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for &mode in Mode::ALL {
        let command = Command::SwitchTo(mode);
        game.control(
            ui,
            Button::selectable(mode == game.mode(), command.help().label),
            command,
        );
    }
}

fn file_menu(ui: &mut Ui, game: &Game) {
    game.menu_item(ui, Command::ChooseFile(Purpose::Open));
    game.menu_item(ui, Command::ChooseFile(Purpose::Save));
    game.control(ui, Button::new("Resume the last session"), Command::Resume);
    ui.separator();
    for command in [
        Command::Undo,
        Command::Redo,
        Command::Copy,
        Command::ClearBoard,
    ] {
        game.menu_item(ui, command);
    }
}

fn demo_menu(ui: &mut Ui, game: &Game) {
    for (name, demo) in demos::all() {
        let button = ui.button(demo.title.as_deref().unwrap_or(name));
        if button
            .on_hover_text(demo.description.as_deref().unwrap_or_default())
            .clicked()
        {
            game.send(Command::Open(demo.clone().into()));
        }
    }
}

fn view_menu(ui: &mut Ui, game: &Game) {
    for command in [
        Command::Frame(Framing::Fit),
        Command::Frame(Framing::Follow),
        Command::ToggleFullScreen,
        Command::Toggle(Pane::Overlay),
    ] {
        game.menu_item(ui, command);
    }
    ui.separator();
    game.edit_preferences(|preferences| look_options(ui, &mut preferences.look));
    ui.separator();
    widgets::note(ui, "The size of the overlay");
    for command in [
        Command::LargerOverlay,
        Command::SmallerOverlay,
        Command::UsualOverlay,
    ] {
        game.menu_item(ui, command);
    }
}

fn look_options(ui: &mut Ui, look: &mut Look) {
    ui.checkbox(&mut look.trails, "Trails")
        .on_hover_text("Dead cells glow for a while");
    ui.checkbox(&mut look.shapes, "Sides by shape")
        .on_hover_text("Red cells are round and blue ones square");
    ui.checkbox(&mut look.calm, "Calm")
        .on_hover_text("Cells change so slowly that no rule can make them flash");
    ui.add_enabled(
        !look.calm,
        egui::Checkbox::new(&mut look.flicker, "Allow flicker"),
    )
    .on_hover_text("Do not dim a restless board, even though it may then flash");
    ui.separator();
    for (palette, label) in [
        (Palette::Night, "Night"),
        (Palette::ColourBlind, "Colour-blind safe"),
        (Palette::Paper, "Paper"),
    ] {
        ui.radio_value(&mut look.palette, palette, label);
    }
}
