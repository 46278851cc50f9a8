//! Asks for a run's new name.

use bevy_egui::egui::{
    self, Align2, Key,
    text::{CCursor, CCursorRange},
    vec2,
};

use crate::{
    app::{
        command::ShelfCommand,
        ui::{fonts, overlay::Overlay, widgets},
    },
    shelf::{Label, RunId},
};

#[derive(Clone)]
pub struct Renaming {
    id: RunId,
    typed: String,
    has_shown: bool,
}

impl Renaming {
    pub fn of(label: &Label) -> Self {
        Self {
            id: label.id,
            typed: label.name().to_owned(),
            has_shown: false,
        }
    }
}

pub fn show(context: &egui::Context, overlay: &Overlay, asked: &mut Option<Renaming>) {
    let Some(renaming) = asked else { return };
    let id = egui::Id::new("renaming");
    // It stands high, clear of a phone's keyboard.
    let down = 0.12 * context.content_rect().height();
    let area = egui::Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, down));
    let modal = egui::Modal::new(id).area(area).show(context, |ui| {
        ui.set_width((context.content_rect().width() - 56.0).min(340.0));
        let heading = ui.heading("Name");
        fonts::provide_for(context, &renaming.typed);
        let field =
            widgets::text_field(ui, &mut renaming.typed).char_limit(Label::MAX_NAME_LETTERS);
        let mut field = field.desired_width(f32::INFINITY).show(ui);
        let response = field.response.response.labelled_by(heading.id);
        response.request_focus();
        if !ui.is_sizing_pass() && !std::mem::replace(&mut renaming.has_shown, true) {
            let all = CCursorRange::two(
                CCursor::new(0),
                CCursor::new(renaming.typed.chars().count()),
            );
            field.state.cursor.set_char_range(Some(all));
            field.state.store(context, response.id);
        }
        let mut is_confirmed = ui.input(|input| input.key_pressed(Key::Enter));
        ui.horizontal(|ui| {
            is_confirmed |= ui.add(widgets::main_button(ui, "Keep this name")).clicked();
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
        is_confirmed
    });
    if modal.inner {
        overlay.send(ShelfCommand::RenameRun(renaming.id, renaming.typed.clone()));
    }
    if modal.inner || modal.should_close() {
        *asked = None;
    }
}
