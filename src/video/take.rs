//! What the player saw, by the clock: which board, through which camera, and where the pointer was.

use std::collections::VecDeque;

use crate::{
    history::Moment,
    paint::{Camera, Spot},
    sim::Revolution,
};

#[derive(Clone)]
pub struct Beat {
    pub seconds: f64,
    pub moment: Moment,
    pub speed: f64,
    pub camera: Camera,
    /// The width and height, in the camera's pixels, of what a clip must show.
    pub extent: Spot,
    pub pointer: Option<Spot>,
    /// The ring that followed the pointer.
    pub aim: Option<Revolution>,
    pub clicked: bool,
}

#[derive(Clone, Default)]
pub struct Take {
    beats: VecDeque<Beat>,
}

impl Take {
    pub fn push(&mut self, beat: Beat) {
        self.beats.push_back(beat);
    }

    /// Drops what is not needed to show `seconds` and all after it.
    pub fn forget_before(&mut self, seconds: f64) {
        self.beats
            .drain(..self.count_up_to(seconds).saturating_sub(1));
    }

    pub fn first_second(&self) -> Option<f64> {
        self.beats.front().map(|beat| beat.seconds)
    }

    fn count_up_to(&self, seconds: f64) -> usize {
        self.beats.partition_point(|beat| beat.seconds <= seconds)
    }

    /// What was on the screen at `seconds`.
    pub(super) fn at(&self, seconds: f64) -> Option<&Beat> {
        self.beats.get(self.count_up_to(seconds).saturating_sub(1))
    }

    pub(super) fn between(&self, from: f64, to: f64) -> impl Iterator<Item = &Beat> {
        self.beats
            .range(self.count_up_to(from)..self.count_up_to(to))
    }
}
