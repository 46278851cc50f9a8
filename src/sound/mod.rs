//! The world's voice, for the window and export alike. No Bevy and no I/O.
//!
//! An `Ear` turns boards into beats, and actions into effects. The `Synth` turns both into samples.

mod chance;
mod composer;
mod cue;
mod ear;
mod effects;
mod harmony;
mod instruments;
mod limiter;
mod live;
mod loudness;
mod mix;
mod music;
mod room;
mod score;
mod synth;
#[cfg(test)]
mod tests;
mod voice;

pub use cue::Cue;
pub use ear::{Ear, Tempo};
pub use live::{Player, Remote};
pub use loudness::gain_to;
#[cfg(test)]
pub use loudness::loudness_of;
pub use mix::{Mix, SoundSet, Volume};
pub use music::{Backing, Music};
pub use score::{Sound, Timed};
pub use synth::Synth;

/// Samples a second.
pub const RATE: u32 = 48_000;

/// Left and right.
pub type Stereo = [f32; 2];

/// Sound is made so many samples at a time, whatever is asked for, so it is the same however it is cut up.
const BLOCK: usize = 64;
const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE as f32;
type Block = [Stereo; BLOCK];
const SILENCE: Block = [[0.0; 2]; BLOCK];
