//! What each cue sounds like. They are played on the music's instruments and in its key, so the two never clash.

use std::mem::{Discriminant, discriminant};

use super::{
    Cue,
    cue::Material,
    harmony::{OCTAVE, melody_pitch},
    instruments::{Instruments, WIND},
    score::Place,
    voice::{Note, Timbre, Voices},
};
use crate::sim::{Point, Revolution};

/// Revolutions that are placed sooner after each other than this are a slider's doing.
const SLIDING_SECONDS: f64 = 0.15;

/// A cue that comes again sooner than this is left out, so that a flood of them is no louder than a few.
fn least_gap(cue: Cue) -> f64 {
    match cue {
        Cue::Strike(_) | Cue::Place(_) | Cue::Stamp(_) | Cue::Draw(_) => 0.06,
        Cue::Drag(_) | Cue::Rewind | Cue::ChargeReturned | Cue::Refused | Cue::RaidWarning(_) => {
            0.09
        }
        Cue::Lay(..) => 0.08,
        Cue::Wash(_) => 0.2,
        Cue::Clear | Cue::BoonTaken | Cue::Danger => 0.3,
        Cue::Win | Cue::Loss | Cue::Tie | Cue::Dawn | Cue::Dusk => 1.0,
    }
}

struct Played {
    kind: Discriminant<Cue>,
    seconds: f64,
}

/// Keeps cues from crowding.
#[derive(Default)]
pub struct Spacing {
    played: Vec<Played>,
    last_placed: Option<f64>,
}

impl Spacing {
    /// What to play for a cue that comes at `seconds`.
    pub fn admit(&mut self, cue: Cue, seconds: f64) -> Option<Cue> {
        let cue = match cue {
            Cue::Place(at) => self.placing(at, seconds),
            other => other,
        };
        let kind = discriminant(&cue);
        self.played
            .retain(|played| played.kind != kind || seconds - played.seconds < least_gap(cue));
        if self.played.iter().any(|played| played.kind == kind) {
            return None;
        }
        self.played.push(Played { kind, seconds });
        Some(cue)
    }

    fn placing(&mut self, at: Point, seconds: f64) -> Cue {
        match self.last_placed.replace(seconds) {
            Some(last) if seconds - last < SLIDING_SECONDS => Cue::Drag(at),
            _ => Cue::Place(at),
        }
    }
}

pub struct Stage<'a> {
    pub place: Place,
    pub instruments: &'a Instruments,
    pub voices: &'a mut Voices,
}

impl Stage<'_> {
    pub fn perform(&mut self, cue: Cue) {
        let Instruments {
            blue,
            red,
            bass,
            drum,
            ..
        } = *self.instruments;
        // Higher on the screen is higher in pitch.
        let here = melody_pitch((4.0 + 5.0 * self.place.up).round() as i32);
        match cue {
            Cue::Strike(revolution) => self.strike(revolution),
            Cue::Place(_) => {
                self.play(
                    self.note(drum, -2 * OCTAVE)
                        .gain(1.5)
                        .glide_from(1.3, 0.025),
                );
                self.play(WIND.at(700.0).gain(0.6).ring(0.6).glide_from(1.5, 0.06));
                self.play(self.note(blue, here).gain(0.9));
            }
            Cue::Drag(_) => {
                self.play(
                    WIND.at(self.instruments.hertz(here + OCTAVE))
                        .gain(0.25)
                        .attack(0.03)
                        .ring(0.5),
                );
                self.play(self.note(red, here).gain(0.4).ring(0.3));
            }
            Cue::Draw(_) => self.play(self.note(blue, here + OCTAVE).gain(0.4).ring(0.15)),
            Cue::Lay(_, material) => self.lay(material, here),
            Cue::Stamp(_) => {
                self.play(
                    self.note(drum, -OCTAVE)
                        .gain(1.5)
                        .ring(0.5)
                        .glide_from(0.8, 0.012),
                );
                self.play(WIND.at(1600.0).gain(0.7).ring(0.15));
                self.run(blue, &[7, 12], 0.06, 0.8);
            }
            Cue::Wash(_) => {
                let surf = WIND.at(self.instruments.hertz(2 * OCTAVE));
                self.play(surf.gain(0.6).attack(0.02).ring(1.5).glide_from(-1.5, 0.12));
            }
            Cue::Clear => self.play(WIND.at(250.0).attack(0.02).ring(1.6).glide_from(4.0, 0.18)),
            Cue::Rewind => {
                // Like a tape that is wound back.
                let chirp = self
                    .note(red, -5)
                    .gain(0.6)
                    .attack(0.015)
                    .hold(0.05)
                    .ring(0.15);
                self.play(chirp.glide_from(1.6, 0.06));
                self.play(
                    WIND.at(900.0)
                        .gain(0.25)
                        .attack(0.02)
                        .ring(0.4)
                        .glide_from(1.5, 0.08),
                );
            }
            Cue::Win => {
                self.run(blue, &[0, 4, 7, 12, 16, 19, 24], 0.085, 1.2);
                self.play(self.note(bass, -2 * OCTAVE).gain(1.3).ring(1.5));
                self.swell(&[0, 7, 12, 16], 0.9);
            }
            Cue::Loss => {
                self.run(red, &[4, 0, -3, -8], 0.22, 1.3);
                self.play(
                    self.note(bass, -2 * OCTAVE - 3)
                        .gain(1.3)
                        .ring(1.6)
                        .after(0.66),
                );
                self.swell(&[-15, -8, -3, 0], 1.0);
            }
            Cue::Tie => {
                self.run(blue, &[7, 14], 0.36, 1.1);
                self.run(red, &[2, 2, -5], 0.18, 1.0);
                self.swell(&[-5, 0, 2], 0.7);
            }
            Cue::Dawn => {
                self.run(blue, &[7, 12, 14, 19, 21], 0.14, 0.9);
                self.play(
                    WIND.at(3500.0)
                        .gain(0.15)
                        .attack(0.5)
                        .hold(0.5)
                        .ring(2.0)
                        .glide_from(-2.5, 0.35),
                );
                self.swell(&[0, 7, 14, 16], 1.2);
            }
            Cue::Dusk => {
                self.run(red, &[9, 4, -3], 0.28, 1.0);
                self.play(
                    self.note(drum, -2 * OCTAVE - 3)
                        .gain(1.6)
                        .ring(4.0)
                        .glide_from(0.5, 0.04),
                );
                self.play(
                    WIND.at(220.0)
                        .gain(0.4)
                        .attack(0.4)
                        .hold(0.5)
                        .ring(2.5)
                        .glide_from(2.5, 0.45),
                );
                self.swell(&[-15, -8, -1], 1.2);
            }
            Cue::RaidWarning(_) => {
                // A horn: two calls, which slide up to their notes.
                for (pitch, delay) in [(-3, 0.0), (4, 0.2)] {
                    let call = self
                        .note(red, pitch)
                        .gain(1.2)
                        .attack(0.02)
                        .hold(0.14)
                        .ring(0.3);
                    self.play(call.glide_from(-0.25, 0.04).after(delay));
                    self.play(call.gain(0.5).detune(1212.0).after(delay));
                }
            }
            Cue::ChargeReturned => {
                self.play(
                    self.note(blue, 19)
                        .gain(0.6)
                        .ring(0.25)
                        .glide_from(-0.4, 0.02),
                );
                self.play(self.note(blue, 24).gain(0.7).ring(0.5).after(0.06));
            }
            Cue::BoonTaken => {
                self.run(blue, &[12, 16, 19, 21, 24, 28], 0.045, 0.8);
                self.swell(&[0, 7, 16], 0.4);
            }
            Cue::Danger => {
                let thud = self.note(drum, -2 * OCTAVE).gain(1.9).attack(0.01);
                self.play(thud.glide_from(0.7, 0.03));
                self.play(
                    thud.gain(0.7)
                        .detune(-300.0)
                        .glide_from(0.7, 0.03)
                        .after(0.17),
                );
            }
            Cue::Refused => {
                for delay in [0.0, 0.09] {
                    let knock = self.note(red, -OCTAVE - 1).gain(1.3).ring(0.14);
                    self.play(knock.glide_from(0.3, 0.03).after(delay));
                }
            }
        }
    }

    /// Each is short and soft, since a brush lays many in a row.
    fn lay(&mut self, material: Material, pitch: i32) {
        let Instruments {
            blue, red, drum, ..
        } = *self.instruments;
        match material {
            Material::Stone => {
                self.play(
                    self.note(drum, -OCTAVE)
                        .gain(1.1)
                        .ring(0.25)
                        .glide_from(0.6, 0.01),
                );
                self.play(WIND.at(1100.0).gain(0.35).ring(0.08));
            }
            Material::Grit => {
                self.play(WIND.at(4200.0).gain(0.45).ring(0.12));
                self.play(WIND.at(2600.0).gain(0.35).ring(0.08).after(0.035));
            }
            Material::Water => self.play(
                self.note(red, pitch)
                    .gain(0.6)
                    .ring(0.25)
                    .glide_from(-0.7, 0.03),
            ),
            Material::Glass => self.play(self.note(blue, pitch + 2 * OCTAVE).gain(0.4).ring(0.5)),
            Material::Earth => {
                self.play(self.note(drum, -2 * OCTAVE).gain(0.9).ring(0.3));
                self.play(WIND.at(500.0).gain(0.4).attack(0.015).ring(0.25));
            }
        }
    }

    /// A larger one is deeper and longer. The sides that rise in it ring out.
    fn strike(&mut self, revolution: Revolution) {
        let Instruments {
            blue, red, drum, ..
        } = *self.instruments;
        let size = ((revolution.strength as f32).ln_1p() / 4.0).min(1.0);
        let boom = drum
            .at(80.0 - 32.0 * size)
            .gain(1.3 + 0.7 * size)
            .ring(1.0 + 1.5 * size);
        self.play(boom.glide_from(1.8, 0.035));
        self.play(
            WIND.at(450.0)
                .gain(0.7 + 0.5 * size)
                .ring(0.6 + size)
                .glide_from(2.8, 0.09),
        );
        let blue_share = revolution.blue_share.get() as f32;
        for (timbre, share, root) in [(blue, blue_share, OCTAVE), (red, 1.0 - blue_share, -3)] {
            for pitch in [root, root + 7] {
                self.play(self.note(timbre, pitch).gain(0.8 * share.sqrt()).ring(1.3));
            }
        }
    }

    fn note(&self, timbre: Timbre, pitch: i32) -> Note {
        timbre.at(self.instruments.hertz(pitch))
    }

    fn play(&mut self, note: Note) {
        self.voices.play(note.pan(self.place.right));
    }

    /// Notes so many seconds apart, of which the last rings on.
    fn run(&mut self, timbre: Timbre, pitches: &[i32], gap: f32, gain: f32) {
        for (index, &pitch) in pitches.iter().enumerate() {
            let ring = if index + 1 == pitches.len() { 1.4 } else { 0.7 };
            let note = self.note(timbre, pitch).gain(gain).ring(ring);
            self.play(note.after(gap * index as f32));
        }
    }

    fn swell(&mut self, pitches: &[i32], seconds: f32) {
        for &pitch in pitches {
            for ear in [-1.0, 1.0] {
                let note = self.note(self.instruments.pad, pitch).gain(1.3);
                let note = note.attack(0.4 * seconds).hold(seconds).ring(0.8);
                self.voices.play(note.detune(4.0 * ear).pan(0.7 * ear));
            }
        }
    }
}
