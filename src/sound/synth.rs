//! The synthesizer: it is told what happens when, and gives samples.

use std::collections::VecDeque;

use super::{
    BLOCK, BLOCK_SECONDS, Backing, Block, Cue, Mix, RATE, SILENCE, Sound, Stereo, Timed, Volume,
    chance::Chance,
    composer::{Composer, Step},
    ear::MOST_BEATS_A_SECOND,
    effects::{Spacing, Stage},
    instruments::Instruments,
    limiter::{self, Limiter},
    room::Room,
    score::{Beat, Place},
    voice::Voices,
};

/// Beats that crowd closer than this, after a slow frame or a change of speed, are left out.
const LEAST_STEP_SECONDS: f64 = 0.09;
/// A longer beat is cut into steps.
const LONGEST_STEP_SECONDS: f32 = 2.0 / MOST_BEATS_A_SECOND as f32;
/// With no step for this long, the music has paused.
const PAUSE_SECONDS: f64 = 1.5;
/// A volume takes this long to go all the way.
const FADER_SECONDS: f32 = 0.05;
/// So long after the last note, the room has fallen silent too, and nothing is left to work out.
const ECHO_SECONDS: f64 = 4.0;

/// It brings a busy world to about -17 LUFS.
const FULL_GAIN: f32 = 1.4;

/// Notes that share a volume.
struct Channel {
    voices: Voices,
    gain: f32,
}

impl Channel {
    fn new(volume: Volume) -> Self {
        Self {
            voices: Voices::default(),
            gain: volume.gain(),
        }
    }

    fn render(&mut self, volume: Volume) -> Block {
        let mut block = SILENCE;
        self.voices.add_to(&mut block);
        let reach = BLOCK_SECONDS / FADER_SECONDS;
        let gain = volume.gain().clamp(self.gain - reach, self.gain + reach);
        limiter::fade(&mut block, FULL_GAIN * self.gain, FULL_GAIN * gain);
        self.gain = gain;
        block
    }
}

pub struct Synth {
    pub mix: Mix,
    /// Of the whole sound, before its peaks are limited.
    pub gain: f32,
    pub backing: Option<Backing>,
    /// That of the last beat.
    character: Option<Chance>,
    /// The earliest first.
    to_come: VecDeque<Timed>,
    /// The next step of a slow beat.
    next_step: Option<Step>,
    last_step_at: f64,
    last_note_at: f64,
    composer: Composer,
    spacing: Spacing,
    music: Channel,
    effects: Channel,
    room: Room,
    limiter: Limiter,
    blocks_made: u64,
    block: Block,
    /// How much of `block` has been handed out.
    taken: usize,
}

impl Synth {
    pub fn new(mix: Mix) -> Self {
        Self {
            mix,
            gain: 1.0,
            backing: None,
            character: None,
            to_come: VecDeque::new(),
            next_step: None,
            last_step_at: f64::NEG_INFINITY,
            last_note_at: f64::NEG_INFINITY,
            composer: Composer::default(),
            spacing: Spacing::default(),
            music: Channel::new(mix.music),
            effects: Channel::new(mix.effects),
            room: Room::default(),
            limiter: Limiter::default(),
            blocks_made: 0,
            block: SILENCE,
            taken: BLOCK,
        }
    }

    /// Its clock: how much sound it has made.
    pub fn seconds(&self) -> f64 {
        (self.blocks_made * BLOCK as u64) as f64 / f64::from(RATE)
    }

    /// What is overdue is played at once.
    pub fn schedule(&mut self, timed: Timed) {
        let place = self
            .to_come
            .partition_point(|other| other.seconds <= timed.seconds);
        self.to_come.insert(place, timed);
    }

    pub fn render(&mut self, samples: &mut [Stereo]) {
        for sample in samples {
            if self.taken == BLOCK {
                self.play_what_is_due();
                self.block = self.make_block();
                self.blocks_made += 1;
                self.taken = 0;
            }
            *sample = self.block[self.taken];
            self.taken += 1;
        }
    }

    fn play_what_is_due(&mut self) {
        let now = self.seconds();
        while let Some(timed) = self.to_come.pop_front_if(|timed| timed.seconds <= now) {
            match timed.sound {
                Sound::Beat(beat) => self.begin(beat),
                Sound::Effect(cue, place) => self.perform(cue, place),
                Sound::Finale => {
                    self.next_step = None;
                    self.music.voices.release();
                    self.composer.resume();
                    self.perform(Cue::Win, Place::default());
                }
            }
        }
        if let Some(step) = self.next_step
            && now >= self.last_step_at + f64::from(step.seconds())
        {
            self.take(step);
        }
    }

    fn instruments(&self) -> Instruments {
        Instruments::of(self.mix.set, self.character)
    }

    fn perform(&mut self, cue: Cue, place: Place) {
        if let Some(cue) = self.spacing.admit(cue, self.seconds()) {
            let mut stage = Stage {
                place,
                instruments: &self.instruments(),
                voices: &mut self.effects.voices,
            };
            stage.perform(cue);
        }
    }

    fn begin(&mut self, beat: Beat) {
        self.character = beat.character;
        let since = self.seconds() - self.last_step_at;
        if since < LEAST_STEP_SECONDS {
            return;
        }
        if since > PAUSE_SECONDS {
            self.composer.resume();
        }
        let parts = ((beat.seconds / LONGEST_STEP_SECONDS).ceil() as u64).next_power_of_two();
        self.take(Step {
            beat,
            part: 0,
            parts,
        });
    }

    fn take(&mut self, step: Step) {
        let instruments = &self.instruments();
        self.composer
            .play(&step, instruments, &mut self.music.voices);
        self.last_step_at = self.seconds();
        let part = step.part + 1;
        self.next_step = (part < step.parts).then_some(Step { part, ..step });
    }

    fn make_block(&mut self) -> Block {
        if !self.music.voices.is_silent() || !self.effects.voices.is_silent() {
            self.last_note_at = self.seconds();
        }
        let mut block = self.music.render(self.mix.music);
        let effects = self.effects.render(self.mix.effects);
        if self.seconds() - self.last_note_at > ECHO_SECONDS && self.backing.is_none() {
            return SILENCE;
        }
        for (sample, effect) in block
            .as_flattened_mut()
            .iter_mut()
            .zip(effects.as_flattened())
        {
            *sample += effect;
        }
        let echo = self.instruments().echo;
        self.room.ring(&mut block, echo);
        if let Some(backing) = &self.backing {
            backing.add_to(&mut block, self.seconds());
        }
        limiter::fade(&mut block, self.gain, self.gain);
        self.limiter.pass(block)
    }
}
