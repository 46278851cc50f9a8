//! The rule editor.

use bevy_egui::egui::{self, Rect, Sense, Ui, Vec2, vec2};

use super::{FIELD_WIDTH, Ruled, counts_row, edit_settings, entered_text, named_rules, reach};
use crate::{
    app::{
        command::{EditCommand, ToastCommand},
        ui::{choice::Choose, form, memory, numbers, overlay::Overlay, theme, widgets},
    },
    sim::{Arrangement, Arrangements, Change, Counts, Form, Neighbourhood, Point, Rule},
};

fn glyph_side(ui: &Ui) -> f32 {
    if form::has_large_targets(ui.ctx()) {
        theme::FINGER
    } else {
        23.5
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Condition {
    #[default]
    Birth,
    Survival,
}

/// A count that is switched on or off takes all its arrangements with it.
fn condition_row(
    ui: &mut Ui,
    label: &str,
    explanation: &str,
    condition: &mut Arrangements,
    most: u8,
) {
    let before = condition.counts();
    let mut counts = before;
    counts_row(ui, label, explanation, &mut counts, most);
    let all = |counts: Counts| Arrangements::with_counts(counts);
    *condition = all(counts).without(all(before).without(*condition));
}

fn neighbourhoods(ui: &mut Ui, chosen: &mut Neighbourhood) {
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
        ui.choice_of(chosen, neighbourhood, label)
            .on_hover_text(about);
    }
}

/// A button that shows where the neighbours lie.
fn glyph(ui: &mut Ui, arrangement: Arrangement, is_on: bool) -> egui::Response {
    let name = format!(
        "{}{}",
        arrangement.count(),
        arrangement.letter().unwrap_or(' ')
    );
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(glyph_side(ui)), Sense::click());
    response
        .widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Button, true, is_on, &name));
    let visuals = ui.style().interact_selectable(&response, is_on);
    ui.painter().rect_filled(rect, 6.0, visuals.weak_bg_fill);
    let ink = if is_on {
        theme::accent(ui)
    } else {
        ui.visuals().weak_text_color()
    };
    let pitch = glyph_side(ui) / 3.7;
    for offset in Point::default().with_neighbours().points() {
        let middle = rect.center() + pitch * vec2(offset.x as f32, offset.y as f32);
        if arrangement.has(offset) {
            ui.painter().rect_filled(
                Rect::from_center_size(middle, Vec2::splat(pitch - 1.0)),
                1.5,
                ink,
            );
        } else {
            ui.painter()
                .circle_filled(middle, 0.8, ink.gamma_multiply(0.6));
        }
    }
    response.on_hover_text(format!("{name}, however it is turned or mirrored"))
}

fn arrangements(ui: &mut Ui, births: &mut Arrangements, survivals: &mut Arrangements) {
    let shown = memory::remembering(&ui.ctx().clone(), "condition", |shown: &mut Condition| {
        ui.horizontal(|ui| {
            ui.choice_of(shown, Condition::Birth, "For a birth");
            ui.choice_of(shown, Condition::Survival, "To survive");
        });
        *shown
    });
    let condition = if shown == Condition::Birth {
        births
    } else {
        survivals
    };
    for count in 1..8 {
        ui.horizontal_top(|ui| {
            ui.add_sized(
                [12.0, glyph_side(ui)],
                egui::Label::new(egui::RichText::new(count.to_string()).weak()),
            );
            ui.spacing_mut().item_spacing = Vec2::splat(2.0);
            ui.spacing_mut().interact_size.y = glyph_side(ui);
            ui.horizontal_wrapped(|ui| {
                for arrangement in Arrangement::of_count(count) {
                    if glyph(ui, arrangement, condition.contains(arrangement)).clicked() {
                        *condition = condition.toggled(arrangement);
                    }
                }
            });
        });
    }
}

/// For a rule that counts the nearest cells.
fn conditions(ui: &mut Ui, rule: &mut Rule) {
    let (mut births, mut survivals) = (rule.births(), rule.survivals());
    let most = rule.neighbourhood.size();
    let explanation = "A dead cell comes to life with this many live neighbours";
    condition_row(ui, "Born with", explanation, &mut births, most);
    let explanation = "A live cell can survive with this many live neighbours";
    condition_row(ui, "Survives with", explanation, &mut survivals, most);
    widgets::row(ui, "Neighbours", "Which cells count as neighbours", |ui| {
        neighbourhoods(ui, &mut rule.neighbourhood)
    });
    *rule = rule.with_conditions(births, survivals);
}

/// Gives what was typed in place of the rule's spelling.
fn spelling(ui: &mut Ui, rule: Rule) -> Option<String> {
    let explanation =
        "Any usual spelling, such as B36/S23, B2-a/S12, 345/2/4 or R5,C0,M1,S34..58,B34..45,NM";
    if rule.form == Form::Counted {
        return widgets::row(ui, "Spelled", explanation, |ui| {
            entered_text(ui, "rule", rule.to_string(), FIELD_WIDTH)
        });
    }
    // The other forms are too long to stand beside the label.
    ui.weak("Spelled").on_hover_text(explanation);
    entered_text(ui, "rule", rule.to_string(), f32::INFINITY)
}

fn decay_row(ui: &mut Ui, decay: &mut u8) {
    let explanation = "A cell that does not survive fades for so many generations, and nothing is born in its place";
    widgets::row(ui, "Dying for", explanation, |ui| {
        numbers::add(
            ui,
            numbers::whole(decay)
                .range(0..=Rule::LONGEST_DECAY)
                .speed(0.1),
        )
        .on_hover_text(explanation);
        ui.weak(if *decay == 1 {
            "generation"
        } else {
            "generations"
        });
    });
}

pub fn rule(ui: &mut Ui, overlay: &Overlay, ruled: Ruled) {
    edit_settings(overlay, ruled, |settings| {
        let mut rule = settings.rule;
        let known = widgets::row(ui, "Known as", "Well-known rules", |ui| {
            named_rules::show(ui, overlay, rule, ruled)
        });
        if matches!(ruled, Ruled::World) {
            reach::slider(ui, settings, overlay.grid().world().terrain(), &mut rule);
        }
        match rule.form {
            Form::Counted => conditions(ui, &mut rule),
            Form::Reach(mut reach) => {
                reach::conditions(ui, &mut reach);
                rule = Rule::of_reach(reach, rule.decay);
            }
            Form::Map(_) => {
                widgets::note(
                    ui,
                    "This rule gives an outcome for each picture of nine cells. Change it by its spelling.",
                );
            }
        }
        decay_row(ui, &mut rule.decay);
        let spelled = spelling(ui, settings.rule);
        if rule.form == Form::Counted && rule.neighbourhood == Neighbourhood::Moore {
            let (mut births, mut survivals) = (rule.births(), rule.survivals());
            widgets::section(ui, "Where the neighbours lie", |ui| {
                arrangements(ui, &mut births, &mut survivals)
            });
            rule = rule.with_conditions(births, survivals);
        }
        settings.rule = rule;
        match (known, ruled) {
            (None, _) => {}
            (Some(rule), Ruled::World) => overlay.send(EditCommand::PickRule(rule)),
            (Some(rule), Ruled::Ground(..)) => settings.rule = rule,
        }
        let Some(text) = spelled else { return };
        match text.parse() {
            Ok(rule) => {
                *settings = settings.changed(&Change {
                    rule: Some(rule),
                    ..Change::default()
                })
            }
            Err(why) => overlay.send(ToastCommand::Complain(format!("the rule '{text}': {why}"))),
        }
    });
}
