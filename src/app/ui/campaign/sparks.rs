//! How a level shows its sparks: a flame for each, and in a pause an arrow for their way.

use bevy_egui::egui::{Color32, Painter, Pos2, Shape, Vec2};
use rustc_hash::FxHashSet;

use crate::{
    app::{
        modes::campaign::Trail,
        simulation::Playback,
        ui::{
            overlay::Overlay,
            projection::Projection,
            region::cells_of,
            theme::{colour, ink_colour},
        },
    },
    paint::Spot,
    sim::{Cell, Cells, GroundName, Point, Rect, World},
};

/// An arrow stands where its spark will be after so many generations.
const AHEAD: u64 = 3;
/// In generations a second. A spring sends a spark in every fifth, so a faster stream of flames would flash over three times a second.
const FASTEST_STREAM: f64 = 15.0;
/// More of one side are a spring's stream, whose way is plain.
const MOST_SPARKS: usize = 4;
/// In points. A flame grows with the zoom only up to a cell of this size.
const LARGEST_FLAME: f32 = 14.0;

fn around(cell: Point) -> impl Iterator<Item = Point> {
    Rect::spanning(cell, cell).grown(1).points()
}

/// The fronts of a side's sparks: its cells on fuses that were not alive a generation before.
fn fronts(before: &World, world: &World, side: Cell) -> FxHashSet<Point> {
    let fuse = GroundName::known("fuse");
    let is_front = |&cell: &Point| {
        world.terrain().name_at(cell) == Some(fuse)
            && world.cell(cell) == side
            && before.cell(cell) == Cell::Dead
    };
    world
        .settings()
        .soup_area()
        .points()
        .filter(is_front)
        .collect()
}

fn clumps(mut cells: FxHashSet<Point>) -> Vec<Vec<Point>> {
    let mut clumps = Vec::new();
    while let Some(&first) = cells.iter().next() {
        let mut clump = Vec::from_iter(cells.take(&first));
        let mut searched = 0;
        while let Some(&cell) = clump.get(searched) {
            clump.extend(around(cell).filter(|other| cells.remove(other)));
            searched += 1;
        }
        clumps.push(clump);
    }
    clumps
}

fn stepped(world: &World, generations: u64) -> Option<World> {
    let mut world = world.clone();
    (0..generations).try_for_each(|_| world.step()).ok()?;
    Some(world)
}

/// For a token at this cell. It is faint while a spark passes under it.
pub fn showing_through(painter: &Painter, overlay: &Overlay, cell: Point) -> Painter {
    let world = overlay.grid().world();
    let mut painter = painter.clone();
    if around(cell).any(|cell| world.living_cell(cell) != Cell::Dead) {
        painter.multiply_opacity(0.7);
    }
    painter
}

/// A stream's flames are small but for its first. Only that one is shown where the others could flash.
pub fn flames(painter: &Painter, overlay: &Overlay) {
    let trail: &Trail = overlay.get();
    let (colours, projection) = (overlay.colours(), Projection::of(overlay.get()));
    let size = projection
        .rect_of(Rect::new(0, 0, 1, 1))
        .width()
        .min(LARGEST_FLAME);
    let world = overlay.grid().world();
    let fuse = cells_of(overlay, &["fuse", "turncoat"].map(GroundName::known));
    let playback: &Playback = overlay.get();
    let is_slow = playback.speed() * playback.haste <= FASTEST_STREAM && !overlay.look().calm;
    let shows_streams = is_slow || !playback.is_playing();
    for side in [Cell::Blue, Cell::Red] {
        let alive = fuse
            .iter()
            .copied()
            .filter(|&cell| world.living_cell(cell) == side);
        let sparks = clumps(alive.collect());
        let ink = ink_colour(colours, side);
        for spark in &sparks {
            let is_head = spark.iter().any(|cell| trail.heads.contains(cell));
            if !is_head && !shows_streams {
                continue;
            }
            let leads = is_head || sparks.len() <= MOST_SPARKS;
            let at = middle_of(projection, spark);
            for halo in [3.2, 2.6, 2.0].into_iter().filter(|_| leads) {
                painter.circle_filled(at, halo * size, ink.gamma_multiply(0.2));
            }
            let radius = if leads { 1.35 } else { 0.8 } * size;
            painter.circle_filled(at, radius, ink);
            painter.circle_filled(at, 0.62 * radius, ink.lerp_to_gamma(Color32::WHITE, 0.8));
        }
    }
}

fn middle_of(projection: Projection, cells: &[Point]) -> Pos2 {
    let position = |&cell: &Point| projection.position_of(Spot::middle_of(cell)).to_vec2();
    let sum = cells
        .iter()
        .map(position)
        .fold(Vec2::ZERO, |sum, position| sum + position);
    (sum / cells.len() as f32).to_pos2()
}

pub fn show(painter: &Painter, overlay: &Overlay) {
    let is_small = overlay
        .grid()
        .world()
        .settings()
        .area()
        .is_some_and(|board| board.area() <= super::MOST_CELLS_A_FRAME);
    let lays = &overlay.grid().replay().script().opening().ground.lays;
    let has_fuse = lays
        .iter()
        .any(|lay| lay.ground == GroundName::known("fuse"));
    if is_small && has_fuse && !overlay.get::<Playback>().is_playing() {
        arrows(painter, overlay);
    }
}

fn arrows(painter: &Painter, overlay: &Overlay) {
    let now = overlay.grid().world();
    let [Some(before), Some(then), Some(after)] =
        [AHEAD - 1, AHEAD, AHEAD + 1].map(|generations| stepped(now, generations))
    else {
        return;
    };
    let projection = Projection::of(overlay.get());
    let middle = |cells: &[Point]| middle_of(projection, cells);
    let size = projection.rect_of(Rect::new(0, 0, 1, 1)).width();
    let colours = overlay.colours();
    for (side, ink) in [(Cell::Blue, colours.blue), (Cell::Red, colours.red)] {
        let sparks = clumps(fronts(&before, &then, side));
        let next = fronts(&then, &after, side);
        for spark in sparks.iter().filter(|_| sparks.len() <= MOST_SPARKS) {
            let near: FxHashSet<Point> = spark.iter().copied().flat_map(around).collect();
            let heirs: Vec<Point> = near.intersection(&next).copied().collect();
            if heirs.is_empty() {
                continue;
            }
            let at = middle(spark);
            let way = size * (middle(&heirs) - at).normalized();
            let points = vec![at + way.rot90(), at + way, at - way.rot90()];
            painter.add(Shape::line(
                points,
                (2.5, colour(ink.towards(colours.ink, 0.45))),
            ));
        }
    }
}
