//! Stands in for a missing file dialog.

use std::path::PathBuf;

use bevy_egui::egui::{self, Ui};

use super::{game::Game, widgets};
use crate::{
    app::{command::Command, files::Files},
    platform::{dialog::Purpose, files},
};

pub fn show(context: &egui::Context, game: &Game) {
    let Some(purpose) = game.get::<Files>().prompt else {
        return;
    };
    // Each purpose keeps its own text, so that saving never suggests a file that was only opened.
    let modal = widgets::remembering(context, purpose, |typed: &mut String| {
        egui::Modal::new("path".into()).show(context, |ui| ask(ui, purpose, typed))
    });
    if modal.inner.is_some() || modal.should_close() {
        game.send(Command::FileChosen(purpose, modal.inner));
    }
}

fn ask(ui: &mut Ui, purpose: Purpose, typed: &mut String) -> Option<PathBuf> {
    let (heading, advice) = match purpose {
        Purpose::Open => ("Open a file", "Type its path, or drop it on the window."),
        Purpose::Save => (
            "Save as",
            "End the name in .toml to keep everything, or .rle, .cells, .lif or .png.",
        ),
    };
    ui.set_width((ui.ctx().content_rect().width() - 40.0).min(380.0));
    ui.heading(heading);
    widgets::note(ui, advice);
    ui.add(widgets::text_field(ui, typed).desired_width(f32::INFINITY))
        .request_focus();
    let path = PathBuf::from(typed.trim());
    let replaces = purpose == Purpose::Save && files::exists(&path);
    let verb = match purpose {
        Purpose::Open => "Open",
        Purpose::Save if replaces => "Replace the file",
        Purpose::Save => "Save",
    };
    let mut is_confirmed = !replaces && ui.input(|input| input.key_pressed(egui::Key::Enter));
    ui.horizontal(|ui| {
        is_confirmed |= ui.add(widgets::main_button(ui, verb)).clicked();
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    });
    (is_confirmed && !typed.trim().is_empty()).then_some(path)
}
