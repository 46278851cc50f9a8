//! A map's ground lies under the cells, so it is drawn again over them: walls, lakes with their ripples, and hills with their contours.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Vec2};

use crate::{
    app::{
        modes::game::Table,
        ui::{
            art::Picture,
            coast::{Coast, Rounding},
            overlay::Overlay,
            projection::Projection,
            region::{self, Shading, cells_of},
            theme::colour,
        },
    },
    game::tides::{self, MapKind, Tides},
    paint::Art,
    sim::{self, GroundName},
};

const HILL: Color32 = Color32::from_rgb(140, 230, 130);
/// Each is the coast, shrunk to this share about its middle.
const CONTOURS: [f32; 2] = [0.76, 0.5];

/// Along a coast, in corners of cells.
const PLANT_PITCH: usize = 13;
/// The share of the way from the middle to the coast.
const PLANTS_AT: f32 = 0.8;

/// What stands on a kind of ground.
struct Features {
    plant: Art,
    middle: Option<Art>,
}

/// Lines of height or depth within each patch of a ground, and what stands on it.
fn relief(
    painter: &Painter,
    overlay: &Overlay,
    ground: GroundName,
    features: &Features,
    ink: Color32,
) {
    let cells = cells_of(overlay, &[ground]);
    let projection = Projection::of(overlay.get());
    let is_on_it = |position: Pos2| cells.contains(&projection.spot_at(position).cell());
    let tides: &Tides = overlay.get::<Table<Tides>>();
    let landmarks = tides.landmarks_at(overlay.grid().world().generation());
    let built: Vec<_> = landmarks
        .map(|landmark| projection.rect_of(landmark.area))
        .collect();
    for coast in Coast::all_of(&cells) {
        let line = coast.line(projection, Rounding::Full);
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
        let side = 5.0 * projection.rect_of(sim::Rect::new(0, 0, 1, 1)).width();
        let round_middle = line
            .iter()
            .step_by(PLANT_PITCH)
            .map(|&at| (middle.lerp(at, PLANTS_AT), features.plant, side));
        let mut standing: Vec<_> = round_middle
            .chain(features.middle.map(|art| (middle, art, 1.6 * side)))
            .collect();
        standing.sort_by(|one, other| one.0.y.total_cmp(&other.0.y));
        for (at, art, side) in standing.into_iter().filter(|&(at, ..)| is_on_it(at)) {
            let square = Rect::from_center_size(at, Vec2::splat(side));
            if !built.iter().any(|built| built.intersects(square)) {
                Picture::of(art, overlay.colours().accent).paint_tinted(
                    painter,
                    square,
                    Color32::from_gray(200),
                );
            }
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
    tinted(HILL, 0.2).paint_ground(painter, overlay, tides::highland());
    relief(
        background,
        overlay,
        tides::highland(),
        &Features {
            plant: Art::Pine,
            middle: Some(if map == MapKind::Citadel {
                Art::Capital
            } else {
                Art::Mountain
            }),
        },
        HILL,
    );
    let wall = GroundName::known("wall");
    if map == MapKind::Lakes {
        region::lakes(painter, overlay);
        relief(
            background,
            overlay,
            wall,
            &Features {
                plant: Art::Reeds,
                middle: None,
            },
            region::SHORE,
        );
    } else {
        region::masonry(painter, overlay);
    }
    tinted(colour(overlay.colours().accent), 0.06).paint_ground(background, overlay, tides::fort());
}
