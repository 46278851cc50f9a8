//! Several worlds side by side in one frame.

use super::{
    Compositor, Frame, Layer, Mark, Pace, Scene, Viewport,
    camera::{safe_area, unit_of},
    hud::Label,
};
use crate::{
    history::Twin,
    sim::{Cells, Rect, World},
};

/// Panes of one size, row by row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    pub whole: Viewport,
    pub pane: Viewport,
    columns: u32,
    gap: u32,
}

impl Split {
    /// The rows and columns that show `world` largest.
    pub fn of(whole: Viewport, count: usize, world: &World) -> Self {
        let count = count as u32;
        let gap = (6.0 * unit_of(whole)) as u32;
        let with_columns = |columns: u32| {
            let side =
                |length: u32, panes: u32| (length.saturating_sub(gap * (panes - 1)) / panes).max(1);
            let pane = Viewport {
                width: side(whole.width, columns),
                height: side(whole.height, count / columns),
            };
            Self {
                whole,
                pane,
                columns,
                gap,
            }
        };
        let board = world.settings().area().unwrap_or(Rect::new(0, 0, 1, 1));
        let scale = |split: &Self| {
            (i64::from(split.pane.width) * board.height)
                .min(i64::from(split.pane.height) * board.width)
        };
        let even = (1..=count).filter(|&columns| count.is_multiple_of(columns));
        even.map(with_columns)
            .max_by_key(scale)
            .expect("one column always fits")
    }

    pub fn area(self, index: usize) -> Rect {
        let index = index as u32;
        Rect {
            x: (index % self.columns * (self.pane.width + self.gap)).into(),
            y: (index / self.columns * (self.pane.height + self.gap)).into(),
            ..self.pane.rect()
        }
    }
}

/// All panes share a camera, which is set by the world that needs the most room.
pub fn widest(twins: &[Twin]) -> Option<&World> {
    let room = |world: &&World| {
        world
            .settings()
            .area()
            .or_else(|| world.bounds())
            .map(Rect::area)
    };
    twins.iter().map(Twin::world).max_by_key(room)
}

#[derive(Default)]
pub struct SplitCompositor {
    panes: Vec<Compositor>,
    captions: Compositor,
}

impl SplitCompositor {
    fn with_twins<'a>(
        &'a mut self,
        twins: &'a [Twin],
    ) -> impl Iterator<Item = (&'a mut Compositor, &'a Twin)> {
        self.panes.resize_with(twins.len(), Compositor::default);
        self.panes.iter_mut().zip(twins)
    }

    pub fn is_fading(&self) -> bool {
        self.panes.iter().any(|pane| pane.cells.is_fading())
    }

    pub fn remember(&mut self, twins: &[Twin], scene: &Scene, pace: Pace) {
        for (compositor, twin) in self.with_twins(twins) {
            compositor.remember(twin.world(), scene, pace);
        }
    }

    /// `scene` is that of one pane, for the run that the twins follow.
    pub fn compose(&mut self, twins: &[Twin], scene: &Scene, split: Split, pace: Pace) -> Frame {
        let mut frame = Frame::filled(split.whole, scene.lens.look.colours().backdrop);
        // The window has cards where a feed would have its tabs.
        let covered = if scene.lens.stage.is_some() {
            0
        } else {
            safe_area(split.whole).y
        };
        for (index, (compositor, twin)) in self.with_twins(twins).enumerate() {
            let area = split.area(index);
            let mut own = scene.for_twin(twin);
            own.retain(|mark| mark.layer() < Layer::Counts);
            own.add(Mark::Label(Label {
                text: twin.label.clone(),
                census: twin.world().census(),
                top: (covered - area.y).max(0) as f64,
                unit: unit_of(split.whole),
            }));
            frame.paste(
                &compositor.compose(twin.world(), &own, pace),
                area.top_left(),
            );
        }
        let mut over = scene.clone();
        over.lens.viewport = split.whole;
        over.retain(|mark| mark.layer() == Layer::Captions);
        self.captions.lay_marks(&over, &mut frame);
        frame
    }
}
