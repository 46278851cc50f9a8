//! Stored boards to replay from. They are only a cache: the opening is always there to fall back on.

use std::sync::Arc;

use super::{Moment, Script};
use crate::sim::{Cells, Snapshot, World};

pub const DEFAULT_BUDGET: usize = 256 << 20;
/// Choosing and thinning look at every keyframe, so their number is bound too.
const MAX_KEYFRAMES: usize = 2048;
/// Keyframes lie about this many tile steps apart, which is a few milliseconds of work.
const WORK_BETWEEN: usize = 8192;
/// Copying a board costs a few of its generations, so they never lie closer than this.
const MIN_GENERATIONS_BETWEEN: usize = 64;

#[derive(Clone)]
pub struct Keyframe {
    pub moment: Moment,
    pub snapshot: Arc<Snapshot>,
}

#[derive(Clone)]
pub struct Keyframes {
    frames: Vec<Keyframe>,
    budget: usize,
}

impl Keyframes {
    pub fn new(budget: usize) -> Self {
        Self {
            frames: Vec::new(),
            budget,
        }
    }

    pub fn spacing(world: &World) -> u64 {
        (WORK_BETWEEN / world.tile_count().max(1)).max(MIN_GENERATIONS_BETWEEN) as u64
    }

    pub fn bytes(&self) -> usize {
        self.frames
            .iter()
            .map(|frame| frame.snapshot.cells.bytes())
            .sum()
    }

    pub fn could_hold(&self, world: &World) -> bool {
        world.bytes() < self.budget / 2
    }

    /// The last keyframe on the script's way to `generation`.
    pub fn before(&self, script: &Script, generation: u64) -> Option<&Keyframe> {
        let usable = self.frames.iter().filter(|frame| {
            frame.moment.generation <= generation && script.leads_through(&frame.moment)
        });
        usable.max_by_key(|frame| (frame.moment.generation, frame.moment.applied()))
    }

    pub fn add(&mut self, keyframe: Keyframe, script: &Script) {
        let now = keyframe.moment.generation;
        self.frames.insert(
            self.frames
                .partition_point(|frame| frame.moment.generation <= now),
            keyframe,
        );
        while self.frames.len() > MAX_KEYFRAMES
            || self.frames.len() > 1 && self.bytes() > self.budget
        {
            let abandoned = self
                .frames
                .iter()
                .position(|frame| !script.leads_through(&frame.moment));
            self.frames.remove(
                abandoned.unwrap_or_else(|| self.least_useful(script.opening().generation, now)),
            );
        }
    }

    /// The keyframe that leaves the smallest gap, where gaps far from the present matter less.
    fn least_useful(&self, first: u64, now: u64) -> usize {
        let generation = |index: usize| self.frames[index].moment.generation;
        let cost = |index: usize| {
            let gap = generation(index + 1) - index.checked_sub(1).map_or(first, generation);
            gap as f64 / (generation(index).abs_diff(now) as f64).sqrt()
        };
        (0..self.frames.len() - 1)
            .min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
            .unwrap_or(0)
    }
}
