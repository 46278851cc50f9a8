//! A question's answer: one sentence, the plot, the worlds that it counts, and what can be taken away.

use bevy_egui::egui::{self, Align, Layout, RichText, Sense, Ui, vec2};

use super::plot;
use crate::{
    app::{
        command::{LabCommand, LabPage, LinkCommand, StudyFile},
        modes::lab::{Lab, Study},
        ui::{
            dial, fonts, form, icons,
            overlay::Overlay,
            theme::colour,
            wall::{Blocks, Wall},
            widgets,
        },
    },
    lab,
    words::{grouped, printable},
};

/// In less width, the wall stands under the plot.
const ROOM_FOR_WALL_BESIDE: f32 = 580.0;
const SHARE_OF_PLOT: f32 = 0.6;
/// The notes over the plot and the wall, and the gaps around them.
const AROUND_PLOT: f32 = 36.0;
const LEAST_PLOT_HEIGHT: f32 = 190.0;

pub fn show(ui: &mut Ui, overlay: &Overlay, study: &Study, height: f32) {
    let top = ui.cursor().top();
    let finding = overlay.get::<Lab>().plan.finding;
    let is_small = form::is_small(ui.ctx());
    let question = printable(&study.experiment.question_for(finding));
    fonts::provide_for(ui.ctx(), &question);
    ui.horizontal(|ui| {
        overlay.icon_button(ui, icons::ARROW_LEFT, LabCommand::Show(LabPage::Questions));
        let font = fonts::bold(if is_small { 17.0 } else { 22.0 });
        ui.add(egui::Label::new(RichText::new(question).font(font).strong()).wrap());
    });
    sentence(ui, overlay, study, if is_small { 14.0 } else { 16.5 });
    let buttons_height = if is_small {
        0.0
    } else {
        ui.spacing().interact_size.y + 8.0
    };
    let room = vec2(
        ui.available_width(),
        height - (ui.cursor().top() - top) - buttons_height - AROUND_PLOT,
    );
    if room.x >= ROOM_FOR_WALL_BESIDE {
        let height = room.y.max(LEAST_PLOT_HEIGHT);
        let plot_width = SHARE_OF_PLOT * room.x;
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            ui.allocate_ui_with_layout(
                vec2(plot_width, height),
                Layout::top_down(Align::Min),
                |ui| {
                    plot::show(ui, overlay, study, finding, vec2(plot_width, height));
                },
            );
            ui.vertical(|ui| wall(ui, overlay, study, height - 20.0));
        });
    } else {
        let height = (0.5 * room.y).clamp(LEAST_PLOT_HEIGHT, room.x.max(LEAST_PLOT_HEIGHT));
        plot::show(ui, overlay, study, finding, vec2(room.x, height));
        wall(ui, overlay, study, height);
    }
    ui.horizontal_wrapped(|ui| buttons(ui, overlay, study));
}

/// Its room stays the same while the runs come in.
fn sentence(ui: &mut Ui, overlay: &Overlay, study: &Study, size: f32) {
    let finding = overlay.get::<Lab>().plan.finding;
    let lines = if ui.available_width() < ROOM_FOR_WALL_BESIDE {
        3.0
    } else {
        2.0
    };
    ui.vertical(|ui| {
        ui.set_min_height(1.25 * lines * size);
        if study.is_running() {
            let (done, all) = (study.rows.len() as u64, study.sweep.runs());
            ui.weak(format!(
                "Running {} of {} worlds",
                grouped(done),
                grouped(all)
            ));
            dial::progress(ui, done as f32 / all as f32);
        } else {
            let answer = lab::answer(&study.sweep, &study.points, finding);
            let answer = answer.unwrap_or_else(|| "No world has been run yet.".to_owned());
            ui.label(
                RichText::new(answer)
                    .size(size)
                    .color(colour(overlay.colours().accent)),
            );
        }
    });
}

fn wall(ui: &mut Ui, overlay: &Overlay, study: &Study, height: f32) {
    let Some(ensemble) = study
        .ensemble
        .as_ref()
        .filter(|ensemble| !ensemble.groups.is_empty())
    else {
        widgets::note(ui, "These worlds are too large to show side by side.");
        return;
    };
    let shown = ensemble.members().count() as u64;
    let heading = format!(
        "{shown} of its {} worlds, at generation {}",
        grouped(study.sweep.runs()),
        grouped(ensemble.steps())
    );
    widgets::note(ui, heading);
    let values = study.sweep.axes[0].values();
    let wall = Wall {
        blocks: if study.sweep.axes.len() == 1 {
            Blocks::Packed
        } else {
            Blocks::Columns
        },
        ensemble,
        seed: study.sweep.seed,
        headings: ensemble
            .groups
            .iter()
            .map(|group| values[group.value].clone())
            .collect(),
    };
    let width = ui.available_width();
    let (_, rect) = ui.allocate_space(vec2(
        width,
        wall.size_in(vec2(width, height))
            .y
            .max(ui.spacing().interact_size.y),
    ));
    if let Some((response, Some(member))) = wall.show(ui, overlay, rect, Sense::click()) {
        plot::offer_run(overlay, response, study, member.trial.row());
    }
    widgets::note(
        ui,
        form::worded(ui.ctx(), "× has died out. Click a world to play it."),
    );
}

fn buttons(ui: &mut Ui, overlay: &Overlay, study: &Study) {
    if study.is_running() {
        overlay.button(ui, LabCommand::CancelStudy);
        return;
    }
    if (study.rows.len() as u64) < study.sweep.runs() {
        overlay.main_button(ui, LabCommand::ResumeStudy);
    }
    overlay.button(ui, LabCommand::ExportStudy(StudyFile::Handout));
    overlay.button(ui, LinkCommand::OfferWays);
    widgets::list_from(&ui.button("Export"), |ui| {
        for file in [StudyFile::Csv, StudyFile::Png, StudyFile::Svg] {
            overlay.menu_item(ui, LabCommand::ExportStudy(file));
        }
    });
}
