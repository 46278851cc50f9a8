//! The lab's panel: choosing a sweep of the world on the board, running it, and exporting it.

use bevy_egui::egui::{self, Ui};

use super::{
    choice::Choose,
    dial,
    form::Form,
    icons, numbers,
    overlay::Overlay,
    panels::{Folding, Panels, SideCard},
    phase_map, previews, status, widgets,
};
use crate::{
    app::{
        command::{LabCommand, Pane, PaneCommand, StudyFile, StudyPlan},
        mode::Mode,
        modes::lab::Lab,
    },
    lab::{Finding, Varied},
    words::grouped,
};

/// What can be varied here, with the values that are offered first: for the first axis, and for the second.
const CHOICES: [(Varied, [&str; 2]); 9] = [
    (Varied::Polarization, ["0:0.5:0.025"; 2]),
    (Varied::Strength, ["0:24:1", "0:20:2"]),
    (Varied::Density, ["0.05:0.8:0.05", "0.05:0.6:0.05"]),
    (Varied::Size, ["20:120:10", "20:120:20"]),
    (Varied::Unpersuaded, ["dies,stays"; 2]),
    (Varied::Tie, ["blue,red,stays"; 2]),
    (Varied::Edges, ["dead,wrap"; 2]),
    (Varied::Persuasion, ["2,3,23,234,123"; 2]),
    (Varied::Rule, ["B3/S23,B3/S234,B36/S23"; 2]),
];

/// With less room beside its setting, the field of values takes a line of its own.
const LEAST_VALUES_WIDTH: f32 = 104.0;

pub fn panels() -> Panels {
    Panels {
        side: Some(SideCard {
            width: |window| (0.34 * window).clamp(372.0, 540.0),
            ..SideCard::new(summary, "Sweep", details, Folding::WhereRoomIsShort)
        }),
        on_board: previews::show,
        ..Panels::plain(Mode::LAB, icons::FLASK)
    }
}

fn summary(ui: &mut Ui, overlay: &Overlay) {
    status::show(ui, overlay);
    if Form::of(ui.ctx()) == Form::Upright && !overlay.is_open(Pane::Details) {
        overlay.control(
            ui,
            widgets::main_button(ui, "Open the sweep"),
            PaneCommand::Toggle(Pane::Details),
        );
    }
}

fn details(ui: &mut Ui, overlay: &Overlay) {
    let lab: &Lab = overlay.get();
    if let Some(plan) = widgets::edited(&lab.plan, |plan| plan_rows(ui, plan)) {
        overlay.send(LabCommand::PlanStudy(plan));
    }
    ui.horizontal(|ui| buttons(ui, overlay, lab));
    ui.separator();
    if let Some(study) = &lab.study {
        phase_map::show(ui, overlay, study, lab.plan.finding);
    } else {
        ui.weak(
            "A sweep runs the world on the board from its start, many times over, with the values above in place \
             of its own. Then pick any point, and that very run is put on the board.",
        );
    }
}

fn axis_row(ui: &mut Ui, index: usize, axis: &mut Option<(Varied, String)>) {
    let label = ["Vary", "Against"][index];
    widgets::row(
        ui,
        label,
        "One setting gives a curve, and two give a map",
        |ui| {
            let chosen = axis.as_ref().map(|&(varied, _)| varied);
            let choices = egui::ComboBox::from_id_salt(label)
                .selected_text(chosen.map_or("nothing", Varied::word));
            choices.width(108.0).height(400.0).show_ui(ui, |ui| {
                if index > 0 && ui.choice(chosen.is_none(), "nothing").clicked() {
                    *axis = None;
                }
                for (varied, values) in CHOICES {
                    if ui.choice(chosen == Some(varied), varied.word()).clicked() {
                        *axis = Some((varied, values[index].to_owned()));
                    }
                }
            });
            if let Some((_, values)) = axis {
                let rest = ui.available_size_before_wrap().x;
                let width = if rest < LEAST_VALUES_WIDTH {
                    ui.max_rect().width()
                } else {
                    rest
                };
                ui.add_sized(
                    [width, ui.spacing().interact_size.y],
                    widgets::text_field(ui, values),
                )
                .on_hover_text("FROM:TO:STEP, or A,B,C");
            }
        },
    );
}

fn plan_rows(ui: &mut Ui, plan: &mut StudyPlan) {
    for (index, axis) in plan.axes.iter_mut().enumerate() {
        axis_row(ui, index, axis);
    }
    widgets::row(
        ui,
        "Measure",
        "What to take from the end of each run",
        |ui| {
            egui::ComboBox::from_id_salt("finding")
                .selected_text(plan.finding.word())
                .width(120.0)
                .show_ui(ui, |ui| {
                    for &finding in Finding::ALL {
                        ui.choice_of(&mut plan.finding, finding, finding.word())
                            .on_hover_text(finding.meaning());
                    }
                });
        },
    );
    widgets::row(
        ui,
        "Each point",
        "How many seeds to try, and for how long",
        |ui| {
            numbers::add(
                ui,
                numbers::whole(&mut plan.repeats)
                    .range(1..=10_000)
                    .suffix(" runs"),
            );
            numbers::add(
                ui,
                numbers::whole(&mut plan.generations)
                    .range(1..=1_000_000)
                    .speed(5)
                    .suffix(" generations"),
            );
        },
    );
}

fn buttons(ui: &mut Ui, overlay: &Overlay, lab: &Lab) {
    if let Some(study) = &lab.study
        && study.is_running()
    {
        overlay.button(ui, LabCommand::CancelStudy);
        let done = study.rows.len();
        let all = study.sweep.runs();
        ui.weak(format!("{} of {} runs", grouped(done as u64), grouped(all)));
        dial::progress(ui, done as f32 / all as f32);
        return;
    }
    overlay.main_button(ui, LabCommand::StartStudy);
    if lab.study.is_some() {
        widgets::list_from(&ui.button("Export"), |ui| {
            for file in [StudyFile::Csv, StudyFile::Png, StudyFile::Svg] {
                overlay.menu_item(ui, LabCommand::ExportStudy(file));
            }
        });
    }
}
