//! The meter that broken rings fill, and the arrows that sweep the board while blue surges.

use bevy_egui::egui::{Align2, Painter, Rect, Vec2, vec2};

use super::{game, giving_way, inland};
use crate::app::ui::{
    fonts,
    overlay::Overlay,
    projection::Projection,
    theme::{colour, tint},
};

const PIP_PITCH: f32 = 14.0;
/// Arrows lie so many to the board's shorter side.
const RANKS: f32 = 4.0;

fn meter(painter: &Painter, overlay: &Overlay, board: Rect, rings: u32) {
    let (tides, colours) = (game(overlay), overlay.colours());
    let lit = colour(colours.blue.towards(colours.ink, 0.4));
    let words = painter.layout_no_wrap("Surge".to_owned(), fonts::bold(12.5), lit);
    let size = vec2(words.size().x + PIP_PITCH * rings as f32 + 22.0, 22.0);
    // At blue's end, where the flood comes last.
    let corner = match inland(overlay) {
        way if way.y < -0.5 => Align2::LEFT_TOP,
        way if way.x > 0.5 => Align2::RIGHT_BOTTOM,
        _ => Align2::LEFT_BOTTOM,
    };
    let tray = corner.align_size_within_rect(size, board.shrink(6.0));
    let painter = giving_way(painter, overlay, "surge meter", tray);
    painter.rect_filled(tray, 11.0, colour(colours.panel));
    let start = tray.left_center() + vec2(14.0 + words.size().x, 0.0);
    painter.galley(
        tray.left_center() + vec2(10.0, -words.size().y / 2.0),
        words,
        lit,
    );
    for pip in 0..rings {
        let is_lit = tides.is_surging() || pip < tides.rings_towards_surge();
        let ink = if is_lit { lit } else { tint(colours, 0.2) };
        painter.circle_filled(start + vec2(PIP_PITCH * (pip as f32 + 0.5), 0.0), 5.0, ink);
    }
}

/// They are thin and faint, so that they cannot flash.
fn arrows(painter: &Painter, overlay: &Overlay, board: Rect) {
    let is_surging = game(overlay).is_surging();
    let strength = (painter.ctx()).animate_bool_with_time("surge".into(), is_surging, 0.3);
    if strength == 0.0 {
        return;
    }
    let ink = tint(overlay.colours(), 1.0).gamma_multiply(0.4 * strength);
    let pitch = board.size().min_elem() / RANKS;
    let onward = -inland(overlay);
    let drift = onward * pitch * (1.5 * overlay.now()).fract() as f32;
    let count = (board.size() / pitch).ceil();
    for column in -1..=count.x as i32 {
        for row in -1..=count.y as i32 {
            let place = vec2(column as f32, row as f32) + Vec2::splat(0.5);
            let tip = board.min + pitch * place + drift;
            let barb = |turn: f32| tip + 0.13 * pitch * (turn * onward.rot90() - onward);
            painter.line(vec![barb(-1.0), tip, barb(1.0)], (0.04 * pitch, ink));
        }
    }
}

pub fn show(painter: &Painter, overlay: &Overlay) {
    let tides = game(overlay);
    let is_under_way = tides.has_begun() && !tides.is_over() && !tides.is_time_to_build();
    let Some(surge) = tides.rules().surge.as_ref().filter(|_| is_under_way) else {
        return;
    };
    let board = Projection::of(overlay.get()).rect_of(tides.area());
    if overlay.look().has_moving_effects() {
        arrows(&painter.with_clip_rect(board), overlay, board);
    }
    meter(painter, overlay, board, surge.rings);
}
