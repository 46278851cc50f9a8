//! What a glance at the board tells: where red lies deepest, and where it lies in pockets.

use crate::{
    game::tides::{Shape, board::WideView},
    sim::{Cells, Point, Rect},
};

/// A step to a side and a step to a corner, in a distance that is nearly round.
const STRAIGHT: i32 = 3;
const DIAGONAL: i32 = 4;
/// Only every so many cells is a place to strike.
const SPACING: usize = 2;
/// A pocket with fewer red cells is not worth a strike.
const LEAST_POCKET: i32 = 12;

/// A number for each cell of the wide board, and for a border of one cell round it.
struct Field {
    stride: usize,
    numbers: Vec<i32>,
}

impl Field {
    fn filled(area: Rect, number: i32) -> Self {
        let stride = area.width as usize + 2;
        Self {
            stride,
            numbers: vec![number; stride * (area.height as usize + 2)],
        }
    }

    fn index(&self, point: Point) -> usize {
        (point.y + 1) as usize * self.stride + (point.x + 1) as usize
    }

    fn at(&self, point: Point) -> i32 {
        self.numbers[self.index(point)]
    }

    /// Lowers each number to the distance from a 0, by way of the cells before it.
    fn spread(&mut self) {
        let stride = self.stride;
        for row in 1..self.numbers.len() / stride - 1 {
            let (above, rest) = self.numbers[(row - 1) * stride..].split_at_mut(stride);
            for x in 1..stride - 1 {
                let straight = rest[x - 1].min(above[x]) + STRAIGHT;
                let diagonal = above[x - 1].min(above[x + 1]) + DIAGONAL;
                rest[x] = rest[x].min(straight).min(diagonal);
            }
        }
    }

    /// Makes each number the sum of all that lie above it and to its left, itself included.
    fn accumulate(&mut self) {
        let stride = self.stride;
        for row in 1..self.numbers.len() / stride {
            let (above, rest) = self.numbers[(row - 1) * stride..].split_at_mut(stride);
            let mut sum = 0;
            for x in 0..stride {
                sum += rest[x];
                rest[x] = sum + above[x];
            }
        }
    }
}

pub struct Survey {
    area: Rect,
    shape: Shape,
    /// Of the strikes that places are sought for.
    strength: i64,
    /// The distance to the nearest blue cell.
    depth: Field,
    red_sums: Field,
}

impl Survey {
    pub fn of(board: WideView<'_>, strength: u32) -> Self {
        let area = board.area();
        let mut depth = Field::filled(area, i32::MAX / 2);
        let mut red_sums = Field::filled(area, 0);
        for (key, tile) in board.world.tiles() {
            let corner = key.rect().top_left();
            for (y, (&alive, &red)) in (0..).zip(tile.alive.iter().zip(tile.red.iter())) {
                let mut rest = alive;
                while rest != 0 {
                    let x = rest.trailing_zeros();
                    rest &= rest - 1;
                    let index = depth.index(board.shape.orient(corner + Point::new(x.into(), y)));
                    if red >> x & 1 == 1 {
                        red_sums.numbers[index] = 1;
                    } else {
                        depth.numbers[index] = 0;
                    }
                }
            }
        }
        for _ in 0..2 {
            depth.spread();
            depth.numbers.reverse();
        }
        red_sums.accumulate();
        Self {
            area,
            shape: board.shape,
            strength: strength.into(),
            depth,
            red_sums,
        }
    }

    fn red_around(&self, centre: Point, reach: i64) -> i32 {
        let left = (centre.x - reach).max(0) - 1;
        let top = (centre.y - reach).max(0) - 1;
        let right = (centre.x + reach).min(self.area.width - 1);
        let bottom = (centre.y + reach).min(self.area.height - 1);
        let sum = |x, y| self.red_sums.at(Point::new(x, y));
        sum(right, bottom) - sum(left, bottom) - sum(right, top) + sum(left, top)
    }

    /// The places that have a worth, best first, and each clear of those before it.
    fn best(
        &self,
        margin: i64,
        worth: impl Fn(Point) -> Option<i32>,
    ) -> impl Iterator<Item = Point> {
        let area = self.area.grown(-margin);
        let mut places = Vec::new();
        for y in (area.y..area.bottom()).step_by(SPACING) {
            for x in (area.x..area.right()).step_by(SPACING) {
                let place = Point::new(x, y);
                places.extend(worth(place).map(|worth| (place, worth)));
            }
        }
        std::iter::from_fn(move || {
            let &(best, _) = places.iter().max_by_key(|(_, worth)| worth)?;
            places.retain(|(place, _)| place.moves_to(best) > 2 * self.strength as u64);
            Some(self.shape.orient(best))
        })
    }

    /// The places farthest from any blue cell, of those where a whole strike fits on the board.
    pub fn deepest_red(&self) -> impl Iterator<Item = Point> {
        self.best(self.strength, |place| {
            (self.red_around(place, 2) > 0).then(|| self.depth.at(place))
        })
    }

    /// The places where a strike covers much red, and leaves little of it beside.
    pub fn pockets(&self) -> impl Iterator<Item = Point> {
        self.best(0, |place| {
            let inside = self.red_around(place, self.strength * 3 / 4);
            let beside = self.red_around(place, self.strength + 3) - inside;
            (inside >= LEAST_POCKET && inside > beside).then_some(inside - beside)
        })
    }
}
