//! When a clip shows each generation.

use std::collections::BTreeMap;

use super::Stretch;
use crate::history::{Direction, SpeedFactor};

/// Keeps a generation that falls exactly on a frame from being rounded to the one before.
const HAIR: f64 = 1e-6;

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
}

impl Pacing {
    pub fn new(stretch: Stretch, direction: &Direction, fps: u32) -> Self {
        let rate = f64::from(fps);
        let mut pacing = Self::unscaled(stretch, &direction.speeds, fps);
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
        let mut pacing = Self::unscaled(stretch, &BTreeMap::new(), fps);
        let frames = pacing.second_of(stretch.to) * f64::from(fps);
        // An oscillator must be seen to move, however fast it is asked to run.
        pacing.frames = (frames.round() as u64).max((stretch.to - stretch.from).min(2));
        pacing.hasten(frames / pacing.frames as f64);
        pacing.hold_first_board();
        pacing
    }

    fn unscaled(stretch: Stretch, speeds: &BTreeMap<u64, SpeedFactor>, fps: u32) -> Self {
        let Stretch {
            from, to, speed, ..
        } = stretch;
        let first = speeds
            .range(..=from)
            .next_back()
            .map_or(1.0, |(_, factor)| factor.get());
        let mut pacing = Self {
            from,
            to,
            frames: 0,
            fps,
            legs: vec![Leg {
                generation: from,
                second: 0.0,
                speed: speed * first,
            }],
        };
        for (&generation, factor) in speeds.range(from..to).filter(|&(&at, _)| at > from) {
            let second = pacing.second_of(generation);
            pacing.legs.push(Leg {
                generation,
                second,
                speed: speed * factor.get(),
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
