//! What a film is made of: a stretch of the timeline, or a take of what the player saw.

use std::{collections::VecDeque, sync::Arc};

use super::{Pacing, Stretch};
use crate::{
    history::{Direction, Moment},
    paint::{Look, Mark, Scene, Spot, Viewport},
    sound::Timed,
};

/// What a film shows.
#[derive(Clone)]
pub enum Clip {
    Timeline(Stretch),
    /// What the player saw from one second to another.
    Live {
        take: Take,
        from: f64,
        to: f64,
    },
}

impl Clip {
    pub fn pacing(&self, direction: &Direction, fps: u32) -> Pacing {
        match *self {
            Self::Timeline(stretch) => Pacing::new(stretch, direction, fps),
            // A take has its own clock, so only its length counts.
            Self::Live { from, to, .. } => {
                let rest = Stretch {
                    from: 0,
                    to: 0,
                    speed: 1.0,
                    rest: to - from,
                };
                Pacing::new(rest, &Direction::default(), fps)
            }
        }
    }
}

/// One frame of the window.
#[derive(Clone)]
pub struct LiveFrame {
    pub seconds: f64,
    pub moment: Moment,
    /// Generations a second.
    pub speed: f64,
    pub scene: Arc<Scene>,
    /// The system draws the window's own, so it is no part of the scene.
    pub pointer: Option<Spot>,
    /// The width and height, in the camera's pixels, of what a clip must show.
    pub extent: Spot,
}

impl LiveFrame {
    pub(super) fn scene_in(&self, viewport: Viewport, look: Look) -> Scene {
        let across = f64::from(viewport.width) / self.extent.x;
        let down = f64::from(viewport.height) / self.extent.y;
        let mut scene = Scene::clone(&self.scene);
        scene.lens.camera.scale *= across.min(down);
        scene.lens.viewport = viewport;
        scene.lens.stage = None;
        scene.lens.look = look;
        if let Some(at) = self.pointer {
            scene.add(Mark::Pointer(at));
        }
        scene
    }
}

#[derive(Clone, Default)]
pub struct Take {
    frames: VecDeque<LiveFrame>,
    /// The earliest first.
    sounds: VecDeque<Timed>,
}

impl Take {
    pub fn push(&mut self, frame: LiveFrame) {
        self.frames.push_back(frame);
    }

    pub fn push_sound(&mut self, timed: Timed) {
        self.sounds.insert(self.sounds_up_to(timed.seconds), timed);
    }

    fn sounds_up_to(&self, seconds: f64) -> usize {
        self.sounds
            .partition_point(|timed| timed.seconds <= seconds)
    }

    /// What was heard after one second, and up to another.
    pub(super) fn sounds_between(&self, after: f64, up_to: f64) -> impl Iterator<Item = &Timed> {
        self.sounds
            .range(self.sounds_up_to(after)..self.sounds_up_to(up_to))
    }

    /// Drops what is not needed to show `seconds` and all after it.
    pub fn forget_before(&mut self, seconds: f64) {
        self.frames.drain(..self.index_at(seconds));
        self.sounds.drain(..self.sounds_up_to(seconds));
    }

    /// A clip of all from `seconds` on, as far as that is still known.
    pub fn since(&self, seconds: f64) -> Clip {
        let first = self.frames.front().map_or(seconds, |frame| frame.seconds);
        let last = self.frames.back().map_or(seconds, |frame| frame.seconds);
        Clip::Live {
            take: self.clone(),
            from: seconds.clamp(first, last),
            to: last,
        }
    }

    fn index_at(&self, seconds: f64) -> usize {
        let count = self
            .frames
            .partition_point(|frame| frame.seconds <= seconds);
        count.saturating_sub(1)
    }

    /// What was on the screen at `seconds`.
    pub(super) fn at(&self, seconds: f64) -> Option<&LiveFrame> {
        self.frames.get(self.index_at(seconds))
    }
}
