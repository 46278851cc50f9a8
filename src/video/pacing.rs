//! When a clip shows each generation.

use std::collections::{BTreeMap, BTreeSet};

use crate::history::{ClipPlan, Direction, Speed, SpeedFactor};

/// Keeps a generation that falls exactly on a frame from being rounded to the one before.
const HAIR: f64 = 1e-6;
/// An exponential change of speed is made in so many legs for each doubling, too small to be seen.
const LEGS_A_DOUBLING: f64 = 32.0;

/// From one generation to another, with the script's camera.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub from: u64,
    pub to: u64,
    /// Generations a second.
    pub speed: f64,
    /// For how many seconds it then stays on the last board.
    pub rest: f64,
}

impl Stretch {
    /// With whatever the plan says in place of its own.
    pub fn as_planned(self, plan: &ClipPlan) -> Self {
        let from = plan.from.unwrap_or(self.from);
        Self {
            from,
            to: plan.to.unwrap_or(self.to).max(from),
            speed: plan.speed.map_or(self.speed, Speed::get),
            rest: plan.rest.get(),
        }
    }
}

/// A speed that grows by the same share every second, and so by the same amount every generation.
#[derive(Clone, Copy)]
struct Ramp {
    stretch: Stretch,
    end_speed: f64,
}

impl Ramp {
    fn speed_at(self, generation: u64) -> f64 {
        let Stretch {
            from, to, speed, ..
        } = self.stretch;
        (speed * (to - generation) as f64 + self.end_speed * (generation - from) as f64)
            / (to - from) as f64
    }

    /// The one speed that takes as long from a generation to a later one.
    fn mean_speed(self, first: u64, last: u64) -> f64 {
        let growth = self.speed_at(last) / self.speed_at(first);
        if (growth - 1.0).abs() < 1e-9 {
            return self.speed_at(first);
        }
        self.speed_at(first) * (growth - 1.0) / growth.ln()
    }

    /// The generations at which its legs begin.
    fn corners(self) -> impl Iterator<Item = u64> {
        let Stretch {
            from, to, speed, ..
        } = self.stretch;
        let growth = self.end_speed / speed;
        let legs = (growth.log2().abs() * LEGS_A_DOUBLING) as u32;
        (1..legs).map(move |leg| {
            let share = (growth.powf(f64::from(leg) / f64::from(legs)) - 1.0) / (growth - 1.0);
            from + (share * (to - from) as f64) as u64
        })
    }
}

/// A part of the clip that runs at one speed.
#[derive(Clone, Copy, Debug)]
struct Leg {
    generation: u64,
    second: f64,
    speed: f64,
}

/// A place in a run, between two boards. A far generation has no room for a fraction in one number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub generation: u64,
    pub fraction: f64,
}

#[derive(Clone, Debug)]
pub struct Pacing {
    pub from: u64,
    pub to: u64,
    pub frames: u64,
    pub fps: u32,
    /// The first and the last go on past the clip's ends.
    legs: Vec<Leg>,
    is_ramped: bool,
}

impl Pacing {
    pub fn new(stretch: Stretch, direction: &Direction, fps: u32) -> Self {
        let rate = f64::from(fps);
        let mut pacing = Self::unscaled(stretch, &direction.speeds, direction.clip.end_speed, fps);
        let running = pacing.second_of(stretch.to);
        match direction.clip.duration {
            Some(duration) => {
                pacing.frames = ((duration.get() * rate).round() as u64).max(1);
                let whole = pacing.frames as f64 / rate;
                let wanted = whole - stretch.rest.min(whole / 4.0) - 1.0 / rate;
                if running > 0.0 && wanted > 0.0 {
                    pacing.hasten(running / wanted);
                }
                pacing.hold_first_board();
            }
            None => {
                pacing.frames = (((running + stretch.rest) * rate - HAIR).ceil() as u64).max(1);
                if running > 0.0 && pacing.position_in(0).generation > stretch.from {
                    pacing.frames = pacing.frames.saturating_add(1);
                    pacing.hold_first_board();
                }
            }
        }
        pacing
    }

    /// The frame after its last would show `to` just as its first shows `from`.
    pub fn of_loop(stretch: Stretch, fps: u32) -> Self {
        let mut pacing = Self::unscaled(stretch, &BTreeMap::new(), None, fps);
        let frames = pacing.second_of(stretch.to) * f64::from(fps);
        // An oscillator must be seen to move, however fast it is asked to run.
        pacing.frames = (frames.round() as u64).max((stretch.to - stretch.from).min(2));
        pacing.hasten(frames / pacing.frames as f64);
        pacing.hold_first_board();
        pacing
    }

    fn unscaled(
        stretch: Stretch,
        speeds: &BTreeMap<u64, SpeedFactor>,
        end_speed: Option<Speed>,
        fps: u32,
    ) -> Self {
        let Stretch { from, to, .. } = stretch;
        let ramp = end_speed.filter(|_| to > from).map(|speed| Ramp {
            stretch,
            end_speed: speed.get(),
        });
        let changes = speeds
            .keys()
            .copied()
            .chain(ramp.into_iter().flat_map(Ramp::corners));
        let corners: BTreeSet<u64> = changes
            .filter(|at| (from..to).contains(at))
            .chain([from])
            .collect();
        let mut pacing = Self {
            from,
            to,
            frames: 0,
            fps,
            legs: Vec::new(),
            is_ramped: ramp.is_some(),
        };
        for (&generation, &end) in corners.iter().zip(corners.iter().skip(1).chain([&to])) {
            let factor = speeds
                .range(..=generation)
                .next_back()
                .map_or(1.0, |(_, factor)| factor.get());
            pacing.legs.push(Leg {
                generation,
                second: if generation == from {
                    0.0
                } else {
                    pacing.second_of(generation)
                },
                speed: factor * ramp.map_or(stretch.speed, |ramp| ramp.mean_speed(generation, end)),
            });
        }
        pacing
    }

    fn hasten(&mut self, factor: f64) {
        for leg in &mut self.legs {
            leg.second /= factor;
            leg.speed *= factor;
        }
    }

    fn hold_first_board(&mut self) {
        let frame = self.second_shown_by(0);
        for leg in &mut self.legs {
            leg.second += frame;
        }
    }

    fn last_leg(&self, has_begun: impl Fn(&Leg) -> bool) -> Leg {
        self.legs[self.legs.partition_point(has_begun).saturating_sub(1)]
    }

    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.fps)
    }

    /// A frame shows the end of its stretch of time, so the last one shows the last board.
    pub fn second_shown_by(&self, frame: i64) -> f64 {
        (frame + 1) as f64 / f64::from(self.fps)
    }

    pub fn second_of(&self, generation: u64) -> f64 {
        let leg = self.last_leg(|leg| leg.generation <= generation);
        leg.second + (i128::from(generation) - i128::from(leg.generation)) as f64 / leg.speed
    }

    /// Generations a second.
    pub fn speed_at(&self, generation: u64) -> f64 {
        self.last_leg(|leg| leg.generation <= generation).speed
    }

    /// It is not held to the clip's ends.
    pub fn position_at(&self, second: f64) -> Position {
        let leg = self.last_leg(|leg| leg.second <= second);
        let ahead = (second - leg.second) * leg.speed + HAIR;
        let generation = leg.generation.saturating_add_signed(ahead.floor() as i64);
        let whole = i128::from(generation) - i128::from(leg.generation);
        Position {
            generation,
            fraction: ahead - whole as f64,
        }
    }

    pub fn position_in(&self, frame: i64) -> Position {
        self.position_at(self.second_shown_by(frame))
    }

    /// The generation that is shown at a position. While the speed is ramped it is a round one, less than a quarter of
    /// a frame early, because leaps between round generations are many times faster.
    pub fn board_at(&self, position: Position) -> u64 {
        if position.generation >= self.to || !self.is_ramped {
            return position.generation.min(self.to);
        }
        let quarter_frame = self.speed_at(position.generation) / f64::from(4 * self.fps);
        let round = 1 << (quarter_frame as u64).max(1).ilog2();
        (position.generation / round * round).max(self.from.min(position.generation))
    }

    /// How far a frame is from the first board to the last, in time.
    pub fn share_run_by(&self, frame: i64) -> f64 {
        let first = self.second_shown_by(0);
        let last = if self.to > self.from {
            self.second_of(self.to)
        } else {
            self.seconds()
        };
        if last > first {
            ((self.second_shown_by(frame) - first) / (last - first)).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    /// The seconds from a generation to a position.
    pub fn age_of(&self, generation: u64, now: Position) -> f64 {
        self.second_of(now.generation) - self.second_of(generation)
            + now.fraction / self.speed_at(now.generation)
    }
}

impl Position {
    pub fn as_number(self) -> f64 {
        self.generation as f64 + self.fraction
    }
}
