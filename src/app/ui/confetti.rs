//! Draws the confetti of a win over the board.

use bevy_egui::egui::{Painter, Shape, Stroke, vec2};

use super::{overlay::Overlay, theme::colour};
use crate::{app::celebration::Celebration, paint::Spot};

pub fn show(painter: &Painter, overlay: &Overlay) {
    let Some(confetti) = overlay.get::<Celebration>().confetti else {
        return;
    };
    let room = painter.clip_rect();
    let frame = Spot {
        x: room.width().into(),
        y: room.height().into(),
    };
    for paper in confetti.papers(frame, overlay.colours()) {
        let corners = paper
            .corners
            .map(|corner| room.min + vec2(corner.x as f32, corner.y as f32));
        let fill = colour(paper.colour).gamma_multiply(confetti.opacity());
        painter.add(Shape::convex_polygon(corners.into(), fill, Stroke::NONE));
    }
}
