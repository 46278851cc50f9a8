//! Choosing what is compared, in the sandbox and the studio.

use bevy_egui::egui::{self, ComboBox, Ui};

use super::{choice::Choose, memory, overlay::Overlay, widgets};
use crate::{
    app::command::CompareCommand,
    history::{Compared, Comparison},
};

pub fn in_sandbox(ui: &mut Ui, overlay: &Overlay) {
    if let Some(changed) = widgets::edited(&overlay.grid().direction.clip.compare, |comparison| {
        choose(ui, comparison)
    }) {
        overlay.send(CompareCommand::Compare(changed));
    }
}

pub fn choose(ui: &mut Ui, comparison: &mut Option<Comparison>) {
    let now = comparison.as_ref().map(|comparison| comparison.compared);
    widgets::row(
        ui,
        "Compare",
        "The same seed and the same moves, under several values of this",
        |ui| {
            let menu = ComboBox::from_id_salt("compared")
                .selected_text(now.map_or("nothing", Compared::word));
            let shown = menu
                .width(ui.available_width())
                .height(460.0)
                .show_ui(ui, |ui| {
                    ui.choice_of(comparison, None, "nothing");
                    for &compared in Compared::ALL {
                        if ui.choice(now == Some(compared), compared.word()).clicked()
                            && now != Some(compared)
                        {
                            *comparison = Some(compared.example());
                        }
                    }
                });
            shown.response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Compared setting")
            });
        },
    );
    if let Some(comparison) = comparison {
        values(ui, comparison);
    }
}

/// They hold once the field is left: a half-typed size could be a huge world.
fn values(ui: &mut Ui, comparison: &mut Comparison) {
    memory::remembering(
        &ui.ctx().clone(),
        "compared values",
        |typed: &mut Option<String>| {
            let mut text = typed.take().unwrap_or_else(|| comparison.list());
            let field = widgets::row(
                ui,
                "Values",
                "Two to four, with commas between them",
                |ui| ui.add(widgets::text_field(ui, &mut text).desired_width(ui.available_width())),
            );
            field.widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, "Compared values")
            });
            match Comparison::new(comparison.compared, &text) {
                Ok(new) if field.lost_focus() => *comparison = new,
                Ok(_) => {}
                Err(why) => {
                    widgets::note(ui, why.to_string());
                }
            }
            *typed = field.has_focus().then_some(text);
        },
    );
}
