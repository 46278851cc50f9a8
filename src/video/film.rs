//! Paints the frames of a clip, by replaying the run.

use std::sync::Arc;

use anyhow::{Context, bail};

use super::{Clip, CueAt, Stretch, listener::Listener, soundtrack::Soundtrack};
use crate::{
    history::{Direction, Replay, Sample, Series},
    jobs::Control,
    paint::{
        Compositor, Director, Frame, Layer, Look, Mark, Omens, Pace, RIPPLE_SECONDS,
        STRIKE_SECONDS, Scene, Spot, Viewport,
    },
    sim::{Action, Point, Revolution},
    sound::{Mix, Timed},
};

/// Fades, trails and music run for this long before the first frame.
pub(super) const WARM_UP_SECONDS: f64 = 2.0;
const CHART_GENERATIONS: u64 = 300;
/// Clicks that follow each other sooner than this are the steps of one drag.
const DRAG_SECONDS: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Style {
    pub viewport: Viewport,
    pub fps: u32,
    pub look: Look,
    pub layers: Vec<Layer>,
}

/// A frame that is ready to be painted, with the replay on its board.
struct Staged {
    scene: Scene,
    /// Generations a second.
    speed: f64,
}

struct Click {
    at: Spot,
    /// In seconds.
    age: f64,
}

pub struct Film {
    replay: Replay,
    direction: Direction,
    series: Series,
    clip: Clip,
    style: Style,
    compositor: Compositor,
    director: Director,
    is_strict: bool,
    /// Only a game of Tides has them.
    omens: Option<Arc<Omens>>,
    /// A silent film has none.
    listener: Option<Listener>,
}

/// Where a player would have clicked, to do this.
fn clicked_at(action: &Action) -> Option<Point> {
    match action {
        Action::Place { revolution, .. } | Action::Strike(revolution) => Some(revolution.centre()),
        Action::Drag { to, .. } => Some(*to),
        _ => None,
    }
}

async fn seek(replay: &mut Replay, generation: u64, control: &Control) -> anyhow::Result<()> {
    while !replay.seek(generation, || control.has_time())? {
        control.rest().await?;
    }
    Ok(())
}

impl Film {
    /// A live clip brings its own captions and zones, and does not use `direction`.
    pub fn new(
        replay: Replay,
        direction: Direction,
        series: Series,
        clip: Clip,
        style: Style,
    ) -> Self {
        Self {
            replay,
            direction,
            series,
            clip,
            style,
            compositor: Compositor::default(),
            director: Director::default(),
            is_strict: false,
            omens: None,
            listener: None,
        }
    }

    /// Stops at an event of the script that fails. The window has told of those already, and played on.
    pub fn strict(self) -> Self {
        Self {
            is_strict: true,
            ..self
        }
    }

    pub fn with_omens(self, omens: Option<Arc<Omens>>) -> Self {
        Self { omens, ..self }
    }

    /// Gives an MP4 or a WAV its sound. `cues` are played besides those of the script's own actions.
    pub fn with_sound(self, mix: Mix, cues: Vec<CueAt>) -> Self {
        Self {
            listener: Some(Listener::new(mix, cues, self.style.fps)),
            ..self
        }
    }

    pub(super) fn soundtrack(&self) -> Option<Soundtrack> {
        let mix = self.listener.as_ref()?.mix;
        Some(Soundtrack::new(mix, self.style.fps, self.frames()))
    }

    /// What has been heard since this was last asked.
    pub(super) fn take_sounds(&mut self) -> Vec<Timed> {
        let listener = self.listener.as_mut();
        listener
            .map(|listener| std::mem::take(&mut listener.sounds))
            .unwrap_or_default()
    }

    pub(super) fn has_sound(&self) -> bool {
        self.listener.is_some()
    }

    pub fn style(&self) -> &Style {
        &self.style
    }

    pub fn frames(&self) -> u64 {
        let seconds = match self.clip {
            Clip::Timeline(stretch) => {
                (stretch.to - stretch.from) as f64 / stretch.speed + stretch.rest
            }
            Clip::Live { from, to, .. } => to - from,
        };
        ((seconds * f64::from(self.style.fps) - 1e-6).ceil() as u64).max(1)
    }

    /// The script's actions so far, newest first, each with its age in seconds at a generation that may have a fraction.
    fn past(&self, generation: f64, speed: f64) -> impl Iterator<Item = (&Action, f64)> {
        let events = self
            .replay
            .script()
            .events()
            .take(self.replay.moment().applied());
        events.rev().map(move |event| {
            (
                &event.action,
                (generation - event.generation as f64) / speed,
            )
        })
    }

    fn recent_clicks(&self, generation: f64, speed: f64) -> Vec<Click> {
        let recent = self
            .past(generation, speed)
            .take_while(|&(_, age)| age < 2.0 * RIPPLE_SECONDS);
        recent
            .filter_map(|(action, age)| {
                Some(Click {
                    at: Spot::middle_of(clicked_at(action)?),
                    age,
                })
            })
            .collect()
    }

    fn recent_strikes(
        &self,
        generation: f64,
        speed: f64,
    ) -> impl Iterator<Item = (Revolution, f64)> {
        let recent = self
            .past(generation, speed)
            .take_while(|&(_, age)| age < STRIKE_SECONDS);
        recent.filter_map(|(action, age)| match action {
            Action::Strike(revolution) => Some((*revolution, age)),
            _ => None,
        })
    }

    /// A frame shows the end of its stretch of time, so the last one shows the last board.
    fn seconds_shown_by(&self, index: i64) -> f64 {
        (index + 1) as f64 / f64::from(self.style.fps)
    }

    async fn stage_stretch(
        &mut self,
        stretch: Stretch,
        index: i64,
        control: &Control,
    ) -> anyhow::Result<Staged> {
        let Stretch {
            from, to, speed, ..
        } = stretch;
        let ahead = self.seconds_shown_by(index) * speed + 1e-6;
        let generation = from.saturating_add_signed(ahead.floor() as i64).min(to);
        if let Some(listener) = &mut self.listener {
            for beat in listener.beats_up_to(generation, stretch) {
                seek(&mut self.replay, beat, control).await?;
                listener.hear_beat(self.replay.world(), stretch);
            }
        }
        seek(&mut self.replay, generation, control).await?;
        if self.is_strict
            && let Some((generation, error)) = self.replay.failure()
        {
            bail!("at generation {generation}: {error}");
        }
        let world = self.replay.world();
        let Style {
            viewport,
            fps,
            look,
            ..
        } = self.style;
        let now = from as f64 + ahead;
        let cue = self.direction.cue(world.generation());
        let camera = self
            .director
            .camera(world, cue, now, 1.0 / f64::from(fps), viewport);
        if let Some(listener) = &mut self.listener {
            listener.hear_actions(&self.replay, camera.cells_in(viewport), index, stretch);
        }
        let mut scene = Scene::new(world, camera, viewport, look);
        scene.add_direction(&self.direction, world.generation());
        scene.add_revolutions(world, None);
        scene.add_comets(world, now);
        scene.add_strikes(self.recent_strikes(now, speed));
        if let Some(omens) = &self.omens {
            scene.add_omens(omens, now.min(to as f64));
            scene.add_headline(omens, world.generation());
        }
        let clicks = self.recent_clicks(now, speed);
        // The steps of one drag make one ripple, at its start.
        for drag in clicks.chunk_by(|later, earlier| earlier.age - later.age < DRAG_SECONDS) {
            let start = &drag[drag.len() - 1];
            scene.add_ripple(start.at, start.age);
        }
        if let Some(latest) = clicks.first() {
            scene.add(Mark::Pointer(latest.at));
        }
        Ok(Staged { scene, speed })
    }

    /// Sends the replay to a frame's board, and tells how to show it. Frames before 0 are the warm-up.
    async fn stage(&mut self, index: i64, control: &Control) -> anyhow::Result<Staged> {
        control.rest().await?;
        let seen = match &self.clip {
            Clip::Timeline(stretch) => return self.stage_stretch(*stretch, index, control).await,
            Clip::Live { take, from, to } => {
                let shown = (from + self.seconds_shown_by(index)).min(*to);
                if let Some(listener) = &mut self.listener {
                    listener.hear_take(take, *from, shown, index);
                }
                take.at(shown).context("nothing has been played yet")?
            }
        };
        if !seen.moment.has_same_opening(self.replay.moment()) {
            self.series = Series::default();
        }
        while !self.replay.visit(&seen.moment, || control.has_time())? {
            control.rest().await?;
        }
        let viewport = self.style.viewport;
        let across = f64::from(viewport.width) / seen.extent.x;
        let down = f64::from(viewport.height) / seen.extent.y;
        let mut scene = Scene::clone(&seen.scene);
        scene.lens.camera.scale *= across.min(down);
        scene.lens.viewport = viewport;
        scene.lens.covered_foot = 0;
        scene.lens.look = self.style.look;
        if let Some(at) = seen.pointer {
            scene.add(Mark::Pointer(at));
        }
        Ok(Staged {
            scene,
            speed: seen.speed,
        })
    }

    fn paint(&mut self, mut scene: Scene, pace: Pace) -> Frame {
        let world = self.replay.world();
        let generation = world.generation();
        let sample = Sample::of(world);
        self.series.record(sample);
        let charted = self
            .series
            .between(generation.saturating_sub(CHART_GENERATIONS), generation);
        scene.add(Mark::Counts(sample));
        scene.add(Mark::Chart(charted.to_vec()));
        scene.retain(|mark| self.style.layers.contains(&mark.layer()));
        self.compositor.compose(world, &scene, pace)
    }

    /// Frames must be asked for in order, after the warm-up.
    pub(super) async fn frame(&mut self, index: i64, control: &Control) -> anyhow::Result<Frame> {
        let Staged { scene, speed } = self.stage(index, control).await?;
        let seconds = 1.0 / f64::from(self.style.fps);
        Ok(self.paint(scene, Pace { seconds, speed }))
    }

    /// Goes through a frame only to hear it.
    pub(super) async fn pass(&mut self, index: i64, control: &Control) -> anyhow::Result<()> {
        self.stage(index, control).await.map(drop)
    }

    pub(super) fn warm_up_frames(&self) -> i64 {
        (WARM_UP_SECONDS * f64::from(self.style.fps)) as i64
    }

    pub(super) async fn warm_up(&mut self, control: &Control) -> anyhow::Result<()> {
        for index in -self.warm_up_frames()..0 {
            self.frame(index, control).await?;
        }
        Ok(())
    }

    /// The last board, with its fades run out. Trails are kept, where they are asked for.
    pub(super) async fn last_frame(&mut self, control: &Control) -> anyhow::Result<Frame> {
        let look = self.style.look;
        let last = self.frames().min(i64::MAX as u64 / 2) as i64 - 1;
        if look.trails || self.style.layers.contains(&Layer::Chart) {
            for index in last - 4 * i64::from(self.style.fps)..last {
                self.frame(index, control).await?;
            }
        }
        self.director = Director::default();
        let Staged { scene, speed } = self.stage(last, control).await?;
        let pace = if look.trails && !look.calm {
            Pace {
                seconds: 0.25,
                speed,
            }
        } else {
            Pace::INSTANT
        };
        Ok(self.paint(scene, pace))
    }
}
