//! Paints the frames of a clip, by replaying the run.

use anyhow::{Context, bail, ensure};

use super::Take;
use crate::{
    history::{Direction, Replay, Sample, Series, Shot},
    paint::{Camera, Director, Frame, Look, Pace, Painter, Spot, Viewport, hud, marks},
    sim::{Action, Point, Revolution, named_values},
};

/// Fades and trails run for this long before the first frame.
const WARM_UP_SECONDS: f64 = 2.0;
const CHART_GENERATIONS: u64 = 300;

named_values! {
    /// What a frame can show besides the cells.
    pub enum Layer {
        Rings = "rings",
        Pointer = "pointer",
        Counts = "counts",
        Chart = "chart",
        Captions = "captions",
    }
}

#[derive(Clone, Debug)]
pub struct Style {
    pub viewport: Viewport,
    pub fps: u32,
    pub look: Look,
    pub layers: Vec<Layer>,
}

pub enum Clip {
    /// From one generation to another, at `speed` generations a second, with the script's camera.
    /// It then stays on the last board for `rest` seconds.
    Timeline {
        from: u64,
        to: u64,
        speed: f64,
        rest: f64,
    },
    /// What the player saw from one second to another.
    Live { take: Take, from: f64, to: f64 },
}

/// What one frame shows besides the board.
struct Staging {
    camera: Camera,
    speed: f64,
    pointer: Option<Spot>,
    aim: Option<Revolution>,
    /// Where the clicks were, and how many seconds ago.
    ripples: Vec<(Spot, f64)>,
}

pub struct Film {
    replay: Replay,
    direction: Direction,
    series: Series,
    clip: Clip,
    style: Style,
    painter: Painter,
    director: Director,
    is_strict: bool,
}

/// Where a player would have clicked, to do this.
fn clicked_at(action: &Action) -> Option<Point> {
    match action {
        Action::Place { revolution, .. } | Action::Strike(revolution) => Some(revolution.centre()),
        Action::Drag { to, .. } => Some(*to),
        _ => None,
    }
}

impl Film {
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
            painter: Painter::default(),
            director: Director::default(),
            is_strict: false,
        }
    }

    /// Stops at an event of the script that fails. The window has told of those already, and played on.
    pub fn strict(self) -> Self {
        Self {
            is_strict: true,
            ..self
        }
    }

    pub fn style(&self) -> &Style {
        &self.style
    }

    pub fn frames(&self) -> u64 {
        let seconds = match self.clip {
            Clip::Timeline {
                from,
                to,
                speed,
                rest,
            } => (to - from) as f64 / speed + rest,
            Clip::Live { from, to, .. } => to - from,
        };
        ((seconds * f64::from(self.style.fps) - 1e-6).ceil() as u64).max(1)
    }

    /// Sends the replay to a frame's board, and tells how to show it. Frames before 0 are the warm-up.
    fn stage(&mut self, index: i64, go_on: impl FnMut() -> bool) -> anyhow::Result<Staging> {
        let (fps, viewport) = (f64::from(self.style.fps), self.style.viewport);
        // A frame shows the end of its stretch of time, so the last one shows the last board.
        let elapsed = (index + 1) as f64 / fps;
        match &self.clip {
            &Clip::Timeline {
                from, to, speed, ..
            } => {
                let ahead = elapsed * speed + 1e-6;
                ensure!(
                    self.replay.seek(
                        from.saturating_add_signed(ahead.floor() as i64).min(to),
                        go_on
                    )?,
                    "stopped"
                );
                if let Some((generation, error)) = self.replay.failure().filter(|_| self.is_strict)
                {
                    bail!("at generation {generation}: {error}");
                }
                let (world, script) = (self.replay.world(), self.replay.script());
                let shot = self
                    .direction
                    .shot(world.generation())
                    .unwrap_or((0, Shot::default()));
                let now = from as f64 + ahead;
                let past = (0..self.replay.moment().applied())
                    .rev()
                    .filter_map(|index| script.event(index));
                let recent = past
                    .map(|event| (event, (now - event.generation as f64) / speed))
                    .take_while(|&(_, age)| age < 2.0 * marks::RIPPLE_SECONDS);
                let clicks: Vec<_> = recent
                    .filter_map(|(event, age)| {
                        Some((Spot::middle_of(clicked_at(&event.action)?), age))
                    })
                    .collect();
                // The steps of one drag make one ripple, at its start.
                let ripples = clicks
                    .chunk_by(|later, earlier| earlier.1 - later.1 < 0.25)
                    .filter_map(|drag| drag.last().copied())
                    .collect();
                let camera = self.director.camera(world, shot, now, 1.0 / fps, viewport);
                Ok(Staging {
                    camera,
                    speed,
                    pointer: clicks.first().map(|&(at, _)| at),
                    aim: None,
                    ripples,
                })
            }
            Clip::Live { take, from, to } => {
                let now = (from + elapsed).min(*to);
                let beat = take.at(now).context("nothing has been played yet")?;
                ensure!(self.replay.visit(&beat.moment, go_on)?, "stopped");
                let clicks = take
                    .between(now - marks::RIPPLE_SECONDS, now)
                    .filter(|beat| beat.clicked);
                let ripples = clicks
                    .filter_map(|beat| Some((beat.pointer?, now - beat.seconds)))
                    .collect();
                let enlarged = (f64::from(viewport.width) / beat.extent.x)
                    .min(f64::from(viewport.height) / beat.extent.y);
                let camera = Camera {
                    scale: beat.camera.scale * enlarged,
                    ..beat.camera
                };
                Ok(Staging {
                    camera,
                    speed: beat.speed,
                    pointer: beat.pointer,
                    aim: beat.aim,
                    ripples,
                })
            }
        }
    }

    fn paint(&mut self, staging: &Staging, pace: Pace) -> Frame {
        let Style {
            viewport,
            look,
            ref layers,
            ..
        } = self.style;
        let (world, camera, mut frame) =
            (self.replay.world(), staging.camera, Frame::new(viewport));
        self.painter
            .paint(&mut frame, world, true, camera, &look, pace);
        let (sample, generation) = (Sample::of(world), world.generation());
        self.series.record(sample);
        for layer in Layer::ALL.iter().filter(|layer| layers.contains(layer)) {
            match layer {
                Layer::Rings => {
                    self.direction
                        .zones
                        .iter()
                        .for_each(|zone| marks::zone(&mut frame, camera, &look, zone));
                    marks::revolutions(&mut frame, world, camera, &look, None);
                }
                Layer::Pointer => {
                    staging.aim.iter().for_each(|aim| {
                        marks::ring(&mut frame, world, camera, &look, aim, marks::AIM_OPACITY)
                    });
                    staging
                        .ripples
                        .iter()
                        .for_each(|&(at, age)| marks::ripple(&mut frame, camera, &look, at, age));
                    staging
                        .pointer
                        .iter()
                        .for_each(|&at| marks::pointer(&mut frame, camera, &look, at));
                }
                Layer::Counts => hud::counts(&mut frame, &look, generation, sample.census),
                Layer::Chart => hud::chart(
                    &mut frame,
                    &look,
                    self.series
                        .between(generation.saturating_sub(CHART_GENERATIONS), generation),
                ),
                Layer::Captions => self
                    .direction
                    .caption(generation)
                    .iter()
                    .for_each(|text| hud::caption(&mut frame, &look, text)),
            }
        }
        frame
    }

    fn next_frame(&mut self, index: i64, go_on: impl FnMut() -> bool) -> anyhow::Result<Frame> {
        let staging = self.stage(index, go_on)?;
        Ok(self.paint(
            &staging,
            Pace {
                seconds: 1.0 / f64::from(self.style.fps),
                speed: staging.speed,
            },
        ))
    }

    pub(super) fn warm_up(&mut self, mut go_on: impl FnMut() -> bool) -> anyhow::Result<()> {
        (-(WARM_UP_SECONDS * f64::from(self.style.fps)) as i64..0)
            .try_for_each(|index| self.next_frame(index, &mut go_on).map(drop))
    }

    /// Frames must be asked for in order, after the warm-up.
    pub(super) fn frame(&mut self, index: i64) -> anyhow::Result<Frame> {
        self.next_frame(index, || true)
    }

    /// The last board, with its fades run out. Trails are kept, where they are asked for.
    pub(super) fn last_frame(&mut self, mut go_on: impl FnMut() -> bool) -> anyhow::Result<Frame> {
        let last = self.frames().min(i64::MAX as u64 / 2) as i64 - 1;
        if self.style.look.trails || self.style.layers.contains(&Layer::Chart) {
            (last - 4 * i64::from(self.style.fps)..last)
                .try_for_each(|index| self.next_frame(index, &mut go_on).map(drop))?;
        }
        self.director = Director::default();
        let staging = self.stage(last, go_on)?;
        let keeps_trails = self.style.look.trails && !self.style.look.calm;
        Ok(self.paint(
            &staging,
            if keeps_trails {
                Pace {
                    seconds: 0.25,
                    speed: staging.speed,
                }
            } else {
                Pace::INSTANT
            },
        ))
    }
}
