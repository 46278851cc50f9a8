//! Paints a duel's board as a map: each side's land in one even colour, and the country that neither has reached.

use bevy_egui::egui::{Color32, Painter};
use rustc_hash::FxHashSet;

use super::game;
use crate::{
    app::ui::{
        duel::side_colour,
        flora::Flora,
        overlay::Overlay,
        projection::Projection,
        region::{self, Shading},
        theme::colour,
    },
    game::{
        Landscape, Side,
        map_duel::{BOARD, Territory},
    },
    sim::{GroundName, Point},
};

pub fn show(painter: &Painter, overlay: &Overlay) {
    let world = overlay.grid().world();
    let projection = Projection::of(overlay.get());
    let map = game(overlay).map();
    let walls = [GroundName::known("wall")];
    region::hide_steps(painter, overlay, &walls);
    // The board itself shows the places, with their coins.
    let is_clear = |cell: Point| {
        let mut areas = map.places.iter().map(|place| place.area());
        !areas.any(|area| area.contains(cell) || area.top_left().with_neighbours().contains(cell))
    };
    let clear = |cells: Vec<Point>| -> FxHashSet<Point> {
        cells.into_iter().filter(|&cell| is_clear(cell)).collect()
    };
    let territory = Territory::of(world);
    for (side, cells) in [(Side::Blue, territory.blue), (Side::Red, territory.red)] {
        let colours = overlay.colours();
        let land = Shading {
            fill: colour(side_colour(colours, side).towards(colours.dead, 0.15))
                .gamma_multiply(0.5),
            border: Color32::TRANSPARENT,
        };
        land.paint(painter, projection, &clear(cells));
    }
    let wild = clear(territory.wild);
    let flora = Flora::of(map.landscape);
    flora.wash(painter, projection, &wild, 0);
    let is_open = |cell| is_clear(cell) && world.terrain().at(cell).is_none();
    flora.plant(painter, projection, BOARD, &is_open, 0);
    if map.landscape == Landscape::Marsh {
        region::lakes(painter, overlay);
    } else {
        region::masonry(painter, overlay);
    }
}
