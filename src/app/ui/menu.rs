//! The bar along the top.

use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui};

use super::{Play, files::Purpose, theme, view::Framing};
use crate::{paint::Palette, sim::Action};

fn item(ui: &mut Ui, label: &str, keys: &str, is_enabled: bool) -> bool {
    ui.add_enabled(is_enabled, Button::new(label).shortcut_text(keys))
        .clicked()
}

impl Play<'_> {
    pub(super) fn menu(&mut self, ui: &mut Ui) {
        let colours = self.colours();
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.heading(RichText::new("Up").color(theme::colour(colours.blue)));
                ui.heading(RichText::new("rising").color(theme::colour(colours.red)));
            });
            ui.add_space(8.0);
            ui.scope(|ui| self.tabs(ui));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                if ui
                    .button("Help")
                    .on_hover_text("How it works, the keys and a glossary (F1)")
                    .clicked()
                {
                    self.help.toggle();
                }
                ui.menu_button("View", |ui| self.view_menu(ui));
                ui.menu_button("Demos", |ui| self.demo_buttons(ui));
                ui.menu_button("File", |ui| self.file_menu(ui));
                self.clip_buttons(ui);
            });
        });
        ui.add_space(2.0);
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        if item(ui, "Open…", "Ctrl+O", true) {
            self.files.ask(Purpose::Open);
        }
        if item(ui, "Save or export as…", "Ctrl+S", true) {
            self.files.ask(Purpose::Save);
        }
        if item(
            ui,
            "Resume the last session",
            "",
            self.autosave.earlier.is_some(),
        ) {
            self.resume();
        }
        ui.separator();
        if item(ui, "Undo", "Ctrl+Z", self.can_undo()) {
            self.undo();
        }
        if item(ui, "Redo", "Ctrl+Y", self.session.can_redo()) {
            self.redo();
        }
        if item(ui, "Copy as RLE", "Ctrl+C", true) {
            self.copy(ui.ctx());
        }
        if item(ui, "Clear the board", "", !self.modes.is_game()) {
            self.act(Action::Clear);
        }
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        if item(ui, "Fit the board", "F", true) {
            self.view.framing = Framing::Fit;
        }
        if item(
            ui,
            "Follow the live cells",
            "",
            self.view.framing != Framing::Follow,
        ) {
            self.view.framing = Framing::Follow;
        }
        self.toggles_full_screen |= item(ui, "Full screen", "F11", true);
        if item(ui, "Hide the overlay", "H", true) {
            self.is_hidden = true;
            self.toasts.tell("Press H to bring the overlay back.");
        }
        ui.separator();
        let look = &mut self.preferences.look;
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
        ui.separator();
        theme::note(ui, "The size of the overlay");
        egui::gui_zoom::zoom_menu_buttons(ui);
    }
}
