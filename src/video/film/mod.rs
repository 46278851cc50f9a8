//! The frames and the sound of a clip, made by replaying the run.

mod painting;
mod sound;
mod staging;

use std::{collections::BTreeMap, sync::Arc};

use anyhow::ensure;

use super::{
    Clip, CueAt, Stretch, cycle::Cycle, listener::Listener, pacing::Pacing,
    soundtrack::WARM_UP_SECONDS,
};
use crate::{
    history::{Direction, Fit, Loudness, Replay, Role, Series, Shot, Track, Twin},
    jobs::Control,
    paint::{
        self, Compositor, Director, Frame, Layer, Lens, Look, Marker, Pace, Scene, Split,
        SplitCompositor, Viewport,
    },
    sim::Rect,
    sound::{Mix, Music, Timed, Volume},
};

/// A loop's fades must have forgotten their start altogether, so it has so many warm-ups.
const LOOP_WARM_UPS: i64 = 4;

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

/// A frame that is kept for later ones.
struct Held {
    index: i64,
    frame: Frame,
}

/// What carries over from one frame to the next.
#[derive(Default)]
struct Memory {
    last_frame: Option<i64>,
    compositor: Compositor,
    split: SplitCompositor,
    /// It lays the words and the score over a board that is turned or wiped.
    words: Compositor,
    director: Option<Director>,
    before_cut: Option<Held>,
    /// The same film just before its start, which a crossfade dissolves into.
    lead_in: Option<Box<Film>>,
}

/// A frame for a preview.
pub struct PreviewFrame {
    pub frame: Frame,
    /// That of a pane, in a comparison.
    pub lens: Lens,
    pub sounds: Vec<Timed>,
    /// The pixels of the title and the caption.
    pub words: Vec<(Role, Rect)>,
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
        let style = Style {
            look: style.look.with_sides(&direction.sides),
            ..style
        };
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

    /// In a film with sound, it takes the place of the world's own music.
    pub fn with_music(mut self, music: Option<Music>) -> Self {
        if let (Some(listener), Some(music)) = (&mut self.listener, music) {
            listener.mix.music = Volume::OFF;
            listener.music = Some(music);
            self.direction
                .clip
                .loudness
                .get_or_insert(Loudness::OF_FEEDS);
        }
        self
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
        self.style.layers.retain(|layer| {
            !matches!(
                layer,
                Layer::Counts | Layer::Chart | Layer::Score | Layer::Pointer
            )
        });
        self.cycle = Some(cycle);
    }

    /// The same film from its start, at another size.
    pub(in crate::video) fn retake(&self, viewport: Viewport) -> Self {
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

    fn is_turned(&self) -> bool {
        self.twins.is_empty() && self.viewport() != self.style.viewport
    }

    /// That of a pane in a comparison, and on its side if the board is turned.
    fn viewport(&self) -> Viewport {
        let board = self.replay.script().opening().settings.area();
        match self.split() {
            Some(split) => split.pane,
            None => self
                .direction
                .clip
                .board_viewport(board, self.style.viewport),
        }
    }
}
