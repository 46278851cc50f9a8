//! A ring of sparks that flies out from a place on the board when something is won there.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Id, Painter, Rect, Vec2};

use super::{overlay::Overlay, theme::colour};

const SECONDS: f32 = 0.9;
const SPARKS: u8 = 16;
/// In widths of the place.
const REACH: f32 = 1.1;

/// It must be called in every frame. The burst begins when `is_won` turns true.
pub fn show(painter: &Painter, overlay: &Overlay, id: Id, place: Rect, is_won: bool) {
    let seconds = if is_won { SECONDS } else { 0.0 };
    let progress = painter.ctx().animate_bool_with_time(id, is_won, seconds);
    if !is_won || progress >= 1.0 || !overlay.look().has_moving_effects() {
        return;
    }
    paint(painter, place, colour(overlay.colours().accent), progress);
}

/// As it is at a `progress` from 0 to 1.
pub fn paint(painter: &Painter, place: Rect, ink: Color32, progress: f32) {
    let ink = ink.gamma_multiply(1.0 - progress);
    let width = place.size().min_elem().clamp(30.0, 110.0);
    let radius = width * (0.4 + REACH * progress.sqrt());
    painter.circle_stroke(place.center(), 0.8 * radius, (5.0 * (1.0 - progress), ink));
    for spark in 0..SPARKS {
        let way = Vec2::angled(TAU * f32::from(spark) / f32::from(SPARKS));
        let reach = if spark % 2 == 0 { radius } else { 0.9 * radius };
        let ends = [reach, reach + 0.16 * width].map(|reach| place.center() + way * reach);
        painter.line_segment(ends, (2.5, ink));
    }
}
