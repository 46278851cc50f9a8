//! What makes a built-in level look like a map: its chapter's landscape, and edges on its roads.

use bevy_egui::egui::{Color32, Painter};

use crate::{
    app::ui::{
        flora::{CLEARING, Flora},
        overlay::Overlay,
        projection::Projection,
        region::{self, Shading},
    },
    game::{Attempt, Landscape, campaign::Chapter, lines},
    sim::{Cell, Cells, GroundName, Point, Rect, World},
};

/// In cells. A goal of this area is open land, on which plants grow.
const WIDE_GOAL: i128 = 600;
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
        ground.map_or(world.cell(cell) == Cell::Dead, |ground| {
            ground == GroundName::known("town")
        })
    };
    let washed = board.grown(CLEARING).points().filter(is_washed).collect();
    let on_board = painter.with_clip_rect(projection.rect_of(board));
    flora.wash(&on_board, projection, &washed, seed);
}

/// None stands where it would hide anything of the puzzle.
fn plants(painter: &Painter, overlay: &Overlay, attempt: &Attempt, flora: &Flora, seed: u64) {
    let world = overlay.grid().world();
    let goals = attempt.rules().goals.iter().filter_map(|goal| goal.zone);
    let strikes = attempt.rules().strikes.and_then(|strikes| strikes.zone);
    let zones: Vec<Rect> = goals
        .filter(|zone| zone.area() < WIDE_GOAL)
        .chain(strikes)
        .chain(attempt.rules().lanterns().map(Point::with_neighbours))
        .map(|zone| zone.grown(1))
        .collect();
    let has_risen = has_risen(overlay, attempt);
    let is_open = |cell: Point| {
        world.terrain().at(cell).is_none()
            && (has_risen || world.cell(cell) == Cell::Dead)
            && !zones.iter().any(|zone| zone.contains(cell))
    };
    let board = world.settings().soup_area();
    flora.plant(
        painter,
        Projection::of(overlay.get()),
        board,
        &is_open,
        seed,
    );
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
    // The land that has risen blooms.
    let flora = Flora::of(if has_risen(overlay, attempt) {
        Landscape::Orchard
    } else {
        landscape
    });
    let laid = ["fuse", "river", "powder", "wall", "turncoat"].map(GroundName::known);
    region::hide_steps(painter, overlay, &laid);
    land(painter, overlay, &flora, place as u64);
    super::sparks::trail(painter, overlay);
    let edge = |ink: Color32| Shading {
        fill: Color32::TRANSPARENT,
        border: ink.gamma_multiply(0.7),
    };
    let field = Shading {
        fill: POWDER.gamma_multiply(0.1),
        ..edge(POWDER)
    };
    field.paint_ground(painter, overlay, GroundName::known("powder"));
    let first = World::open(overlay.grid().replay().script().opening());
    let walls = region::cells_of(overlay, &[GroundName::known("wall")]);
    for (ground, ink) in ROADS {
        // A road goes on through its doors.
        let door = (ground == "fuse").then(lines::turncoat);
        let grounds: Vec<_> = door
            .into_iter()
            .chain([GroundName::known(ground)])
            .collect();
        let mut cells = region::cells_of(overlay, &grounds);
        // It also goes on under a wall that the player has built on it.
        let was_road = |&cell: &Point| {
            first
                .as_ref()
                .is_ok_and(|first| first.terrain().name_at(cell) == Some(GroundName::known(ground)))
        };
        cells.extend(walls.iter().copied().filter(was_road));
        edge(ink).paint_with_kerb(painter, overlay, &cells);
    }
    region::masonry(painter, overlay);
    plants(painter, overlay, attempt, &flora, place as u64);
}
