//! How much the two sides keep to themselves.

use super::{
    Cell, Cells, Edges, Neighbourhood, Point, Rect, TILE, TileRef, World, kernel::Vectors,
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

/// A count of neighbouring live pairs.
#[derive(Default)]
struct Pairs {
    all: u64,
    /// Those with a cell of each side.
    mixed: u64,
}

impl World {
    /// The share of neighbouring live pairs that are on the same side, if there are any pairs.
    pub fn segregation(&self) -> Option<f64> {
        let directions = directions(self.settings.rule.neighbourhood);
        let mut pairs = self.pairs_inside(directions);
        if self.settings.edges == Edges::Wrap {
            self.add_pairs_across_edges(directions, &mut pairs);
        }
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
                            let both = tile.alive[row]
                                & shifted(
                                    west.alive[other_row],
                                    centre.alive[other_row],
                                    east.alive[other_row],
                                );
                            let differ = tile.red[row]
                                ^ shifted(
                                    west.red[other_row],
                                    centre.red[other_row],
                                    east.red[other_row],
                                );
                            pairs.all += u64::from(both.count_ones());
                            pairs.mixed += u64::from((both & differ).count_ones());
                        }
                    }
                }
            },
        );
        pairs
    }

    /// On a torus, the first column, the last one and the last row also have neighbours on the far side.
    fn add_pairs_across_edges(&self, directions: &[Point], pairs: &mut Pairs) {
        let world = self.settings.size.rect();
        let sides = (0..world.height - 1).flat_map(|y| {
            [0, world.width - 1]
                .into_iter()
                .take(world.width as usize)
                .map(move |x| Point::new(x, y))
        });
        let bottom = Rect::new(0, world.height - 1, world.width, 1).points();
        for at in sides.chain(bottom) {
            for &direction in directions {
                let beyond = at + direction;
                if world.contains(beyond) {
                    continue;
                }
                let cell = self.cell(at);
                let neighbour = self.cell(Point::new(
                    beyond.x.rem_euclid(world.width),
                    beyond.y.rem_euclid(world.height),
                ));
                if cell != Cell::Dead && neighbour != Cell::Dead {
                    pairs.all += 1;
                    pairs.mixed += u64::from(cell != neighbour);
                }
            }
        }
    }
}
