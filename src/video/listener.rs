//! Notes down what is heard as a film runs, by the seconds from its first frame.
//!
//! A frame shows the end of its stretch of time, and so shows things up to a frame early. Effects sound at the start of
//! the frame that first shows them. Beats must stay evenly apart, and are all a whole frame early.

use super::{Pacing, Take};
use crate::{
    history::Replay,
    sim::{Rect, World},
    sound::{Cue, Ear, Mix, Sound, Tempo, Timed},
};

/// A cue that no action of the script gives, such as a win. A live clip has heard its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CueAt {
    pub generation: u64,
    pub cue: Cue,
}

/// The last frame of a stretch that was heard.
#[derive(Clone, Copy)]
struct Reached {
    generation: u64,
    view: Rect,
}

pub struct Listener {
    pub mix: Mix,
    pub sounds: Vec<Timed>,
    cues: Vec<CueAt>,
    frame_seconds: f64,
    ear: Ear,
    reached: Option<Reached>,
    /// The second of a take up to which it was heard.
    taken_to: Option<f64>,
}

impl Listener {
    pub fn new(mix: Mix, cues: Vec<CueAt>, fps: u32) -> Self {
        Self {
            mix,
            sounds: Vec::new(),
            cues,
            frame_seconds: 1.0 / f64::from(fps),
            ear: Ear::default(),
            reached: None,
            taken_to: None,
        }
    }

    /// One that has heard nothing yet.
    pub fn anew(&self) -> Self {
        Self {
            frame_seconds: self.frame_seconds,
            ..Self::new(self.mix, self.cues.clone(), 1)
        }
    }

    /// The generations between the last frame's and this one whose boards it must be shown.
    pub fn beats_up_to(&self, generation: u64, pacing: &Pacing) -> Vec<u64> {
        let after = |generation| Tempo::of(pacing.speed_at(generation)).beat_after(generation);
        let first = self.reached.map(|reached| after(reached.generation));
        std::iter::successors(first, |&beat| Some(after(beat)))
            .take_while(|&beat| beat <= generation)
            .collect()
    }

    pub fn hear_beat(&mut self, world: &World, pacing: &Pacing) {
        let Some(Reached { view, .. }) = self.reached else {
            return;
        };
        let tempo = Tempo::of(pacing.speed_at(world.generation()));
        self.sounds.push(Timed {
            seconds: pacing.second_of(world.generation()) - self.frame_seconds,
            sound: self.ear.listen(world, tempo, view),
        });
    }

    /// Hears all that was done up to the frame `index` of a stretch.
    pub fn hear_actions(&mut self, replay: &Replay, view: Rect, index: i64, pacing: &Pacing) {
        let script = replay.script();
        let generation = replay.world().generation();
        let last = self.reached.replace(Reached { generation, view });
        // A slow world's next beat could be long in coming.
        if last.is_none() && Tempo::of(pacing.speed_at(generation)).has_beat_at(generation) {
            self.hear_beat(replay.world(), pacing);
        }
        let first = last.map_or(generation, |last| last.generation + 1);
        let earlier = first
            .checked_sub(1)
            .map_or(0, |before| script.moment(before).applied());
        let events =
            (earlier..script.moment(generation).applied()).filter_map(|index| script.event(index));
        let of_actions = events.filter_map(|event| {
            Some(CueAt {
                generation: event.generation,
                cue: Cue::of(&event.action)?,
            })
        });
        let is_due = |cue: &CueAt| (first..=generation).contains(&cue.generation);
        for CueAt { generation, cue } in of_actions.chain(self.cues.iter().copied().filter(is_due))
        {
            // The warm-up reaches the first board early, and what is done on it belongs to the clip.
            let index = if generation >= pacing.from {
                index.max(0)
            } else {
                index
            };
            self.sounds.push(Timed {
                seconds: index as f64 * self.frame_seconds,
                sound: Sound::effect(cue, view),
            });
        }
    }

    /// Hears a take up to its second `shown`, in the frame `index` of a clip that begins at its second `from`.
    pub fn hear_take(&mut self, take: &Take, from: f64, shown: f64, index: i64) {
        let since = self.taken_to.replace(shown).unwrap_or(shown);
        for &Timed { seconds, sound } in take.sounds_between(since, shown) {
            let seconds = match sound {
                Sound::Beat(_) => seconds - from - self.frame_seconds,
                Sound::Effect(..) => index as f64 * self.frame_seconds,
            };
            self.sounds.push(Timed { seconds, sound });
        }
    }
}
