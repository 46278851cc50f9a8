//! Turns beats into music. `docs/sound.md` says what follows what.

use std::collections::VecDeque;

use super::{
    chance::Chance,
    harmony::{Chord, OCTAVE, melody_pitch},
    instruments::{Instruments, SHAKER},
    score::{Beat, Side},
    voice::{Timbre, Voices},
};

const STEPS_A_BAR: usize = 16;
const BARS_A_SECTION: u64 = 8;
/// How strongly each step of a bar asks for a note. Red answers where blue rests.
const BLUE_METRE: Metre = [9, 1, 5, 4, 8, 1, 6, 2, 9, 1, 5, 4, 7, 2, 6, 2];
const RED_METRE: Metre = [6, 1, 4, 8, 2, 3, 9, 1, 4, 2, 8, 5, 3, 2, 9, 3];
type Metre = [u8; STEPS_A_BAR];
/// So many newborn cells make the fullest music.
const BUSIEST: f32 = 500.0;
/// The longest cycle that is heard as one, in beats.
const LONGEST_CYCLE: usize = 128;
/// The chance that the world writes a step of a phrase anew, when its turn comes round.
const RENEWAL: f32 = 0.3;

/// Sections take these parts in turn, so that a steady world still ebbs and flows.
const FORM: [Section; 6] = {
    const fn section(fullness: f32, drums: &'static [usize], bass: &'static [usize]) -> Section {
        Section {
            fullness,
            drums,
            bass,
        }
    }
    [
        section(1.0, &[0, 8], &[0, 6]),
        section(1.1, &[0, 6, 8], &[0, 6, 12]),
        section(0.75, &[], &[0]),
        section(1.0, &[0, 10], &[0, 10]),
        section(1.15, &[0, 4, 8, 12], &[0, 6, 10]),
        section(0.7, &[0], &[0, 8]),
    ]
};

/// On the way to a finale, the music takes these sections of the form, each fuller than the last.
const BUILD: [usize; 4] = [2, 0, 1, 4];
/// From this share of the way on, it holds the chord that leads home.
const NEARLY_HOME: f32 = 0.86;

struct Section {
    fullness: f32,
    /// The steps that they play on, in a busy world.
    drums: &'static [usize],
    bass: &'static [usize],
}

/// One step of the music. A slow world's beat is cut into several.
#[derive(Clone, Copy)]
pub struct Step {
    pub beat: Beat,
    /// Which of the beat's steps it is.
    pub part: u64,
    pub parts: u64,
}

impl Step {
    fn number(&self) -> u64 {
        self.beat
            .number
            .wrapping_mul(self.parts)
            .wrapping_add(self.part)
    }

    pub fn seconds(&self) -> f32 {
        self.beat.seconds / self.parts as f32
    }

    fn in_bar(&self) -> usize {
        (self.number() % STEPS_A_BAR as u64) as usize
    }

    fn bar(&self) -> u64 {
        self.number() / STEPS_A_BAR as u64
    }

    fn section(&self) -> &'static Section {
        &FORM[match self.beat.build {
            Some(share) => BUILD[((share * BUILD.len() as f32) as usize).min(BUILD.len() - 1)],
            None => (self.bar() / BARS_A_SECTION % FORM.len() as u64) as usize,
        }]
    }

    /// From 0, when the world has settled, to 1. It counts how much is born, and what share of all life that is.
    fn activity(&self) -> f32 {
        let newborn = self.beat.newborn();
        let amount = (newborn.ln_1p() / BUSIEST.ln_1p()).min(1.0);
        let churn = (2.0 * newborn / self.beat.population()).min(1.0);
        let activity = amount * (0.5 + 0.5 * churn.sqrt());
        self.beat
            .build
            .map_or(activity, |share| activity.max(share) * (0.6 + 0.4 * share))
    }

    fn tension(&self) -> f32 {
        self.beat
            .polarization
            .sqrt()
            .max(0.8 * self.beat.build.unwrap_or(0.0).powi(2))
    }
}

/// What a side might play on one step.
#[derive(Clone, Copy)]
struct Idea {
    /// From 0 to 1. The less is happening, the more it takes to be played.
    urge: f32,
    /// In steps of the melody's scale, from the middle of the side's range.
    height: i32,
}

/// A side's tune: a bar that comes round again and again, while the world rewrites it bit by bit.
#[derive(Default)]
struct Phrase {
    ideas: [Option<Idea>; STEPS_A_BAR],
    last_height: i32,
}

impl Phrase {
    const REACH: i32 = 4;

    fn next(&mut self, step: usize, metre: &Metre, side: &Side, chance: &mut Chance) -> Idea {
        let kept = self.ideas[step].filter(|_| chance.share() > RENEWAL);
        let idea = kept.unwrap_or_else(|| {
            // It moves by small steps, towards where on the screen its cells are born.
            let goal = (side.place.up * Self::REACH as f32).round() as i32;
            let pull = (goal - self.last_height).signum();
            let height = self.last_height + pull + chance.pick(&[-1, -1, 0, 1, 1]);
            Idea {
                urge: 0.06 * f32::from(metre[step]) + 0.46 * chance.share(),
                height: height.clamp(-Self::REACH, Self::REACH),
            }
        });
        self.ideas[step] = Some(idea);
        self.last_height = idea.height;
        idea
    }
}

/// Whether the world repeats itself, as a gun does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cycle {
    None,
    Begins { steps: usize },
    GoesOn,
}

/// One side's share in a step.
struct Line<'a> {
    side: Side,
    timbre: Timbre,
    /// The step of the melody's scale in the middle of its range.
    middle: i32,
    metre: &'static Metre,
    phrase: &'a mut Phrase,
}

#[derive(Default)]
pub struct Composer {
    blue: Phrase,
    red: Phrase,
    /// The bar whose chord has been struck.
    bar: Option<u64>,
    chord: Chord,
    /// The latest first.
    fingerprints: VecDeque<u64>,
}

impl Composer {
    /// After a pause the chord has died away, and must be struck again.
    pub fn resume(&mut self) {
        self.bar = None;
    }

    pub fn play(&mut self, step: &Step, instruments: &Instruments, voices: &mut Voices) {
        let beat = &step.beat;
        if beat.population() == 0.0 {
            voices.release();
            self.resume();
            return;
        }
        let is_nearly_home = beat.build.is_some_and(|share| share >= NEARLY_HOME);
        let is_new_bar = self.bar.replace(step.bar()) != Some(step.bar())
            || is_nearly_home && self.chord != Chord::DOMINANT;
        if is_new_bar {
            let section = beat.seed.with(step.bar() / BARS_A_SECTION);
            let blue_share = beat.blue.population / beat.population();
            self.chord = if is_nearly_home {
                Chord::DOMINANT
            } else {
                Chord::of(blue_share, section, step.bar())
            };
            voices.release();
        }
        let mut band = Band {
            step,
            cycle: self.follow_cycle(step),
            chord: self.chord,
            chance: beat.seed.with(step.number()),
            instruments,
            voices,
        };
        if is_new_bar {
            band.pad();
        }
        let lines = [
            Line {
                side: beat.blue,
                timbre: instruments.blue,
                middle: 5,
                metre: &BLUE_METRE,
                phrase: &mut self.blue,
            },
            Line {
                side: beat.red,
                timbre: instruments.red,
                middle: -1,
                metre: &RED_METRE,
                phrase: &mut self.red,
            },
        ];
        for line in lines {
            if beat.newborn() > 0.0 {
                band.melody(line);
            } else {
                band.lullaby(&line);
            }
        }
        band.bass_and_drums();
        band.shaker();
    }

    fn follow_cycle(&mut self, step: &Step) -> Cycle {
        let now = step.beat.fingerprint.with(step.part).0;
        let since = self.fingerprints.iter().position(|&earlier| earlier == now);
        self.fingerprints.truncate(LONGEST_CYCLE - 1);
        self.fingerprints.push_front(now);
        match since {
            // What is the same within two beats is still, and is no cycle.
            Some(since) if step.beat.newborn() > 0.0 && since as u64 >= 2 * step.parts => {
                // Any one board of the cycle will do as its first, so long as it is always the same.
                let steps = since + 1;
                let first = self.fingerprints.iter().take(steps).min();
                if first == Some(&now) {
                    Cycle::Begins { steps }
                } else {
                    Cycle::GoesOn
                }
            }
            _ => Cycle::None,
        }
    }
}

/// The players, on one step.
struct Band<'a> {
    step: &'a Step,
    cycle: Cycle,
    chord: Chord,
    chance: Chance,
    instruments: &'a Instruments,
    voices: &'a mut Voices,
}

impl Band<'_> {
    /// The chord swells and fades within its bar. Tension adds a note to it, and sets its halves against each other.
    fn pad(&mut self) {
        let step = self.step;
        let activity = step.activity();
        if activity == 0.0 && step.bar() % 4 == 3 {
            return;
        }
        let tension = step.tension();
        let rest_of_bar = (STEPS_A_BAR - step.in_bar()) as f32 * step.seconds();
        let lowest = -OCTAVE / 2;
        let added = self.chord.note(self.chance.pick(&[1, 6]), lowest + OCTAVE);
        let notes = self.chord.triad(lowest).map(|pitch| (pitch, 1.0));
        for (pitch, gain) in notes.into_iter().chain([(added, tension)]) {
            for ear in [-1.0, 1.0] {
                let note = self.instruments.pad.at(self.instruments.hertz(pitch));
                self.voices.play(
                    note.gain(gain * (0.55 + 0.45 * activity))
                        .detune(ear * (2.0 + 9.0 * tension))
                        .pan(0.55 * ear + 0.45 * step.beat.right())
                        .hold(0.55 * rest_of_bar),
                );
            }
        }
    }

    fn melody(&mut self, line: Line) {
        let step = self.step;
        let share = line.side.newborn / step.beat.newborn();
        if share == 0.0 {
            return;
        }
        let idea = if self.cycle == Cycle::None {
            line.phrase
                .next(step.in_bar(), line.metre, &line.side, &mut self.chance)
        } else {
            // The same board always plays the same note, so the world's own rhythm is heard.
            let mut board = step
                .beat
                .fingerprint
                .with(step.part)
                .with(line.middle as u64);
            Idea {
                urge: if self.cycle == Cycle::GoesOn {
                    board.share()
                } else {
                    1.0
                },
                height: board.pick(&[-3, -2, -1, 0, 1, 2, 3]),
            }
        };
        // Between a slow world's generations nothing happens, so less is played.
        let pace = if step.part == 0 { 1.0 } else { 0.75 };
        let fullness = step.section().fullness * pace;
        let density = (0.2 + 0.5 * step.activity() * fullness) * share.powf(0.3);
        if idea.urge < 1.0 - density {
            return;
        }
        let pitch = melody_pitch(line.middle + idea.height);
        let pitch = if step.in_bar().is_multiple_of(4) {
            self.chord.nearest(pitch)
        } else {
            self.chord.admit(pitch)
        };
        let gain = (0.35 + 0.65 * idea.urge) * (0.5 + 0.5 * step.activity());
        let note = line.timbre.at(self.instruments.hertz(pitch));
        self.voices.play(note.gain(gain).pan(line.side.place.right));
    }

    /// In a settled world, each side that is left plays a soft note of the chord now and then.
    fn lullaby(&mut self, line: &Line) {
        let is_due = line.metre[self.step.in_bar()] == 9 && self.chance.share() < 0.4;
        if is_due && line.side.population > 0.0 {
            let height = self.chance.pick(&[-2, -1, 0, 1, 2]);
            let pitch = self.chord.nearest(melody_pitch(line.middle + height));
            let note = line.timbre.at(self.instruments.hertz(pitch));
            self.voices.play(
                note.gain(0.3)
                    .ring(1.8)
                    .attack(0.02)
                    .pan(line.side.place.right),
            );
        }
    }

    fn bass_and_drums(&mut self) {
        let step = self.step;
        let activity = step.activity();
        let is_on = |steps: &[usize]| steps.contains(&step.in_bar());
        let (has_bass, has_drum) = match self.cycle {
            Cycle::None => (
                is_on(step.section().bass) && (activity > 0.6 || step.in_bar() == 0),
                is_on(step.section().drums),
            ),
            // On a short cycle they would hammer.
            Cycle::Begins { steps } if steps >= STEPS_A_BAR / 2 => (true, true),
            Cycle::Begins { .. } | Cycle::GoesOn => (false, false),
        };
        if has_bass && activity > 0.0 {
            let steps = if step.in_bar() < 10 || self.cycle != Cycle::None {
                0
            } else {
                4
            };
            let pitch = self.chord.note(steps, -2 * OCTAVE - 2);
            let note = self.instruments.bass.at(self.instruments.hertz(pitch));
            self.voices.play_solo(note.gain(0.3 + 0.7 * activity));
        }
        if has_drum && activity > 0.45 {
            let note = self
                .instruments
                .drum
                .at(self.instruments.hertz(-2 * OCTAVE - 5));
            self.voices
                .play(note.gain(activity * activity).glide_from(1.2, 0.02));
        }
    }

    /// It grows restless with polarization.
    fn shaker(&mut self) {
        let tension = self.step.tension();
        let is_offbeat = self.step.in_bar() % 4 == 2;
        let odds = if is_offbeat {
            2.0 * tension
        } else {
            tension * tension
        };
        if self.chance.share() < odds * self.step.section().fullness {
            let accent = if is_offbeat { 1.0 } else { 0.55 };
            let gain = accent * tension * (0.3 + 0.7 * self.step.activity());
            let pan = self.chance.share() - 0.5;
            self.voices.play(SHAKER.at(6000.0).gain(gain).pan(pan));
        }
    }
}
