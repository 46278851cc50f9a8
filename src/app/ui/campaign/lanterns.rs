//! The lanterns of a level. Each is dark until blue has reached it.

use bevy_egui::egui::{Id, Painter};

use crate::{
    app::ui::{art::Picture, burst, overlay::Overlay, projection::Projection, theme::colour},
    game::Standing,
    paint::{Art, Rgb},
    scenario::level::Rules,
};

/// The glow is so many discs, each larger than the last.
const HALOS: u8 = 5;

pub fn show(painter: &Painter, overlay: &Overlay, rules: &Rules, standing: &Standing) {
    let colours = overlay.colours();
    let gold = colour(colours.accent);
    for cell in rules.lanterns() {
        let disc = Projection::of(overlay.get()).token_at(cell);
        let (middle, radius) = (disc.center(), disc.width() / 2.0);
        let is_lit = standing.lit.contains(&cell);
        burst::show(
            painter,
            overlay,
            Id::new(("lantern", cell.x, cell.y)),
            disc,
            is_lit,
        );
        for halo in (1..=HALOS).filter(|_| is_lit) {
            let reach = radius * (1.0 + 0.25 * f32::from(halo));
            painter.circle_filled(middle, reach, gold.gamma_multiply(0.11));
        }
        if !is_lit {
            super::pieces::explain(
                painter,
                overlay,
                disc,
                "A lantern: bring blue here for a star",
            );
        }
        let (painter, glass) = if is_lit {
            (painter.clone(), colours.accent.towards(Rgb::WHITE, 0.35))
        } else {
            let painter = super::sparks::showing_through(painter, overlay, cell);
            (painter, colours.panel)
        };
        Picture::of(Art::Lantern, glass).paint(&painter, disc.expand(0.3 * radius));
    }
}
