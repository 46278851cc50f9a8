//! What each landscape looks like, on a game's board and on the campaign's map.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Vec2, pos2, vec2};
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{art::Picture, projection::Projection, region};
use crate::{
    game::Landscape,
    paint::{Art, Rgb, Spot},
    sim::{self, Point},
};

// On a board, in cells.
const PLOT: i64 = 4;
const LARGEST_PLANT: f32 = 4.8;
/// Around a plant, which keeps it off the roads.
pub const CLEARING: i64 = 2;
/// A grove is so many plots wide.
const GROVE: i64 = 3;
/// Scenery is darker than the pieces that are played with.
const SHADE: Color32 = Color32::from_gray(205);

pub struct Flora {
    pub tint: Color32,
    /// Each grove is of one of them.
    tall: [Art; 2],
    /// They are strewn between the groves.
    low: [Art; 2],
}

pub struct Plant {
    art: Art,
    /// From 0 to 1 across its plot.
    pub within: Vec2,
    /// As a share of the largest.
    size: f32,
}

fn draws(at: Point, seed: u64) -> [u8; 8] {
    xxh3_64_with_seed(&[at.x as u8, at.y as u8], seed).to_le_bytes()
}

fn share(draw: u8) -> f32 {
    f32::from(draw) / f32::from(u8::MAX)
}

impl Flora {
    pub fn of(landscape: Landscape) -> Self {
        use Art::{
            Blossom, Cactus, DeadTree, Flowers, Hay, Heather, Mesa, Mountain, Pine, Reeds, Rock,
            Sheep, SnowyPine, Tree,
        };
        let ([red, green, blue], tall, low) = match landscape {
            Landscape::Meadow => ([110, 200, 100], [Tree, Tree], [Flowers, Sheep]),
            Landscape::Farmland => ([150, 200, 70], [Tree, Hay], [Sheep, Flowers]),
            Landscape::Crags => ([140, 160, 195], [Pine, Pine], [Rock, Mountain]),
            Landscape::Desert => ([240, 180, 105], [Cactus, Cactus], [Rock, Cactus]),
            Landscape::Marsh => ([70, 185, 150], [Reeds, Tree], [Reeds, Flowers]),
            Landscape::Woods => ([60, 165, 95], [Pine, Tree], [Rock, Flowers]),
            Landscape::Snow => ([185, 220, 245], [SnowyPine, SnowyPine], [Rock, Mountain]),
            Landscape::Moor => ([160, 135, 205], [Heather, DeadTree], [Heather, Sheep]),
            Landscape::Orchard => ([125, 190, 130], [Blossom, Blossom], [Flowers, Hay]),
            Landscape::Badlands => ([215, 135, 105], [Mesa, DeadTree], [Rock, Rock]),
        };
        Self {
            tint: Color32::from_rgb(red, green, blue),
            tall,
            low,
        }
    }

    /// What grows on a plot. The same `seed` always gives the same.
    pub fn plant_on(&self, plot: Point, seed: u64) -> Option<Plant> {
        let [luck, kind, across, down, growth, ..] = draws(plot, seed);
        let [wooded, grove_kind, ..] = draws(Point::new(plot.x / GROVE, plot.y / GROVE), !seed);
        let (art, size, chance) = if share(wooded) < 0.5 {
            (self.tall[usize::from(grove_kind % 2)], 0.8, 0.8)
        } else {
            (self.low[usize::from(kind % 2)], 0.45, 0.22)
        };
        (share(luck) < chance).then(|| Plant {
            art,
            within: vec2(share(across), share(down)),
            size: size + 0.2 * share(growth),
        })
    }

    /// Colours these cells of a board.
    pub fn wash(
        &self,
        painter: &Painter,
        projection: Projection,
        cells: &FxHashSet<Point>,
        seed: u64,
    ) {
        region::wash(painter, projection, cells, &|_, corner| {
            let light = relief(pos2(corner.x as f32 + 31.0 * seed as f32, corner.y as f32));
            self.tint.gamma_multiply(0.34 + 0.06 * light)
        });
    }

    /// Wherever there is a clearing of open cells on a board.
    pub fn plant(
        &self,
        painter: &Painter,
        projection: Projection,
        board: sim::Rect,
        is_open: &dyn Fn(Point) -> bool,
        seed: u64,
    ) {
        let largest = LARGEST_PLANT * projection.rect_of(sim::Rect::new(0, 0, 1, 1)).width();
        for plot in sim::Rect::new(0, 0, board.width / PLOT, board.height / PLOT).points() {
            let Some(plant) = self.plant_on(plot, seed) else {
                continue;
            };
            let along = |plot: i64, share: f32| (PLOT * plot) as f64 + 0.6 + f64::from(2.8 * share);
            let spot = Spot {
                x: along(plot.x, plant.within.x),
                y: along(plot.y, plant.within.y),
            };
            let mut clearing = sim::Rect::spanning(spot.cell(), spot.cell())
                .grown(CLEARING)
                .points();
            if clearing.all(|cell| board.contains(cell) && is_open(cell)) {
                plant.paint(painter, projection.position_of(spot), largest);
            }
        }
    }
}

impl Plant {
    pub fn paint(&self, painter: &Painter, middle: Pos2, largest: f32) {
        let square = Rect::from_center_size(middle, Vec2::splat(self.size * largest));
        shadow(painter, square);
        Picture::of(self.art, Rgb::WHITE).paint_tinted(painter, square, SHADE);
    }
}

/// Under a drawing that stands in this square.
pub fn shadow(painter: &Painter, square: Rect) {
    painter.add(Shape::ellipse_filled(
        square.lerp_inside(vec2(0.5, 0.9)),
        square.size() * vec2(0.42, 0.11),
        Color32::from_black_alpha(70),
    ));
}

/// How light the land is at a place, from -1 to 1. It rolls like hills that are some tens of units wide.
pub fn relief(at: Pos2) -> f32 {
    let swell = |x: f32, y: f32, bend: f32| (x * at.x + y * at.y + (bend * at.x).sin()).sin();
    (swell(0.07, 0.19, 0.13) + swell(-0.17, 0.11, 0.07) + swell(0.31, 0.23, 0.2) / 2.0) / 2.5
}
