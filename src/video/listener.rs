//! Notes down what is heard as a film runs, by the seconds from its first frame.
//!
//! A frame shows the end of its stretch of time, and so shows things up to a frame early. Effects sound at the start of
//! the frame that first shows them. Beats must stay evenly apart, and are all a whole frame early.

use super::{Pacing, Take};
use crate::{
    history::Replay,
    sim::{Rect, World},
    sound::{Cue, Ear, Mix, Music, Sound, Tempo, Timed},
};

/// The finale rings alone for so long.
const FINALE_SECONDS: f64 = 1.6;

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
    /// It takes the place of the world's own.
    pub music: Option<Music>,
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
            music: None,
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
            music: self.music.clone(),
            ..Self::new(self.mix, self.cues.clone(), 1)
        }
    }

    /// The generations between the last frame's and this one whose boards it must be shown.
    pub fn beats_up_to(&self, generation: u64, pacing: &Pacing) -> Vec<u64> {
        let after = |generation| Tempo::of(pacing.speed_at(generation)).beat_after(generation);
        let Some(last) = self.reached.map(|reached| reached.generation) else {
            return Vec::new();
        };
        let mut beats: Vec<u64> =
            std::iter::successors(Some(after(last.min(generation))), |&beat| Some(after(beat)))
                .take_while(|&beat| beat <= last.max(generation))
                .collect();
        if generation < last {
            beats.reverse();
        }
        beats
    }

    pub fn hear_beat(&mut self, world: &World, pacing: &Pacing) {
        let Some(Reached { view, .. }) = self.reached else {
            return;
        };
        let tempo = Tempo::of(pacing.speed_at(world.generation()));
        let second = pacing.clip_second_of(world.generation());
        let mut sound = self.ear.listen(world, tempo, view);
        if let Some(end) = pacing.finale_second() {
            if (end..end + FINALE_SECONDS).contains(&second) {
                return;
            }
            sound = sound.building(if second < end {
                (second / end).max(0.0) as f32
            } else {
                0.0
            });
        }
        self.sounds.push(Timed {
            seconds: second - self.frame_seconds,
            sound,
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
        let shown = |index: i64| pacing.second_shown_by(index) + 1e-6;
        if pacing
            .finale_second()
            .is_some_and(|end| (shown(index - 1)..shown(index)).contains(&end))
        {
            self.sounds.push(Timed {
                seconds: index as f64 * self.frame_seconds,
                sound: Sound::Finale,
            });
        }
        if pacing.is_reversed {
            return;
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
        let due = of_actions.chain(self.cues.iter().copied().filter(is_due));
        for CueAt { generation, cue } in due.filter(|cue| !pacing.leaves_out(cue.generation)) {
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
                Sound::Effect(..) | Sound::Finale => index as f64 * self.frame_seconds,
            };
            self.sounds.push(Timed { seconds, sound });
        }
    }
}
