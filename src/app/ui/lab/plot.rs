//! The lab's results, as a curve or a map to hover over and click.

use std::ops::Range;

use bevy_egui::egui::{self, Color32, Response, Sense, Stroke, Ui, Vec2, vec2};
use egui_plot::{AxisHints, PlotUi};

use crate::{
    app::{
        command::LabCommand,
        modes::lab::{Lab, Study},
        ui::{
            curve::{Curve, Ticks, bare_plot, pointer_in, quadrangle},
            form,
            overlay::Overlay,
            theme::colour,
            widgets,
        },
    },
    lab::{Axis, Ending, Finding, Row, plot},
    paint::Colours,
    words::{capitalised, grouped},
};

const LEGEND_STEPS: u8 = 48;
const LEGEND_HEIGHT: f32 = 22.0;

/// One finding of a study.
struct Results<'a> {
    study: &'a Study,
    finding: Finding,
    colours: Colours,
}

impl Results<'_> {
    fn mean(&self, point: usize) -> Option<f64> {
        Some(self.study.points.get(point)?.estimate(self.finding)?.mean)
    }

    fn means(&self) -> Range<f64> {
        plot::span((0..self.study.points.len()).filter_map(|point| self.mean(point)))
    }

    /// The run at a point whose finding is nearest to `value`.
    fn run_near(&self, point: usize, value: f64) -> Option<Row> {
        let distance = |row: &Row| {
            self.finding
                .of(row)
                .map_or(f64::MAX, |own| (own - value).abs())
        };
        let runs = self
            .study
            .rows
            .iter()
            .skip(point)
            .step_by(self.study.points.len());
        runs.min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .copied()
    }

    /// Shows the curve, and gives the run under the pointer.
    fn show_curve(&self, ui: &mut Ui, axis: &Axis, size: Vec2) -> (Response, Option<Row>) {
        let Study {
            rows,
            points,
            loaded,
            ..
        } = self.study;
        let curve = Curve {
            axis,
            labels: axis.values().to_vec(),
            finding: self.finding,
            points,
            colours: self.colours,
        };
        let estimates = points
            .iter()
            .filter_map(|point| point.estimate(self.finding));
        let frame = curve.frame("curve", size, plot::heights_of(self.finding, estimates));
        // It takes no drags, so that a finger can scroll its card.
        let shown = frame.sense(Sense::click()).show(ui, |plot| {
            curve.draw(plot, rows);
            let hovered =
                pointer_in(plot).and_then(|at| self.run_near(curve.value_near(at.x), at.y));
            plot.points(
                curve
                    .dots(hovered.as_slice())
                    .radius(5.0)
                    .color(colour(self.colours.ink)),
            );
            plot.points(
                curve
                    .dots(loaded.as_slice())
                    .radius(7.0)
                    .filled(false)
                    .color(colour(self.colours.ink)),
            );
            hovered
        });
        (shown.response, shown.inner)
    }

    fn show_map(
        &self,
        ui: &mut Ui,
        [across, up]: [&Axis; 2],
        size: Vec2,
    ) -> (Response, Option<Row>) {
        let ticks = |axis: &Axis, length: f32| {
            let places: Vec<f64> = (0..axis.values().len()).map(|index| index as f64).collect();
            Ticks::new(&places, axis.values(), length)
        };
        let far_edge = |axis: &Axis| axis.values().len() as f64 - 0.5;
        let [along, upright] = [ticks(across, size.x), ticks(up, 2.0 * size.y)];
        let shown = bare_plot("map", size - vec2(0.0, LEGEND_HEIGHT))
            .sense(Sense::click())
            .x_grid_spacer(along.spacer())
            .y_grid_spacer(upright.spacer())
            .custom_x_axes(along.hints(AxisHints::new_x(), across))
            .custom_y_axes(upright.hints(AxisHints::new_y().min_thickness(30.0), up))
            .show_grid(false)
            .default_x_bounds(-0.5, far_edge(across))
            .default_y_bounds(-0.5, far_edge(up))
            .reset()
            .show(ui, |plot| self.map(plot, up.values().len()));
        self.legend(ui);
        (shown.response, shown.inner)
    }

    /// Draws the map, and gives the most typical run of the square under the pointer.
    fn map(&self, plot: &mut PlotUi<'_>, height: usize) -> Option<Row> {
        let means = self.means();
        let square = |point: usize| {
            let x = (point / height) as f64;
            let y = (point % height) as f64;
            [
                [x - 0.5, y - 0.5],
                [x + 0.5, y - 0.5],
                [x + 0.5, y + 0.5],
                [x - 0.5, y + 0.5],
            ]
        };
        for point in 0..self.study.points.len() {
            if let Some(mean) = self.mean(point) {
                let heat = colour(plot::heat((mean - means.start) / (means.end - means.start)));
                plot.polygon(quadrangle(square(point), heat, Stroke::new(1.0, heat)));
            }
        }
        let hovered = pointer_in(plot)
            .map(|at| at.x.round() as usize * height + (at.y.round() as usize).min(height - 1))
            .filter(|&point| point < self.study.points.len())
            .and_then(|point| self.run_near(point, self.mean(point).unwrap_or(0.0)));
        for (row, ink) in [
            (hovered, self.colours.ink),
            (self.study.loaded, self.colours.accent),
        ] {
            if let Some(row) = row {
                plot.polygon(quadrangle(
                    square(row.point),
                    Color32::TRANSPARENT,
                    Stroke::new(2.0, colour(ink)),
                ));
            }
        }
        hovered
    }

    fn legend(&self, ui: &mut Ui) {
        let means = self.means();
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal(|ui| {
            widgets::note(ui, self.finding.in_plain_figures(means.start));
            let (bar, _) =
                ui.allocate_exact_size(vec2(ui.available_width() - 56.0, 10.0), Sense::hover());
            for step in 0..LEGEND_STEPS {
                let share = f32::from(step) / f32::from(LEGEND_STEPS);
                let rest = bar.with_min_x(bar.left() + share * bar.width());
                ui.painter()
                    .rect_filled(rest, 0.0, colour(plot::heat(share.into())));
            }
            widgets::note(ui, self.finding.in_plain_figures(means.end));
        });
    }
}

fn explain(ui: &mut Ui, study: &Study, finding: Finding, row: Row) {
    let summary = &study.points[row.point];
    ui.strong(capitalised(&study.sweep.describe(row.point)));
    if let Some(estimate) = summary.estimate(finding) {
        let mean = finding.in_plain_figures(estimate.mean);
        ui.label(format!(
            "{}: {mean}, over {} worlds",
            finding.title(),
            grouped(summary.runs)
        ));
    }
    let fate = match row.ending {
        Ending::Extinct => "died out",
        Ending::Still => "stands still",
        Ending::Periodic => "repeats",
        Ending::Steady | Ending::Running => "still changes",
    };
    ui.weak(format!(
        "This one {fate}, with {} cells. Click to play it.",
        grouped(row.census.population())
    ));
}

/// Explains the run under the pointer, and puts it on the board at a click.
pub fn offer_run(overlay: &Overlay, response: Response, study: &Study, row: Row) {
    let finding = overlay.get::<Lab>().plan.finding;
    let mut response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    if !form::has_finger(&response.ctx) {
        response = response.on_hover_ui_at_pointer(|ui| explain(ui, study, finding, row));
    }
    if response.clicked() {
        overlay.send(LabCommand::LoadRun(row));
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay, study: &Study, finding: Finding, size: Vec2) {
    let results = Results {
        study,
        finding,
        colours: overlay.colours(),
    };
    widgets::note(ui, finding.title());
    let (response, pointed_at) = ui
        .scope(|ui| match &study.sweep.axes[..] {
            [across, up] => results.show_map(ui, [across, up], size),
            axes => results.show_curve(ui, &axes[0], size),
        })
        .inner;
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Plot of the sweep")
    });
    if let Some(row) = pointed_at {
        offer_run(overlay, response, study, row);
    }
}
