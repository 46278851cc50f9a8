//! The lab's results, as a curve or a map to hover over and click.

use bevy_egui::egui::{self, Color32, Sense, Stroke, Ui, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, PlotPoint, PlotUi, Points, Polygon};

use super::{Play, chart::round_marks, lab::Study, theme};
use crate::{
    lab::{Axis, Ending, Finding, Row, plot},
    paint::Colours,
};

/// A curve shows no more runs than this as dots.
const MAX_DOTS: usize = 3000;

fn marks_for(axis: &Axis) -> impl Fn(GridInput) -> Vec<GridMark> {
    let (count, step) = (axis.values().len(), axis.values().len().div_ceil(6));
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

fn patch(corners: [[f64; 2]; 4], fill: Color32, stroke: Stroke) -> Polygon<'static> {
    Polygon::new("", corners.to_vec())
        .fill_color(fill)
        .stroke(stroke)
        .allow_hover(false)
}

impl Study {
    fn runs_at(&self, point: usize) -> impl Iterator<Item = &Row> {
        self.rows.iter().skip(point).step_by(self.points.len())
    }

    /// The run at a point whose finding is nearest to `value`.
    fn run_near(&self, point: usize, finding: Finding, value: f64) -> Option<Row> {
        let distance = |row: &Row| finding.of(row).map_or(f64::MAX, |own| (own - value).abs());
        self.runs_at(point)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .copied()
    }

    fn means(&self, finding: Finding) -> std::ops::Range<f64> {
        plot::span(
            self.points
                .iter()
                .filter_map(|point| Some(point.estimate(finding)?.mean)),
        )
    }

    /// Draws the curve, and gives the run under the pointer.
    fn curve(
        &self,
        plot: &mut PlotUi<'_>,
        finding: Finding,
        loaded: Option<Row>,
        colours: Colours,
    ) -> Option<Row> {
        let [blue, ink, accent] = [colours.blue, colours.ink, colours.accent].map(theme::colour);
        let known: Vec<_> = (0..)
            .zip(&self.points)
            .filter_map(|(x, point)| Some((f64::from(x), point.estimate(finding)?)))
            .collect();
        for (&(left, first), &(right, second)) in known.iter().zip(known.iter().skip(1)) {
            let corners = [
                [left, first.band()[0]],
                [right, second.band()[0]],
                [right, second.band()[1]],
                [left, first.band()[1]],
            ];
            plot.polygon(patch(
                corners,
                blue.gamma_multiply(0.3),
                Stroke::new(0.0, blue),
            ));
        }
        let dots = |rows: &[Row]| {
            let places: Vec<_> = rows
                .iter()
                .filter_map(|row| Some([row.point as f64, finding.of(row)?]))
                .collect();
            Points::new("", places).allow_hover(false)
        };
        plot.points(
            dots(&self.rows[..self.rows.len().min(MAX_DOTS)])
                .radius(1.5)
                .color(ink.gamma_multiply(0.3)),
        );
        let means: Vec<_> = known
            .iter()
            .map(|&(x, estimate)| [x, estimate.mean])
            .collect();
        plot.line(
            Line::new("", means)
                .color(blue)
                .width(2.0)
                .allow_hover(false),
        );
        let pointer = plot
            .pointer_coordinate()
            .filter(|_| plot.response().hovered());
        let hovered = pointer.and_then(|at| {
            self.run_near(
                (at.x.round() as usize).min(self.points.len() - 1),
                finding,
                at.y,
            )
        });
        plot.points(dots(hovered.as_slice()).radius(4.0).color(ink));
        plot.points(dots(loaded.as_slice()).radius(4.5).color(accent));
        hovered
    }

    /// Draws the map, and gives the most typical run of the square under the pointer.
    fn map(
        &self,
        plot: &mut PlotUi<'_>,
        finding: Finding,
        loaded: Option<Row>,
        colours: Colours,
    ) -> Option<Row> {
        let (height, means) = (self.sweep.axes[1].values().len(), self.means(finding));
        let square = |point: usize| {
            let (x, y) = ((point / height) as f64, (point % height) as f64);
            [
                [x - 0.5, y - 0.5],
                [x + 0.5, y - 0.5],
                [x + 0.5, y + 0.5],
                [x - 0.5, y + 0.5],
            ]
        };
        let mean = |point: usize| Some(self.points.get(point)?.estimate(finding)?.mean);
        for (point, mean) in (0..self.points.len()).filter_map(|point| Some((point, mean(point)?)))
        {
            let colour =
                theme::colour(plot::heat((mean - means.start) / (means.end - means.start)));
            plot.polygon(patch(square(point), colour, Stroke::new(1.0, colour)));
        }
        let pointer = plot
            .pointer_coordinate()
            .filter(|_| plot.response().hovered());
        let point = pointer.map(|PlotPoint { x, y }| {
            x.round() as usize * height + (y.round() as usize).min(height - 1)
        });
        let hovered = point.filter(|&point| point < self.points.len());
        let hovered =
            hovered.and_then(|point| self.run_near(point, finding, mean(point).unwrap_or(0.0)));
        for (row, colour) in [(hovered, colours.ink), (loaded, colours.red)] {
            let outline = |row: Row| {
                patch(
                    square(row.point),
                    Color32::TRANSPARENT,
                    Stroke::new(2.0, theme::colour(colour)),
                )
            };
            row.into_iter().for_each(|row| plot.polygon(outline(row)));
        }
        hovered
    }

    fn legend(&self, ui: &mut Ui, finding: Finding) {
        const STEPS: u8 = 48;
        let means = self.means(finding);
        ui.horizontal(|ui| {
            theme::note(ui, finding.format(means.start));
            let (bar, _) =
                ui.allocate_exact_size(vec2(ui.available_width() - 56.0, 10.0), Sense::hover());
            for share in (0..STEPS).map(|step| f32::from(step) / f32::from(STEPS)) {
                let rest = bar.with_min_x(bar.left() + share * bar.width());
                ui.painter()
                    .rect_filled(rest, 0.0, theme::colour(plot::heat(share.into())));
            }
            theme::note(ui, finding.format(means.end));
        });
    }

    fn explain(&self, ui: &mut Ui, row: Row, finding: Finding) {
        let summary = &self.points[row.point];
        ui.strong(self.sweep.describe(row.point));
        let mean = summary
            .estimate(finding)
            .map_or("none".to_owned(), |estimate| estimate.text(finding));
        ui.label(format!("{finding}: {mean}, in {} runs", summary.runs));
        let shares = Ending::ALL
            .iter()
            .map(|&ending| (ending, summary.share(ending)))
            .filter(|&(_, share)| share > 0.0);
        ui.label(
            shares
                .map(|(ending, share)| format!("{:.0}% {ending}", 100.0 * share))
                .collect::<Vec<_>>()
                .join(", "),
        );
        ui.weak(format!(
            "Click to load seed {}: {} cells, {}",
            row.seed,
            row.census.population(),
            row.ending
        ));
    }
}

impl Play<'_> {
    pub(super) fn phase_map(&mut self, ui: &mut Ui) {
        let Some(study) = &self.lab.study else { return };
        let (finding, loaded, colours, axes) = (
            self.lab.finding,
            self.lab.loaded,
            self.colours(),
            &study.sweep.axes,
        );
        theme::note(ui, format!("The {}", finding.meaning()));
        let hints = |hints: AxisHints<'static>| hints.label_spacing(0.0..=1.0);
        let named = |own, axis| {
            let label = move |mark: GridMark, _: &_| plot::label_at(axis, mark.value);
            vec![AxisHints::formatter(hints(own), label).label(axis.varied.word())]
        };
        let far_edge = |axis: &Axis| axis.values().len() as f64 - 0.5;
        let height = (ui.clip_rect().bottom() - ui.cursor().top() - 56.0).clamp(190.0, 420.0);
        let plot = Plot::new("phases")
            .height(height)
            .allow_zoom(false)
            .allow_drag(false)
            .allow_scroll(false);
        let plot = plot
            .allow_boxed_zoom(false)
            .show_x(false)
            .show_y(false)
            .show_crosshair(false)
            .cursor_color(Color32::TRANSPARENT);
        let plot = plot
            .x_grid_spacer(marks_for(&axes[0]))
            .custom_x_axes(named(AxisHints::new_x(), &axes[0]));
        let (plot, vertical) = (
            plot.include_x(-0.5).include_x(far_edge(&axes[0])),
            AxisHints::new_y().min_thickness(30.0),
        );
        let shown = match axes.get(1) {
            Some(axis) => {
                let plot = plot
                    .y_grid_spacer(marks_for(axis))
                    .custom_y_axes(named(vertical, axis))
                    .show_grid(false);
                let plot = plot
                    .include_y(-0.5)
                    .include_y(far_edge(axis))
                    .set_margin_fraction(vec2(0.0, 0.0));
                let shown = plot.show(ui, |plot| study.map(plot, finding, loaded, colours));
                study.legend(ui, finding);
                shown
            }
            None => {
                let plot = plot
                    .y_grid_spacer(round_marks)
                    .custom_y_axes(vec![hints(vertical)])
                    .show_grid([false, true]);
                plot.include_y(0.0)
                    .include_y(1.0)
                    .show(ui, |plot| study.curve(plot, finding, loaded, colours))
            }
        };
        let on_board = loaded.map(|row| {
            format!(
                "Loaded: {}, seed {}",
                study.sweep.describe(row.point),
                row.seed
            )
        });
        theme::note(
            ui,
            on_board.unwrap_or("Click a point to put that run on the board.".to_owned()),
        );
        let Some(row) = shown.inner else { return };
        let response = shown
            .response
            .on_hover_cursor(egui::CursorIcon::PointingHand);
        if response
            .on_hover_ui_at_pointer(|ui| study.explain(ui, row, finding))
            .clicked()
        {
            self.load_run(row);
        }
    }
}
