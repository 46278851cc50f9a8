//! By day: the line that the wave will reach at dusk, and how far blue's lead holds it back.

use std::f32::consts::PI;

use bevy_egui::egui::{Painter, Shape, Stroke};

use super::{game, inland, is_replay};
use crate::{
    app::ui::{fonts, overlay::Overlay, projection::Projection, theme::colour, widgets},
    game::tides::{Light, Shore, Status},
};

const CREST: f32 = 26.0;
const POINTS_A_CREST: usize = 8;
/// A lead that saves less of the board is not marked.
const LEAST_SAVED_PERCENT: i128 = 5;

/// They mark the line that the wave will reach.
fn crests(painter: &Painter, overlay: &Overlay) {
    let tides = game(overlay);
    let Some(shore) = tides.shore_at(overlay.grid().world().generation()) else {
        return;
    };
    let projection = Projection::of(overlay.get());
    let [shore, board] = [shore, tides.area()].map(|area| projection.rect_of(area));
    // The shore reaches three edges of the board. Its fourth side lies towards blue's end.
    let inland = inland(overlay);
    let middle = shore.center() + inland * shore.size() / 2.0;
    let along = inland.rot90() * shore.size();
    let crests = (along.length() / CREST).round().max(1.0) as usize;
    let line = (0..=POINTS_A_CREST * crests).map(|step| {
        let share = step as f32 / (POINTS_A_CREST * crests) as f32;
        let swell = (PI * share * crests as f32).sin().abs();
        middle + along * (share - 0.5) + inland * swell * CREST / 3.0
    });
    let colours = overlay.colours();
    let line: Vec<_> = line.collect();
    let foam = colour(colours.red.towards(colours.ink, 0.35));
    let deep = colour(colours.red.towards(colours.backdrop, 0.6));
    painter.rect_filled(shore, 0.0, deep.gamma_multiply(0.3));
    let behind = painter.with_clip_rect(shore);
    for rank in 1..=((inland * shore.size()).length() / CREST) as u32 {
        let stagger = along.normalized() * CREST / 2.0 * (rank % 2) as f32;
        let step = stagger - inland * CREST * rank as f32;
        let swell = line.iter().map(|&at| at + step).collect();
        behind.line(swell, (2.0, foam.gamma_multiply(0.6)));
    }
    painter.line(line.clone(), (6.0, colour(colours.backdrop)));
    painter.line(line, (3.0, foam));
    if matches!(tides.status(), Status::Choosing(_)) {
        return;
    }
    // At the crest's end it hides the least.
    let words = painter.layout_no_wrap(Shore::LABEL.to_owned(), fonts::bold(12.5), foam);
    let end = middle - along.abs() / 2.0;
    widgets::pill(
        painter,
        widgets::pill_within(board, &words, end),
        words,
        colours,
    );
}

/// A dashed line where the wave would come to if blue had no lead.
fn land_saved(painter: &Painter, overlay: &Overlay) {
    let (tides, colours) = (game(overlay), overlay.colours());
    let saved = 100 * (tides.widest_shore().area() - tides.shore().area()) / tides.area().area();
    let is_day = tides.period().light == Light::Day && tides.status() == Status::Running;
    if !is_day || tides.is_time_to_build() || saved < LEAST_SAVED_PERCENT {
        return;
    }
    let projection = Projection::of(overlay.get());
    let [widest, board] = [tides.widest_shore(), tides.area()].map(|area| projection.rect_of(area));
    let middle = widest.center() + inland(overlay) * widest.size() / 2.0;
    let half = (inland(overlay).rot90() * widest.size()).abs() / 2.0;
    let ink = colour(colours.blue.towards(colours.ink, 0.6));
    let ends = [middle - half, middle + half];
    painter.extend(Shape::dashed_line(&ends, Stroke::new(2.0, ink), 8.0, 8.0));
    let words = format!("Flood pushed back {saved}%");
    let words = painter.layout_no_wrap(words, fonts::bold(12.5), ink);
    let place = widgets::pill_within(board, &words, middle + half);
    widgets::pill(painter, place, words, colours);
}

pub fn show(painter: &Painter, overlay: &Overlay) {
    if game(overlay).is_over() && !is_replay(overlay) {
        return;
    }
    crests(painter, overlay);
    land_saved(painter, overlay);
}
