//! A number for each cell of a board. Enlarged to pixels, its level lines are the smooth outlines of the cells' shapes.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::sim::{Point, Rect};

/// Eight random bytes, which are always the same for a place and a seed.
pub fn draws(at: Point, seed: u64) -> [u8; 8] {
    let place = (at.x as u32, at.y as u32);
    let key = u64::from(place.0) << 32 | u64::from(place.1);
    xxh3_64_with_seed(&key.to_le_bytes(), seed).to_le_bytes()
}

/// From 0 to 1.
pub fn share(draw: u8) -> f32 {
    f32::from(draw) / f32::from(u8::MAX)
}

/// Past its edges, the last value goes on.
#[derive(Clone)]
pub struct Plane {
    width: usize,
    height: usize,
    values: Vec<f32>,
}

/// One of the values that a new one is mixed from.
#[derive(Clone, Copy)]
struct Tap {
    source: usize,
    weight: f32,
}

/// Of a cubic B-spline, for a place that lies `past` of the way from the second of four values to the third.
fn spline_weights(past: f32) -> [f32; 4] {
    let outer = |near: f32| near.powi(3) / 6.0;
    let inner = |far: f32| 2.0 / 3.0 - far * far + far.powi(3) / 2.0;
    [
        outer(1.0 - past),
        inner(past),
        inner(1.0 - past),
        outer(past),
    ]
}

fn taps<const COUNT: usize>(first: i64, weights: [f32; COUNT], length: usize) -> [Tap; COUNT] {
    std::array::from_fn(|step| Tap {
        source: (first + step as i64).clamp(0, length as i64 - 1) as usize,
        weight: weights[step],
    })
}

impl Plane {
    /// The board begins at 0,0.
    pub fn of(board: Rect, value: impl FnMut(Point) -> f32) -> Self {
        Self {
            width: board.width as usize,
            height: board.height as usize,
            values: board.points().map(value).collect(),
        }
    }

    /// Rolling values from 0 to 1 for each pixel of a picture, with a swell about every `pitch` pixels.
    pub fn noise(picture: Rect, pitch: usize, seed: u64) -> Self {
        let count = |pixels: i64| pixels / pitch as i64 + 1;
        let lattice = Rect::new(0, 0, count(picture.width), count(picture.height));
        Self::of(lattice, |node| share(draws(node, seed)[0])).enlarged(pitch)
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    #[inline]
    pub fn at(&self, Point { x, y }: Point) -> f32 {
        let within = |place: i64, length: usize| place.clamp(0, length as i64 - 1) as usize;
        self.values[within(y, self.height) * self.width + within(x, self.width)]
    }

    /// Whole numbers are the middles of cells.
    pub fn between(&self, x: f32, y: f32) -> f32 {
        let corner = Point::new(x.floor() as i64, y.floor() as i64);
        let mixed = |from: f32, to: f32, place: f32| from + (to - from) * (place - place.floor());
        let [upper, lower] = [corner, corner + Point::new(0, 1)]
            .map(|left| mixed(self.at(left), self.at(left + Point::new(1, 0)), x));
        mixed(upper, lower, y)
    }

    /// `taps_of` gives those of each new column or row, from the length of the old ones.
    fn resampled<const COUNT: usize>(&self, taps_of: impl Fn(usize) -> Vec<[Tap; COUNT]>) -> Self {
        let (columns, rows) = (taps_of(self.width), taps_of(self.height));
        let mut widened = Vec::with_capacity(columns.len() * self.height);
        for row in self.values.chunks(self.width) {
            let mixed = |taps: &[Tap; COUNT]| -> f32 {
                taps.iter().map(|tap| tap.weight * row[tap.source]).sum()
            };
            widened.extend(columns.iter().map(mixed));
        }
        let mut values = vec![0.0; columns.len() * rows.len()];
        for (row, taps) in values.chunks_mut(columns.len()).zip(&rows) {
            for tap in taps {
                for (value, old) in row.iter_mut().zip(&widened[tap.source * columns.len()..]) {
                    *value += tap.weight * old;
                }
            }
        }
        Self {
            width: columns.len(),
            height: rows.len(),
            values,
        }
    }

    /// Each value gives the share `spread` to each of its neighbours, so many times.
    pub fn blurred(self, spread: f32, times: usize) -> Self {
        let weights = [spread, 1.0 - 2.0 * spread, spread];
        let taps_of = |length: usize| {
            let places = 0..length as i64;
            Vec::from_iter(places.map(|place| taps(place - 1, weights, length)))
        };
        (0..times).fold(self, |plane, _| plane.resampled(taps_of))
    }

    pub fn enlarged(&self, scale: usize) -> Self {
        self.resampled(|length| {
            let of_pixel = |pixel: usize| {
                let place = (pixel as f32 + 0.5) / scale as f32 - 0.5;
                let weights = spline_weights(place - place.floor());
                taps(place.floor() as i64 - 1, weights, length)
            };
            (0..length * scale).map(of_pixel).collect()
        })
    }
}
