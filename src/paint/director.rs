//! Moves the camera smoothly, as a script's shots ask.

use super::{Camera, Viewport};
use crate::{history::Shot, sim::World};

/// How long a following camera takes to catch up, roughly.
const LAG_SECONDS: f64 = 0.5;

#[derive(Default)]
pub struct Director {
    /// The shot under way, and the generation at which it began.
    shot: Option<(u64, Shot)>,
    from: Option<Camera>,
    target: Option<Camera>,
    last: Option<Camera>,
}

impl Director {
    /// The camera at `generation`, which may have a fraction, `seconds` after the last call.
    pub fn camera(
        &mut self,
        world: &World,
        (start, shot): (u64, Shot),
        generation: f64,
        seconds: f64,
        viewport: Viewport,
    ) -> Camera {
        if self.shot.replace((start, shot)) != Some((start, shot)) {
            (self.from, self.target) = (self.last, None);
        }
        let target = match shot
            .area
            .or(world.settings().area())
            .filter(|_| !shot.follow)
        {
            Some(area) => Camera::framing(area, viewport).snapped(),
            None => {
                let wanted = Camera::framing(Camera::around_life(world), viewport);
                self.target.map_or(wanted, |lagging| {
                    lagging.towards(wanted, 1.0 - (-seconds / LAG_SECONDS).exp())
                })
            }
        };
        let progress = if shot.over == 0 {
            1.0
        } else {
            ((generation - start as f64) / f64::from(shot.over)).clamp(0.0, 1.0)
        };
        let camera = self
            .from
            .unwrap_or(target)
            .towards(target, progress * progress * (3.0 - 2.0 * progress));
        (self.target, self.last) = (Some(target), Some(camera));
        camera
    }
}
