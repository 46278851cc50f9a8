//! How much the two sides keep to themselves.

use super::{
    Cell, Cells, Neighbourhood, Point, TILE, TileRef, World, grid::cells_beyond, kernel::Vectors,
};

/// Half of each neighbourhood, so that a pair is counted once.
fn directions(neighbourhood: Neighbourhood) -> &'static [Point] {
    const ALL: [Point; 4] = [
        Point::new(1, 0),
        Point::new(0, 1),
        Point::new(1, 1),
        Point::new(-1, 1),
    ];
    &ALL[..usize::from(neighbourhood.size()) / 2]
}

/// A count of neighbouring live pairs, from each of their two cells.
#[derive(Default)]
struct Pairs {
    all: u64,
    /// Those with a cell of each side.
    mixed: u64,
}

impl World {
    /// The share of neighbouring live pairs that are on the same side, if there are any pairs and the board is not vast.
    pub fn segregation(&self) -> Option<f64> {
        if self.is_vast() {
            return None;
        }
        let directions = directions(self.settings.rule.neighbourhood);
        let mut pairs = self.pairs_inside(directions);
        self.add_pairs_across_edges(directions, &mut pairs);
        (pairs.all > 0).then(|| 1.0 - pairs.mixed as f64 / pairs.all as f64)
    }

    fn pairs_inside(&self, directions: &[Point]) -> Pairs {
        let mut pairs = Pairs::default();
        Vectors::best().run(
            #[inline(always)]
            || {
                for (key, tile) in self.tiles() {
                    let around = [0, 1].map(|down| {
                        [-1, 0, 1].map(|across| {
                            self.tile(key.offset(across, down))
                                .unwrap_or(TileRef::EMPTY)
                        })
                    });
                    for row in (0..TILE).filter(|&row| tile.alive[row] != 0) {
                        for direction in directions {
                            let other_row = row + direction.y as usize;
                            let [west, centre, east] = around[other_row / TILE];
                            let other_row = other_row % TILE;
                            let shifted = |west: u64, centre: u64, east: u64| match direction.x {
                                -1 => centre << 1 | west >> 63,
                                0 => centre,
                                _ => centre >> 1 | east << 63,
                            };
                            let living = |tile: TileRef<'_>, row: usize| {
                                tile.alive[row] & !tile.dying_in(row)
                            };
                            let both = living(tile, row)
                                & shifted(
                                    living(west, other_row),
                                    living(centre, other_row),
                                    living(east, other_row),
                                );
                            let differ = tile.red[row]
                                ^ shifted(
                                    west.red[other_row],
                                    centre.red[other_row],
                                    east.red[other_row],
                                );
                            pairs.all += 2 * u64::from(both.count_ones());
                            pairs.mixed += 2 * u64::from((both & differ).count_ones());
                        }
                    }
                }
            },
        );
        pairs
    }

    /// A pair that lies across joined edges is met at each of the two.
    fn add_pairs_across_edges(&self, directions: &[Point], pairs: &mut Pairs) {
        cells_beyond(self, &self.settings).for_each_run(|run| {
            for beyond in (0..run.length).map(|x| run.start + Point::new(x, 0)) {
                for neighbour in directions
                    .iter()
                    .flat_map(|&step| [beyond + step, beyond - step])
                {
                    let cell = self.living_cell(neighbour);
                    if cell != Cell::Dead {
                        pairs.all += 1;
                        pairs.mixed += u64::from(cell != run.state);
                    }
                }
            }
        });
    }
}
