//! The live chart of a run's measures, and its export.

use crate::sim::Tally;
use std::io::Write;

use bevy_egui::egui::{self, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, PlotPoints};

use super::{Play, theme};
use crate::{
    history::Sample,
    lab::{Measure, plot},
    storage,
};

const GENERATIONS_SHOWN: u64 = 400;
const MIN_SAMPLES_SHOWN: usize = 120;

#[derive(Default)]
pub struct Chart {
    /// With none, both sides' counts are shown.
    measure: Option<Measure>,
    shows_whole_run: bool,
}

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
fn short_label(mark: GridMark) -> String {
    let (unit, suffix) = match mark.step_size {
        500_000.0.. => (1e6, "M"),
        5000.0.. => (1e3, "k"),
        _ => (1.0, ""),
    };
    if mark.value == 0.0 {
        return "0".to_owned();
    }
    // As an `f32`, three steps of 0.2 print as 0.6.
    format!("{}{suffix}", (mark.value / unit) as f32)
}

impl Play<'_> {
    pub(super) fn chart(&mut self, ui: &mut Ui) {
        let (colours, now) = (self.colours(), self.session.world().generation());
        let lines = match self.chart.measure {
            None => vec![(Measure::Red, colours.red), (Measure::Blue, colours.blue)],
            Some(measure) => vec![(measure, colours.accent)],
        };
        let shown = if self.chart.shows_whole_run {
            now
        } else {
            // A fast run is counted only now and then, so its stretch must be longer to hold a curve.
            let earlier = self
                .session
                .series()
                .between(0, now)
                .iter()
                .rev()
                .take(MIN_SAMPLES_SHOWN)
                .next_back();
            GENERATIONS_SHOWN.max(earlier.map_or(0, |sample| now - sample.generation))
        };
        let first = now.saturating_sub(shown).max(self.session.start());
        let samples = self.session.series().between(first, now);
        let plot = Plot::new("chart")
            .height(112.0)
            .allow_zoom(false)
            .allow_drag(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false);
        let axes =
            |hints: AxisHints<'static>, spacing: f32| vec![hints.label_spacing(0.0..=spacing)];
        let plot = plot
            .x_grid_spacer(round_marks)
            .y_grid_spacer(round_marks)
            .show_grid([false, true])
            .sense(egui::Sense::hover());
        let plot = plot
            .custom_x_axes(axes(AxisHints::new_x(), 1.0))
            .custom_y_axes(axes(
                AxisHints::new_y()
                    .min_thickness(30.0)
                    .formatter(|mark, _| short_label(mark)),
                1.0,
            ));
        plot.include_y(0.0)
            .include_y(1.0)
            .include_x(first as f64)
            .include_x((first + 60) as f64)
            .show(ui, |plot| {
                for &(measure, colour) in &lines {
                    let points: PlotPoints<'_> = samples
                        .iter()
                        .filter_map(|sample| Some([sample.generation as f64, measure.of(sample)?]))
                        .collect();
                    plot.line(
                        Line::new(measure.word(), points)
                            .color(theme::colour(colour))
                            .width(1.5),
                    );
                }
            });
        ui.horizontal(|ui| {
            egui::ComboBox::from_id_salt("measure")
                .selected_text(label(self.chart.measure))
                .height(400.0)
                .show_ui(ui, |ui| {
                    for measure in [None]
                        .into_iter()
                        .chain(Measure::ALL.iter().copied().map(Some))
                    {
                        ui.selectable_value(&mut self.chart.measure, measure, label(measure))
                            .on_hover_text(measure.map_or("Each side's cells", Measure::meaning));
                    }
                });
            ui.toggle_value(&mut self.chart.shows_whole_run, "All")
                .on_hover_text("The whole run, not just its last stretch");
            ui.menu_button("Export", |ui| {
                if ui.button("Every measure, as CSV").clicked() {
                    self.export_measures(first, now);
                }
                if ui.button("This chart, as PNG").clicked() {
                    self.export_chart(
                        first,
                        now,
                        lines.iter().map(|&(measure, _)| measure).collect(),
                    );
                }
            });
        });
        self.session.measures_segregation = self.chart.measure == Some(Measure::Segregation);
    }

    /// The stretch is replayed, because the timeline does not keep every generation's measures.
    fn export_measures(&mut self, first: u64, last: u64) {
        let (Some(path), mut replay) = (
            self.new_output("measures", "csv"),
            self.session.replay().clone(),
        ) else {
            return;
        };
        let write = move |out: &mut dyn Write| {
            writeln!(out, "{}", Sample::CSV_HEADER)?;
            replay.seek(first.saturating_sub(1), || true)?;
            for generation in first..=last {
                if replay.world().generation() < generation {
                    replay.step(Tally::Count)?;
                }
                writeln!(out, "{}", Sample::in_full(replay.world()).csv_row())?;
            }
            Ok(())
        };
        self.files.write(path, |path| {
            storage::write_atomically(path, write).map(drop)
        });
    }

    fn export_chart(&mut self, first: u64, last: u64, measures: Vec<Measure>) {
        let Some(path) = self.new_output("chart", "png") else {
            return;
        };
        let samples = self.session.series().between(first, last).to_vec();
        self.files.write(path, move |path| {
            plot::Plot::Run {
                samples: &samples,
                measures: &measures,
            }
            .write(path)
        });
    }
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
        assert_eq!(labels(1700.0), "0 500 1000 1500");
        assert_eq!(labels(70_000.0), "0 20k 40k 60k");
        assert_eq!(labels(1_700_000.0), "0 0.5M 1M 1.5M");
        assert_eq!(labels(16_000_000.0), "0 5M 10M 15M");
    }
}
