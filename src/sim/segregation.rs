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

impl World {
    /// The share of neighbouring live pairs that are on the same side, if there are any pairs.
    pub fn segregation(&self) -> Option<f64> {
        let directions = directions(self.settings.rule.neighbourhood);
        let mut pairs = 0;
        let mut mixed = 0;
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
                            pairs += u64::from(both.count_ones());
                            mixed += u64::from((both & differ).count_ones());
                        }
                    }
                }
            },
        );
        if self.settings.edges == Edges::Wrap {
            let world = self.settings.size.rect();
            let sides = (0..world.height - 1).flat_map(|y| {
                [0, world.width - 1]
                    .into_iter()
                    .take(world.width as usize)
                    .map(move |x| Point::new(x, y))
            });
            for (at, &direction) in sides
                .chain(Rect::new(0, world.height - 1, world.width, 1).points())
                .flat_map(|at| directions.iter().map(move |direction| (at, direction)))
            {
                let beyond = at + direction;
                let cells = [
                    at,
                    Point::new(
                        beyond.x.rem_euclid(world.width),
                        beyond.y.rem_euclid(world.height),
                    ),
                ]
                .map(|at| self.cell(at));
                if !world.contains(beyond) && !cells.contains(&Cell::Dead) {
                    pairs += 1;
                    mixed += u64::from(cells[0] != cells[1]);
                }
            }
        }
        (pairs > 0).then(|| 1.0 - mixed as f64 / pairs as f64)
    }
}
