//! Keeps the peaks down. It hears a block ahead, so it never has to clip.

use super::{BLOCK, BLOCK_SECONDS, Block, SILENCE};

/// About -3 dB, which leaves room for what AAC adds.
pub const CEILING: f32 = 0.7;
const RECOVERY_SECONDS: f32 = 0.25;

pub struct Limiter {
    waiting: Block,
    gain: f32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self {
            waiting: SILENCE,
            gain: 1.0,
        }
    }
}

impl Limiter {
    /// Takes a block, and gives the one before it.
    pub fn pass(&mut self, next: Block) -> Block {
        let mut block = std::mem::replace(&mut self.waiting, next);
        let samples = block.as_flattened().iter().chain(next.as_flattened());
        let peak = samples.fold(CEILING, |peak, sample| peak.max(sample.abs()));
        let recovered = self.gain + (1.0 - self.gain) * BLOCK_SECONDS / RECOVERY_SECONDS;
        let gain = recovered.min(CEILING / peak);
        fade(&mut block, self.gain, gain);
        self.gain = gain;
        block
    }
}

/// Eases from one gain to another: a corner in the gain would be a faint click.
pub fn fade(block: &mut Block, from: f32, to: f32) {
    for (index, stereo) in block.iter_mut().enumerate() {
        let share = index as f32 / BLOCK as f32;
        let gain = from + (to - from) * share * share * (3.0 - 2.0 * share);
        *stereo = stereo.map(|sample| sample * gain);
    }
}
