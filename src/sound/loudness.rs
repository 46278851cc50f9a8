//! How loud a sound is heard, by EBU R 128.

use ebur128::{EbuR128, Mode};

use super::{RATE, Stereo};

/// What is nearly silent is not made louder than this many times.
const MOST_GAIN: f64 = 20.0;

/// In LUFS. Silence has none, and nor has a moment that is too short to measure.
pub fn loudness_of(samples: &[Stereo]) -> Option<f64> {
    let mut meter = EbuR128::new(2, RATE, Mode::I).ok()?;
    meter.add_frames_f32(samples.as_flattened()).ok()?;
    meter
        .loudness_global()
        .ok()
        .filter(|loudness| loudness.is_finite())
}

/// What the samples must be multiplied by to be so loud.
pub fn gain_to(wanted: f64, samples: &[Stereo]) -> f32 {
    let gain = |loudness: f64| 10_f64.powf((wanted - loudness) / 20.0).min(MOST_GAIN);
    loudness_of(samples).map_or(1.0, gain) as f32
}
