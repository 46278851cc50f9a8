//! Moves the camera smoothly, as a script's shots ask.

use super::{Camera, Viewport};
use crate::{
    history::{Cue, Fit, Shot},
    sim::{Cells, World},
};

/// How long a following camera takes to catch up, roughly.
const LAG_SECONDS: f64 = 0.5;

#[derive(Default)]
pub struct Director {
    fit: Fit,
    cue: Option<Cue>,
    from: Option<Camera>,
    target: Option<Camera>,
    last: Option<Camera>,
}

impl Director {
    pub fn fitting(fit: Fit) -> Self {
        Self {
            fit,
            ..Self::default()
        }
    }

    /// For a film that runs backwards, where a move ends at the shot before it and not where the camera last was.
    pub fn forget_last_view(&mut self) {
        self.last = None;
    }

    /// Where a shot brings the camera.
    fn goal(&self, shot: Shot, world: &World, viewport: Viewport) -> Camera {
        let board = world.settings().area();
        let camera = match (shot.area.or(board).filter(|_| !shot.follow), self.fit) {
            (Some(area), Fit::Whole) => Camera::framing(area, viewport).snapped(),
            (Some(area), Fit::Fill) => Camera::filling(area, viewport),
            (None, _) => Camera::framing(Camera::around_life(world), viewport),
        };
        match (board, self.fit) {
            (Some(board), Fit::Fill) => camera.kept_within(board, viewport),
            _ => camera,
        }
    }

    /// However fast life runs, a lagging camera keeps it in view, with most of its margin.
    fn keeping_up(
        &self,
        lagging: Camera,
        goal: Camera,
        world: &World,
        viewport: Viewport,
    ) -> Camera {
        let Some(life) = world.bounds() else {
            return lagging;
        };
        let needed = life.grown(2 * Camera::margin_around(life) / 3);
        let closest = Camera::framing(needed, viewport).scale.max(goal.scale);
        let camera = Camera {
            scale: lagging.scale.min(closest),
            ..lagging
        }
        .moved_to_show(needed, viewport);
        match (world.settings().area(), self.fit) {
            (Some(board), Fit::Fill) => camera.kept_within(board, viewport),
            _ => camera,
        }
    }

    /// The camera at `generation`, which may have a fraction, `seconds` after the last call.
    pub fn camera(
        &mut self,
        world: &World,
        cue: Cue,
        generation: f64,
        seconds: f64,
        viewport: Viewport,
    ) -> Camera {
        if self.cue != Some(cue) {
            self.cue = Some(cue);
            // A film can begin in the middle of a move.
            self.from = self
                .last
                .or_else(|| Some(self.goal(cue.before?, world, viewport)));
            self.target = None;
        }
        let shot = cue.shot;
        let goal = self.goal(shot, world, viewport);
        let is_following = shot.follow || shot.area.or(world.settings().area()).is_none();
        let target = match self.target {
            Some(lagging) if is_following => {
                let eased = lagging.towards(goal, 1.0 - (-seconds / LAG_SECONDS).exp());
                self.keeping_up(eased, goal, world, viewport)
            }
            _ => goal,
        };
        let progress = match shot.over {
            0 => 1.0,
            over => ((generation - cue.start as f64) / f64::from(over)).clamp(0.0, 1.0),
        };
        let eased = progress * progress * (3.0 - 2.0 * progress);
        let camera = self.from.unwrap_or(target).towards(target, eased);
        self.target = Some(target);
        self.last = Some(camera);
        camera
    }
}
