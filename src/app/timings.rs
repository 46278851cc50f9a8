//! The program's own work in each frame, which F3 shows.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::frame::{Frame, Stage};
use crate::{platform::clock::Instant, words::tell};

const FRAMES: usize = 600;

#[derive(Clone, Copy, Default)]
pub struct FrameTimes {
    /// With counting and history.
    pub stepping: Duration,
    pub painting: Duration,
    /// With its commands, and all that follows the board.
    pub overlay: Duration,
}

#[derive(Resource, Default)]
pub struct Timings {
    pub this_frame: FrameTimes,
    /// There are none while they are not shown.
    frames: Option<VecDeque<FrameTimes>>,
    stage_began: Option<Instant>,
    /// What render sync took before this frame's own stages, which are timed whole.
    painting_in_steps: Duration,
}

impl Timings {
    pub fn table(&self) -> Option<String> {
        let frames = self.frames.as_ref().filter(|frames| !frames.is_empty())?;
        let row = |name: &str, part: fn(&FrameTimes) -> Duration| {
            let mut times: Vec<_> = frames.iter().map(part).collect();
            times.sort_unstable();
            let percentile =
                |percent: usize| times[times.len() * percent / 100].as_secs_f64() * 1e3;
            format!("{name:<16}{:>6.1}{:>6.1}", percentile(50), percentile(99))
        };
        let lines = [
            format!("ms, {:>3} frames  median   99%", frames.len()),
            row("step and history", |times| times.stepping),
            row("paint", |times| times.painting),
            row("overlay", |times| times.overlay),
            row("all", |times| {
                times.stepping + times.painting + times.overlay
            }),
        ];
        Some(lines.join("\n"))
    }

    /// The last figures go to standard error, from where they can be copied.
    pub fn toggle(&mut self) {
        if let Some(table) = self.table() {
            tell(table);
        }
        self.frames = self.frames.take().xor(Some(VecDeque::new()));
    }

    fn lap(&mut self) -> Duration {
        let now = Instant::now();
        now - self.stage_began.replace(now).unwrap_or(now)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Timings>().add_systems(
        Frame,
        (
            begin_stages.before(Stage::Collect),
            end_following.after(Stage::Follow).before(Stage::Describe),
            end_frame.after(Stage::Present).before(Stage::Keep),
        ),
    );
}

pub fn begin_stages(mut timings: ResMut<Timings>) {
    timings.lap();
}

fn end_following(mut timings: ResMut<Timings>) {
    let lap = timings.lap();
    timings.this_frame.overlay += lap;
    timings.painting_in_steps = timings.this_frame.painting;
}

fn end_frame(mut timings: ResMut<Timings>) {
    let mut times = std::mem::take(&mut timings.this_frame);
    times.painting = timings.painting_in_steps + timings.lap();
    if let Some(frames) = &mut timings.frames {
        frames.push_back(times);
        frames.drain(..frames.len().saturating_sub(FRAMES));
    }
}
