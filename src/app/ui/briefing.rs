//! The panel beside a level: its goals, the budget, the stars, and the list of levels.

use bevy_egui::egui::{self, Align, Layout, ProgressBar, RichText, Ui, vec2};

use super::{Play, campaign::stars, theme};
use crate::{
    game::{GoalStanding, Verdict, campaign},
    scenario::level::{Dial, Goal, Rules},
};

fn wanted(goal: &Goal) -> String {
    match (goal.at_least, goal.at_most) {
        (Some(least), Some(most)) if least == most => format!("exactly {least}"),
        (Some(least), Some(most)) => format!("{least} to {most}"),
        (Some(least), None) => format!("{least} or more"),
        (_, Some(0)) => "0".to_owned(),
        (_, most) => format!("{} or fewer", most.unwrap_or(0)),
    }
}

/// The count against what is wanted, and for how long it still has to hold.
fn progress_text(goal: &Goal, progress: GoalStanding, generation: u64) -> String {
    let timing = match goal.hold {
        _ if generation < goal.from => format!(", from generation {}", goal.from),
        2.. if !goal.keep => format!(", held {} of {}", progress.held.min(goal.hold), goal.hold),
        _ => String::new(),
    };
    format!("Now {}, needs {}{timing}", progress.count, wanted(goal))
}

impl Play<'_> {
    pub(super) fn briefing(&mut self, ui: &mut Ui) {
        let Some(attempt) = &self.modes.attempt else {
            return;
        };
        let (rules, standing, colours) = (
            attempt.rules().clone(),
            attempt.standing.clone(),
            self.colours(),
        );
        let title = attempt.scenario.title.as_deref().unwrap_or("A level");
        ui.horizontal(|ui| {
            let title = attempt
                .index
                .map_or(title.to_owned(), |index| format!("{}. {title}", index + 1));
            ui.add(egui::Label::new(RichText::new(title).heading()).truncate());
            if attempt
                .index
                .is_some_and(|index| index < campaign::TUTORIAL)
            {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    theme::note(ui, "Tutorial")
                });
            }
        });
        attempt
            .scenario
            .description
            .iter()
            .for_each(|description| drop(ui.label(description)));
        ui.separator();

        for (goal, &progress) in rules.goals.iter().zip(&standing.goals) {
            let (mark, colour) = match (goal.keep, progress.is_met) {
                (true, false) => ("🗙", colours.red),
                (true, true) => ("✔", colours.blue),
                (false, true) => ("✔", colours.accent),
                (false, false) => ("⚑", colours.accent),
            };
            ui.label(RichText::new(format!("{mark} {}", goal.text)).color(theme::colour(colour)));
            ui.add_space(-4.0);
            theme::note(ui, progress_text(goal, progress, standing.generation));
        }
        let clock =
            ProgressBar::new(standing.generation as f32 / rules.deadline as f32).corner_radius(4);
        ui.label(format!(
            "Generation {} of {}",
            standing.generation, rules.deadline
        ));
        ui.add(clock.desired_height(7.0));
        ui.separator();
        self.level_controls(ui, &rules);
        ui.separator();

        let met = if let Verdict::Won(met) = standing.verdict {
            met
        } else {
            [false; 2]
        };
        let challenges = rules.stars.iter().map(ToString::to_string).zip(met);
        for (text, is_met) in [("Win".to_owned(), standing.verdict.stars() > 0)]
            .into_iter()
            .chain(challenges)
        {
            let colour = if is_met {
                theme::colour(colours.accent)
            } else {
                ui.visuals().weak_text_color()
            };
            ui.colored_label(colour, format!("{} {text}", if is_met { '★' } else { '☆' }));
            ui.add_space(-4.0);
        }
        ui.add_space(6.0);
        self.level_buttons(ui, &rules.hint, standing.verdict);
        ui.separator();
        self.level_list(ui);
    }

    fn level_controls(&mut self, ui: &mut Ui, rules: &Rules) {
        let left = self.strikes_left();
        if let (Some(strikes), Some(attempt)) = (rules.strikes, &mut self.modes.attempt) {
            let lasts = strikes
                .lasts
                .map(|lasts| format!(", for {lasts} generations"))
                .unwrap_or_default();
            theme::row(
                ui,
                "Strikes left",
                "Each click on the board uses one",
                |ui| ui.label(format!("{left} of {}{lasts}", strikes.count)),
            );
            if strikes.strength > 0 {
                theme::row(
                    ui,
                    "Strength",
                    "The radius of the next strike. Also [ and ], or Shift and the wheel.",
                    |ui| {
                        ui.add(egui::Slider::new(
                            &mut attempt.strength,
                            0..=strikes.strength,
                        ))
                    },
                );
            }
        }
        let has = |dials: &[Dial]| dials.iter().any(|dial| rules.settings.contains(dial));
        if has(&[Dial::Polarization]) {
            self.polarization_slider(ui);
        }
        if has(&[Dial::Persuasion, Dial::Tie, Dial::Unpersuaded]) {
            self.persuasion_settings(ui);
        }
        if has(&[Dial::Rule]) {
            self.rule_settings(ui);
        }
    }

    fn level_buttons(&mut self, ui: &mut Ui, hint: &str, verdict: Verdict) {
        ui.horizontal(|ui| {
            if ui
                .button("Retry")
                .on_hover_text("From the start (R)")
                .clicked()
            {
                self.retry();
            }
            if let Some(attempt) = self.modes.attempt.as_mut().filter(|_| !hint.is_empty()) {
                attempt.shows_hint ^= ui
                    .add(egui::Button::new("Hint").selected(attempt.shows_hint))
                    .clicked();
            }
            if verdict.stars() > 0 && ui.button("Export the win").clicked() {
                self.export_win();
            }
        });
        if self
            .modes
            .attempt
            .as_ref()
            .is_some_and(|attempt| attempt.shows_hint)
        {
            ui.weak(hint);
        }
    }

    fn level_list(&mut self, ui: &mut Ui) {
        let (levels, current) = (
            campaign::levels(),
            self.modes
                .attempt
                .as_ref()
                .and_then(|attempt| attempt.index),
        );
        let earned: Vec<_> = levels
            .iter()
            .map(|entry| self.progress.stars(entry.name))
            .collect();
        theme::note(
            ui,
            format!(
                "Levels: {} of {} stars",
                earned.iter().sum::<u8>(),
                3 * levels.len()
            ),
        );
        ui.horizontal_wrapped(|ui| {
            (
                ui.spacing_mut().item_spacing,
                ui.spacing_mut().button_padding,
            ) = (vec2(4.0, 4.0), vec2(5.0, 3.0));
            for (index, (entry, earned)) in levels.iter().zip(earned).enumerate() {
                let colour = if earned > 0 {
                    theme::colour(self.colours().accent)
                } else {
                    ui.visuals().weak_text_color()
                };
                let parts = (
                    (index + 1).to_string(),
                    egui::Atom::grow(),
                    RichText::new(stars(earned)).size(11.0).color(colour),
                );
                let button = egui::Button::new(parts)
                    .gap(1.0)
                    .min_size(vec2(65.0, 26.0))
                    .selected(current == Some(index));
                let title = entry.scenario.title.as_deref().unwrap_or(entry.name);
                let response = ui
                    .add(button.wrap_mode(egui::TextWrapMode::Extend))
                    .on_hover_text(title);
                response.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::WidgetType::Button, true, title)
                });
                if response.clicked() {
                    self.start_numbered_level(index);
                }
            }
        });
    }
}
