//! What a listener can choose: the instruments, and how loud music and effects are.

use serde::{Deserialize, Serialize};

use crate::sim::named_values;

named_values! {
    pub enum SoundSet {
        /// Each rule has instruments and a key of its own.
        World = "world",
        Chimes = "chimes",
        Wood = "wood",
        Arcade = "arcade",
    }
}

/// In per cent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "i64")]
pub struct Volume(u32);

impl Volume {
    pub const OFF: Self = Self(0);
    pub const FULL: Self = Self(100);

    pub fn percent(self) -> u32 {
        self.0
    }

    /// Squared, so that a slider's steps sound about even.
    pub(super) fn gain(self) -> f32 {
        (self.0 as f32 / 100.0).powi(2)
    }
}

impl From<i64> for Volume {
    fn from(percent: i64) -> Self {
        Self(percent.clamp(0, 100) as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mix {
    pub set: SoundSet,
    pub music: Volume,
    pub effects: Volume,
}

impl Default for Mix {
    fn default() -> Self {
        Self {
            set: SoundSet::World,
            music: Volume::FULL,
            effects: Volume::FULL,
        }
    }
}

impl Mix {
    /// The same balance, with the louder of the two at full volume. There is none of silence.
    pub fn turned_up(self) -> Option<Self> {
        let louder = self.music.max(self.effects);
        let raised = |volume: Volume| Some(Volume((100 * volume.0).checked_div(louder.0)?));
        Some(Self {
            music: raised(self.music)?,
            effects: raised(self.effects)?,
            ..self
        })
    }
}
