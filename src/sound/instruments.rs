//! What each sound set plays on.

use super::{
    SoundSet,
    chance::Chance,
    harmony::OCTAVE,
    voice::{Partial, Source, Timbre},
};

#[derive(Clone, Copy)]
pub struct Instruments {
    /// In hertz.
    tonic: f32,
    pub blue: Timbre,
    pub red: Timbre,
    pub pad: Timbre,
    pub bass: Timbre,
    pub drum: Timbre,
    /// The seconds in which the room's echo falls by 60 dB.
    pub echo: f32,
}

impl Instruments {
    /// `character` is that of the world's rules. The article's have none.
    pub fn of(set: SoundSet, character: Option<Chance>) -> Self {
        match (set, character) {
            (SoundSet::World, Some(character)) => Self::mixed(character),
            (SoundSet::World | SoundSet::Chimes, _) => CHIMES,
            (SoundSet::Wood, _) => WOOD,
            (SoundSet::Arcade, _) => ARCADE,
        }
    }

    fn mixed(mut character: Chance) -> Self {
        let [high, low, band] = [(); 3].map(|()| character.pick(&[CHIMES, WOOD, ARCADE]));
        Self {
            tonic: CHIMES.hertz(character.pick(&[-3, -2, 0, 1, 3])),
            blue: high.blue,
            red: low.red,
            ..band
        }
    }

    /// Of the pitch so many semitones above the tonic.
    pub fn hertz(&self, pitch: i32) -> f32 {
        self.tonic * (pitch as f32 / OCTAVE as f32).exp2()
    }
}

/// A table of partials: for each, its ratio, gain and dulling.
macro_rules! tone {
    ($(($ratio:expr, $gain:expr, $dulling:expr)),+ $(,)?) => {
        Source::Tone(&[$(Partial { ratio: $ratio, gain: $gain, dulling: $dulling }),+])
    };
}

/// Its overtones let a small loudspeaker hint at it.
const SOFT_DRUM: Timbre = Timbre {
    source: tone![(1.0, 1.0, 0.0), (2.0, 0.35, 12.0), (3.0, 0.15, 25.0)],
    gain: 0.2,
    attack: 0.004,
    decay: 0.09,
};

pub const SHAKER: Timbre = Timbre {
    source: Source::Noise { width: 0.4 },
    gain: 0.04,
    attack: 0.012,
    decay: 0.028,
};

pub const WIND: Timbre = Timbre {
    source: Source::Noise { width: 0.6 },
    gain: 0.1,
    attack: 0.004,
    decay: 0.14,
};

/// A celesta and an electric piano, in a hall.
const CHIMES: Instruments = Instruments {
    tonic: 293.66,
    blue: Timbre {
        source: tone![
            (1.0, 1.0, 0.0),
            (2.0, 0.22, 1.5),
            (3.0, 0.06, 4.0),
            (4.0, 0.16, 6.0),
            (6.27, 0.05, 16.0),
        ],
        gain: 0.15,
        attack: 0.004,
        decay: 0.42,
    },
    red: Timbre {
        source: tone![
            (1.0, 1.0, 0.0),
            (2.0, 0.55, 1.5),
            (3.0, 0.28, 3.0),
            (4.0, 0.1, 5.0),
            (5.0, 0.07, 7.0),
            (7.0, 0.04, 14.0),
        ],
        gain: 0.15,
        attack: 0.007,
        decay: 0.36,
    },
    pad: Timbre {
        source: tone![(1.0, 1.0, 0.0), (2.0, 0.35, 0.1), (3.0, 0.12, 0.3)],
        gain: 0.03,
        attack: 0.9,
        decay: 0.55,
    },
    bass: Timbre {
        source: tone![(1.0, 1.0, 0.0), (2.0, 0.45, 0.6), (3.0, 0.16, 1.5)],
        gain: 0.15,
        attack: 0.015,
        decay: 0.6,
    },
    drum: SOFT_DRUM,
    echo: 2.6,
};

/// A marimba and a harp over flutes, in a room.
const WOOD: Instruments = Instruments {
    tonic: 349.23,
    blue: Timbre {
        source: tone![(1.0, 1.0, 0.0), (3.98, 0.32, 16.0), (9.2, 0.1, 45.0)],
        gain: 0.22,
        attack: 0.003,
        decay: 0.19,
    },
    red: Timbre {
        source: tone![
            (1.0, 1.0, 0.0),
            (2.0, 0.7, 3.0),
            (3.0, 0.42, 6.0),
            (4.0, 0.2, 9.0),
            (5.0, 0.08, 12.0),
            (6.0, 0.12, 16.0),
            (7.0, 0.09, 20.0),
        ],
        gain: 0.17,
        attack: 0.004,
        decay: 0.28,
    },
    pad: Timbre {
        source: tone![(1.0, 1.0, 0.0), (3.0, 0.14, 0.2)],
        gain: 0.026,
        attack: 0.5,
        decay: 0.4,
    },
    bass: Timbre {
        source: tone![
            (1.0, 1.0, 0.0),
            (2.0, 0.6, 3.0),
            (3.0, 0.25, 6.0),
            (4.0, 0.12, 10.0),
        ],
        gain: 0.2,
        attack: 0.008,
        decay: 0.35,
    },
    drum: Timbre {
        source: tone![
            (1.0, 1.0, 0.0),
            (1.59, 0.45, 10.0),
            (2.3, 0.3, 20.0),
            (3.6, 0.15, 35.0),
        ],
        ..SOFT_DRUM
    },
    echo: 1.4,
};

/// A square wave and a sawtooth, each behind a filter that closes.
const ARCADE: Instruments = Instruments {
    tonic: 261.63,
    blue: Timbre {
        source: tone![
            (1.0, 1.0, 0.0),
            (3.0, 0.33, 1.5),
            (5.0, 0.2, 3.5),
            (7.0, 0.14, 6.0),
            (9.0, 0.1, 9.0),
            (11.0, 0.07, 13.0),
        ],
        gain: 0.21,
        attack: 0.004,
        decay: 0.16,
    },
    red: Timbre {
        source: SAWTOOTH,
        gain: 0.21,
        attack: 0.005,
        decay: 0.2,
    },
    pad: Timbre {
        source: tone![
            (1.0, 1.0, 0.0),
            (2.0, 0.5, 0.1),
            (3.0, 0.3, 0.25),
            (4.0, 0.2, 0.4),
            (5.0, 0.12, 0.6),
        ],
        gain: 0.026,
        attack: 0.35,
        decay: 0.35,
    },
    bass: Timbre {
        source: SAWTOOTH,
        gain: 0.2,
        attack: 0.006,
        decay: 0.32,
    },
    drum: Timbre {
        gain: 0.26,
        decay: 0.07,
        ..SOFT_DRUM
    },
    echo: 1.1,
};

const SAWTOOTH: Source = tone![
    (1.0, 1.0, 0.0),
    (2.0, 0.5, 0.8),
    (3.0, 0.33, 2.0),
    (4.0, 0.25, 3.5),
    (5.0, 0.2, 5.0),
    (6.0, 0.16, 7.0),
    (7.0, 0.13, 9.0),
    (8.0, 0.1, 12.0),
];
