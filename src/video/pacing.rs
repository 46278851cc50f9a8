//! When a clip shows each generation.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use crate::history::{ClipPlan, Direction, Length, Speed, Timing, Track};

/// Keeps a generation that falls exactly on a frame from being rounded to the one before.
const HAIR: f64 = 1e-6;
/// An exponential change of speed is made in so many legs for each doubling, too small to be seen.
const LEGS_A_DOUBLING: f64 = 32.0;

const MOST_IN_HOLDS: f64 = 0.8;
/// A cut is a leg that takes no longer than this.
const CUT_SECONDS: f64 = 1e-10;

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
    /// For a plan that names its stretch and its speed, as a template's does.
    pub fn of_plan(plan: &ClipPlan) -> Self {
        Self {
            from: 0,
            to: 0,
            speed: 1.0,
            rest: 0.0,
        }
        .as_planned(plan)
    }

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
    /// Generations a second, as they were asked for.
    usual_speed: f64,
    is_ramped: bool,
    /// Its seconds are still those of the clip played forwards. Only its frames show them from the last to the first.
    pub is_reversed: bool,
    /// So many frames at its end dissolve into those before its first.
    pub crossfade_frames: u64,
    cuts: Vec<Range<u64>>,
    finale: Option<u64>,
}

impl Pacing {
    pub fn new(stretch: Stretch, direction: &Direction, fps: u32) -> Self {
        let rate = f64::from(fps);
        let plan = &direction.clip;
        let mut pacing = Self::unscaled(stretch, &direction.speeds, plan.end_speed, fps);
        let running = pacing.second_of(stretch.to);
        let holds = direction
            .speeds
            .range(stretch.from..stretch.to.max(stretch.from));
        let holds: Vec<(u64, f64)> = holds
            .filter_map(|(&generation, timing)| match timing {
                Timing::Hold(seconds) => Some((generation, seconds.get())),
                _ => None,
            })
            .collect();
        let held: f64 = holds.iter().map(|(_, seconds)| seconds).sum();
        let is_seamless = plan.crossfade.get() > 0.0;
        let duration = plan
            .duration
            .map(Length::get)
            .or(is_seamless.then_some(running + held));
        match duration {
            Some(duration) => {
                pacing.frames = ((duration * rate).round() as u64).max(1);
                let whole = pacing.seconds();
                let wanted = if is_seamless {
                    whole
                } else {
                    whole - stretch.rest.min(whole / 4.0) - 1.0 / rate
                };
                // Holds keep their seconds, as long as they leave the run a share.
                let room = MOST_IN_HOLDS * wanted.max(0.0);
                let share_kept = if held > room { room / held } else { 1.0 };
                if running > 0.0 && wanted > 0.0 {
                    pacing.hasten(running / (wanted - share_kept * held));
                }
                pacing.add_holds(&holds, share_kept);
                pacing.hold_first_board();
            }
            None => {
                pacing.add_holds(&holds, 1.0);
                pacing.frames =
                    (((running + held + stretch.rest) * rate - HAIR).ceil() as u64).max(1);
                if running > 0.0 && pacing.position_in(0).generation > stretch.from {
                    pacing.frames = pacing.frames.saturating_add(1);
                    pacing.hold_first_board();
                }
            }
        }
        Self {
            is_reversed: plan.is_reversed,
            crossfade_frames: ((plan.crossfade.get() * rate) as u64).min(pacing.frames / 2),
            finale: plan
                .finale
                .map(|finale| finale.clamp(stretch.from, stretch.to.max(stretch.from))),
            ..pacing
        }
    }

    /// Each is a generation at which a leg begins, and seconds, of which it keeps `share`.
    fn add_holds(&mut self, holds: &[(u64, f64)], share: f64) {
        let mut holds = holds.iter().peekable();
        let mut delay = 0.0;
        for leg in &mut self.legs {
            leg.second += delay;
            if let Some((_, seconds)) =
                holds.next_if(|&&(generation, _)| generation == leg.generation)
            {
                leg.speed = 1.0 / (1.0 / leg.speed + share * seconds);
                delay += share * seconds;
            }
        }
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
        speeds: &BTreeMap<u64, Timing>,
        end_speed: Option<Speed>,
        fps: u32,
    ) -> Self {
        let Stretch { from, to, .. } = stretch;
        let ramp = end_speed.filter(|_| to > from).map(|speed| Ramp {
            stretch,
            end_speed: speed.get(),
        });
        let holds = speeds
            .iter()
            .filter(|(_, timing)| matches!(timing, Timing::Hold(_)));
        let cuts = speeds
            .blocks()
            .into_iter()
            .filter(|block| *block.part == Timing::Cut);
        let changes = speeds
            .keys()
            .copied()
            .chain(holds.map(|(generation, _)| generation + 1))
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
            usual_speed: stretch.speed,
            is_ramped: ramp.is_some(),
            is_reversed: false,
            crossfade_frames: 0,
            cuts: cuts.map(|block| block.generations).collect(),
            finale: None,
        };
        for (&generation, &end) in corners.iter().zip(corners.iter().skip(1).chain([&to])) {
            let usual = ramp.map_or(stretch.speed, |ramp| ramp.mean_speed(generation, end));
            let speed = match speeds.block_at(generation).map(|block| *block.part) {
                Some(Timing::Speed(factor)) => factor.get() * usual,
                Some(Timing::Cut) => (end.saturating_sub(generation).max(1) as f64 / CUT_SECONDS)
                    .min(*Speed::RANGE.end()),
                Some(Timing::Hold(_)) | None => usual,
            };
            pacing.legs.push(Leg {
                generation,
                second: if generation == from {
                    0.0
                } else {
                    pacing.second_of(generation)
                },
                speed,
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

    /// The second of the run that a frame shows. Played backwards, it ends with its rest on the first board.
    pub fn run_second_in(&self, frame: i64) -> f64 {
        if self.is_reversed {
            (self.second_of(self.to) - frame as f64 / f64::from(self.fps))
                .max(self.second_of(self.from))
        } else {
            self.second_shown_by(frame)
        }
    }

    /// The frame that shows a second of the run, or of the rest that follows it.
    pub fn frame_at(&self, second: f64) -> i64 {
        let second = if self.is_reversed {
            (self.second_of(self.to) - second).rem_euclid(self.seconds())
        } else {
            second
        };
        ((second * f64::from(self.fps)) as i64).min(self.frames as i64 - 1)
    }

    /// When a viewer sees a generation, whichever way the clip is played.
    pub fn clip_second_of(&self, generation: u64) -> f64 {
        if self.is_reversed {
            self.second_of(self.to) - self.second_of(generation) + self.second_shown_by(0)
        } else {
            self.second_of(generation)
        }
    }

    /// Played backwards, a clip's finale is its first board.
    pub fn finale_second(&self) -> Option<f64> {
        self.finale
            .map(|finale| self.clip_second_of(if self.is_reversed { self.from } else { finale }))
    }

    /// What a match's clock says in a frame. It counts what is cut too, so it jumps where the clip does.
    pub fn seconds_left_in(&self, frame: i64) -> Option<u64> {
        let shown = self.finale_second()? - self.second_shown_by(frame);
        let now = self.position_in(frame).generation;
        let finale = self.finale.filter(|_| !self.is_reversed).unwrap_or(now);
        let ahead = self
            .cuts
            .iter()
            .filter(|cut| (now..finale).contains(&cut.start));
        let cut = ahead.map(|cut| (cut.end.min(finale) - cut.start) as f64 / self.usual_speed);
        Some((shown + cut.sum::<f64>() - HAIR).ceil() as u64)
    }

    /// Whether a cut lies between a frame and the next.
    pub fn cuts_after(&self, frame: i64) -> bool {
        let [one, other] = [frame, frame + 1].map(|frame| self.position_in(frame).generation);
        let passed = one.min(other) + 1..=one.max(other);
        self.cuts.iter().any(|cut| passed.contains(&cut.end))
    }

    pub fn leaves_out(&self, generation: u64) -> bool {
        self.cuts.iter().any(|cut| cut.contains(&generation))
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
        if let Some(cut) = self.cuts.iter().find(|cut| cut.contains(&generation)) {
            return Position {
                generation: cut.end.min(self.to),
                fraction: 0.0,
            };
        }
        let whole = i128::from(generation) - i128::from(leg.generation);
        Position {
            generation,
            fraction: ahead - whole as f64,
        }
    }

    pub fn position_in(&self, frame: i64) -> Position {
        self.position_at(self.run_second_in(frame))
    }

    /// The generation that is shown at a position. While the speed is ramped it is a round one, less than a quarter of
    /// a frame early, because leaps between round generations are many times faster.
    pub fn board_at(&self, position: Position) -> u64 {
        // Played backwards, what leads up to the first frame lies past the last board.
        if self.is_reversed && self.crossfade_frames > 0 {
            return position.generation;
        }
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
            ((self.run_second_in(frame) - first) / (last - first)).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    /// The seconds from a generation to a position. What lies before a cut is long past.
    pub fn age_of(&self, generation: u64, now: Position) -> f64 {
        if self
            .cuts
            .iter()
            .any(|cut| (generation + 1..=now.generation).contains(&cut.end))
        {
            return f64::INFINITY;
        }
        self.second_of(now.generation) - self.second_of(generation)
            + now.fraction / self.speed_at(now.generation)
    }
}

impl Position {
    pub fn as_number(self) -> f64 {
        self.generation as f64 + self.fraction
    }
}
