//! The paper that is thrown for a winner, from the frame's two lower corners. It is a function of its age alone.

use std::{cmp::Ordering, f64::consts::TAU};

use tiny_skia::PathBuilder;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Colours, Patch, Rgb, Spot};
use crate::{history::Tint, sim::Census};

const SECONDS: f64 = 3.5;
const PAPERS: u64 = 150;
/// Half the length of one, as a share of the frame's shorter side.
const SIZE: f64 = 0.013;
/// The air takes all but a third of a paper's speed in so many seconds.
const SLOWING_SECONDS: f64 = 0.32;
/// In heights of the frame a second.
const FALL: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confetti {
    tint: Tint,
    /// In seconds.
    age: f64,
}

pub struct Paper {
    pub corners: [Spot; 4],
    pub colour: Rgb,
}

impl Confetti {
    /// A draw has none.
    pub fn for_leader(census: Census, age: f64) -> Option<Self> {
        let tint = match census.blue.cmp(&census.red) {
            Ordering::Greater => Tint::Blue,
            Ordering::Less => Tint::Red,
            Ordering::Equal => return None,
        };
        Self::of(tint, age)
    }

    /// None once it has all fallen.
    pub fn of(tint: Tint, age: f64) -> Option<Self> {
        (0.0..SECONDS).contains(&age).then_some(Self { tint, age })
    }

    pub fn opacity(self) -> f32 {
        (SECONDS - self.age).min(1.0) as f32
    }

    /// In a frame of this size, in any unit.
    pub fn papers(self, frame: Spot, colours: Colours) -> impl Iterator<Item = Paper> {
        let side = colours.of_tint(self.tint);
        let inks = [side, side.towards(colours.ink, 0.5), side, colours.ink];
        let size = SIZE * frame.x.min(frame.y);
        let flown = 1.0 - (-self.age / SLOWING_SECONDS).exp();
        (0..PAPERS).map(move |number| {
            let [reach, rise, weight, phase] = [0, 1, 2, 3].map(|draw| {
                xxh3_64_with_seed(&number.to_le_bytes(), draw) as f64 / u64::MAX as f64
            });
            let flutter = TAU * (phase + (0.6 + 0.6 * weight) * self.age);
            let inwards = (0.62 * reach + 0.015 * flutter.sin()) * flown;
            let across = if number % 2 == 0 {
                inwards
            } else {
                1.0 - inwards
            };
            let down = 1.0 - (0.4 + 0.8 * rise) * flown + FALL * (0.6 + weight) * self.age;
            let breadth = size * (0.25 + 0.45 * flutter.cos().abs());
            let (sine, cosine) = (TAU * phase + 0.5 * flutter).sin_cos();
            let corner = |(along, aside): (f64, f64)| Spot {
                x: across * frame.x + along * size * cosine - aside * breadth * sine,
                y: down * frame.y + along * size * sine + aside * breadth * cosine,
            };
            Paper {
                corners: [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner),
                colour: inks[(number / 2) as usize % inks.len()],
            }
        })
    }

    pub(super) fn draw(self, patch: &mut Patch, colours: Colours) {
        let viewport = patch.viewport();
        let frame = Spot {
            x: viewport.width.into(),
            y: viewport.height.into(),
        };
        patch.cover(viewport.rect());
        for Paper { corners, colour } in self.papers(frame, colours) {
            let [first, others @ ..] = corners;
            let mut path = PathBuilder::new();
            path.move_to(first.x as f32, first.y as f32);
            for corner in others {
                path.line_to(corner.x as f32, corner.y as f32);
            }
            if let Some(path) = path.finish() {
                patch.fill(&path, colour, self.opacity());
            }
        }
    }
}
