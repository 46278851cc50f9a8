//! Changing a question: what is varied and how far, what is measured, and how many worlds run.

use bevy_egui::egui::{self, RichText, Ui};

use crate::{
    app::{
        command::{LabCommand, StudyPlan},
        modes::lab::{Lab, Study},
        ui::{choice::Choose, dial::Dial, fonts, numbers, overlay::Overlay, widgets},
    },
    lab::{Axis, Finding, Varied},
    sim::Probability,
};

/// What can be varied here, with the values that are offered first.
const CHOICES: [(Varied, &str); 10] = [
    (Varied::Polarization, "0:0.5:0.05"),
    (Varied::Strength, "0:20:2"),
    (Varied::Density, "0.05:0.55:0.05"),
    (Varied::Size, "20:120:10"),
    (Varied::Reach, "1:8:1"),
    (Varied::Unpersuaded, "dies,stays"),
    (Varied::Tie, "blue,red,stays"),
    (Varied::Edges, "dead,wrap"),
    (Varied::Persuasion, "2,3,23,234,123"),
    (Varied::Rule, "B3/S23,B3/S234,B36/S23"),
];
/// A range that is set by its ends is cut into so many steps.
const STEPS: u32 = 10;
const ENDS: [Dial<'static>; 2] = [
    Dial {
        label: "From",
        explanation: "The first value that is tried",
    },
    Dial {
        label: "To",
        explanation: "The last value that is tried",
    },
];

pub fn show(ui: &mut Ui, overlay: &Overlay, study: &Study) {
    ui.label(
        RichText::new("Change the question")
            .font(fonts::bold(15.0))
            .strong(),
    );
    if let Some(plan) = widgets::edited(&overlay.get::<Lab>().plan, |plan| {
        plan_rows(ui, study, plan)
    }) {
        overlay.send(LabCommand::PlanStudy(plan));
    }
    ui.add_space(4.0);
    ui.vertical_centered_justified(|ui| overlay.main_button(ui, LabCommand::StartStudy));
}

fn list(ui: &mut Ui, label: &str, chosen: &str, add: impl FnOnce(&mut Ui)) {
    widgets::note(ui, label);
    let list = egui::ComboBox::from_id_salt(label).selected_text(chosen);
    list.width(ui.available_width())
        .height(420.0)
        .show_ui(ui, add);
}

/// The first and the last of some values, where they are numbers or square sizes.
fn ends_of(varied: Varied, values: &str) -> Option<[f64; 2]> {
    let axis = Axis::new(varied, values).ok()?;
    let number = |value: &String| value.split('x').next()?.parse().ok();
    Some([
        number(axis.values().first()?)?,
        number(axis.values().last()?)?,
    ])
}

/// Evenly spread from one end to the other, each a multiple of `1 / parts`.
fn values_between([from, to]: [f64; 2], parts: f64) -> String {
    let [least, most] = [from.min(to), from.max(to)];
    let value = |step: u32| {
        ((least + (most - least) * f64::from(step) / f64::from(STEPS)) * parts).round() / parts
    };
    let mut values: Vec<String> = (0..=STEPS).map(|step| value(step).to_string()).collect();
    values.dedup();
    values.join(",")
}

fn values_rows(ui: &mut Ui, varied: Varied, values: &mut String) {
    let Some(old) =
        ends_of(varied, values).filter(|_| !matches!(varied, Varied::Persuasion | Varied::Rule))
    else {
        if matches!(varied, Varied::Persuasion | Varied::Rule) {
            let size = [ui.available_width(), ui.spacing().interact_size.y];
            ui.add_sized(size, widgets::text_field(ui, values))
                .on_hover_text("The values to try, with commas between them");
        }
        return;
    };
    let most = match varied {
        Varied::Strength => Some(40),
        Varied::Size => Some(200),
        Varied::Reach => Some(20),
        _ => None,
    };
    let mut ends = old;
    for (dial, end) in ENDS.into_iter().zip(&mut ends) {
        if let Some(most) = most {
            let mut count = *end as u32;
            dial.count(ui, &mut count, most, 10 * most);
            *end = count.max(u32::from(varied != Varied::Strength)).into();
        } else {
            let mut chance = Probability::clamped(*end);
            dial.chance(ui, &mut chance);
            *end = chance.get();
        }
    }
    if ends != old {
        *values = values_between(ends, if most.is_some() { 1.0 } else { 10_000.0 });
    }
}

fn plan_rows(ui: &mut Ui, study: &Study, plan: &mut StudyPlan) {
    list(ui, "Measure", plan.finding.title(), |ui| {
        for &finding in Finding::ALL {
            ui.choice_of(&mut plan.finding, finding, finding.title());
        }
    });
    let taken = plan
        .axes
        .each_ref()
        .map(|axis| axis.as_ref().map(|&(varied, _)| varied));
    for (index, (label, axis)) in ["Vary", "Also vary, for a map"]
        .into_iter()
        .zip(&mut plan.axes)
        .enumerate()
    {
        let chosen = taken[index];
        ui.push_id(label, |ui| {
            list(
                ui,
                label,
                &chosen.map_or("Nothing".to_owned(), Varied::title),
                |ui| {
                    if index > 0 && ui.choice(chosen.is_none(), "Nothing").clicked() {
                        *axis = None;
                    }
                    for (varied, values) in CHOICES {
                        let is_free = study.can_vary(varied) && taken[1 - index] != Some(varied);
                        if is_free && ui.choice(chosen == Some(varied), varied.title()).clicked() {
                            *axis = Some((varied, values.to_owned()));
                        }
                    }
                },
            );
            if let Some((varied, values)) = axis {
                values_rows(ui, *varied, values);
            }
        });
    }
    widgets::note(ui, "At each value");
    ui.horizontal_wrapped(|ui| {
        numbers::add(
            ui,
            numbers::whole(&mut plan.repeats)
                .range(1..=10_000)
                .suffix(" worlds"),
        );
        numbers::add(
            ui,
            numbers::whole(&mut plan.generations)
                .range(1..=1_000_000)
                .speed(5)
                .suffix(" generations"),
        );
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_that_is_slid_keeps_its_ends_and_has_round_steps() {
        assert_eq!(
            values_between([0.0, 0.3], 10_000.0),
            "0,0.03,0.06,0.09,0.12,0.15,0.18,0.21,0.24,0.27,0.3"
        );
        assert_eq!(values_between([6.0, 2.0], 1.0), "2,3,4,5,6");
        assert_eq!(
            ends_of(Varied::Size, &values_between([20.0, 43.0], 1.0)),
            Some([20.0, 43.0])
        );
    }
}
