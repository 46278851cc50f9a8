//! The panel beside the board: what is happening, the few controls that a newcomer needs, and the rest folded away.

use bevy_egui::egui::{self, Align, Layout, RichText, Sense, Ui, vec2};

use super::{Play, modes::Tab, theme};
use crate::{history::Sample, lab::Outcome, sim::Census, words::grouped};

impl Play<'_> {
    pub(super) fn sidebar(&mut self, ui: &mut Ui) {
        // The bar gets room of its own, or it would lie over the counts.
        let bar = &mut ui.spacing_mut().scroll;
        (bar.bar_width, bar.floating_allocated_width) = (6.0, 7.0);
        egui::ScrollArea::vertical()
            .id_salt(self.modes.tab)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.add_space(6.0);
                match self.modes.tab {
                    Tab::Sandbox => self.sandbox_panel(ui),
                    Tab::Campaign => self.briefing(ui),
                    Tab::Duel => self.scoreboard(ui),
                    Tab::Lab => self.lab_panel(ui),
                }
            });
    }

    fn sandbox_panel(&mut self, ui: &mut Ui) {
        self.status(ui);
        self.chart(ui);
        ui.separator();
        self.polarization_slider(ui);
        self.strength_slider(ui);
        ui.separator();
        theme::note(
            ui,
            self.worlds
                .title
                .as_ref()
                .map_or("Start another world".to_owned(), |title| {
                    format!("{title}. Start another world:")
                }),
        );
        self.world_buttons(ui);
        ui.separator();
        ui.collapsing("Revolutions", |ui| self.revolution_settings(ui));
        ui.collapsing("Rule", |ui| self.rule_settings(ui));
        ui.collapsing("Persuasion", |ui| self.persuasion_settings(ui));
        ui.collapsing("Size, edges and start", |ui| self.world_settings(ui));
    }

    /// The last count that was taken, which on a large and fast world may be a few generations old.
    pub(super) fn census(&self) -> Census {
        self.session
            .series()
            .between(0, self.session.world().generation())
            .last()
            .map(|&Sample { census, .. }| census)
            .unwrap_or_default()
    }

    pub(super) fn status(&mut self, ui: &mut Ui) {
        let (colours, census) = (self.colours(), self.census());
        ui.horizontal(|ui| {
            ui.heading(format!(
                "Generation {}",
                grouped(self.session.world().generation())
            ));
            if let Some(outcome) = self
                .outcome()
                .filter(|&outcome| outcome != Outcome::Running)
            {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let badge = RichText::new(format!(" {} ", outcome.word()))
                        .color(theme::colour(colours.panel));
                    ui.label(badge.background_color(theme::colour(colours.accent)))
                        .on_hover_text(outcome.to_string());
                });
            }
        });
        let blue_share = census.blue as f32 / census.population().max(1) as f32;
        let shares = if census.population() == 0 {
            [0.0; 2]
        } else {
            [blue_share, 1.0 - blue_share]
        };
        let side = |count, name, share: f32, colour| {
            RichText::new(format!("{} {name}, {:.0}%", grouped(count), 100.0 * share))
                .color(theme::colour(colour))
        };
        ui.horizontal(|ui| {
            ui.label(side(census.blue, "blue", shares[0], colours.blue));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(side(census.red, "red", shares[1], colours.red))
            });
        });
        let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
        let parts = [
            (bar, colours.backdrop),
            (
                bar.with_max_x(bar.left() + bar.width() * shares[0]),
                colours.blue,
            ),
            (
                bar.with_min_x(bar.right() - bar.width() * shares[1]),
                colours.red,
            ),
        ];
        for (part, colour) in parts.into_iter().filter(|(part, _)| part.width() > 0.0) {
            ui.painter().rect_filled(part, 3.0, theme::colour(colour));
        }
    }
}
