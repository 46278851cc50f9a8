//! Paints the frames of a clip, by replaying the run.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::{Context, bail, ensure};

use super::{
    Clip, CueAt, Stretch,
    cycle::Cycle,
    listener::Listener,
    pacing::Pacing,
    recent,
    soundtrack::{Soundtrack, WARM_UP_SECONDS},
};
use crate::{
    history::{Block, Direction, Fit, Replay, Role, Sample, Series, Shot, Track, Twin, Words},
    jobs::Control,
    paint::{
        self, Camera, Compositor, Director, Frame, Layer, Lens, Look, Mark, Marker, Pace, Scene,
        Split, SplitCompositor, Viewport,
    },
    sound::{Mix, Timed},
};

/// A loop's fades must have forgotten their start altogether, so it has so many warm-ups.
const LOOP_WARM_UPS: i64 = 4;
/// The chart shows so many, or a second's if that is more.
const CHART_GENERATIONS: u64 = 300;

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
    pace: Pace,
}

/// What carries over from one frame to the next.
#[derive(Default)]
struct Memory {
    last_frame: Option<i64>,
    compositor: Compositor,
    split: SplitCompositor,
    director: Option<Director>,
}

/// A frame for a preview.
pub struct PreviewFrame {
    pub frame: Frame,
    /// That of a pane, in a comparison.
    pub lens: Lens,
    pub sounds: Vec<Timed>,
}

pub struct Film {
    replay: Replay,
    direction: Direction,
    series: Series,
    clip: Clip,
    pacing: Pacing,
    style: Style,
    is_strict: bool,
    marker: Option<Arc<dyn Marker>>,
    /// A silent film has none.
    listener: Option<Listener>,
    /// The worlds of a comparison, which are shown in place of the run's own.
    twins: Vec<Twin>,
    cycle: Option<Cycle>,
    memory: Memory,
}

async fn seek(replay: &mut Replay, generation: u64, control: &Control) -> anyhow::Result<()> {
    while !replay.seek(generation, || control.has_time())? {
        control.rest().await?;
    }
    Ok(())
}

impl Film {
    /// A live clip brings its own captions and zones, and takes only the comparison from `direction`.
    pub fn new(
        replay: Replay,
        direction: Direction,
        series: Series,
        clip: Clip,
        style: Style,
    ) -> Self {
        let pacing = clip.pacing(&direction, style.fps);
        Self {
            replay,
            direction,
            series,
            clip,
            pacing,
            style,
            is_strict: false,
            marker: None,
            listener: None,
            twins: Vec::new(),
            cycle: None,
            memory: Memory::default(),
        }
    }

    /// Stops at an event of the script that fails. The window has told of those already, and played on.
    pub fn strict(self) -> Self {
        Self {
            is_strict: true,
            ..self
        }
    }

    pub fn with_marker(self, marker: Option<Arc<dyn Marker>>) -> Self {
        Self { marker, ..self }
    }

    /// Gives an MP4 or a WAV its sound. `cues` are played besides those of the script's own actions.
    pub fn with_sound(self, mix: Mix, cues: Vec<CueAt>) -> Self {
        Self {
            listener: Some(Listener::new(mix, cues, self.style.fps)),
            ..self
        }
    }

    /// Makes it the comparison or the loop that its plan asks for. A comparison's keyframes may take `budget` bytes.
    pub async fn prepared(mut self, budget: usize, control: &Control) -> anyhow::Result<Self> {
        let plan = &self.direction.clip;
        ensure!(
            !plan.is_loop || plan.compare.is_none(),
            "a comparison cannot loop"
        );
        if let Some(comparison) = &plan.compare {
            self.twins = comparison.twins(self.replay.script(), budget)?;
        }
        if plan.is_loop
            && let Clip::Timeline(stretch) = self.clip
        {
            let cycle = Cycle::find(&mut self.replay, control).await?;
            self.show_cycle(cycle, stretch);
        }
        Ok(self)
    }

    /// The words and the view that the stretch opens with hold for the whole loop.
    fn show_cycle(&mut self, cycle: Cycle, stretch: Stretch) {
        let first = |cycle: Cycle| Stretch {
            from: cycle.start,
            to: cycle.start + cycle.period,
            ..stretch
        };
        let speed = Pacing::of_loop(first(cycle), self.style.fps).speed_at(0);
        let cycle = cycle.later((speed * WARM_UP_SECONDS * LOOP_WARM_UPS as f64) as u64 + 1);
        self.pacing = Pacing::of_loop(first(cycle), self.style.fps);
        for role in Role::ALL {
            let words = self.direction.words_mut(role);
            let opening = words
                .block_at(stretch.from)
                .map(|block| (0, block.part.clone()));
            *words = opening.into_iter().collect();
        }
        self.direction.clip.drop_ramps();
        let is_moving = cycle.displacement != Default::default();
        let mut area = self
            .direction
            .cue(stretch.from)
            .shot
            .area
            .filter(|_| !is_moving);
        if area.is_none() && self.replay.world().settings().area().is_none() {
            area = Some(cycle.area);
            self.direction.clip.fit = Fit::Whole;
        }
        self.direction.shots = BTreeMap::from([(
            0,
            Shot {
                area,
                ..Shot::default()
            },
        )]);
        // They would count on, and jump at the seam.
        self.style
            .layers
            .retain(|layer| !matches!(layer, Layer::Counts | Layer::Chart | Layer::Pointer));
        self.cycle = Some(cycle);
    }

    /// The same film from its start, at another size.
    pub(super) fn retake(&self, viewport: Viewport) -> Self {
        Self {
            replay: self.replay.clone(),
            direction: self.direction.clone(),
            series: self.series.clone(),
            clip: self.clip.clone(),
            pacing: self.pacing.clone(),
            style: Style {
                viewport,
                ..self.style.clone()
            },
            is_strict: self.is_strict,
            marker: self.marker.clone(),
            listener: self.listener.as_ref().map(Listener::anew),
            twins: self.twins.clone(),
            cycle: self.cycle,
            memory: Memory::default(),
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

    pub fn pacing(&self) -> &Pacing {
        &self.pacing
    }

    pub fn frames(&self) -> u64 {
        self.pacing.frames
    }

    fn split(&self) -> Option<Split> {
        let world = paint::widest(&self.twins)?;
        Some(Split::of(self.style.viewport, self.twins.len(), world))
    }

    /// That of a pane, in a comparison.
    fn viewport(&self) -> Viewport {
        self.split().map_or(self.style.viewport, |split| split.pane)
    }

    async fn bring_twins_along(&mut self, control: &Control) -> anyhow::Result<()> {
        // A live clip can go on into another run.
        if self
            .twins
            .first()
            .is_some_and(|twin| !twin.can_follow(self.replay.script()))
            && let Some(comparison) = &self.direction.clip.compare
        {
            self.twins = comparison.twins(self.replay.script(), 0)?;
        }
        for twin in &mut self.twins {
            while !twin.keep_up(&self.replay, || control.has_time())? {
                control.rest().await?;
            }
        }
        Ok(())
    }

    /// Words that are there at an end of the clip do not fade there, so that its first frame can stand for it.
    fn opacity(&self, block: &Block<&Words>, second: f64) -> f32 {
        let fade = block.part.lettering.fade.get();
        let mut nearest = fade;
        if block.generations.start > self.pacing.from {
            nearest = nearest.min(second - self.pacing.second_of(block.generations.start));
        }
        if block.generations.end <= self.pacing.to {
            nearest = nearest.min(self.pacing.second_of(block.generations.end) - second);
        }
        if fade > 0.0 {
            (nearest / fade).max(0.0) as f32
        } else {
            1.0
        }
    }

    async fn stage_stretch(
        &mut self,
        index: i64,
        seconds: f64,
        control: &Control,
    ) -> anyhow::Result<Staged> {
        let now = self.pacing.position_in(index);
        let generation = self.pacing.board_at(now);
        if let Some(listener) = &mut self.listener {
            for beat in listener.beats_up_to(generation, &self.pacing) {
                seek(&mut self.replay, beat, control).await?;
                listener.hear_beat(self.replay.world(), &self.pacing);
            }
        }
        seek(&mut self.replay, generation, control).await?;
        if self.is_strict
            && let Some((generation, error)) = self.replay.failure()
        {
            bail!("at generation {generation}: {error}");
        }
        self.bring_twins_along(control).await?;
        let viewport = self.viewport();
        let world = self.replay.world();
        let fit = self.direction.clip.fit;
        let director = self
            .memory
            .director
            .get_or_insert_with(|| Director::fitting(fit));
        let cue = self.direction.cue(world.generation());
        let framed = paint::widest(&self.twins).unwrap_or(world);
        let mut camera = director.camera(framed, cue, now.as_number(), seconds, viewport);
        let plan = &self.direction.clip;
        if plan.zoom_from.or(plan.zoom_to).is_some() {
            let [first, last] = [plan.zoom_from, plan.zoom_to]
                .map(|area| area.map_or(camera, |area| Camera::framing(area, viewport)));
            camera = first.zoomed_towards(last, self.pacing.share_run_by(index));
        }
        let mut orbit = now.as_number();
        if let Some(cycle) = self.cycle {
            let rounds = index as f64 / self.frames() as f64;
            camera.centre.x += rounds * cycle.displacement.x as f64;
            camera.centre.y += rounds * cycle.displacement.y as f64;
            orbit =
                rounds * paint::COMET_PERIOD * (cycle.period as f64 / paint::COMET_PERIOD).round();
        }
        if let Some(listener) = &mut self.listener {
            listener.hear_actions(&self.replay, camera.cells_in(viewport), index, &self.pacing);
        }
        let second = self.pacing.second_shown_by(index);
        let mut scene = Scene::new(world, camera, viewport, self.style.look);
        scene.add_direction(&self.direction, world.generation(), |block| {
            self.opacity(block, second)
        });
        scene.add_revolutions(world, None);
        scene.add_comets(world, orbit);
        recent::add_actions(&mut scene, &self.replay, &self.pacing, now);
        let speed = self.pacing.speed_at(generation);
        if let Some(marker) = &self.marker {
            marker.mark(
                &mut scene,
                now.as_number().min(self.pacing.to as f64),
                speed,
            );
            marker.mark_clip(&mut scene, world.generation());
        }

        Ok(Staged {
            scene,
            pace: Pace { seconds, speed },
        })
    }

    /// Sends the replay to a frame's board, and tells how to show it. Frames before 0 are the warm-up.
    async fn stage(&mut self, index: i64, control: &Control) -> anyhow::Result<Staged> {
        control.rest().await?;
        let since = self
            .memory
            .last_frame
            .replace(index)
            .map_or(1, |last| index - last);
        let seconds = since as f64 / f64::from(self.style.fps);
        let Clip::Live { take, from, to } = &self.clip else {
            return self.stage_stretch(index, seconds, control).await;
        };
        let shown = (from + self.pacing.second_shown_by(index)).min(*to);
        if let Some(listener) = &mut self.listener {
            listener.hear_take(take, *from, shown, index);
        }
        let seen = take
            .at(shown)
            .context("nothing has been played yet")?
            .clone();
        if !seen.moment.has_same_opening(self.replay.moment()) {
            self.series = Series::default();
        }
        while !self.replay.visit(&seen.moment, || control.has_time())? {
            control.rest().await?;
        }
        self.bring_twins_along(control).await?;
        let scene = seen.scene_in(self.viewport(), self.style.look);
        Ok(Staged {
            scene,
            pace: Pace {
                seconds,
                speed: seen.speed,
            },
        })
    }

    fn paint(&mut self, Staged { mut scene, pace }: Staged) -> Frame {
        let world = self.replay.world();
        let generation = world.generation();
        let sample = Sample::of(world);
        self.series.record(sample);
        let charted = self.series.between(
            generation.saturating_sub(CHART_GENERATIONS.max(pace.speed as u64)),
            generation,
        );
        scene.add(Mark::Counts(sample));
        scene.add(Mark::Chart(charted.to_vec()));
        scene.retain(|mark| self.style.layers.contains(&mark.layer()));
        match self.split() {
            Some(split) => self.memory.split.compose(&self.twins, &scene, split, pace),
            None => self.memory.compositor.compose(world, &scene, pace),
        }
    }

    /// Frames must be asked for in order, after the warm-up.
    pub(super) async fn frame(&mut self, index: i64, control: &Control) -> anyhow::Result<Frame> {
        let staged = self.stage(index, control).await?;
        Ok(self.paint(staged))
    }

    /// Goes through a frame only to hear it.
    pub(super) async fn pass(&mut self, index: i64, control: &Control) -> anyhow::Result<()> {
        self.stage(index, control).await.map(drop)
    }

    /// Goes through frames for what they leave behind, in the fades and the chart.
    async fn remember(
        &mut self,
        frames: impl Iterator<Item = i64>,
        control: &Control,
    ) -> anyhow::Result<()> {
        for index in frames {
            let Staged { scene, pace } = self.stage(index, control).await?;
            let world = self.replay.world();
            self.series.record(Sample::of(world));
            if self.twins.is_empty() {
                self.memory.compositor.remember(world, &scene, pace);
            }
            self.memory.split.remember(&self.twins, &scene, pace);
        }
        Ok(())
    }

    pub(super) fn warm_up_frames(&self) -> i64 {
        (WARM_UP_SECONDS * f64::from(self.style.fps)) as i64
    }

    pub(super) async fn warm_up(&mut self, control: &Control) -> anyhow::Result<()> {
        let frames = self.warm_up_frames();
        if self.cycle.is_some() {
            self.remember(-LOOP_WARM_UPS * frames..-frames, control)
                .await?;
            self.take_sounds();
        }
        self.remember(-frames..0, control).await
    }

    /// Any frame, in any order. After a jump its fades are only close to an export's.
    pub async fn preview_frame(
        &mut self,
        index: i64,
        control: &Control,
    ) -> anyhow::Result<PreviewFrame> {
        let second = i64::from(self.style.fps);
        let follows = |last: i64| (last + 1..=last + second).contains(&index);
        if !self.memory.last_frame.is_some_and(follows) {
            self.memory = Memory::default();
            let listener = self.listener.take();
            // Births and deaths are still easing in the last few frames, so none of those is skipped.
            let lately = index - second / 5;
            let frames = (index - second..lately).step_by(3).chain(lately..index);
            self.remember(frames, control).await?;
            self.listener = listener.as_ref().map(Listener::anew);
        }
        let staged = self.stage(index, control).await?;
        Ok(PreviewFrame {
            lens: staged.scene.lens,
            frame: self.paint(staged),
            sounds: self.take_sounds(),
        })
    }

    /// The last board, with its fades run out. Trails are kept, where they are asked for.
    pub(super) async fn last_frame(&mut self, control: &Control) -> anyhow::Result<Frame> {
        let look = self.style.look;
        let last = self.frames().min(i64::MAX as u64 / 2) as i64 - 1;
        if look.trails || self.style.layers.contains(&Layer::Chart) {
            self.remember(last - 4 * i64::from(self.style.fps)..last, control)
                .await?;
        }
        self.memory.director = None;
        let mut staged = self.stage(last, control).await?;
        if look.trails && !look.calm {
            staged.pace.seconds = 0.25;
        } else {
            staged.pace = Pace::INSTANT;
        }
        Ok(self.paint(staged))
    }
}
