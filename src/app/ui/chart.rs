//! The live chart of a run's measures.

use std::ops::Range;

use bevy_egui::egui::{self, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, PlotPoints};

use super::{choice::Choose, overlay::Overlay, theme::colour, widgets};
use crate::{
    app::{charts::Chart, command::ChartCommand},
    lab::Measure,
    words::grouped,
};

const GENERATIONS_SHOWN: u64 = 400;
const MIN_SAMPLES_SHOWN: usize = 120;

fn label(measure: Option<Measure>) -> &'static str {
    measure.map_or("blue and red", Measure::word)
}

/// Two to four marks at round numbers. The usual powers of ten leave a chart this small with none but 0.
pub fn round_marks(
    GridInput {
        bounds: (least, most),
        ..
    }: GridInput,
) -> Vec<GridMark> {
    let decade = 10f64.powf(((most - least) / 4.0).log10().floor());
    let step_size = [1.0, 2.0, 5.0, 10.0]
        .map(|factor| factor * decade)
        .into_iter()
        .find(|step| (most - least) / step <= 4.0)
        .unwrap_or(decade);
    let first = (least / step_size).ceil();
    (0..5)
        .map(|index| GridMark {
            value: (first + f64::from(index)) * step_size,
            step_size,
        })
        .filter(|mark| mark.value <= most)
        .collect()
}

/// Large counts are shortened, or their labels would take the chart's room.
pub fn short_label(mark: GridMark) -> String {
    let (unit, suffix) = match mark.step_size {
        500_000.0.. => (1e6, "M"),
        5000.0.. => (1e3, "k"),
        _ => (1.0, ""),
    };
    if mark.value == 0.0 {
        return "0".to_owned();
    }
    if unit == 1.0 && mark.value >= 1000.0 {
        return grouped(mark.value as u64);
    }
    // As an `f32`, three steps of 0.2 print as 0.6.
    format!("{}{suffix}", (mark.value / unit) as f32)
}

/// A plot that takes no drags or scrolls, which belong to the panel around it.
pub fn fixed_plot(name: &'static str) -> Plot<'static> {
    Plot::new(name)
        .show_background(false)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
}

fn generations_shown(overlay: &Overlay) -> Range<u64> {
    let grid = overlay.grid();
    let now = grid.world().generation();
    if overlay.get::<Chart>().shows_whole_run {
        return grid.start()..now;
    }
    // A fast run is counted only now and then, so its stretch must be longer to hold a curve.
    let samples = grid.series().between(0, now);
    let earliest = samples.get(samples.len().saturating_sub(MIN_SAMPLES_SHOWN));
    let first = now
        .saturating_sub(GENERATIONS_SHOWN)
        .min(earliest.map_or(now, |sample| sample.generation));
    first.max(grid.start())..now
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let chart: &Chart = overlay.get();
    let colours = overlay.colours();
    let generations = generations_shown(overlay);
    let samples = overlay
        .grid()
        .series()
        .between(generations.start, generations.end);
    let counts = AxisHints::new_y()
        .min_thickness(30.0)
        .formatter(|mark, _| short_label(mark));
    let plot = fixed_plot("chart")
        .height(112.0)
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks)
        .show_grid([false, true])
        .sense(egui::Sense::hover())
        .custom_x_axes(vec![
            AxisHints::new_x()
                .formatter(|mark, _| short_label(mark))
                .label_spacing(0.0..=1.0),
        ])
        .custom_y_axes(vec![counts.label_spacing(0.0..=1.0)])
        .include_y(0.0)
        .include_y(1.0)
        .include_x(generations.start as f64)
        .include_x((generations.start + 60) as f64);
    plot.show(ui, |plot| {
        for measure in chart.measures() {
            let ink = match (chart.measure, measure) {
                (Some(_), _) => colours.accent,
                (None, Measure::Red) => colours.red,
                (None, _) => colours.blue,
            };
            let points = samples
                .iter()
                .filter_map(|sample| Some([sample.generation as f64, measure.of(sample)?]));
            plot.line(
                Line::new(measure.word(), points.collect::<PlotPoints<'_>>())
                    .color(colour(ink))
                    .width(1.5),
            );
        }
    });
    ui.horizontal(|ui| {
        let changed = widgets::edited(&**chart, |view| {
            let choices = egui::ComboBox::from_id_salt("measure")
                .selected_text(label(view.measure))
                .height(400.0);
            choices.show_ui(ui, |ui| {
                for measure in [None]
                    .into_iter()
                    .chain(Measure::ALL.iter().copied().map(Some))
                {
                    ui.choice_of(&mut view.measure, measure, label(measure))
                        .on_hover_text(measure.map_or("Each side's cells", Measure::meaning));
                }
            });
            let all = ui.choice(view.shows_whole_run, "All");
            view.shows_whole_run ^= all
                .on_hover_text("The whole run, not just its last stretch")
                .clicked();
        });
        if let Some(view) = changed {
            overlay.send(ChartCommand::SetChart(view));
        }
        widgets::list_from(&ui.button("Export"), |ui| {
            overlay.menu_item(ui, ChartCommand::ExportMeasures(generations.clone()));
            overlay.menu_item(ui, ChartCommand::ExportChart(generations));
        });
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_short_and_round_at_any_scale() {
        let labels = |most: f64| {
            let marks = round_marks(GridInput {
                bounds: (0.0, most),
                base_step_size: 0.0,
            });
            marks
                .into_iter()
                .map(short_label)
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert_eq!(labels(0.7), "0 0.2 0.4 0.6");
        assert_eq!(labels(1700.0), "0 500 1,000 1,500");
        assert_eq!(labels(70_000.0), "0 20k 40k 60k");
        assert_eq!(labels(1_700_000.0), "0 0.5M 1M 1.5M");
        assert_eq!(labels(16_000_000.0), "0 5M 10M 15M");
    }
}
