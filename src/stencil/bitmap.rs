//! A picture's pixels, and how they are resized.

use crate::sim::{Point, Rect};

/// Red, green and blue, each multiplied by the opacity, and then the opacity. All are from 0 to 1.
pub type Pixel = [f32; 4];

#[derive(Clone, Debug)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub pixels: Vec<Pixel>,
}

/// The source pixels that one resized pixel is the mean of.
struct Window {
    first: usize,
    weights: Vec<f32>,
}

/// A window is at least one source pixel wide, which smooths an enlargement.
fn windows(source: usize, target: usize) -> Vec<Window> {
    let scale = source as f32 / target as f32;
    let half = scale.max(1.0) / 2.0;
    let window = |index: usize| {
        let middle = (index as f32 + 0.5) * scale;
        let from = (middle - half).max(0.0);
        let to = (middle + half).min(source as f32);
        let overlap =
            |pixel: usize| (to.min(pixel as f32 + 1.0) - from.max(pixel as f32)) / (to - from);
        Window {
            first: from as usize,
            weights: (from as usize..to.ceil() as usize).map(overlap).collect(),
        }
    };
    (0..target).map(window).collect()
}

fn add(sum: &mut Pixel, pixel: &Pixel, weight: f32) {
    for (sum, channel) in sum.iter_mut().zip(pixel) {
        *sum += channel * weight;
    }
}

impl Bitmap {
    pub fn clear(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            pixels: vec![Pixel::default(); width * height],
        }
    }

    /// The rows of a resized picture, one at a time. `source` gives a pixel by its column and row.
    pub(super) fn resized_rows(
        [width, height]: [usize; 2],
        [across, down]: [usize; 2],
        source: impl Fn(usize, usize) -> Pixel,
    ) -> impl Iterator<Item = Vec<Pixel>> {
        let columns = windows(width, across);
        windows(height, down).into_iter().map(move |rows| {
            let mut line = vec![Pixel::default(); width];
            for (y, &weight) in (rows.first..).zip(&rows.weights) {
                for (x, sum) in line.iter_mut().enumerate() {
                    add(sum, &source(x, y), weight);
                }
            }
            let mean = |window: &Window| {
                let mut sum = Pixel::default();
                for (pixel, &weight) in line[window.first..].iter().zip(&window.weights) {
                    add(&mut sum, pixel, weight);
                }
                sum
            };
            columns.iter().map(mean).collect()
        })
    }

    pub(super) fn pixel(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.width + x]
    }

    fn rearranged(
        &self,
        width: usize,
        height: usize,
        source: impl Fn(usize, usize) -> Pixel,
    ) -> Self {
        let pixels = (0..width * height).map(|index| source(index % width, index / width));
        Self {
            width,
            height,
            pixels: pixels.collect(),
        }
    }

    /// As it is meant to be seen, given its Exif orientation from 1 to 8.
    pub(super) fn upright(self, orientation: u32) -> Self {
        let last_column = self.width - 1;
        let last_row = self.height - 1;
        let mirrored = |x: usize, y: usize| {
            self.pixel(
                if matches!(orientation, 2 | 3 | 7 | 8) {
                    last_column - x
                } else {
                    x
                },
                if matches!(orientation, 3 | 4 | 6 | 7) {
                    last_row - y
                } else {
                    y
                },
            )
        };
        match orientation {
            2..=4 => self.rearranged(self.width, self.height, mirrored),
            5..=8 => self.rearranged(self.height, self.width, |x, y| mirrored(y, x)),
            _ => self,
        }
    }

    /// Without its clear margins. There is none if it is all clear.
    pub fn trimmed(&self) -> Option<Self> {
        let place =
            |index: usize| Point::new((index % self.width) as i64, (index / self.width) as i64);
        let inked = (0..self.pixels.len())
            .filter(|&index| self.pixels[index][3] > 0.0)
            .map(place);
        let area = inked.map(|at| Rect::spanning(at, at)).reduce(Rect::union)?;
        Some(
            self.rearranged(area.width as usize, area.height as usize, |x, y| {
                self.pixel(area.x as usize + x, area.y as usize + y)
            }),
        )
    }
}

/// The largest size of this shape that fits in `room`. Neither side is less than 1.
pub(super) fn fitted([width, height]: [usize; 2], room: [usize; 2]) -> [usize; 2] {
    let scale = (room[0] as f64 / width as f64).min(room[1] as f64 / height as f64);
    [width, height].map(|side| ((side as f64 * scale).round() as usize).max(1))
}
