//! The one scale, its chords, and which of them the balance between the sides calls for.

use super::chance::Chance;

const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
/// Melodies keep to these five of its notes, no two of which clash.
const PENTATONIC: [i32; 5] = [0, 2, 4, 7, 9];
pub const OCTAVE: i32 = 12;
/// A side leads from this share of the population on.
const LEADING_SHARE: f32 = 0.56;

/// Chords by the degree of their root: 0, 3 and 4 are major, and 1, 2 and 5 minor.
type Progression = [i32; 4];
const BLUE_LEADS: &[Progression] = &[[0, 3, 0, 4], [0, 4, 3, 4], [3, 0, 4, 0], [0, 3, 4, 3]];
const EVEN: &[Progression] = &[[0, 5, 3, 4], [5, 3, 0, 4], [3, 5, 0, 2], [3, 4, 5, 1]];
const RED_LEADS: &[Progression] = &[[5, 1, 5, 2], [5, 2, 1, 2], [1, 5, 2, 5], [5, 1, 2, 1]];

/// Semitones above the tonic. The steps go on through the octaves, both ways.
fn pitch_in(scale: &[i32], step: i32) -> i32 {
    let length = scale.len() as i32;
    OCTAVE * step.div_euclid(length) + scale[step.rem_euclid(length) as usize]
}

pub fn melody_pitch(step: i32) -> i32 {
    pitch_in(&PENTATONIC, step)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chord {
    root: i32,
}

impl Chord {
    pub const DOMINANT: Self = Self { root: 4 };

    /// `section` chooses among the progressions that suit the balance.
    pub fn of(blue_share: f32, mut section: Chance, bar: u64) -> Self {
        let progressions = if blue_share >= LEADING_SHARE {
            BLUE_LEADS
        } else if blue_share <= 1.0 - LEADING_SHARE {
            RED_LEADS
        } else {
            EVEN
        };
        let progression = section.pick(progressions);
        Self {
            root: progression[bar as usize % progression.len()],
        }
    }

    /// The note so many steps of the scale above the root, in the octave that begins at `lowest`.
    pub fn note(self, steps: i32, lowest: i32) -> i32 {
        lowest + (pitch_in(&MAJOR, self.root + steps) - lowest).rem_euclid(OCTAVE)
    }

    pub fn triad(self, lowest: i32) -> [i32; 3] {
        [0, 2, 4].map(|steps| self.note(steps, lowest))
    }

    pub fn nearest(self, pitch: i32) -> i32 {
        let around = self.triad(pitch - OCTAVE / 2).into_iter();
        around
            .min_by_key(|note| note.abs_diff(pitch))
            .unwrap_or(pitch)
    }

    /// A note a semitone from one of the chord's would grate, so it gives way to that.
    pub fn admit(self, pitch: i32) -> i32 {
        let nearest = self.nearest(pitch);
        if nearest.abs_diff(pitch) == 1 {
            nearest
        } else {
            pitch
        }
    }
}
