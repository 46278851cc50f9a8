//! The controls for the list of revolutions.

use std::num::NonZeroU32;

use bevy_egui::egui::{self, Ui};

use super::{Play, theme, tools::Tool};
use crate::sim::{Action, Revolution, limits};

impl Play<'_> {
    fn edit_picked(&mut self, edit: impl FnOnce(&mut Revolution)) {
        let Some((index, old)) = self.picked() else {
            return;
        };
        let mut revolution = old;
        edit(&mut revolution);
        if revolution != old {
            self.act(Action::Place { index, revolution });
        }
    }

    pub(super) fn strength_slider(&mut self, ui: &mut Ui) {
        let explanation =
            "The revolution's radius, in cells. Also [ and ], or Shift and the wheel.";
        if self.picked().is_none() {
            theme::row(ui, "Strength", explanation, |ui| {
                theme::note(ui, "No revolution yet")
            });
        }
        let side = self
            .session
            .world()
            .settings()
            .area()
            .map_or(0, |area| area.width.min(area.height) as u32);
        self.edit_picked(|revolution| {
            let slider = egui::Slider::new(&mut revolution.strength, 0..=(side / 4).max(40))
                .clamping(egui::SliderClamping::Never);
            theme::row(ui, "Strength", explanation, |ui| {
                ui.add(slider).on_hover_text(explanation)
            });
        });
    }

    pub(super) fn revolution_settings(&mut self, ui: &mut Ui) {
        let list: Vec<_> = self
            .session
            .world()
            .revolutions()
            .iter()
            .map(|placed| placed.revolution)
            .collect();
        let picked = self.picked().map(|(index, _)| index);
        for (index, mut revolution) in list.into_iter().enumerate() {
            ui.horizontal(|ui| {
                if ui
                    .checkbox(&mut revolution.on, "On")
                    .on_hover_text("A revolution that is off keeps its place")
                    .changed()
                {
                    self.act(Action::Place { index, revolution });
                }
                if ui.button("Remove").clicked() && self.act(Action::Remove { index }) {
                    self.tools.picked =
                        picked.map_or(0, |picked| picked - usize::from(index < picked));
                }
                let label = egui::Button::selectable(
                    picked == Some(index),
                    format!(
                        "{} at {}, {}",
                        revolution.strength, revolution.x, revolution.y
                    ),
                );
                if ui
                    .add(label.truncate())
                    .on_hover_text("Pick it: clicks then move this one")
                    .clicked()
                {
                    self.tools.picked = index;
                    self.tools.choose(Tool::Revolution);
                }
            });
        }
        if ui
            .button("Add a revolution")
            .on_hover_text("Or Shift and click on the board")
            .clicked()
        {
            self.add_revolution(self.view.camera.centre.cell());
            self.tools.choose(Tool::Revolution);
        }
        self.edit_picked(|revolution| {
            theme::row(
                ui,
                "Centre",
                "The column and row of the picked revolution",
                |ui| {
                    for coordinate in [&mut revolution.x, &mut revolution.y] {
                        ui.add(
                            egui::DragValue::new(coordinate)
                                .range(-limits::REACH..=limits::REACH)
                                .speed(0.2),
                        );
                    }
                },
            );
            theme::chance_row(
                ui,
                "Blue share",
                "The chance that a cell which rises is blue",
                &mut revolution.blue_share,
            );
            theme::row(
                ui,
                "Acts every",
                "How many generations lie between its acts",
                |ui| {
                    let mut every = revolution.every.get();
                    ui.add_enabled(
                        !revolution.once,
                        egui::DragValue::new(&mut every)
                            .range(1..=u32::MAX)
                            .speed(0.1),
                    );
                    revolution.every = NonZeroU32::new(every).unwrap_or(NonZeroU32::MIN);
                    ui.checkbox(&mut revolution.once, "only once")
                        .on_hover_text("It acts once each time that it is placed");
                },
            );
        });
    }
}
