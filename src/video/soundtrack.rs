//! Turns what a film's frames heard into exactly as much sound as there is picture.

use crate::{
    history::Loudness,
    sound::{Backing, Mix, Music, RATE, Stereo, Synth, Timed, gain_to},
};

/// Fades, trails and music run for this long before the first frame.
pub(super) const WARM_UP_SECONDS: f64 = 2.0;
/// In samples. A clip that began or ended in the middle of a note would click.
const FADE_IN: u64 = RATE as u64 / 50;
const FADE_OUT: u64 = RATE as u64 / 6;

/// The limiter takes back some of each gain, so it is measured again.
const LEVELLING_ROUNDS: usize = 3;

pub struct Soundtrack {
    synth: Synth,
    fps: u32,
    frames_added: u64,
    samples_given: u64,
    /// The fade out, in samples.
    ending: std::ops::Range<u64>,
}

pub fn samples_in(frames: u64, fps: u32) -> u64 {
    frames * u64::from(RATE) / u64::from(fps)
}

impl Soundtrack {
    pub fn new(mix: Mix, music: Option<Music>, fps: u32, frames: u64) -> Self {
        let end = samples_in(frames, fps);
        let mut synth = Synth::new(mix);
        let seconds = WARM_UP_SECONDS..WARM_UP_SECONDS + frames as f64 / f64::from(fps);
        synth.backing = music.map(|music| Backing { music, seconds });
        Self {
            synth,
            fps,
            frames_added: 0,
            samples_given: 0,
            ending: end.saturating_sub(FADE_OUT)..end,
        }
    }

    /// One that `make` gives, turned up or down until it is so loud with these sounds of its first frames.
    pub fn levelled(make: impl Fn() -> Self, heard: &[Vec<Timed>], wanted: Loudness) -> Self {
        let with_gain = |gain| {
            let mut soundtrack = make();
            soundtrack.synth.gain = gain;
            soundtrack
        };
        let mut gain = 1.0;
        for _ in 0..LEVELLING_ROUNDS {
            let mut trial = with_gain(gain);
            let samples: Vec<Stereo> = heard
                .iter()
                .flat_map(|sounds| trial.add_frame(sounds.clone()))
                .collect();
            gain *= gain_to(wanted.get(), &samples);
        }
        with_gain(gain)
    }

    /// Takes a frame's sounds, and gives the samples up to its start: a frame can tell of a beat just before it.
    pub fn add_frame(&mut self, sounds: Vec<Timed>) -> Vec<Stereo> {
        for timed in sounds {
            let seconds = timed.seconds + WARM_UP_SECONDS;
            self.synth.schedule(Timed { seconds, ..timed });
        }
        if self.frames_added == 0 {
            let warm_up = (WARM_UP_SECONDS * f64::from(RATE)) as usize;
            self.synth.render(&mut vec![[0.0; 2]; warm_up]);
        }
        let samples = self.render_up_to(samples_in(self.frames_added, self.fps));
        self.frames_added += 1;
        samples
    }

    /// The samples of the last frame that was added, also if the film was cut short.
    pub fn finish(mut self) -> Vec<Stereo> {
        let end = samples_in(self.frames_added, self.fps);
        self.ending = self
            .ending
            .start
            .min(self.samples_given.max(end.saturating_sub(FADE_OUT)))..end;
        self.render_up_to(end)
    }

    fn render_up_to(&mut self, end: u64) -> Vec<Stereo> {
        let mut samples = vec![[0.0; 2]; (end - self.samples_given) as usize];
        self.synth.render(&mut samples);
        let fade_out = (self.ending.end - self.ending.start) as f32;
        for (stereo, index) in samples.iter_mut().zip(self.samples_given..) {
            let rising = index as f32 / FADE_IN as f32;
            let falling = (self.ending.end - index) as f32 / fade_out;
            let gain = rising.min(falling).min(1.0);
            *stereo = stereo.map(|sample| sample * gain);
        }
        self.samples_given = end;
        samples
    }
}
