//! All that the synthesizer is told. It is small, so a live clip keeps it and plays it again.

use super::{Cue, chance::Chance};
use crate::sim::{Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    Beat(Beat),
    Effect(Cue, Place),
    /// The music comes home.
    Finale,
}

impl Sound {
    /// A beat that lies `share` of the way to a finale.
    pub fn building(self, share: f32) -> Self {
        match self {
            Self::Beat(beat) => Self::Beat(Beat {
                build: Some(share),
                ..beat
            }),
            other => other,
        }
    }

    /// `view` is the cells that are on the screen.
    pub fn effect(cue: Cue, view: Rect) -> Self {
        let place = cue.place().map(|at| Place::of(at, view));
        Self::Effect(cue, place.unwrap_or_default())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timed {
    pub seconds: f64,
    pub sound: Sound,
}

/// Where something is on the screen, from -1 to 1 each way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub(super) right: f32,
    pub(super) up: f32,
}

impl Place {
    pub(super) fn of(point: Point, view: Rect) -> Self {
        let along = |offset: i64, length: i64| {
            ((2.0 * offset as f32 + 1.0) / length as f32 - 1.0).clamp(-1.0, 1.0)
        };
        Self {
            right: along(point.x - view.x, view.width),
            up: -along(point.y - view.y, view.height),
        }
    }
}

/// What one board sounds like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    /// How many came before it, from generation 0.
    pub(super) number: u64,
    /// Until the next.
    pub(super) seconds: f32,
    pub(super) seed: Chance,
    /// Of the world's rules, unless they are the article's.
    pub(super) character: Option<Chance>,
    /// How far the music has come on its way to a finale, from 0 to 1.
    pub(super) build: Option<f32>,
    pub(super) polarization: f32,
    /// Of the cells where most is happening. It comes round again when they do.
    pub(super) fingerprint: Chance,
    pub(super) blue: Side,
    pub(super) red: Side,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Side {
    pub population: f32,
    /// The cells that were not alive two beats ago. So blinkers count for nothing.
    pub newborn: f32,
    /// Of one of those, or failing that of any cell.
    pub place: Place,
}

impl Beat {
    pub(super) fn population(&self) -> f32 {
        self.blue.population + self.red.population
    }

    /// How far to the right its life lies.
    pub(super) fn right(&self) -> f32 {
        let moment = |side: Side| side.population * side.place.right;
        (moment(self.blue) + moment(self.red)) / self.population()
    }

    pub(super) fn newborn(&self) -> f32 {
        self.blue.newborn + self.red.newborn
    }
}
