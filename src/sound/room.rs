//! The room that the notes ring in: eight echoes that feed each other.

use super::{Block, RATE};

/// In samples. They are primes, so that their echoes seldom fall together.
const ECHOES: [usize; 8] = [1153, 1439, 1777, 2087, 2411, 2791, 3181, 3571];
/// These smear a note before it goes in, so that it does not come back as eight.
const SMEARS: [usize; 4] = [149, 223, 397, 563];
const SMEARING: f32 = 0.62;
/// How much of its treble an echo keeps, each time round.
const BRIGHTNESS: f32 = 0.55;
/// Keeps what is below about 150 Hz out of the room, where it would boom.
const BASS_CUT: f32 = 0.02;
/// With more, a note that the room happens to favour in one ear is heard there, wherever it was played.
const WETNESS: f32 = 0.1;
/// Keeps the echoes from dwindling into numbers so small that processors are slow with them.
const FLOOR: f32 = 1e-15;

struct Delay {
    samples: Vec<f32>,
    next: usize,
}

impl Delay {
    fn new(length: usize) -> Self {
        Self {
            samples: vec![0.0; length],
            next: 0,
        }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.next]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.next] = sample;
        self.next += 1;
        if self.next == self.samples.len() {
            self.next = 0;
        }
    }
}

pub struct Room {
    smears: [Delay; SMEARS.len()],
    echoes: [Delay; ECHOES.len()],
    dulled: [f32; ECHOES.len()],
    bass: f32,
}

impl Default for Room {
    fn default() -> Self {
        Self {
            smears: SMEARS.map(Delay::new),
            echoes: ECHOES.map(Delay::new),
            dulled: [0.0; ECHOES.len()],
            bass: 0.0,
        }
    }
}

impl Room {
    /// Adds an echo that falls by 60 dB in so many seconds.
    pub fn ring(&mut self, block: &mut Block, seconds: f32) {
        let keeps = ECHOES.map(|length| 0.001_f32.powf(length as f32 / RATE as f32 / seconds));
        for [left, right] in block {
            let input = self.smear(*left + *right);
            for ((dulled, echo), keep) in self.dulled.iter_mut().zip(&self.echoes).zip(keeps) {
                *dulled += BRIGHTNESS * (keep * echo.oldest() - *dulled);
            }
            // A reflection, which mixes the echoes and neither adds to nor takes from their energy.
            let mixed = self.dulled.iter().sum::<f32>() * (2.0 / ECHOES.len() as f32);
            for (echo, dulled) in self.echoes.iter_mut().zip(self.dulled.iter().rev()) {
                echo.push(input + dulled - mixed);
            }
            let [a, b, c, d, e, f, g, h] = self.dulled;
            *left += 0.5 * WETNESS * (a - d + f - g);
            *right += 0.5 * WETNESS * (b - c + e - h);
        }
    }

    fn smear(&mut self, sample: f32) -> f32 {
        self.bass += BASS_CUT * (sample + FLOOR - self.bass);
        let mut sample = sample - self.bass + FLOOR;
        for smear in &mut self.smears {
            let delayed = smear.oldest();
            let fed = sample + SMEARING * delayed;
            smear.push(fed);
            sample = delayed - SMEARING * fed;
        }
        sample
    }
}
