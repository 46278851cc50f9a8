//! Moves the camera smoothly, as a script's shots ask.

use super::{Camera, Viewport};
use crate::{history::Cue, sim::World};

/// How long a following camera takes to catch up, roughly.
const LAG_SECONDS: f64 = 0.5;

#[derive(Default)]
pub struct Director {
    cue: Option<Cue>,
    from: Option<Camera>,
    target: Option<Camera>,
    last: Option<Camera>,
}

impl Director {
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
            self.from = self.last;
            self.target = None;
        }
        let shot = cue.shot;
        let target = match shot.area.or(world.settings().area()) {
            Some(area) if !shot.follow => Camera::framing(area, viewport).snapped(),
            _ => {
                let wanted = Camera::framing(Camera::around_life(world), viewport);
                match self.target {
                    Some(lagging) => lagging.towards(wanted, 1.0 - (-seconds / LAG_SECONDS).exp()),
                    None => wanted,
                }
            }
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
