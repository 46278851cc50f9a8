//! The lab's page: its questions, or the answer to one.

mod plot;
mod questions;
mod results;
mod settings;

use bevy_egui::egui;

use super::{card::Space, form, icons, overlay::Overlay, panels::Panels};
use crate::app::{command::LabPage, mode::Mode, modes::lab::Lab};

const SETTINGS_WIDTH: f32 = 300.0;
/// A narrower page has its settings under its results.
const ROOM_FOR_COLUMN: f32 = 940.0;

pub fn panels() -> Panels {
    Panels {
        page: Some(page),
        ..Panels::plain(Mode::LAB, icons::FLASK)
    }
}

fn page(context: &egui::Context, overlay: &Overlay, mut space: Space) {
    let lab: &Lab = overlay.get();
    let height = space.height();
    let inside = height - super::card::panel_padding(context).sum().y - 4.0;
    let Some(study) = lab.study.as_ref().filter(|_| lab.page == LabPage::Study) else {
        return space.at_top("questions", |card| {
            card.panel(context, height, |ui| questions::show(ui, overlay, inside))
        });
    };
    let has_column = !form::is_small(context) && space.width() >= ROOM_FOR_COLUMN;
    if has_column {
        space
            .take_right(SETTINGS_WIDTH)
            .at_top("lab settings", |card| {
                card.panel(context, height, |ui| settings::show(ui, overlay, study))
            });
    }
    space.at_top("lab results", |card| {
        card.panel(context, height, |ui| {
            results::show(ui, overlay, study, inside);
            if !has_column {
                ui.separator();
                settings::show(ui, overlay, study);
            }
        })
    });
}
