//! Brings the run to a frame's board, and describes the frame.

use anyhow::{Context, bail};

use super::{Film, Staged, seek};
use crate::{
    history::{Block, Series, Words},
    jobs::Control,
    paint::{self, Camera, Director, Pace, Presence, Scene},
    video::{Clip, recent},
};

impl Film {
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

    fn presence(&self, block: &Block<&Words>, index: i64) -> Presence {
        let pacing = &self.pacing;
        let first = if pacing.is_reversed {
            block.generations.end
        } else {
            block.generations.start
        };
        let age = pacing.second_shown_by(index)
            - pacing.clip_second_of(first.clamp(pacing.from, pacing.to));
        let opacity = self.opacity(block, pacing.run_second_in(index));
        // A loop has no moment at which its opening words could come in.
        let is_looping = self.cycle.is_some() || pacing.crossfade_frames > 0;
        let age = if is_looping && block.generations.start <= pacing.from {
            f64::INFINITY
        } else {
            age
        };
        Presence::after(age, block.part.lettering.entrance, opacity)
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
        if self.pacing.is_reversed {
            director.forget_last_view();
        }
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
        let mut scene = Scene::new(world, camera, viewport, self.style.look);
        // A crossfade's lead-in has the words of the first frame.
        let worded = if self.pacing.crossfade_frames > 0 {
            world.generation().clamp(self.pacing.from, self.pacing.to)
        } else {
            world.generation()
        };
        scene.add_direction(&self.direction, world, worded, |block| {
            self.presence(block, index)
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
        if self.is_turned() {
            scene.expect_turn();
        }

        Ok(Staged {
            scene,
            pace: Pace { seconds, speed },
        })
    }

    /// Sends the replay to a frame's board, and tells how to show it. Frames before 0 are the warm-up.
    pub(super) async fn stage(&mut self, index: i64, control: &Control) -> anyhow::Result<Staged> {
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
}
