//! A sweep of one setting as a curve, for the lab and for stories.

use std::ops::Range;

use bevy_egui::egui::{Color32, Stroke, Vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, PlotPoint, PlotUi, Points, Polygon};

use super::{
    chart::{fixed_plot, round_marks, short_label},
    theme::colour,
};
use crate::{
    lab::{Axis, Finding, Row, Summary},
    paint::Colours,
};

/// No more runs than this are shown as dots.
const MAX_DOTS: usize = 3000;
/// In points, between two labels along the foot.
const LEAST_LABEL_GAP: f32 = 58.0;
/// Of the values' range, on either side of it.
const MARGIN: f64 = 0.04;

pub struct Curve<'a> {
    pub axis: &'a Axis,
    /// One for each of the axis's values.
    pub labels: Vec<String>,
    pub finding: Finding,
    pub points: &'a [Summary],
    pub colours: Colours,
}

pub fn quadrangle(corners: [[f64; 2]; 4], fill: Color32, stroke: Stroke) -> Polygon<'static> {
    Polygon::new("", corners.to_vec())
        .fill_color(fill)
        .stroke(stroke)
        .allow_hover(false)
}

/// A finger has left the screen by the time that its tap counts.
pub fn pointer_in(plot: &PlotUi<'_>) -> Option<PlotPoint> {
    let response = plot.response();
    let position = response.interact_pointer_pos().or(response.hover_pos())?;
    Some(plot.plot_from_screen(position))
}

/// With no crosshair, since its own marks say what is pointed at.
pub fn bare_plot(name: &'static str, size: Vec2) -> Plot<'static> {
    fixed_plot(name)
        .width(size.x)
        .height(size.y)
        .show_x(false)
        .show_y(false)
        .show_crosshair(false)
        .cursor_color(Color32::TRANSPARENT)
        .set_margin_fraction(Vec2::ZERO)
}

/// The labels of an axis that leave each other room.
#[derive(Clone)]
pub struct Ticks(Vec<(f64, String)>);

impl Ticks {
    /// Along an axis that is so many points long.
    pub fn new(places: &[f64], labels: &[String], length: f32) -> Self {
        let reach = places[places.len() - 1] - places[0];
        let least_gap = reach * f64::from(LEAST_LABEL_GAP / length.max(1.0));
        let mut ticks: Vec<(f64, String)> = Vec::new();
        for (&place, label) in places.iter().zip(labels) {
            if ticks
                .last()
                .is_none_or(|(last, _)| place - last >= least_gap)
            {
                ticks.push((place, label.clone()));
            }
        }
        Self(ticks)
    }

    pub fn spacer(&self) -> impl Fn(GridInput) -> Vec<GridMark> + use<> {
        let places: Vec<f64> = self.0.iter().map(|&(place, _)| place).collect();
        move |GridInput {
                  bounds: (least, most),
                  ..
              }| {
            let step_size = most - least;
            places
                .iter()
                .map(|&value| GridMark { value, step_size })
                .collect()
        }
    }

    pub fn hints(self, hints: AxisHints<'static>, axis: &Axis) -> Vec<AxisHints<'static>> {
        let label_at = move |mark: GridMark| {
            let tick = self.0.iter().find(|(place, _)| *place == mark.value);
            tick.map(|(_, label)| label.clone()).unwrap_or_default()
        };
        let hints = hints.label_spacing(0.0..=1.0).label(axis.varied.title());
        vec![hints.formatter(move |mark, _| label_at(mark))]
    }
}

impl Curve<'_> {
    /// Its axes, with nothing drawn yet.
    pub fn frame(&self, name: &'static str, size: Vec2, heights: Range<f64>) -> Plot<'static> {
        let places = self.axis.places();
        let [first, last] = [places[0], places[places.len() - 1]];
        let margin = match self.axis.numbers() {
            Some(_) => MARGIN * (last - first),
            None => 0.5,
        };
        let ticks = Ticks::new(&places, &self.labels, size.x);
        let finding = self.finding;
        let height_label = move |mark: GridMark| match mark.value {
            _ if !finding.is_share() => short_label(mark),
            ..=1.001 => finding.in_plain_figures(mark.value),
            _ => String::new(),
        };
        let upright = AxisHints::new_y()
            .min_thickness(38.0)
            .label_spacing(0.0..=1.0);
        bare_plot(name, size)
            .x_grid_spacer(ticks.spacer())
            .custom_x_axes(ticks.hints(AxisHints::new_x(), self.axis))
            .y_grid_spacer(round_marks)
            .custom_y_axes(vec![upright.formatter(move |mark, _| height_label(mark))])
            .show_grid([false, true])
            .default_x_bounds(first - margin, last + margin)
            .default_y_bounds(-MARGIN * heights.end, heights.end)
            .reset()
    }

    /// Which of the axis's values stands nearest to a place.
    pub fn value_near(&self, place: f64) -> usize {
        let distances = self
            .axis
            .places()
            .into_iter()
            .map(|own| (own - place).abs());
        let nearest = distances
            .enumerate()
            .min_by(|one, other| one.1.total_cmp(&other.1));
        nearest.map_or(0, |(value, _)| value)
    }

    pub fn dots(&self, rows: &[Row]) -> Points<'static> {
        let places = self.axis.places();
        let dot = |row: &Row| Some([places[row.point], self.finding.of(row)?]);
        let dots: Vec<_> = rows.iter().take(MAX_DOTS).filter_map(dot).collect();
        Points::new("", dots).allow_hover(false)
    }

    /// The means, their intervals, and a dot for each run.
    pub fn draw(&self, plot: &mut PlotUi<'_>, rows: &[Row]) {
        let accent = colour(self.colours.accent);
        let estimates = self.axis.places().into_iter().zip(self.points);
        let known: Vec<_> = estimates
            .filter_map(|(place, point)| Some((place, point.estimate(self.finding)?)))
            .collect();
        let mut shade = |corners| {
            plot.polygon(quadrangle(
                corners,
                accent.gamma_multiply(0.25),
                Stroke::new(0.0, accent),
            ))
        };
        let is_line = self.axis.numbers().is_some();
        if is_line {
            for (&(left, first), &(right, second)) in known.iter().zip(known.iter().skip(1)) {
                let ([first_low, first_high], [second_low, second_high]) =
                    (first.band(), second.band());
                shade([
                    [left, first_low],
                    [right, second_low],
                    [right, second_high],
                    [left, first_high],
                ]);
            }
        } else {
            for &(place, estimate) in &known {
                let ([left, right], [low, high]) = ([place - 0.15, place + 0.15], estimate.band());
                shade([[left, low], [right, low], [right, high], [left, high]]);
            }
        }
        // Dots that are all at 0% or 100% would say nothing.
        if !self.finding.is_yes_or_no() {
            plot.points(
                self.dots(rows)
                    .radius(1.5)
                    .color(colour(self.colours.ink).gamma_multiply(0.3)),
            );
        }
        let means: Vec<_> = known
            .iter()
            .map(|&(place, estimate)| [place, estimate.mean])
            .collect();
        if is_line {
            plot.line(
                Line::new("", means.clone())
                    .color(accent)
                    .width(3.0)
                    .allow_hover(false),
            );
        }
        plot.points(
            Points::new("", means)
                .radius(4.0)
                .color(accent)
                .allow_hover(false),
        );
    }
}
