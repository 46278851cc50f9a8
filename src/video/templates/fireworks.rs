//! Bursts of sparks around what a reveal has shown. Each generation stamps their heads, and the world's rule fades the trails.

use std::{f64::consts::TAU, ops::Range, sync::Arc};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::clearance::Clearance;
use crate::{
    history::Event,
    sim::{Action, Cell, Cells, Pattern, Point, Seed},
};

/// Nothing is born or survives, and a dead cell glows for four generations.
pub const SKY_RULE: &str = "B/S/C6";
/// The figure stays readable, since no spark comes nearer than so many cells.
pub const MARGIN: f64 = 3.0;
const GENERATIONS_BETWEEN_BURSTS: usize = 3;
const GENERATIONS_OF_A_BURST: u64 = 13;
/// A clip can be very long, and each generation of a burst is an event.
const MAX_BURSTS: usize = 200;
const SPARKS: u32 = 18;
/// Of the world's shorter side.
const LARGEST_RADIUS: f64 = 0.27;
const PLACES_TRIED: usize = 12;

struct Burst {
    start: u64,
    centre: Point,
    radius: f64,
    side: Cell,
}

impl Burst {
    /// Where a spark is, so many generations after the start. It slows, and sinks a little.
    fn spark(&self, number: u32, age: f64) -> Point {
        let progress = age / GENERATIONS_OF_A_BURST as f64;
        let range = if number.is_multiple_of(2) { 1.0 } else { 0.68 };
        let flown = range * self.radius * (1.0 - (1.0 - progress).powf(1.7));
        let (down, across) = (TAU * f64::from(number) / f64::from(SPARKS)).sin_cos();
        let sunk = 0.14 * self.radius * progress * progress;
        self.centre
            + Point::new(
                (across * flown).round() as i64,
                (down * flown + sunk).round() as i64,
            )
    }

    /// The cells that its sparks pass in a generation.
    fn cells(&self, generation: u64) -> impl Iterator<Item = Point> {
        const STEPS: u32 = 6;
        let age = (generation - self.start) as f64;
        (0..SPARKS).flat_map(move |number| {
            (1..=STEPS)
                .map(move |step| self.spark(number, age + f64::from(step) / f64::from(STEPS)))
        })
    }
}

/// Each takes the roomiest of a few places, clear of the figure and of the bursts that still fly.
fn bursts(clearance: &Clearance, generations: Range<u64>, seed: Seed) -> Vec<Burst> {
    let area = clearance.area();
    let largest = LARGEST_RADIUS * area.width.min(area.height) as f64;
    let mut random = ChaCha8Rng::seed_from_u64(seed.get());
    let mut bursts: Vec<Burst> = Vec::new();
    let starts = generations.step_by(GENERATIONS_BETWEEN_BURSTS);
    let sides = [Cell::Blue, Cell::Red].into_iter().cycle();
    for (start, side) in starts.take(MAX_BURSTS).zip(sides) {
        let room = |centre: Point| {
            let flying = bursts
                .iter()
                .filter(|other| other.start + GENERATIONS_OF_A_BURST > start);
            let to_others = flying.map(|other| {
                let Point { x, y } = other.centre - centre;
                0.7 * (x as f64).hypot(y as f64)
            });
            let far = area.bottom_right() - centre;
            let to_edge = centre.x.min(centre.y).min(far.x).min(far.y) as f64;
            to_others
                .chain([clearance.at(centre) - MARGIN, 1.6 * to_edge])
                .fold(largest, f64::min)
        };
        let places = (0..PLACES_TRIED).map(|_| {
            Point::new(
                random.random_range(0..area.width),
                random.random_range(0..area.height),
            )
        });
        let centre = places
            .max_by(|&one, &other| room(one).total_cmp(&room(other)))
            .expect("places were tried");
        let radius = room(centre).max(0.4 * largest);
        bursts.push(Burst {
            start,
            centre,
            radius,
            side,
        });
    }
    bursts
}

pub fn events(clearance: &Clearance, generations: Range<u64>, seed: Seed) -> Vec<Event> {
    let bursts = bursts(clearance, generations.clone(), seed);
    let is_clear = |&cell: &Point| clearance.area().contains(cell) && clearance.at(cell) > MARGIN;
    let stamp = |generation: u64| {
        let mut sparks = Pattern::default();
        let is_flying = |burst: &&Burst| {
            (burst.start..burst.start + GENERATIONS_OF_A_BURST).contains(&generation)
        };
        for burst in bursts.iter().filter(is_flying) {
            for cell in burst.cells(generation).filter(is_clear) {
                sparks.add_cell(cell, burst.side);
            }
        }
        (sparks.tile_count() > 0).then(|| Event {
            generation,
            action: Action::Stamp {
                pattern: Arc::new(sparks),
                at: Point::default(),
            },
        })
    };
    let end = bursts
        .last()
        .map_or(0, |last| last.start + GENERATIONS_OF_A_BURST);
    (generations.start..end.min(generations.end))
        .filter_map(stamp)
        .collect()
}
