//! Notes as they sound. Tones are sums of sines, and leave out those too high for the rate, so nothing aliases.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use super::{BLOCK, BLOCK_SECONDS, Block, RATE};

const HIGHEST_HERTZ: f32 = 12_000.0;
const INAUDIBLE: f32 = 1e-4;
const DAMPING_SECONDS: f32 = 0.04;
const MOST_PARTIALS: usize = 8;
/// Past this, new notes are left out: cutting off an old one would click.
const MOST_VOICES: usize = 96;
/// Nothing is heard by one ear alone.
const WIDEST_PAN: f32 = 0.85;

#[derive(Clone, Copy)]
pub struct Partial {
    /// Of the note's frequency.
    pub ratio: f32,
    pub gain: f32,
    /// It dies away sooner than the note, by a factor of e so many times a second.
    pub dulling: f32,
}

#[derive(Clone, Copy)]
pub enum Source {
    Tone(&'static [Partial]),
    /// A band of it round the note's frequency, about so many octaves wide.
    Noise {
        width: f32,
    },
}

#[derive(Clone, Copy)]
pub struct Timbre {
    pub source: Source,
    pub gain: f32,
    /// In seconds.
    pub attack: f32,
    /// The seconds in which it falls by a factor of e.
    pub decay: f32,
}

/// A note starts so far from its pitch, and closes in on it.
#[derive(Clone, Copy)]
struct Glide {
    octaves: f32,
    seconds: f32,
}

#[derive(Clone, Copy)]
pub struct Note {
    timbre: Timbre,
    hertz: f32,
    pan: f32,
    delay: f32,
    /// Its decay begins so many seconds after its start.
    hold: f32,
    glide: Glide,
    is_solo: bool,
}

impl Timbre {
    pub fn at(self, hertz: f32) -> Note {
        Note {
            timbre: self,
            hertz,
            pan: 0.0,
            delay: 0.0,
            hold: 0.0,
            is_solo: false,
            glide: Glide {
                octaves: 0.0,
                seconds: 1.0,
            },
        }
    }
}

impl Note {
    pub fn gain(mut self, factor: f32) -> Self {
        self.timbre.gain *= factor;
        self
    }

    /// Makes it ring so many times as long.
    pub fn ring(mut self, factor: f32) -> Self {
        self.timbre.decay *= factor;
        self
    }

    pub fn attack(mut self, seconds: f32) -> Self {
        self.timbre.attack = seconds;
        self
    }

    pub fn detune(mut self, cents: f32) -> Self {
        self.hertz *= (cents / 1200.0).exp2();
        self
    }

    /// From -1, left, to 1.
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    pub fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    pub fn hold(self, hold: f32) -> Self {
        Self { hold, ..self }
    }

    pub fn glide_from(self, octaves: f32, seconds: f32) -> Self {
        let glide = Glide { octaves, seconds };
        Self { glide, ..self }
    }
}

/// Of an angle in turns, from 0 up. Unlike the library's, it is compiled to vector instructions.
#[inline(always)]
pub(super) fn cosine(turns: f32) -> f32 {
    // Adding this leaves no bits for a fraction.
    const ROUNDER: f32 = 12_582_912.0;
    let from_nearest = turns - (turns + ROUNDER - ROUNDER);
    let x = TAU * (0.25 - from_nearest.abs());
    let square = x * x;
    let tail = 1.0 / 120.0 + square * (-1.0 / 5040.0 + square * (1.0 / 362_880.0));
    x * (1.0 + square * (-1.0 / 6.0 + square * tail))
}

#[derive(Clone, Copy, Default)]
struct Oscillator {
    turns: f32,
    level: f32,
}

impl Oscillator {
    /// Its level moves evenly to `level`.
    fn add_to(&mut self, samples: &mut [f32; BLOCK], hertz: f32, level: f32) {
        let step = hertz / RATE as f32;
        let slope = (level - self.level) / BLOCK as f32;
        if level > 0.0 || self.level > 0.0 {
            for (sample, index) in samples.iter_mut().zip(0_i32..) {
                let index = index as f32;
                *sample += (self.level + slope * index) * cosine(self.turns + step * index);
            }
        }
        self.turns = (self.turns + step * BLOCK as f32).fract();
        self.level = level;
    }
}

/// White noise through a state-variable filter.
struct Hiss {
    random: u32,
    band: f32,
    low: f32,
    last: f32,
    level: f32,
}

impl Hiss {
    fn add_to(&mut self, samples: &mut [f32; BLOCK], hertz: f32, width: f32, level: f32) {
        let tuning = (PI * hertz.min(HIGHEST_HERTZ) / RATE as f32).tan();
        let scale = 1.0 / (1.0 + tuning * (tuning + width));
        // A low band holds less of the noise than a high one.
        let evenness = (width / tuning).sqrt();
        let slope = (level - self.level) / BLOCK as f32;
        for (index, sample) in samples.iter_mut().enumerate() {
            self.random = self
                .random
                .wrapping_mul(1_664_525)
                .wrapping_add(1_013_904_223);
            let white = self.random as i32 as f32 / i32::MAX as f32;
            let band = scale * (self.band + tuning * (white - self.low));
            self.low += 2.0 * tuning * band;
            self.band = 2.0 * band - self.band;
            // The band's skirt reaches past hearing, where it would only take bits from the notes.
            let dulled = (band + std::mem::replace(&mut self.last, band)) / 2.0;
            *sample += (self.level + slope * index as f32) * evenness * dulled;
        }
        self.level = level;
    }
}

struct Voice {
    note: Note,
    /// In seconds. It is negative until the note starts.
    age: f32,
    oscillators: [Oscillator; MOST_PARTIALS],
    hiss: Hiss,
    /// The age at which the next solo note came.
    damped_at: f32,
}

impl Voice {
    /// Leaving out its attack.
    fn level(&self) -> f32 {
        let decayed = (self.age - self.note.hold).max(0.0) / self.note.timbre.decay;
        let damped = (self.age - self.damped_at).max(0.0) / DAMPING_SECONDS;
        self.note.timbre.gain * (-decayed - damped).exp()
    }

    /// An attack is too quick to be drawn in straight lines. It waits a block, in which the oscillators reach their levels.
    fn shape_attack(&self, samples: &mut [f32; BLOCK]) {
        let attack = self.note.timbre.attack;
        let start = self.age - 2.0 * BLOCK_SECONDS;
        if start < attack {
            for (sample, index) in samples.iter_mut().zip(0_i32..) {
                let risen = ((start + index as f32 / RATE as f32) / attack).clamp(0.0, 1.0);
                *sample *= risen * risen * (3.0 - 2.0 * risen);
            }
        }
    }

    /// Tells whether there is more of it to come.
    fn add_to(&mut self, block: &mut Block) -> bool {
        self.age += BLOCK_SECONDS;
        if self.age < BLOCK_SECONDS / 2.0 {
            return true;
        }
        let audible = |level: f32| if level < INAUDIBLE { 0.0 } else { level };
        let level = audible(self.level());
        let Glide { octaves, seconds } = self.note.glide;
        let hertz = self.note.hertz * (octaves * (-self.age / seconds).exp()).exp2();
        let mut samples = [0.0; BLOCK];
        match self.note.timbre.source {
            Source::Noise { width } => self.hiss.add_to(&mut samples, hertz, width, level),
            Source::Tone(partials) => {
                for (partial, oscillator) in partials.iter().zip(&mut self.oscillators) {
                    let hertz = hertz * partial.ratio;
                    let headroom = (1.0 - hertz / HIGHEST_HERTZ).max(0.0);
                    let gain = partial.gain * headroom * (-self.age * partial.dulling).exp();
                    oscillator.add_to(&mut samples, hertz, audible(level * gain));
                }
            }
        }
        self.shape_attack(&mut samples);
        let (right, left) = (FRAC_PI_4 * (1.0 + WIDEST_PAN * self.note.pan)).sin_cos();
        for (mixed, sample) in block.iter_mut().zip(samples) {
            mixed[0] += left * sample;
            mixed[1] += right * sample;
        }
        level > 0.0
    }
}

/// The notes that are sounding, or about to.
pub struct Voices {
    voices: Vec<Voice>,
    played: u32,
}

impl Default for Voices {
    fn default() -> Self {
        Self {
            voices: Vec::with_capacity(MOST_VOICES),
            played: 0,
        }
    }
}

impl Voices {
    /// Damps the last such note, since low notes that overlap are muddy.
    pub fn play_solo(&mut self, mut note: Note) {
        for voice in self.voices.iter_mut().filter(|voice| voice.note.is_solo) {
            voice.damped_at = voice.damped_at.min(voice.age);
        }
        note.is_solo = true;
        self.play(note);
    }

    pub fn play(&mut self, note: Note) {
        if self.voices.len() == MOST_VOICES {
            return;
        }
        self.played = self.played.wrapping_add(1);
        // Partials that all began at their peaks would add up to a spike.
        let oscillator = |index: usize| Oscillator {
            turns: 0.25 + (0.38 * (index * index) as f32).fract(),
            level: 0.0,
        };
        self.voices.push(Voice {
            note,
            age: -(note.delay / BLOCK_SECONDS).round() * BLOCK_SECONDS,
            damped_at: f32::INFINITY,
            oscillators: std::array::from_fn(oscillator),
            hiss: Hiss {
                random: self.played.wrapping_mul(0x9e37_79b9),
                band: 0.0,
                low: 0.0,
                last: 0.0,
                level: 0.0,
            },
        });
    }

    /// Lets go of the notes that are held.
    pub fn release(&mut self) {
        for voice in &mut self.voices {
            voice.note.hold = voice.note.hold.min(voice.age.max(0.0));
        }
    }

    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    pub fn add_to(&mut self, block: &mut Block) {
        self.voices.retain_mut(|voice| voice.add_to(block));
    }
}
