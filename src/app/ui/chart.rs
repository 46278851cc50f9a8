//! The live chart of a run's measures, and its export.

use bevy_egui::egui::{self, Align, Layout, Ui};
use egui_plot::{Line, Plot, PlotPoints};

use super::{Play, theme};
use crate::lab::Measure;

const GENERATIONS_SHOWN: u64 = 400;

#[derive(Default)]
pub struct Chart {
    /// With none, both sides' counts are shown.
    measure: Option<Measure>,
}

fn label(measure: Option<Measure>) -> &'static str {
    measure.map_or("blue and red", Measure::word)
}

impl Play<'_> {
    pub(super) fn chart(&mut self, ui: &mut Ui) {
        let (colours, now) = (self.colours(), self.session.world().generation());
        let lines = match self.chart.measure {
            None => vec![(Measure::Red, colours.red), (Measure::Blue, colours.blue)],
            Some(measure) => vec![(measure, colours.accent)],
        };
        let first = now
            .saturating_sub(GENERATIONS_SHOWN.max((self.transport.fade_speed() * 5.0) as u64))
            .max(self.session.start());
        let samples = self.session.series().between(first, now);
        let plot = Plot::new("chart")
            .height(112.0)
            .allow_zoom(false)
            .allow_drag(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false);
        let plot =
            plot.show_grid([false, true]).grid_spacing(18.0..=120.0).y_axis_min_width(30.0).sense(egui::Sense::hover());
        plot.include_y(0.0).include_y(1.0).include_x(first as f64).include_x((first + 60) as f64).show(ui, |plot| {
            for &(measure, colour) in &lines {
                let points: PlotPoints<'_> =
                    samples.iter().filter_map(|sample| Some([sample.generation as f64, measure.of(sample)?])).collect();
                plot.line(Line::new(measure.word(), points).color(theme::colour(colour)).width(1.5));
            }
        });
        ui.horizontal(|ui| {
            egui::ComboBox::from_id_salt("measure").selected_text(label(self.chart.measure)).height(400.0).show_ui(
                ui,
                |ui| {
                    for measure in [None].into_iter().chain(Measure::ALL.iter().copied().map(Some)) {
                        ui.selectable_value(&mut self.chart.measure, measure, label(measure))
                            .on_hover_text(measure.map_or("Each side's cells", Measure::meaning));
                    }
                },
            );
        });
        self.session.measures_segregation = self.chart.measure == Some(Measure::Segregation);
    }
}
