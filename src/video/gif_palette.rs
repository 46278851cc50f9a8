//! A GIF's 255 colours. They are made from the painter's own and serve all frames, so nothing flickers.

use rustc_hash::FxHashMap;

use crate::paint::{Colours, Frame, Look, Rgb};

/// An ordered dither stays the same where the picture does, so a still part of it costs nothing.
const DITHER: [[i8; 4]; 4] = [
    [-6, 1, -4, 2],
    [4, -3, 5, -1],
    [-4, 3, -5, 1],
    [6, 0, 4, -2],
];

fn flat_colours(colours: Colours) -> Vec<Rgb> {
    let Colours {
        backdrop,
        gap,
        dead,
        blue,
        red,
        accent,
        ink,
        panel,
    } = colours;
    let mut palette = vec![backdrop, gap, panel];
    for blues in 0..=12u8 {
        palette.extend(
            (0..=12 - blues)
                .map(|reds| colours.cell(f32::from(blues) / 12.0, f32::from(reds) / 12.0)),
        );
    }
    for (from, to) in [
        (panel, ink),
        (dead, accent),
        (blue, accent),
        (red, accent),
        (blue, ink),
        (red, ink),
    ] {
        palette.extend((1..=16u8).map(|step| from.towards(to, f32::from(step) / 16.0)));
    }
    palette
}

/// Mixes of the two sides' light, in finer steps where it is dim, and the same under a revolution's.
fn lit_colours(colours: Colours) -> Vec<Rgb> {
    let Colours {
        backdrop,
        dead,
        blue,
        red,
        accent,
        ink,
        panel,
        ..
    } = colours;
    let deep = |colour: Rgb| {
        Rgb(colour
            .0
            .map(|channel| (f32::from(channel).powi(2) / 255.0) as u8))
    };
    let mauve = colours.cell(0.5, 0.5);
    let mut palette = vec![Rgb([0; 3]), backdrop, dead, panel];
    let mut ramp = |from: Rgb, to: Rgb, steps: u8| {
        palette.extend(
            (1..=steps)
                .map(|step| from.towards(to, (f32::from(step) / f32::from(steps)).powf(1.3))),
        );
    };
    for side in [blue, red] {
        ramp(backdrop, side, 20);
        ramp(backdrop, deep(side), 10);
        ramp(dead, dead.towards(side, 0.5), 9);
        ramp(dead.towards(ink, 0.1), side.towards(ink, 0.2), 10);
        ramp(backdrop, side.towards(mauve, 0.5), 12);
        ramp(
            backdrop,
            deep(side).towards(deep(mauve), 0.5).towards(backdrop, 0.5),
            8,
        );
        ramp(dead.towards(accent, 0.15), side.towards(accent, 0.12), 9);
        ramp(side, accent, 6);
        ramp(dead.towards(side, 0.3), accent, 7);
        ramp(side, ink, 6);
    }
    ramp(backdrop, mauve, 14);
    ramp(backdrop, accent, 18);
    ramp(backdrop, ink, 20);
    ramp(accent, Rgb::WHITE, 4);
    palette
}

pub struct GifPalette {
    pub colours: Vec<Rgb>,
    /// Soft light would otherwise fall into bands.
    is_dithered: bool,
    nearest: FxHashMap<Rgb, u8>,
}

impl GifPalette {
    pub fn new(look: &Look) -> Self {
        let colours = if look.is_flat() {
            flat_colours(look.colours())
        } else {
            lit_colours(look.colours())
        };
        Self {
            colours,
            is_dithered: !look.is_flat(),
            nearest: FxHashMap::default(),
        }
    }

    fn index_of(&mut self, wanted: Rgb) -> u8 {
        let distance = |colour: &Rgb| {
            colour
                .0
                .iter()
                .zip(wanted.0)
                .map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2))
                .sum::<u32>()
        };
        let search = || {
            self.colours
                .iter()
                .zip(0..u8::MAX)
                .min_by_key(|(colour, _)| distance(colour))
                .map_or(0, |(_, index)| index)
        };
        *self.nearest.entry(wanted).or_insert_with(search)
    }

    /// The index of a colour for each pixel.
    pub fn indexes(&mut self, frame: &Frame) -> Vec<u8> {
        let mut indexes = Vec::with_capacity(frame.pixels().len());
        if !self.is_dithered {
            for run in frame.pixels().chunk_by(|a, b| a == b) {
                indexes.resize(
                    indexes.len() + run.len(),
                    self.index_of(Rgb::of_pixel(run[0])),
                );
            }
            return indexes;
        }
        for (y, line) in frame
            .pixels()
            .chunks(frame.viewport().width as usize)
            .enumerate()
        {
            for (x, &[red, green, blue, _]) in line.iter().enumerate() {
                // Dropping the lowest bits keeps the table of colours seen small.
                let shifted =
                    |channel: u8, offset: i8| channel.saturating_add_signed(offset) & !3 | 2;
                // Red and blue are shifted apart, or the hue would still fall into bands.
                let offset = DITHER[y % 4][x % 4];
                let other = DITHER[x % 4][(y + 1) % 4];
                let wanted = Rgb([
                    shifted(red, offset),
                    shifted(green, (offset + other) / 2),
                    shifted(blue, other),
                ]);
                indexes.push(self.index_of(wanted));
            }
        }
        indexes
    }
}
