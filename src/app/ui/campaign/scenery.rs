//! What makes a built-in level look like a map: its chapter's landscape, and edges on its roads.

use bevy_egui::egui::{Color32, Painter, pos2};

use super::flora::{self, Flora};
use crate::{
    app::ui::{overlay::Overlay, projection::Projection, region::Shading},
    game::{Attempt, campaign::Chapter, lines},
    paint::Spot,
    sim::{Cell, Cells, GroundName, Point, Rect},
};

// In cells.
const PLOT: i64 = 4;
const LARGEST_PLANT: f32 = 5.2;
/// Around a plant, which keeps it off the roads.
const CLEARING: i64 = 2;
const POWDER: Color32 = Color32::from_rgb(240, 140, 70);
const ROADS: [(&str, Color32); 2] = [
    ("fuse", Color32::from_rgb(235, 190, 105)),
    ("river", Color32::from_rgb(90, 205, 215)),
];

fn land(painter: &Painter, overlay: &Overlay, flora: &Flora, seed: u64) {
    let world = overlay.grid().world();
    let board = world.settings().soup_area();
    let projection = Projection::of(overlay.get());
    // It reaches past the board and under the towns, so that their corners stay square.
    let is_washed = |&cell: &Point| {
        let ground = world.terrain().name_at(cell);
        ground.is_none_or(|ground| ground == GroundName::known("town"))
    };
    let washed = board.grown(CLEARING).points().filter(is_washed).collect();
    let tint_at = |corner: Point| {
        let light = flora::relief(pos2(corner.x as f32 + 31.0 * seed as f32, corner.y as f32));
        flora.tint.gamma_multiply(0.27 + 0.07 * light)
    };
    let on_board = painter.with_clip_rect(projection.rect_of(board));
    Shading::wash(&on_board, projection, &washed, &tint_at);
}

/// None stands where it would hide anything of the puzzle.
fn plants(painter: &Painter, overlay: &Overlay, attempt: &Attempt, flora: &Flora, seed: u64) {
    let world = overlay.grid().world();
    let board = world.settings().soup_area();
    let projection = Projection::of(overlay.get());
    let is_open = |cell: Point| {
        board.contains(cell) && world.terrain().at(cell).is_none() && world.cell(cell) == Cell::Dead
    };
    let goals = attempt.rules().goals.iter().filter_map(|goal| goal.zone);
    let strikes = attempt.rules().strikes.and_then(|strikes| strikes.zone);
    let zones: Vec<Rect> = goals
        .chain(strikes)
        .chain(attempt.rules().lanterns().map(Point::with_neighbours))
        .map(|zone| zone.grown(CLEARING + 1))
        .collect();
    let largest = LARGEST_PLANT * projection.rect_of(Rect::new(0, 0, 1, 1)).width();
    for plot in Rect::new(0, 0, board.width / PLOT, board.height / PLOT).points() {
        let Some(plant) = flora.plant_on(plot, seed) else {
            continue;
        };
        let along = |plot: i64, share: f32| (PLOT * plot) as f64 + 0.6 + f64::from(2.8 * share);
        let spot = Spot {
            x: along(plot.x, plant.within.x),
            y: along(plot.y, plant.within.y),
        };
        let cell = spot.cell();
        let mut clearing = Rect::spanning(cell, cell).grown(CLEARING).points();
        if clearing.all(is_open) && !zones.iter().any(|zone| zone.contains(cell)) {
            plant.paint(painter, projection.position_of(spot), largest);
        }
    }
}

/// The finale is won, and blue spreads over the map.
pub fn has_risen(overlay: &Overlay, attempt: &Attempt) -> bool {
    let standing = attempt.standing_at(overlay.grid().world().generation());
    attempt.chosen.is_finale() && standing.verdict.stars() > 0
}

pub fn show(painter: &Painter, overlay: &Overlay, attempt: &Attempt) {
    let Some(place) = attempt.chosen.place() else {
        return;
    };
    let Some(landscape) = Chapter::of(place).0.landscape else {
        return;
    };
    if has_risen(overlay, attempt) {
        return;
    }
    let flora = Flora::of(landscape);
    land(painter, overlay, &flora, place as u64);
    Shading::stone(overlay).paint_with_kerb(painter, overlay, &[GroundName::known("wall")]);
    let edge = |ink: Color32| Shading {
        fill: Color32::TRANSPARENT,
        border: ink.gamma_multiply(0.7),
    };
    let field = Shading {
        fill: POWDER.gamma_multiply(0.1),
        ..edge(POWDER)
    };
    field.paint_ground(painter, overlay, GroundName::known("powder"));
    for (ground, ink) in ROADS {
        // A road goes on through its doors.
        let door = (ground == "fuse").then(lines::turncoat);
        let grounds: Vec<_> = door
            .into_iter()
            .chain([GroundName::known(ground)])
            .collect();
        edge(ink).paint_with_kerb(painter, overlay, &grounds);
    }
    plants(painter, overlay, attempt, &flora, place as u64);
}
