//! The controls for the model's settings. Each edits a copy, and the difference becomes an action.

use bevy_egui::egui::{self, Ui};

use super::{Play, theme, toasts::Offer, view::Framing};
use crate::{
    sim::{
        Action, Cells, Counts, Edges, NAMED_RULES, Neighbourhood, Preset, Probability, RuleSpec,
        Seed, Settings, Size, Start, Tie, Unpersuaded, limits,
    },
    words::grouped,
};

/// A value that is being edited, and takes effect only when the player says so.
fn draft<T: Clone + PartialEq + Send + Sync + 'static>(
    ui: &mut Ui,
    name: &str,
    current: &T,
    edit: impl FnOnce(&mut Ui, &mut T),
) {
    let id = ui.id().with(name);
    let stored = ui
        .data(|data| data.get_temp::<(T, T)>(id))
        .filter(|(base, _)| base == current);
    let mut value = stored.map_or_else(|| current.clone(), |(_, value)| value);
    edit(ui, &mut value);
    ui.data_mut(|data| data.insert_temp(id, (current.clone(), value)));
}

/// A text field that gives its text when Enter is pressed.
fn entered_text(ui: &mut Ui, name: &str, current: String) -> Option<String> {
    let mut entered = None;
    draft(ui, name, &current, |ui, text| {
        let field = ui
            .add(egui::TextEdit::singleline(text).desired_width(160.0))
            .on_hover_text("Type, then press Enter");
        entered = (field.lost_focus() && *text != current)
            .then(|| std::mem::replace(text, current.clone()));
    });
    entered
}

fn counts_row(ui: &mut Ui, label: &str, explanation: &str, counts: &mut Counts, most: u8) {
    theme::row(ui, label, explanation, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 4.5;
        for count in 0..=most {
            if ui
                .selectable_label(counts.contains(count), count.to_string())
                .on_hover_text(explanation)
                .clicked()
            {
                *counts = counts.toggled(count);
            }
        }
    });
}

impl Play<'_> {
    fn edit_settings(&mut self, edit: impl FnOnce(&mut Self, &mut Settings)) {
        let old = *self.session.world().settings();
        let mut new = old;
        edit(self, &mut new);
        if new == old || self.toasts.report(new.checked()).is_none() {
            return;
        }
        let population = self.session.world().census().population();
        // The plane is centred on 0,0 and a finite world counts from there, so the cells are moved to its middle.
        if let (None, Some(area), Some(bounds)) =
            (old.area(), new.area(), self.session.world().bounds())
            && !area.encloses(bounds)
        {
            self.act(Action::Shift(area.centre() - bounds.centre()));
        }
        if self.act(Action::Set(old.change_to(&new))) && new.area() != old.area() {
            self.view.framing = Framing::Fit;
            let lost = population - self.session.world().census().population();
            if lost > 0 {
                self.toasts.offer(
                    format_args!("{} cells did not fit the new size.", grouped(lost)),
                    Offer::Undo,
                );
            }
        }
    }

    pub(super) fn polarization_slider(&mut self, ui: &mut Ui) {
        let explanation = "The chance, each generation, that a live cell switches sides. A little empties the board; past about 0.2 it keeps it burning.";
        self.edit_settings(|_, settings| {
            drop(theme::chance_row(
                ui,
                "Polarization",
                explanation,
                &mut settings.polarization,
            ))
        });
    }

    pub(super) fn rule_settings(&mut self, ui: &mut Ui) {
        let mut is_named_picked = false;
        self.edit_settings(|play, settings| {
            let rule = &mut settings.rule;
            theme::row(ui, "Known as", "Well-known rules", |ui| {
                let name = NAMED_RULES
                    .iter()
                    .find(|(_, known, _)| known == rule)
                    .map_or("(no name)", |(name, ..)| name);
                egui::ComboBox::from_id_salt("rules")
                    .selected_text(name)
                    .width(166.0)
                    .height(460.0)
                    .show_ui(ui, |ui| {
                        for &(name, known, about) in NAMED_RULES {
                            is_named_picked |= ui
                                .selectable_value(rule, known, name)
                                .on_hover_text(format!("{known}: {about}"))
                                .clicked();
                        }
                    });
            });
            let most = rule.neighbourhood.size();
            counts_row(
                ui,
                "Born with",
                "A dead cell comes to life with this many live neighbours",
                &mut rule.birth,
                most,
            );
            counts_row(
                ui,
                "Survives with",
                "A live cell can survive with this many live neighbours",
                &mut rule.survival,
                most,
            );
            theme::row(ui, "Neighbours", "Which cells count as neighbours", |ui| {
                for (neighbourhood, label, about) in [
                    (Neighbourhood::Moore, "eight", "All eight (Moore)"),
                    (
                        Neighbourhood::Hexagonal,
                        "six",
                        "All but north-east and south-west (hexagonal)",
                    ),
                    (
                        Neighbourhood::VonNeumann,
                        "four",
                        "The four that share a side (von Neumann)",
                    ),
                ] {
                    if ui
                        .selectable_value(&mut rule.neighbourhood, neighbourhood, label)
                        .on_hover_text(about)
                        .clicked()
                    {
                        (rule.birth, rule.survival) = (
                            rule.birth.up_to(neighbourhood.size()),
                            rule.survival.up_to(neighbourhood.size()),
                        );
                    }
                }
            });
            if let Some(text) = theme::row(
                ui,
                "Spelled",
                "Any usual spelling, such as B36/S23 or 23/36",
                |ui| entered_text(ui, "rule", rule.to_string()),
            ) {
                let rule = play.toasts.report(
                    text.parse::<RuleSpec>()
                        .map_err(|why| format!("the rule '{text}': {why}")),
                );
                *settings = settings.changed(&crate::sim::Change {
                    rule,
                    ..Default::default()
                });
            }
        });
        if is_named_picked && !self.is_classic(None) {
            self.toasts.offer(
                "Polarization, persuasion and revolutions change how this rule behaves.",
                Offer::ClassicSettings,
            );
        }
    }

    pub(super) fn persuasion_settings(&mut self, ui: &mut Ui) {
        self.edit_settings(|_, settings| {
            counts_row(
                ui,
                "Won over by",
                "A survivor joins a side that has this many of its neighbours",
                &mut settings.persuasion,
                8,
            );
            theme::choice_row(
                ui,
                "By both",
                "What a survivor becomes when both sides persuade it",
                &mut settings.tie,
                Tie::ALL,
            );
            theme::choice_row(
                ui,
                "By neither",
                "What becomes of a survivor that neither side persuades",
                &mut settings.unpersuaded,
                Unpersuaded::ALL,
            );
        });
    }

    pub(super) fn world_settings(&mut self, ui: &mut Ui) {
        self.edit_settings(|_, settings| {
            theme::choice_row(
                ui,
                "Edges",
                "What lies beyond the edge: dead cells, the opposite edge, or more world",
                &mut settings.edges,
                Edges::ALL,
            );
            theme::row(
                ui,
                "Size",
                "Width and height. Resizing keeps the cells that fit.",
                |ui| {
                    let old = *settings;
                    draft(ui, "size", &old.size, |ui, size: &mut Size| {
                        ui.add(egui::DragValue::new(&mut size.width).range(1..=limits::SIDE))
                            .on_hover_text("Width");
                        ui.add(egui::DragValue::new(&mut size.height).range(1..=limits::SIDE))
                            .on_hover_text("Height");
                        if ui
                            .add_enabled(
                                *size != old.size || old.area().is_none(),
                                egui::Button::new("Resize"),
                            )
                            .clicked()
                        {
                            *settings = old.changed(&crate::sim::Change {
                                size: Some(*size),
                                ..Default::default()
                            });
                        }
                    });
                },
            );
        });
        let seed = self.session.world().seed();
        if let Some(text) = theme::row(
            ui,
            "Seed",
            "All chance follows from this number. Changing it restarts.",
            |ui| entered_text(ui, "seed", seed.to_string()),
        ) && let Some(seed) = self.toasts.report(
            text.parse()
                .map_err(|why| format!("the seed '{text}': {why}")),
        ) {
            self.restart(Some(seed), None);
        }
        let soup = match self.session.replay().script().opening().start {
            Start::Soup(soup) => soup,
            _ => Preset::Article.soup(Probability::clamped(0.3)),
        };
        draft(ui, "soup", &soup, |ui, soup| {
            theme::chance_row(
                ui,
                "Soup density",
                "The share of cells that a soup brings to life",
                &mut soup.density,
            );
            theme::chance_row(
                ui,
                "Soup's blue",
                "The share of a soup's cells that are blue",
                &mut soup.blue_share,
            );
            ui.horizontal(|ui| {
                if ui.button("Start from a soup").clicked() {
                    self.restart(Some(Seed::random()), Some(Start::Soup(*soup)));
                }
                if ui.button("Start empty").clicked() {
                    self.restart(None, Some(Start::Empty));
                }
            });
        });
        let explanation = "Pauses when the world is extinct, still, periodic or steady. On a large board, watching for that slows play.";
        ui.checkbox(&mut self.pauses_when_settled, "Pause when it settles")
            .on_hover_text(explanation);
    }
}
