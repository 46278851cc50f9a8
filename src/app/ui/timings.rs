//! The table of the time that each frame takes.

use bevy_egui::egui::{self, Rect, RichText};

use super::{card, overlay::Overlay};
use crate::app::timings::Timings;

/// It is for measuring, so it lies on the board and leaves that as large as it was.
pub fn show(context: &egui::Context, overlay: &Overlay, stage: Rect) {
    let Some(table) = overlay.get::<Timings>().table() else {
        return;
    };
    egui::Area::new("timings".into())
        .fixed_pos(stage.min)
        .interactable(false)
        .show(context, |ui| {
            let table = egui::Label::new(RichText::new(table).monospace()).extend();
            card::frame(ui).show(ui, |ui| ui.add(table));
        });
}
