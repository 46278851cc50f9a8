//! The first coat of a country: its open land.

use std::f32::consts::TAU;

use super::{
    Country,
    easel::{Dab, Easel, Paint, SHADOW, Scale},
    landscape::{Grain, Soil},
    plane::{Plane, draws, share},
};
use crate::{
    paint::Rgb,
    sim::{Point, Rect},
};

// In cells.
const SWELL: usize = 7;
const RIPPLE: usize = 2;
const FIELD_WIDTH: f32 = 13.0;
const FIELD_HEIGHT: f32 = 9.0;
/// At most one tuft or stone lies in a square of this side.
const PATCH: i64 = 2;

/// The land rises in three terraces, with soft steps between them.
fn terraced(height: f32) -> f32 {
    let step = |at: f32| ((height - at) / 0.025 + 0.5).clamp(0.0, 1.0);
    0.3 * (step(0.43) + step(0.57)) + 0.4 * height
}

/// Each field has a tone and furrows of its own, and a hedge round it.
fn field(soil: &Soil, scale: Scale, x: f32, y: f32, seed: u64) -> Rgb {
    let row = (y / FIELD_HEIGHT).floor();
    let x = x + 0.37 * FIELD_WIDTH * row;
    let column = (x / FIELD_WIDTH).floor();
    let [tone, way, ..] = draws(Point::new(column as i64, row as i64), seed);
    let to_hedge =
        |place: f32, length: f32| length / 2.0 - (place.rem_euclid(length) - length / 2.0).abs();
    let hedge = scale.cover(0.22 - to_hedge(x, FIELD_WIDTH).min(to_hedge(y, FIELD_HEIGHT)));
    let furrow = scale.cover(0.14 - to_hedge(if way % 2 == 0 { x } else { y }, 0.9));
    let crop = soil.low.towards(soil.high, share(tone).powi(2));
    crop.towards(SHADOW, 0.07 * furrow + 0.2 * hedge)
}

fn tuft(scale: Scale, x: f32, y: f32) -> f32 {
    let blade = |lean: f32| (0.06 - (x - lean * (0.25 - y)).abs()).min(0.22 - y.abs());
    scale.cover(blade(-0.55).max(blade(0.0)).max(blade(0.55)))
}

/// Small things, each within its own patch.
fn litter(easel: &mut Easel, soil: &Soil, seed: u64) {
    let scale = easel.scale;
    let side = PATCH * scale.0 as i64;
    let patches = Rect::new(0, 0, easel.area.width / side, easel.area.height / side);
    for patch in patches.points() {
        let [luck, across, down, tone, ..] = draws(patch, seed);
        if share(luck) > 0.3 {
            continue;
        }
        let along = |patch: i64, draw: u8| (PATCH * patch) as f32 + 0.5 + share(draw);
        let (middle_x, middle_y) = (along(patch.x, across), along(patch.y, down));
        let ink = if tone % 2 == 0 { Rgb::WHITE } else { SHADOW };
        let pixels = Rect::new(patch.x * side, patch.y * side, side, side);
        easel.coat(pixels, |Dab { x, y, .. }, under| {
            let (x, y) = (x - middle_x, y - middle_y);
            if soil.grain == Grain::Grass {
                return under.tinged(ink, 0.16 * tuft(scale, x, y));
            }
            let stone =
                |lift: f32| scale.cover(0.14 + 0.18 * share(tone) - x.hypot(1.5 * (y + lift)));
            under
                .shaded(0.25 * stone(-0.1))
                .tinged(soil.high.towards(Rgb::WHITE, 0.1), stone(0.0))
        });
    }
}

pub fn paint(easel: &mut Easel, country: &Country) {
    let (scale, soil) = (easel.scale, country.landscape.soil());
    let swells = Plane::noise(easel.area, SWELL * scale.0, country.seed);
    let ripples = Plane::noise(easel.area, RIPPLE * scale.0, !country.seed);
    easel.coat(easel.area, |Dab { pixel, x, y }, _| {
        let (swell, ripple) = (swells.at(pixel), ripples.at(pixel));
        let rolling = || {
            let height = terraced(0.84 * swell + 0.16 * ripple);
            soil.low.towards(soil.high, height)
        };
        let colour = match soil.grain {
            Grain::Grass | Grain::Stones => rolling(),
            Grain::Fields => {
                let bend = 2.0 * swell + 0.3 * ripple;
                field(&soil, scale, x + 0.12 * y + bend, y + bend, country.seed)
            }
            Grain::Dunes => {
                let crest = (TAU * (0.07 * x + 0.26 * y + 2.0 * swell)).sin();
                let light = scale.cover(0.6 * (crest - 1.35 + ripple));
                rolling().towards(Rgb::WHITE, 0.09 * light)
            }
        };
        Paint {
            colour,
            staining: 1.0,
        }
    });
    if matches!(soil.grain, Grain::Grass | Grain::Stones) {
        litter(easel, &soil, country.seed);
    }
}
