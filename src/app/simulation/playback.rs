//! Playing, pausing and speed: when the next generation is due.
//!
//! Only the simulation plays and pauses. Everything else sends a command, or sets a limit.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::grid::Grid;
use crate::app::{
    activity::Activity,
    command::{AddHandler, PlaybackCommand},
    events::WorldEvent,
    frame::{Frame, Stage},
};

/// What Faster and Slower step through. The last is as fast as possible.
pub const SPEEDS: [f64; 13] = [
    1.0,
    2.0,
    5.0,
    10.0,
    20.0,
    30.0,
    60.0,
    120.0,
    300.0,
    1000.0,
    3000.0,
    10_000.0,
    f64::INFINITY,
];
/// Where nothing is left to chance, Faster goes on from the last of those numbers in these powers of two.
pub const LEAP_EXPONENTS: RangeInclusive<i32> = 14..=60;
/// A world that leaps does so at least this often in a second, by a power of two.
const LEAPS_A_SECOND: f64 = 30.0;
/// As fast as possible is still no more than this in one leap, or a run would be over in a moment.
const LONGEST_LEAP_AT_MAX: u64 = 1 << 12;
const USUAL_SPEED: f64 = 10.0;
/// A world that cannot keep up runs slower. It owes no more than this many seconds of generations.
const MAX_ARREARS: f64 = 0.1;

/// What is stored of how a run was being played.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    pub is_playing: bool,
    /// With none, the run has its own.
    pub speed: Option<f64>,
}

#[derive(Resource, Clone)]
pub struct Playback {
    /// While the window is minimised, time stands still.
    pub is_unseen: bool,
    /// A game allows no generation past this one, so play pauses there.
    pub limit: Option<u64>,
    /// A game in real time pauses whenever the player looks away.
    pub is_real_time: bool,
    /// The game goes on without waiting for a move, so it must not run unseen.
    pub needs_watching: bool,
    /// A level that nothing can change runs so many times faster than was asked.
    pub haste: f64,
    /// Whether the world and the mode allow leaps.
    pub can_leap: bool,
    /// Whether they are to be made at the present speed.
    pub(super) is_leaping: bool,
    /// Generations a second.
    speed: f64,
    is_playing: bool,
    owed: f64,
    steps_asked: u32,
    /// Generations since the second `counted_from`.
    counted: u64,
    counted_from: f64,
    rate: Option<f64>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            is_unseen: false,
            limit: None,
            is_real_time: false,
            needs_watching: false,
            haste: 1.0,
            can_leap: false,
            is_leaping: false,
            speed: USUAL_SPEED,
            is_playing: false,
            owed: 0.0,
            steps_asked: 0,
            counted: 0,
            counted_from: 0.0,
            rate: None,
        }
    }
}

impl Playback {
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// For a run that is about to be opened.
    pub fn playing() -> Self {
        Self {
            is_playing: true,
            ..Self::default()
        }
    }

    /// Takes up a run as it was left. A game in real time waits for the player all the same.
    pub fn restore(&mut self, motion: Motion) {
        self.set_speed(
            motion
                .speed
                .filter(|&speed| speed > 0.0)
                .unwrap_or(self.speed),
        );
        self.is_playing = motion.is_playing && !self.is_real_time;
    }

    pub fn motion(&self) -> Motion {
        Motion {
            is_playing: self.is_playing,
            speed: Some(self.speed),
        }
    }

    /// Pauses if the board has reached the limit, and tells whether it has.
    pub(super) fn stop_at_limit(&mut self, generation: u64) -> bool {
        let is_there = self.limit.is_some_and(|limit| generation >= limit);
        if is_there {
            self.pause();
        }
        is_there
    }

    pub(super) fn pause(&mut self) {
        self.is_playing = false;
        self.owed = 0.0;
        self.steps_asked = 0;
    }

    fn step(&mut self) {
        self.is_playing = false;
        self.owed = 0.0;
        self.steps_asked += 1;
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
        self.owed = 0.0;
        self.rate = None;
    }

    fn notches(&self) -> Vec<f64> {
        if !self.can_leap || self.speed.is_infinite() {
            return SPEEDS.into();
        }
        let numbers = SPEEDS.into_iter().filter(|speed| speed.is_finite());
        numbers
            .chain(LEAP_EXPONENTS.map(|exponent| 2f64.powi(exponent)))
            .collect()
    }

    /// A level's or a script's own speed can lie between two notches.
    fn next_faster(&self) -> f64 {
        self.notches()
            .into_iter()
            .find(|&speed| speed > self.speed)
            .unwrap_or(self.speed)
    }

    fn next_slower(&self) -> f64 {
        self.notches()
            .into_iter()
            .rfind(|&speed| speed < self.speed)
            .unwrap_or(self.speed)
    }

    /// Whether it is one of the powers of two.
    pub(super) fn is_at_leaping_speed(&self) -> bool {
        self.speed.is_finite() && self.speed >= 2f64.powi(*LEAP_EXPONENTS.start())
    }

    /// How many generations must be owed before any is run.
    fn stride(&self) -> f64 {
        if !self.is_leaping || self.speed.is_infinite() {
            return 1.0;
        }
        (self.speed / LEAPS_A_SECOND).log2().floor().exp2().max(1.0)
    }

    /// How many generations the one that was just taken may stand for.
    pub(super) fn longest_leap(&self) -> u64 {
        match self.speed {
            _ if !self.is_leaping || !self.is_playing => 1,
            f64::INFINITY => LONGEST_LEAP_AT_MAX,
            _ => self.owed as u64 + 1,
        }
    }

    /// The generation that was just taken stood for so many.
    pub(super) fn note_leap(&mut self, generations: u64) {
        self.owed = (self.owed + 1.0 - generations as f64).max(0.0);
        self.counted += generations.saturating_sub(1);
    }

    fn hastened_speed(&self) -> f64 {
        self.speed * self.haste
    }

    pub(super) fn pass(&mut self, seconds: f64) {
        if self.is_playing && !self.is_unseen {
            let speed = self.hastened_speed();
            self.owed = (self.owed + speed * seconds).min(1.0 + speed * MAX_ARREARS);
        }
    }

    pub(super) fn take_due(&mut self) -> bool {
        if self.steps_asked > 0 {
            self.steps_asked -= 1;
            true
        } else if self.owed >= self.stride() && !self.is_unseen {
            self.owed -= 1.0;
            true
        } else {
            false
        }
    }

    pub(super) fn is_due_within(&self, seconds: f64) -> bool {
        let is_owed = self.owed >= self.stride()
            || self.owed + self.hastened_speed() * seconds >= self.stride();
        self.steps_asked > 0 || self.is_playing && is_owed
    }

    /// How far the next generation has come, for smooth camera moves.
    pub fn part_of_generation(&self) -> f64 {
        self.owed.min(1.0)
    }

    /// The generations a second that are really run, when that is clearly less than was asked.
    pub fn slower_rate(&self) -> Option<f64> {
        self.rate.filter(|&rate| rate < 0.85 * self.speed)
    }

    /// The speed that fades should suit.
    pub fn fade_speed(&self) -> f64 {
        if self.is_playing {
            self.slower_rate()
                .unwrap_or(self.hastened_speed())
                .clamp(1.0, 1e6)
        } else {
            USUAL_SPEED
        }
    }

    /// The speed of a clip from the timeline: that of play, where that has a number.
    pub fn clip_speed(&self) -> f64 {
        if self.speed.is_finite() {
            self.speed
        } else {
            1000.0
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Playback>()
        .add_systems(
            Frame,
            (pause_at_limit, measure_rate, wake_while_running)
                .chain()
                .in_set(Stage::Pace),
        )
        .add_handler(handle_playback);
}

fn handle_playback(In(command): In<PlaybackCommand>, playback: ResMut<Playback>) {
    let playback = playback.into_inner();
    match command {
        PlaybackCommand::TogglePlay if playback.is_playing => playback.pause(),
        PlaybackCommand::TogglePlay | PlaybackCommand::Play => playback.is_playing = true,
        PlaybackCommand::LookAway if !playback.needs_watching => {}
        PlaybackCommand::Pause | PlaybackCommand::LookAway => playback.pause(),
        PlaybackCommand::Step => playback.step(),
        PlaybackCommand::Faster => playback.set_speed(playback.next_faster()),
        PlaybackCommand::Slower => playback.set_speed(playback.next_slower()),
        PlaybackCommand::SetSpeed(speed) => playback.set_speed(speed),
    }
}

fn pause_at_limit(mut playback: ResMut<Playback>, grid: Res<Grid>) {
    playback.stop_at_limit(grid.cursor());
}

fn measure_rate(
    mut playback: ResMut<Playback>,
    mut events: MessageReader<WorldEvent>,
    time: Res<Time<Real>>,
) {
    let mut is_void = !playback.is_playing;
    for event in events.read() {
        match event {
            WorldEvent::Stepped => playback.counted += 1,
            WorldEvent::RunChanged => is_void = true,
            _ => {}
        }
    }
    let now = time.elapsed_secs_f64();
    let seconds = now - playback.counted_from;
    if is_void || seconds >= (20.0 / playback.speed).max(1.0) {
        playback.rate = if is_void {
            None
        } else {
            Some(playback.counted as f64 / seconds)
        };
        playback.counted = 0;
        playback.counted_from = now;
    }
}

fn wake_while_running(playback: Res<Playback>, mut activity: ResMut<Activity>) {
    if playback.is_playing || playback.steps_asked > 0 {
        activity.keep_awake();
    }
}
