//! The end of the life step on ground that flows: each living cell moves one along.

use super::Patchwork;
use crate::sim::{
    Cell, Cells, Heading, Pattern, Point, Rect, Rows, Settings, TILE, TileKey, Vectors, set_bits,
};

/// Cells of one tile that have left their places.
#[derive(Clone)]
pub struct Afloat {
    key: TileKey,
    heading: Heading,
    alive: Rows,
    red: Rows,
}

/// A plane one cell further on: what stays in its tile, and what enters the next.
#[inline(always)]
fn carried(plane: &Rows, heading: Heading) -> [Rows; 2] {
    let mut within = Rows::ZERO;
    let mut onward = Rows::ZERO;
    match heading {
        Heading::East => {
            within = Rows(plane.map(|row| row << 1));
            onward = Rows(plane.map(|row| row >> (TILE - 1)));
        }
        Heading::West => {
            within = Rows(plane.map(|row| row >> 1));
            onward = Rows(plane.map(|row| row << (TILE - 1)));
        }
        Heading::South => {
            within[1..].copy_from_slice(&plane[..TILE - 1]);
            onward[0] = plane[TILE - 1];
        }
        Heading::North => {
            within[..TILE - 1].copy_from_slice(&plane[1..]);
            onward[TILE - 1] = plane[0];
        }
    }
    [within, onward]
}

/// The line of cells from which a step this way leaves the world.
fn last_line(world: Rect, heading: Heading) -> Rect {
    match heading {
        Heading::East => Rect::new(world.right() - 1, 0, 1, world.height),
        Heading::South => Rect::new(0, world.bottom() - 1, world.width, 1),
        Heading::West => Rect::new(0, 0, 1, world.height),
        Heading::North => Rect::new(0, 0, world.width, 1),
    }
}

impl Patchwork {
    pub(super) fn flow(&mut self, settings: &Settings) {
        let mut afloat = std::mem::take(&mut self.afloat);
        Vectors::best().run(
            #[inline(always)]
            || {
                self.lift(&mut afloat);
                for &heading in Heading::ALL {
                    let mut crossing = Pattern::default();
                    for cells in afloat.iter_mut().filter(|cells| cells.heading == heading) {
                        self.take_off_edge(cells, settings, &mut crossing);
                        let [alive, onward_alive] = carried(&cells.alive, heading);
                        let [red, onward_red] = carried(&cells.red, heading);
                        self.land(cells.key, &alive, &red);
                        let step = heading.step();
                        self.land(cells.key.offset(step.x, step.y), &onward_alive, &onward_red);
                    }
                    for (key, cells) in crossing.tiles() {
                        self.land(key, cells.alive, cells.red);
                    }
                }
            },
        );
        afloat.clear();
        self.afloat = afloat;
    }

    #[inline(always)]
    fn lift(&mut self, afloat: &mut Vec<Afloat>) {
        for (plot, tile) in self.plots.iter().zip(&mut self.present) {
            for part in &plot.parts {
                let Some(heading) = part.law.flow else {
                    continue;
                };
                let alive = tile.view().living().and(part.mask());
                afloat.push(Afloat {
                    key: plot.key,
                    heading,
                    alive,
                    red: tile.red.and(&alive),
                });
                tile.alive = tile.alive.without(&alive);
                tile.red = tile.red.without(&alive);
            }
        }
    }

    /// Cells that are about to leave the world go to `crossing`, where the edges are joined.
    fn take_off_edge(&self, cells: &mut Afloat, settings: &Settings, crossing: &mut Pattern) {
        let Some(line) = cells
            .key
            .rect()
            .intersection(last_line(self.area, cells.heading))
        else {
            return;
        };
        let leaving = cells.alive.and(&cells.key.mask(line));
        for (row, &word) in leaving.iter().enumerate() {
            for column in set_bits(word) {
                let from = cells.key.rect().top_left() + Point::new(column.into(), row as i64);
                if let Some(to) = settings
                    .edges
                    .cell_beyond(settings.size, from + cells.heading.step())
                {
                    let is_red = cells.red[row] >> column & 1 == 1;
                    crossing.add_cell(to, if is_red { Cell::Red } else { Cell::Blue });
                }
            }
        }
        cells.alive = cells.alive.without(&leaving);
    }

    /// A cell takes the place of what it lands on, but is lost on fixed ground.
    #[inline(always)]
    fn land(&mut self, key: TileKey, alive: &Rows, red: &Rows) {
        let index = self.index_within(key);
        let landed = self.plots[index].unfixed(alive);
        if landed.is_clear() {
            return;
        }
        let tile = &mut self.present[index];
        tile.alive = tile.alive.or(&landed);
        tile.red = tile.red.without(&landed).or(&red.and(&landed));
        for plane in &mut tile.ages {
            *plane = plane.without(&landed);
        }
    }
}
