//! The synthesizer in real time. It runs on the device's thread and never waits for the game, so a slow frame can
//! make a note late, but cannot tear one.

use std::sync::mpsc::{self, Receiver, SyncSender};

use super::{Mix, RATE, Sound, Stereo, Synth, Timed, Volume};

const MOST_WAITING: usize = 1024;
/// Beats come with frames, unevenly. They are held back for up to this long, to keep the time between them.
const MOST_HELD_SECONDS: f64 = 0.12;
const USUALLY_HELD_SECONDS: f64 = 0.03;
/// Each beat is held back so much less than the last, until one comes late.
const CATCH_UP_SECONDS: f64 = 0.001;
const OPENING_SECONDS: f32 = 2.0;
const MUTING_SECONDS: f32 = 0.05;

enum Message {
    Play(Timed),
    Mix(Mix),
}

/// The game's end.
pub struct Remote {
    messages: SyncSender<Message>,
    /// The last that got through.
    mix: Mix,
}

impl Remote {
    /// Its time is by any steady clock.
    pub fn play(&self, timed: Timed) {
        self.messages.try_send(Message::Play(timed)).ok();
    }

    pub fn set_mix(&mut self, mix: Mix) {
        if mix != self.mix && self.messages.try_send(Message::Mix(mix)).is_ok() {
            self.mix = mix;
        }
    }
}

/// The device's end.
pub struct Player {
    messages: Receiver<Message>,
    synth: Synth,
    /// From the game's clock to the synthesizer's.
    offset: f64,
    /// It fades in when the window opens, and takes the echo away too when all is turned off.
    gain: f32,
}

impl Player {
    pub fn new(mix: Mix) -> (Self, Remote) {
        let (sender, messages) = mpsc::sync_channel(MOST_WAITING);
        let player = Self {
            messages,
            synth: Synth::new(mix),
            offset: 0.0,
            gain: 0.0,
        };
        let remote = Remote {
            messages: sender,
            mix,
        };
        (player, remote)
    }

    pub fn fill(&mut self, samples: &mut [Stereo]) {
        while let Ok(message) = self.messages.try_recv() {
            match message {
                Message::Mix(mix) => self.synth.mix = mix,
                Message::Play(timed) => {
                    let seconds = self.time_for(timed);
                    self.synth.schedule(Timed { seconds, ..timed });
                }
            }
        }
        let is_opening = self.synth.seconds() < OPENING_SECONDS.into();
        let seconds = if is_opening {
            OPENING_SECONDS
        } else {
            MUTING_SECONDS
        };
        let is_off = self.synth.mix.music.max(self.synth.mix.effects) == Volume::OFF;
        let change = if is_off { -1.0 } else { 1.0 } / (seconds * RATE as f32);
        self.synth.render(samples);
        for stereo in samples {
            self.gain = (self.gain + change).clamp(0.0, 1.0);
            *stereo = stereo.map(|sample| sample * self.gain);
        }
    }

    fn time_for(&mut self, timed: Timed) -> f64 {
        let now = self.synth.seconds();
        if let Sound::Effect(..) = timed.sound {
            return now;
        }
        let mut held = (timed.seconds + self.offset - CATCH_UP_SECONDS - now).max(0.0);
        if held > MOST_HELD_SECONDS {
            held = USUALLY_HELD_SECONDS;
        }
        self.offset = now + held - timed.seconds;
        now + held
    }
}
