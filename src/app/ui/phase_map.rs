//! The lab's results, as a curve or a map to hover over and click.

use std::ops::Range;

use bevy_egui::egui::{self, Color32, Sense, Stroke, Ui, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Line, PlotPoint, PlotUi, Points, Polygon};

use super::{
    chart::{fixed_plot, round_marks, short_label},
    form,
    overlay::Overlay,
    theme::colour,
    widgets,
};
use crate::{
    app::{command::LabCommand, modes::lab::Study},
    lab::{Axis, Ending, Finding, Row, plot},
    paint::Colours,
    words::grouped,
};

/// A curve shows no more runs than this as dots.
const MAX_DOTS: usize = 3000;
/// What the rest of the overlay takes of the window's height.
const AROUND_PLOT: f32 = 480.0;
const LEGEND_STEPS: u8 = 48;

fn marks_for(axis: &Axis) -> impl Fn(GridInput) -> Vec<GridMark> + use<> {
    let count = axis.values().len();
    let step = count.div_ceil(6);
    move |_| {
        (0..count)
            .step_by(step)
            .map(|index| GridMark {
                value: index as f64,
                step_size: step as f64,
            })
            .collect()
    }
}

fn named_axis(hints: AxisHints<'static>, axis: &Axis) -> Vec<AxisHints<'static>> {
    let name = axis.varied.word();
    let axis = axis.clone();
    vec![
        hints
            .label_spacing(0.0..=1.0)
            .formatter(move |mark, _| plot::label_at(&axis, mark.value))
            .label(name),
    ]
}

fn far_edge(axis: &Axis) -> f64 {
    axis.values().len() as f64 - 0.5
}

fn quadrangle(corners: [[f64; 2]; 4], fill: Color32, stroke: Stroke) -> Polygon<'static> {
    Polygon::new("", corners.to_vec())
        .fill_color(fill)
        .stroke(stroke)
        .allow_hover(false)
}

/// A finger has left the screen by the time that its tap counts.
fn pointer_in(plot: &PlotUi<'_>) -> Option<PlotPoint> {
    let response = plot.response();
    let position = response.interact_pointer_pos().or(response.hover_pos())?;
    Some(plot.plot_from_screen(position))
}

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

    fn dots(&self, rows: &[Row]) -> Points<'static> {
        let places = rows
            .iter()
            .filter_map(|row| Some([row.point as f64, self.finding.of(row)?]));
        Points::new("", places.collect::<Vec<_>>()).allow_hover(false)
    }

    /// Draws the curve, and gives the run under the pointer.
    fn curve(&self, plot: &mut PlotUi<'_>) -> Option<Row> {
        let Study {
            rows,
            points,
            loaded,
            ..
        } = self.study;
        let accent = colour(self.colours.accent);
        let ink = colour(self.colours.ink);
        let estimates = (0..)
            .zip(points)
            .filter_map(|(x, point)| Some((f64::from(x), point.estimate(self.finding)?)));
        let known: Vec<_> = estimates.collect();
        for (&(left, first), &(right, second)) in known.iter().zip(known.iter().skip(1)) {
            let [first_low, first_high] = first.band();
            let [second_low, second_high] = second.band();
            let corners = [
                [left, first_low],
                [right, second_low],
                [right, second_high],
                [left, first_high],
            ];
            plot.polygon(quadrangle(
                corners,
                accent.gamma_multiply(0.3),
                Stroke::new(0.0, accent),
            ));
        }
        plot.points(
            self.dots(&rows[..rows.len().min(MAX_DOTS)])
                .radius(1.5)
                .color(ink.gamma_multiply(0.3)),
        );
        let means: Vec<_> = known
            .iter()
            .map(|&(x, estimate)| [x, estimate.mean])
            .collect();
        plot.line(
            Line::new("", means)
                .color(accent)
                .width(2.0)
                .allow_hover(false),
        );
        let hovered = pointer_in(plot)
            .and_then(|at| self.run_near((at.x.round() as usize).min(points.len() - 1), at.y));
        plot.points(self.dots(hovered.as_slice()).radius(4.0).color(ink));
        plot.points(self.dots(loaded.as_slice()).radius(5.5).color(accent));
        hovered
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
        ui.horizontal(|ui| {
            widgets::note(ui, self.finding.format(means.start));
            let (bar, _) =
                ui.allocate_exact_size(vec2(ui.available_width() - 56.0, 10.0), Sense::hover());
            for step in 0..LEGEND_STEPS {
                let share = f32::from(step) / f32::from(LEGEND_STEPS);
                let rest = bar.with_min_x(bar.left() + share * bar.width());
                ui.painter()
                    .rect_filled(rest, 0.0, colour(plot::heat(share.into())));
            }
            widgets::note(ui, self.finding.format(means.end));
        });
    }

    fn explain(&self, ui: &mut Ui, row: Row) {
        let finding = self.finding;
        let summary = &self.study.points[row.point];
        ui.strong(self.study.sweep.describe(row.point));
        let mean = summary
            .estimate(finding)
            .map_or("none".to_owned(), |estimate| estimate.text(finding));
        ui.label(format!(
            "{finding}: {mean}, in {} runs",
            grouped(summary.runs)
        ));
        let seen = Ending::ALL
            .iter()
            .filter(|&&ending| summary.share(ending) > 0.0);
        let shares: Vec<_> = seen
            .map(|&ending| format!("{:.0}% {ending}", 100.0 * summary.share(ending)))
            .collect();
        ui.label(shares.join(", "));
        ui.weak(format!(
            "Seed {}: {} cells, {}",
            row.seed,
            grouped(row.census.population()),
            row.ending
        ));
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay, study: &Study, finding: Finding) {
    let results = Results {
        study,
        finding,
        colours: overlay.colours(),
    };
    let across = &study.sweep.axes[0];
    widgets::note(ui, format!("The {}", finding.meaning()));
    // It takes no drags, so that a finger can scroll its card.
    let plot = fixed_plot("phases")
        .sense(Sense::click())
        .height((ui.ctx().content_rect().height() - AROUND_PLOT).clamp(170.0, 420.0))
        .show_x(false)
        .show_y(false)
        .show_crosshair(false)
        .cursor_color(Color32::TRANSPARENT)
        .x_grid_spacer(marks_for(across))
        .custom_x_axes(named_axis(AxisHints::new_x(), across))
        .include_x(-0.5)
        .include_x(far_edge(across));
    let vertical = AxisHints::new_y().min_thickness(30.0);
    let shown = if let Some(up) = study.sweep.axes.get(1) {
        let shown = plot
            .y_grid_spacer(marks_for(up))
            .custom_y_axes(named_axis(vertical, up))
            .show_grid(false)
            .include_y(-0.5)
            .include_y(far_edge(up))
            .set_margin_fraction(vec2(0.0, 0.0))
            .show(ui, |plot| results.map(plot, up.values().len()));
        results.legend(ui);
        shown
    } else {
        plot.y_grid_spacer(round_marks)
            .custom_y_axes(vec![
                vertical
                    .formatter(|mark, _| short_label(mark))
                    .label_spacing(0.0..=1.0),
            ])
            .show_grid([false, true])
            .include_y(0.0)
            .include_y(1.0)
            .show(ui, |plot| results.curve(plot))
    };
    match study.loaded {
        Some(row) => {
            widgets::note(ui, "On the board");
            results.explain(ui, row);
        }
        None => drop(widgets::note(
            ui,
            form::worded(ui.ctx(), "Click a point to put that run on the board."),
        )),
    }
    shown.response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Plot of the sweep")
    });
    let Some(row) = shown.inner else {
        return;
    };
    let response = shown
        .response
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    if response
        .on_hover_ui_at_pointer(|ui| results.explain(ui, row))
        .clicked()
    {
        overlay.send(LabCommand::LoadRun(row));
    }
}
