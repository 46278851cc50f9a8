//! A map's ground lies under the cells, so it is drawn again over them: walls, lakes with their ripples, and hills with their contours.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape};

use crate::{
    app::{
        modes::game::Table,
        ui::{
            coast::Coast,
            fonts, icons,
            overlay::Overlay,
            projection::Projection,
            region::{Shading, cells_of},
            theme::colour,
        },
    },
    game::tides::{self, MapKind, Tides},
    sim::GroundName,
};

/// It hides the bricks of the wall that a lake is, and a ring still shows through faintly.
const WATER: Color32 = Color32::from_rgba_premultiplied(4, 62, 84, 240);
pub const SHORE: Color32 = Color32::from_rgb(80, 185, 190);
const HILL: Color32 = Color32::from_rgb(140, 230, 130);
/// Each is the coast, shrunk to this share about its middle.
const CONTOURS: [f32; 2] = [0.76, 0.5];

/// Lines of height or depth within each patch of a ground, and its sign at the middle.
fn relief(painter: &Painter, overlay: &Overlay, ground: GroundName, glyph: &str, ink: Color32) {
    let cells = cells_of(overlay, &[ground]);
    let projection = Projection::of(overlay.get());
    let is_on_it = |position: Pos2| cells.contains(&projection.spot_at(position).cell());
    for coast in Coast::all_of(&cells) {
        let line = coast.line(projection);
        let bounds = Rect::from_points(&line);
        let middle = bounds.center();
        for share in CONTOURS {
            let contour: Vec<Pos2> = line.iter().map(|&at| middle.lerp(at, share)).collect();
            // Patches that have run together have no one middle.
            if contour.iter().copied().all(is_on_it) {
                painter.add(Shape::closed_line(
                    contour,
                    (1.0, ink.gamma_multiply(0.55 * share)),
                ));
            }
        }
        if is_on_it(middle) {
            let font = fonts::icons((0.26 * bounds.size().min_elem()).clamp(8.0, 40.0).round());
            painter.text(
                middle,
                Align2::CENTER_CENTER,
                glyph,
                font,
                ink.gamma_multiply(0.7),
            );
        }
    }
}

pub fn show(painter: &Painter, background: &Painter, overlay: &Overlay) {
    let Some(map) = overlay.get::<Table<Tides>>().map() else {
        return;
    };
    let tinted = |ink: Color32, fill: f32| Shading {
        fill: ink.gamma_multiply(fill),
        border: ink.gamma_multiply(0.8),
    };
    tinted(HILL, 0.13).paint_ground(painter, overlay, tides::highland());
    relief(
        background,
        overlay,
        tides::highland(),
        icons::MOUNTAINS,
        HILL,
    );
    let wall = GroundName::known("wall");
    if map == MapKind::Lakes {
        let lake = Shading {
            fill: WATER,
            border: SHORE,
        };
        lake.paint_with_kerb(painter, overlay, &[wall]);
        relief(background, overlay, wall, icons::WAVES, SHORE);
    } else {
        Shading::stone(overlay).paint_with_kerb(painter, overlay, &[wall]);
    }
    tinted(colour(overlay.colours().accent), 0.06).paint_ground(background, overlay, tides::fort());
}
