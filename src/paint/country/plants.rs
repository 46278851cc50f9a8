//! The last coat of a country: trees, rocks and kegs, wherever they hide nothing.

use rustc_hash::FxHashMap;

use super::{
    Country, Landscape, Lie,
    easel::{Dab, Easel, Paint},
    landscape::Plant,
    survey::{Surface, Survey},
};
use crate::{
    paint::{Art, Rgb},
    sim::{Point, Rect},
};

// In cells.
const PLOT: i64 = 4;
const LARGEST_PLANT: f32 = 4.8;
const CLEARING: i64 = 2;
/// So that few pictures are needed, a plant's size is one of so many.
const SIZES: f32 = 8.0;
/// Scenery is darker than the pieces that are played with.
const SHADE: f32 = 0.14;
const KEG: Rgb = Rgb::hex(0xe08a3c);

/// The pixels of each drawing that has been needed, by its side.
type Drawings = FxHashMap<(Art, i64), Vec<u8>>;

fn stand(easel: &mut Easel, drawings: &mut Drawings, plant: &Plant, middle: Point, lie: Lie) {
    let size = (plant.size * SIZES).round() / SIZES;
    let side = easel.scale.step(size * LARGEST_PLANT, 0.0).x;
    let drawing = drawings
        .entry((plant.art, side))
        .or_insert_with(|| plant.art.picture(side as u32, KEG));
    let square = Rect::new(middle.x - side / 2, middle.y - side / 2, side, side);
    easel.coat(square, |Dab { pixel, .. }, under| {
        let within = pixel - square.top_left();
        let Point { x, y } = match lie {
            Lie::Level => within,
            Lie::Turned => Point::new(side - 1 - within.y, within.x),
        };
        let [across, down] = [x, y].map(|place| place as f32 / side as f32);
        let from_foot = ((across - 0.54) / 0.42).hypot((down - 0.88) / 0.12);
        let under = under.shaded(0.3 * (4.0 * (1.0 - from_foot)).clamp(0.0, 1.0));
        let [red, green, blue, alpha] = drawing.as_chunks().0[(y * side + x) as usize];
        let opacity = f32::from(alpha) / 255.0;
        let paint = Paint {
            colour: Rgb([red, green, blue].map(|channel| (f32::from(channel) / opacity) as u8)),
            staining: 0.66,
        };
        under.covered(paint.shaded(SHADE), opacity)
    });
}

fn plant_on(surface: Surface, plot: Point, country: &Country) -> Option<Plant> {
    match surface {
        Surface::Soil => country.landscape.plant_on(plot, country.seed),
        Surface::Hill => Landscape::Crags.plant_on(plot, country.seed),
        Surface::Powder => Some(Plant {
            art: Art::Barrel,
            size: 0.55,
            ..Landscape::Woods.plant_on(plot, country.seed)?
        }),
        _ => None,
    }
}

pub fn paint(easel: &mut Easel, survey: &Survey, country: &Country) {
    let board = survey.board;
    let plots = Rect::new(0, 0, board.width / PLOT, board.height / PLOT);
    let mut plots: Vec<Point> = plots.points().collect();
    // What stands lower on the screen is nearer.
    if country.lie == Lie::Turned {
        plots.sort_by_key(|plot| plot.x);
    }
    let mut drawings = Drawings::default();
    for plot in plots {
        let corner = Point::new(PLOT * plot.x, PLOT * plot.y);
        let surface = survey.at(corner + Point::new(PLOT / 2, PLOT / 2));
        let Some(plant) = surface.and_then(|surface| plant_on(surface, plot, country)) else {
            continue;
        };
        let x = corner.x as f32 + 0.6 + 2.8 * plant.across;
        let y = corner.y as f32 + 0.6 + 2.8 * plant.down;
        let cell = Point::new(x as i64, y as i64);
        let clearing = Rect::spanning(cell, cell).grown(CLEARING);
        let is_kept_clear = |area: &Rect| area.intersection(clearing).is_some();
        // In a gap between walls it would pass for a plug.
        let mut around = clearing.grown(CLEARING).points();
        if clearing.points().all(|cell| survey.at(cell) == surface)
            && around.all(|cell| survey.at(cell) != Some(Surface::Wall))
            && !country.clearings.iter().any(is_kept_clear)
        {
            let middle = easel.scale.step(x, y);
            stand(easel, &mut drawings, &plant, middle, country.lie);
        }
    }
}
