//! What a revolution and a strike look like in the lit themes. Each is a function of its place and its age alone.

use std::f64::consts::TAU;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    Patch, Rgb, Spot,
    lens::Lens,
    marks::{Disc, Ring},
};
use crate::sim::{Point, Rect, Revolution};

/// The wave and the sparks are gone by then. The mark that a strike leaves stays longer.
pub const WAVE_SECONDS: f64 = 0.9;
const SPARKS: u64 = 44;
const COMETS: u32 = 3;
const GENERATIONS_A_TURN: f64 = 60.0;
/// After so many generations, each comet is where the next one was.
pub const COMET_PERIOD: f64 = GENERATIONS_A_TURN / COMETS as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    Full,
    /// A few sparks. While one wave is still out, a second would be a flashing hazard.
    Slight,
}

/// A point of light with a soft edge.
fn spark(patch: &mut Patch, clip: Rect, at: Spot, radius: f64, colour: Rgb, opacity: f32) {
    let square = Rect::spanning(at.cell(), at.cell()).grown((2.0 * radius) as i64 + 1);
    let Some(square) = square.intersection(clip) else {
        return;
    };
    patch.cover(square);
    let left = (square.x as f64 + 0.5 - at.x) as f32;
    let falloff = (0.25 / (radius * radius)) as f32;
    for y in square.y..square.bottom() {
        let down = (y as f64 + 0.5 - at.y) as f32;
        for (column, x) in (0u16..).zip(square.x..square.right()) {
            let across = left + f32::from(column);
            let nearness = 1.0 - (across * across + down * down) * falloff;
            if nearness > 0.0 {
                let light = nearness.powi(3);
                let colour = colour.towards(Rgb::WHITE, 0.8 * light);
                patch.blend(Point::new(x, y), colour, opacity * (1.5 * light).min(1.0));
            }
        }
    }
}

fn on_circle(centre: Spot, radius: f64, angle: f64) -> Spot {
    Spot {
        x: centre.x + radius * angle.cos(),
        y: centre.y + radius * angle.sin(),
    }
}

/// One of the lights that run round a ring, with its tail. `turn` is in whole turns.
pub fn comet(patch: &mut Patch, lens: Lens, revolution: &Revolution, turn: f64) {
    let Some(disc) = Disc::of(revolution, lens) else {
        return;
    };
    let unit = patch.unit().max(0.5);
    let tail = (disc.radius * TAU / f64::from(3 * COMETS)).min(70.0 * unit);
    let steps = (tail / (2.0 * unit)) as u32;
    let along = |share: f64| {
        on_circle(
            disc.centre,
            disc.radius,
            turn * TAU - (1.0 - share) * tail / disc.radius,
        )
    };
    // Growing the patch once is quicker than growing it for each spark.
    let ends = Rect::spanning(along(0.0).cell(), along(1.0).cell());
    patch.cover_within(ends.grown((14.0 * unit) as i64 + 2), disc.clip);
    for step in 1..=steps {
        let share = f64::from(step) / f64::from(steps);
        let radius = unit * (1.4 + 2.4 * share.powi(3));
        spark(
            patch,
            disc.clip,
            along(share),
            radius,
            disc.colour,
            share as f32,
        );
    }
}

/// Where each comet of a ring is, at a generation that may have a fraction.
pub fn comet_turns(generation: f64) -> impl Iterator<Item = f64> {
    (0..COMETS).map(move |index| {
        (generation / GENERATIONS_A_TURN).fract() + f64::from(index) / f64::from(COMETS)
    })
}

/// The shock wave and sparks of a strike, `age` seconds after it.
pub fn burst(patch: &mut Patch, lens: Lens, revolution: &Revolution, age: f64, force: Force) {
    let Some(disc) = Disc::of(revolution, lens) else {
        return;
    };
    let unit = patch.unit().max(0.5);
    let left = (1.0 - age / WAVE_SECONDS).max(0.0);
    let flown = 1.0 - left.powi(3);
    let reach = 60.0 * unit + (0.5 * disc.radius).min(70.0 * unit);
    let centre = disc.centre;
    let wave = Ring {
        centre,
        radius: disc.radius + reach * flown,
        width: 3.5 * unit * left,
        halo: 16.0 * unit,
        colour: disc.colour,
        opacity: (left * left.sqrt()) as f32,
    };
    patch.cover_within(
        Rect::spanning(centre.cell(), centre.cell())
            .grown((wave.radius + 0.4 * reach + wave.halo) as i64),
        disc.clip,
    );
    let sparks = match force {
        Force::Full => {
            wave.draw(patch, disc.clip);
            SPARKS
        }
        Force::Slight => SPARKS / 8,
    };
    for index in 0..sparks {
        let [angle, speed, size] = chances(revolution.centre(), index);
        let distance = disc.radius * (0.5 + 0.5 * speed) + 1.4 * reach * speed * flown;
        let at = on_circle(centre, distance, angle * TAU);
        spark(
            patch,
            disc.clip,
            at,
            unit * (1.2 + 2.6 * size * left),
            disc.colour,
            (2.0 * left).min(1.0) as f32,
        );
    }
}

/// Three numbers from 0 to 1 that belong to one spark of a strike at this place.
fn chances(at: Point, spark: u64) -> [f64; 3] {
    let hash = xxh3_64_with_seed(
        [at.x.to_le_bytes(), at.y.to_le_bytes()].as_flattened(),
        spark,
    );
    [0, 16, 32].map(|shift| f64::from((hash >> shift) as u16) / 65536.0)
}
