//! Stands in for a missing file dialog.

use std::path::PathBuf;

use bevy_egui::egui::{self, Ui};

use super::{memory, overlay::Overlay, widgets};
use crate::{
    app::{command::FileCommand, files::Files},
    platform::{
        Venue,
        dialog::{Purpose, SAVED_KINDS},
        files,
    },
    words::file_stem,
};

pub fn show(context: &egui::Context, overlay: &Overlay) {
    let Some(purpose) = overlay.get::<Files>().prompt else {
        return;
    };
    // Each purpose keeps its own text, so that saving never suggests a file that was only opened.
    let modal = memory::remembering(context, purpose, |typed: &mut String| {
        egui::Modal::new("path".into()).show(context, |ui| match overlay.venue() {
            Venue::Desktop => ask(ui, purpose, typed),
            Venue::Page | Venue::Embed => ask_for_kind(ui, overlay),
        })
    });
    if modal.inner.is_some() || modal.should_close() {
        overlay.send(FileCommand::FileChosen(purpose, modal.inner));
    }
}

/// A download needs no name.
fn ask_for_kind(ui: &mut Ui, overlay: &Overlay) -> Option<PathBuf> {
    ui.set_width(260.0);
    ui.heading("Download");
    let title = overlay.grid().notes.name.as_deref().map(file_stem);
    let stem = title
        .filter(|stem| !stem.is_empty())
        .unwrap_or("uprising".to_owned());
    let mut chosen = None;
    ui.vertical_centered_justified(|ui| {
        for kind in SAVED_KINDS {
            if ui.button(kind.name).clicked() {
                chosen = Some(format!("{stem}.{}", kind.extension).into());
            }
        }
        if ui
            .add(egui::Button::new("Cancel").frame_when_inactive(false))
            .clicked()
        {
            ui.close();
        }
    });
    chosen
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
