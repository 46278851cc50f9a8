//! Draws over a game's board: what the move that is being aimed would change.

use bevy_egui::egui::{self, Painter};

use super::{
    overlay::Overlay,
    projection::Projection,
    theme::{colour, ink_colour},
};
use crate::{
    app::modes::game::{Change, Ghost},
    sim::Rect,
};

/// What comes sooner is larger and brighter.
pub fn show(painter: &Painter, overlay: &Overlay) {
    let projection = Projection::of(overlay.get());
    let colours = overlay.colours();
    let mut mesh = egui::Mesh::default();
    for speck in &overlay.get::<Ghost>().specks {
        let cell = projection.rect_of(Rect::spanning(speck.cell, speck.cell));
        let (ink, share) = match speck.change {
            Change::Gained(side) => (
                ink_colour(colours, side).lerp_to_gamma(colour(colours.ink), 0.35),
                0.7 - 0.3 * speck.lateness,
            ),
            Change::Lost => (colour(colours.backdrop), 0.6),
        };
        let square = egui::Rect::from_center_size(cell.center(), cell.size() * share);
        mesh.add_colored_rect(square, ink.gamma_multiply(0.9 - 0.45 * speck.lateness));
    }
    painter.add(mesh);
}
