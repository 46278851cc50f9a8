//! Joins the edges of a region of the plane, by copying cells to the places just beyond them.

use rustc_hash::FxHashSet;

use crate::sim::{Cell, Cells, Pattern, Point, Rect, Settings, TileKey};

/// The four lines of places round a region, or of an endless one the two along `stretch`.
fn rim(region: Rect, stretch: Rect) -> impl Iterator<Item = Point> {
    let outer = region.grown(1);
    let lines = [
        Rect::new(outer.x, outer.y, outer.width, 1),
        Rect::new(outer.x, region.bottom(), outer.width, 1),
        Rect::new(outer.x, region.y, 1, region.height),
        Rect::new(region.right(), region.y, 1, region.height),
    ];
    lines
        .into_iter()
        .filter_map(move |line| line.intersection(stretch))
        .flat_map(Rect::points)
}

/// The living cells that seem to lie just beyond the edges.
pub fn cells_beyond(cells: &impl Cells, settings: &Settings) -> Pattern {
    let mut beyond = Pattern::default();
    let Some(region) = settings.region().filter(|_| settings.edges.are_joined()) else {
        return beyond;
    };
    let outer = region.grown(1);
    let stretch = |key: TileKey| {
        let tile = key.rect();
        if region.x < 0 {
            Rect::new(tile.x, outer.y, tile.width, outer.height)
        } else {
            Rect::new(outer.x, tile.y, outer.width, tile.height)
        }
    };
    let stretches: FxHashSet<Rect> = match settings.area() {
        Some(_) => [outer].into_iter().collect(),
        None => cells.tiles().map(|(key, _)| stretch(key)).collect(),
    };
    for stretch in stretches {
        for place in rim(region, stretch) {
            let source = settings.edges.cell_beyond(settings.size, place);
            let cell = source.map_or(Cell::Dead, |source| cells.living_cell(source));
            if cell != Cell::Dead {
                beyond.add_cell(place, cell);
            }
        }
    }
    beyond
}
