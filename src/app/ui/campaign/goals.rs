//! A level's goals, as bars and in plain words.

use bevy_egui::egui::{
    Align, FontSelection, Label, Layout, RichText, Sense, Ui, text::LayoutJob, vec2,
};

use crate::{
    app::ui::{dial, fonts, form, icons, numbers, theme, widgets},
    game::{Attempt, GoalStanding, Standing},
    scenario::level::{Count, Goal},
    words::grouped,
};

/// From 0 to 1. A goal that has been met stays full.
pub fn share_done(goal: &Goal, progress: GoalStanding) -> f32 {
    let count = progress.count as f32;
    match (goal.at_least, goal.at_most) {
        _ if progress.is_met => 1.0,
        _ if goal.hold > 1 && progress.held > 0 => progress.held as f32 / goal.hold as f32,
        (Some(least), _) if least > progress.count && least > 0 => count / least as f32,
        (_, Some(most)) if most < progress.count && most >= 0 => {
            (most as f32 + 1.0) / (count + 1.0)
        }
        _ => f32::from(goal.accepts(progress.count)),
    }
    .clamp(0.0, 1.0)
}

/// Such as "12 of 60 blue cells".
pub fn in_words(goal: &Goal, count: i64) -> String {
    let number = numbers::with_sign;
    let noun = match goal.count {
        Count::Population => "cells",
        Count::Blue => "blue cells",
        Count::Red => "red cells",
        Count::BlueLead | Count::RedLead => {
            let [own, other] = if goal.count == Count::BlueLead {
                ["Blue", "Red"]
            } else {
                ["Red", "Blue"]
            };
            let leader = if count < 0 { other } else { own };
            let need = goal
                .at_least
                .map(|least| format!(". {own} must lead by {}", number(least)));
            return format!(
                "{leader} leads by {}{}",
                grouped(count.unsigned_abs()),
                need.unwrap_or_default()
            );
        }
    };
    match (goal.at_least, goal.at_most) {
        (Some(least), Some(most)) if least == most => {
            format!("{} of exactly {} {noun}", number(count), number(least))
        }
        (Some(least), Some(most)) => format!(
            "{} {noun}, of {} to {}",
            number(count),
            number(least),
            number(most)
        ),
        (Some(least), None) => format!("{} of {} {noun}", number(count), number(least)),
        (None, Some(0)) if count == 0 => format!("No {noun}"),
        (None, Some(0)) if !goal.keep => format!("{} {noun} left", number(count)),
        (None, Some(0)) => format!("{} {noun} got in", number(count)),
        (None, most) => format!(
            "{} {noun}, of at most {}",
            number(count),
            number(most.unwrap_or(0))
        ),
    }
}

fn timing(goal: &Goal, progress: GoalStanding, generation: u64) -> Option<String> {
    match goal.hold {
        _ if generation < goal.from => {
            Some(format!("It counts from generation {}", grouped(goal.from)))
        }
        2.. if !goal.keep => Some(format!(
            "Held for {} of {} generations",
            progress.held.min(goal.hold),
            goal.hold
        )),
        // The line stays, or the board would move.
        _ if goal.from > 0 => Some("It counts now".to_owned()),
        _ => None,
    }
}

fn glyph_of(goal: &Goal, progress: GoalStanding) -> &'static str {
    match (goal.keep, progress.is_met) {
        (true, false) => icons::X_CIRCLE,
        (true, true) => icons::SHIELD_CHECK,
        (false, true) => icons::CHECK_CIRCLE,
        (false, false) => icons::FLAG,
    }
}

pub fn show(ui: &mut Ui, attempt: &Attempt, standing: &Standing) {
    let goals = &attempt.rules().goals;
    let is_plain = |goal: &Goal| goal.zone.is_some() && goal.from == 0 && goal.hold < 2;
    // On a phone, the bars on the board are enough.
    if goals.len() > 2 && goals.iter().all(is_plain) && form::is_small(ui.ctx()) {
        let label = |(goal, &progress): (&Goal, &GoalStanding)| {
            let mut words = LayoutJob::default();
            let mark = fonts::icon(glyph_of(goal, progress)).color(theme::accent(ui));
            for part in [mark, RichText::new(format!(" {}", goal.text)).strong()] {
                part.append_to(
                    &mut words,
                    ui.style(),
                    FontSelection::Default,
                    Align::Center,
                );
            }
            words.into()
        };
        let labels = goals.iter().zip(&standing.goals).map(label).collect();
        return widgets::in_rows(ui, labels);
    }
    for (goal, &progress) in goals.iter().zip(&standing.goals) {
        let glyph = glyph_of(goal, progress);
        let words = in_words(goal, progress.count);
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 0.0),
            Layout::left_to_right(Align::Min),
            |ui| {
                ui.label(fonts::icon(glyph).color(theme::accent(ui)));
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.add(Label::new(RichText::new(&goal.text).strong()).wrap());
                    // A count says nothing more of a town that is simply taken or kept.
                    let is_town = attempt.chosen.is_about_town(goal);
                    if goals.len() == 1 && !is_town || goal.zone.is_none() {
                        widgets::note(ui, words.clone());
                    }
                    if let Some(timing) = timing(goal, progress, standing.generation) {
                        widgets::note(ui, timing);
                    }
                    if !goal.keep {
                        let (bar, response) =
                            ui.allocate_exact_size(vec2(ui.available_width(), 5.0), Sense::hover());
                        dial::paint_track(ui, bar, share_done(goal, progress));
                        response.on_hover_text(words);
                    }
                });
            },
        );
    }
}
