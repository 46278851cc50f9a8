//! Finds the period of a world that repeats, for a clip that loops.

use anyhow::{bail, ensure};

use crate::{
    history::Replay,
    jobs::Control,
    lab::{Outcome, Watcher, leaves_sides_to_chance},
    paint::Camera,
    sim::{Cells, Point, Rect, Tally, World},
    words::grouped,
};

/// After the last action.
const MAX_GENERATIONS: u64 = 20_000;
/// The sides can take several rounds of the shape to come back.
const MAX_ROUNDS: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycle {
    /// A generation from which it repeats.
    pub start: u64,
    /// Until the cells and their sides are back.
    pub period: u64,
    pub displacement: Point,
    /// All that lives in the period from `start`, for a camera that moves with it.
    pub area: Rect,
}

async fn settle(replay: &mut Replay, control: &Control) -> anyhow::Result<Outcome> {
    let mut watcher = Watcher::default();
    let mut left = MAX_GENERATIONS;
    while !watcher.observe(replay).is_final() && left > 0 {
        control.rest().await?;
        replay.world().check_not_vast("a loop")?;
        // An action that fails changes nothing, and a refused step ends in the refusal below.
        replay.step(Tally::Skip).ok();
        left -= u64::from(!replay.has_events_to_come());
    }
    Ok(watcher.outcome())
}

fn why_restless(world: &World) -> &'static str {
    if leaves_sides_to_chance(world) {
        ", since chance picks its cells' sides"
    } else if world.settings().area().is_none() {
        ". A pattern that keeps growing needs a finite world"
    } else {
        ""
    }
}

impl Cycle {
    /// Runs `replay` on until it provably repeats.
    pub async fn find(replay: &mut Replay, control: &Control) -> anyhow::Result<Self> {
        let (period, step) = match settle(replay, control).await? {
            Outcome::Repeats {
                period,
                displacement,
                ..
            } => (period, displacement),
            Outcome::Extinct { since } => {
                bail!(
                    "it cannot loop: the world dies out at generation {}",
                    grouped(since)
                )
            }
            Outcome::Running | Outcome::Steady { .. } => bail!(
                "it cannot loop: the world does not repeat within {} generations{}",
                grouped(MAX_GENERATIONS),
                why_restless(replay.world())
            ),
        };
        let mut world = replay.world().clone();
        let first = world.to_pattern();
        let mut area = Camera::around_life(&world);
        let mut displacement = Point::default();
        for round in 1..=MAX_ROUNDS {
            for age in 1..=period as i64 {
                control.rest().await?;
                ensure!(
                    !leaves_sides_to_chance(&world),
                    "it cannot loop: the cells repeat, but their sides are left to chance"
                );
                world.step()?;
                let share = |cells: i64| cells * age / period as i64;
                let back =
                    Point::default() - displacement - Point::new(share(step.x), share(step.y));
                area = area.union(Camera::around_life(&world).moved(back));
            }
            displacement = displacement + step;
            if world.to_pattern() == first.moved(displacement) {
                let start = replay.world().generation();
                return Ok(Self {
                    start,
                    period: round * period,
                    displacement,
                    area,
                });
            }
        }
        bail!(
            "it cannot loop: the cells repeat, but their sides take more than {MAX_ROUNDS} periods to"
        )
    }

    /// The same cycle, from the first of its starts that is at least so many generations later.
    pub fn later(self, generations: u64) -> Self {
        let rounds = generations.div_ceil(self.period);
        let by = Point::new(
            self.displacement.x * rounds as i64,
            self.displacement.y * rounds as i64,
        );
        Self {
            start: self.start + rounds * self.period,
            area: self.area.moved(by),
            ..self
        }
    }
}
