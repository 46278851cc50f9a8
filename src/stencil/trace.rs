//! Decides which cells a picture covers, and on which side.

use super::bitmap::{Bitmap, Pixel, fitted};
use crate::sim::{Cell, Pattern, Probability, Size};

/// A picture has clear parts if its mean opacity is less than this.
const OPAQUE: f32 = 0.98;
/// Tones that lie closer than this are one colour.
const LEAST_CONTRAST: f32 = 0.15;
/// A border that is darker than this is the background of light things.
const DARK_BORDER: f32 = 0.4;
/// How much more red than blue a colour must be for the red side. A grey is blue.
const LEAST_WARMTH: f32 = 0.04;

/// How a picture becomes cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracing {
    /// How far a pixel must stand out from the background.
    pub threshold: Probability,
    pub inverts: bool,
    /// Half tones become patterns of dots.
    pub dithers: bool,
    /// Warm colours become red cells. Otherwise all are blue.
    pub takes_sides: bool,
}

impl Default for Tracing {
    fn default() -> Self {
        Self {
            threshold: Probability::HALF,
            inverts: false,
            dithers: false,
            takes_sides: false,
        }
    }
}

/// What stands out in a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    /// One colour, with nothing behind it.
    Silhouette,
    /// What is darker than the background. The tones are stretched between these two.
    Dark([f32; 2]),
    Light([f32; 2]),
}

/// A picture that is ready to be cut at any size.
#[derive(Clone, Debug)]
pub struct Stencil {
    bitmap: Bitmap,
    subject: Subject,
}

/// A full colour stands out from white as it does from black, so yellow on white is not lost.
fn darkness([red, green, blue, opacity]: Pixel) -> f32 {
    1.0 - red.min(green).min(blue) / opacity.max(f32::EPSILON)
}

fn lightness([red, green, blue, opacity]: Pixel) -> f32 {
    red.max(green).max(blue) / opacity.max(f32::EPSILON)
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0u32), |(sum, count), value| {
        (sum + f64::from(value), count + 1)
    });
    (sum / f64::from(count.max(1))) as f32
}

impl Subject {
    fn of(bitmap: &Bitmap) -> Self {
        let solid = || bitmap.pixels.iter().copied().filter(|pixel| pixel[3] > 0.5);
        let range = |tone: fn(Pixel) -> f32| {
            let mut tones: Vec<f32> = solid().map(tone).collect();
            // A few stray pixels must not set the range.
            let stray = tones.len() / 1000;
            let places = [stray, tones.len().saturating_sub(stray + 1)];
            places.map(|place| {
                if tones.is_empty() {
                    0.0
                } else {
                    *tones.select_nth_unstable_by(place, f32::total_cmp).1
                }
            })
        };
        let is_opaque = mean(bitmap.pixels.iter().map(|pixel| pixel[3])) > OPAQUE;
        let is_dark = if is_opaque {
            let across = (0..bitmap.width).flat_map(|x| [(x, 0), (x, bitmap.height - 1)]);
            let down = (0..bitmap.height).flat_map(|y| [(0, y), (bitmap.width - 1, y)]);
            mean(
                across
                    .chain(down)
                    .map(|(x, y)| lightness(bitmap.pixel(x, y))),
            ) > DARK_BORDER
        } else {
            mean(solid().map(darkness)) > mean(solid().map(lightness))
        };
        let [least, most] = range(if is_dark { darkness } else { lightness });
        match is_dark {
            _ if most - least < LEAST_CONTRAST && !is_opaque => Self::Silhouette,
            // With nothing behind it, even its palest part is not background unless it is truly pale.
            true if !is_opaque => Self::Dark([0.0, most]),
            false if !is_opaque => Self::Light([0.0, most]),
            true => Self::Dark([least, most]),
            false => Self::Light([least, most]),
        }
    }

    /// From 0 for the background to 1. What is clear stays clear, unless it is all that an inverse could show.
    fn ink(self, pixel: Pixel, tracing: Tracing) -> f32 {
        let stretched = |tone: f32, [least, most]: [f32; 2]| {
            ((tone - least) / (most - least).max(LEAST_CONTRAST)).clamp(0.0, 1.0)
        };
        let inverted = |ink: f32| if tracing.inverts { 1.0 - ink } else { ink };
        let opacity = pixel[3];
        match self {
            Self::Silhouette => inverted(opacity),
            Self::Dark(range) => opacity * inverted(stretched(darkness(pixel), range)),
            Self::Light(range) => opacity * inverted(stretched(lightness(pixel), range)),
        }
    }
}

impl Stencil {
    /// No shape is cut larger than this.
    pub const LONGEST_SIDE: u32 = 4096;

    pub fn of_picture(bitmap: Bitmap) -> Self {
        Self {
            subject: Subject::of(&bitmap),
            bitmap,
        }
    }

    /// Only the opacity counts, as with letters.
    pub fn of_outline(bitmap: Bitmap) -> Self {
        Self {
            bitmap,
            subject: Subject::Silhouette,
        }
    }

    /// The largest that it can be in `room`.
    pub fn size_in(&self, room: Size) -> Size {
        let room = [room.width, room.height].map(|side| side.min(Self::LONGEST_SIDE) as usize);
        let [width, height] =
            fitted([self.bitmap.width, self.bitmap.height], room).map(|side| side as u32);
        Size { width, height }
    }

    /// Its cells, with the picture's top left at the origin.
    pub fn cut(&self, size: Size, tracing: Tracing) -> Pattern {
        let bitmap = &self.bitmap;
        let across = size.width as usize;
        let rows = Bitmap::resized_rows(
            [bitmap.width, bitmap.height],
            [across, size.height as usize],
            |x, y| bitmap.pixel(x, y),
        );
        let threshold = (tracing.threshold.get() as f32).clamp(0.01, 0.99);
        // Floyd and Steinberg's dithering hands each cell's error on to those not yet decided.
        let mut errors_below = vec![0.0; across + 2];
        let mut cells = Pattern::default();
        for (y, row) in (0..).zip(rows) {
            let mut errors = std::mem::replace(&mut errors_below, vec![0.0; across + 2]);
            let mut states = vec![Cell::Dead; across];
            for (x, pixel) in row.into_iter().enumerate() {
                let ink = self.subject.ink(pixel, tracing);
                let is_covered = if tracing.dithers && ink > 0.0 {
                    // The threshold becomes the tone that is half dots.
                    let tone = ink.powf(0.5f32.ln() / threshold.ln()) + errors[x + 1];
                    let error = tone - f32::from(tone > 0.5);
                    errors[x + 2] += error * 7.0 / 16.0;
                    for (below, share) in errors_below[x..].iter_mut().zip([3.0, 5.0, 1.0]) {
                        *below += error * share / 16.0;
                    }
                    tone > 0.5
                } else {
                    ink >= threshold
                };
                let is_red = tracing.takes_sides && pixel[0] - pixel[2] > LEAST_WARMTH * pixel[3];
                if is_covered {
                    states[x] = if is_red { Cell::Red } else { Cell::Blue };
                }
            }
            cells.add_row(y, &states);
        }
        cells
    }
}
