//! Paints a film's frames, in order or after a jump.

use super::{Film, Held, LOOP_WARM_UPS, Memory, PreviewFrame, Staged};
use crate::{
    history::Sample,
    jobs::Control,
    paint::{Confetti, Frame, Layer, Mark, Pace, Scene, Scoreboard},
    video::{listener::Listener, soundtrack::WARM_UP_SECONDS},
};

/// The chart shows so many, or a second's if that is more.
const CHART_GENERATIONS: u64 = 300;
const WIPE_SECONDS: f64 = 0.3;

impl Film {
    /// Adds what a clip says in figures, and takes out what it is not to show.
    fn annotate(&mut self, Staged { scene, pace }: &mut Staged) {
        let world = self.replay.world();
        let generation = world.generation();
        let sample = Sample::of(world);
        self.series.record(sample);
        let charted = self.series.between(
            generation.saturating_sub(CHART_GENERATIONS.max(pace.speed as u64)),
            generation,
        );
        let sides = self.direction.sides.clone();
        let frame = self.memory.last_frame.unwrap_or(0);
        let shown = self.pacing.second_shown_by(frame);
        if let Some(end) = self.pacing.finale_second()
            && scene.lens.look.has_moving_effects()
            && let Some(confetti) = Confetti::for_leader(sample.census, shown - end)
        {
            scene.add(Mark::Confetti(confetti));
        }
        scene.add(Mark::Score(Scoreboard {
            sides: sides.clone(),
            census: sample.census,
            seconds_left: self.pacing.seconds_left_in(frame),
        }));
        scene.add(Mark::Counts { sample, sides });
        scene.add(Mark::Chart(charted.to_vec()));
        scene.retain(|mark| self.style.layers.contains(&mark.layer()));
        if let Some(logo) = &self.direction.clip.logo {
            scene.add(Mark::Logo(logo.clone()));
        }
        if self.twins.is_empty() && !self.is_turned() {
            scene.make_room(Vec::new());
        }
    }

    /// All that is read, as it lies over the whole frame.
    fn words_over_board(&self, scene: &Scene) -> Scene {
        let mut words = scene.clone();
        words.lens.viewport = self.style.viewport;
        words.retain(|mark| mark.layer() >= Layer::Counts);
        if self.is_turned() {
            words.make_room(Vec::new());
        }
        words
    }

    /// All but what is read.
    fn paint_board(&mut self, Staged { scene, pace }: &Staged) -> Frame {
        let mut board = scene.clone();
        board.retain(|mark| mark.layer() < Layer::Counts);
        let compositor = &mut self.memory.compositor;
        let frame = compositor.compose(self.replay.world(), &board, *pace);
        if self.is_turned() {
            frame.turned()
        } else {
            frame
        }
    }

    fn lay_words(&mut self, scene: &Scene, frame: &mut Frame) {
        let words = self.words_over_board(scene);
        self.memory.words.lay_marks(&words, frame);
    }

    fn paint(&mut self, staged: &Staged) -> Frame {
        let Staged { scene, pace } = staged;
        match self.split() {
            Some(split) => self.memory.split.compose(&self.twins, scene, split, *pace),
            None if self.is_turned() => {
                let mut frame = self.paint_board(staged);
                self.lay_words(scene, &mut frame);
                frame
            }
            None => self
                .memory
                .compositor
                .compose(self.replay.world(), scene, *pace),
        }
    }

    /// A wipe passes under the words, or it would show half of one score beside half of another.
    fn paint_and_wipe(&mut self, staged: &Staged, index: i64) -> Frame {
        let is_near_cut = self.memory.before_cut.is_some() || self.pacing.cuts_after(index);
        if !is_near_cut || self.split().is_some() {
            let mut frame = self.paint(staged);
            self.wipe(&mut frame, index);
            return frame;
        }
        let mut frame = self.paint_board(staged);
        self.wipe(&mut frame, index);
        self.lay_words(&staged.scene, &mut frame);
        frame
    }

    async fn annotated(&mut self, index: i64, control: &Control) -> anyhow::Result<Staged> {
        let mut staged = self.stage(index, control).await?;
        self.annotate(&mut staged);
        Ok(staged)
    }

    /// After a cut, the last picture is wiped away, so that the jump is seen to be meant.
    fn wipe(&mut self, frame: &mut Frame, index: i64) {
        let frames = WIPE_SECONDS * f64::from(self.style.fps);
        if let Some(before) = self.memory.before_cut.take() {
            let share = (index - before.index) as f64 / frames;
            if share < 1.0 {
                frame.wipe_from(&before.frame, share);
                self.memory.before_cut = Some(before);
            }
        }
        if self.pacing.cuts_after(index) && self.style.look.has_moving_effects() {
            let frame = frame.clone();
            self.memory.before_cut = Some(Held { index, frame });
        }
    }

    /// Near the end of a crossfade's clip, lets a frame give way to the one that is as far from the start.
    async fn crossfade(
        &mut self,
        frame: &mut Frame,
        index: i64,
        control: &Control,
    ) -> anyhow::Result<()> {
        let early = index - self.frames() as i64;
        let frames = self.pacing.crossfade_frames as i64;
        if early < -frames || frames == 0 {
            return Ok(());
        }
        let mut lead_in = self.memory.lead_in.take().unwrap_or_else(|| {
            Box::new(Self {
                listener: None,
                ..self.retake(self.style.viewport)
            })
        });
        lead_in.jump_to(early, control).await?;
        let staged = lead_in.annotated(early, control).await?;
        let share = (early + frames + 1) as f32 / frames as f32;
        frame.dissolve_into(&lead_in.paint(&staged), share * share * (3.0 - 2.0 * share));
        self.memory.lead_in = Some(lead_in);
        Ok(())
    }

    /// Frames must be asked for in order, after the warm-up.
    pub(in crate::video) async fn frame(
        &mut self,
        index: i64,
        control: &Control,
    ) -> anyhow::Result<Frame> {
        let staged = self.annotated(index, control).await?;
        let mut frame = self.paint_and_wipe(&staged, index);
        self.crossfade(&mut frame, index, control).await?;
        Ok(frame)
    }

    /// Goes through a frame only to hear it.
    pub(in crate::video) async fn pass(
        &mut self,
        index: i64,
        control: &Control,
    ) -> anyhow::Result<()> {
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

    pub(in crate::video) fn warm_up_frames(&self) -> i64 {
        (WARM_UP_SECONDS * f64::from(self.style.fps)) as i64
    }

    pub(in crate::video) async fn warm_up(&mut self, control: &Control) -> anyhow::Result<()> {
        let frames = self.warm_up_frames();
        if self.cycle.is_some() {
            self.remember(-LOOP_WARM_UPS * frames..-frames, control)
                .await?;
            self.take_sounds();
        }
        self.remember(-frames..0, control).await
    }

    /// Makes ready for a frame that does not follow the last. Its fades are then only close to an export's.
    async fn jump_to(&mut self, index: i64, control: &Control) -> anyhow::Result<()> {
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
        Ok(())
    }

    /// Any frame, in any order.
    pub async fn preview_frame(
        &mut self,
        index: i64,
        control: &Control,
    ) -> anyhow::Result<PreviewFrame> {
        self.jump_to(index, control).await?;
        let staged = self.annotated(index, control).await?;
        let mut frame = self.paint_and_wipe(&staged, index);
        self.crossfade(&mut frame, index, control).await?;
        let words = match self.split() {
            Some(split) => split.words_over(&self.twins, &staged.scene).word_areas(),
            None if self.is_turned() => self.words_over_board(&staged.scene).word_areas(),
            None => staged.scene.word_areas(),
        };
        Ok(PreviewFrame {
            lens: staged.scene.lens,
            frame,
            words,
            sounds: self.take_sounds(),
        })
    }

    /// The last board, with its fades run out. Trails are kept, where they are asked for.
    pub(in crate::video) async fn last_frame(
        &mut self,
        control: &Control,
    ) -> anyhow::Result<Frame> {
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
        self.annotate(&mut staged);
        Ok(self.paint(&staged))
    }
}
