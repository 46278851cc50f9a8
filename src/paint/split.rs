//! Several worlds side by side in one frame.

use super::{
    Compositor, Frame, Layer, Lens, Mark, Pace, Scene, Viewport,
    camera::{safe_area, unit_of},
    hud::Label,
};
use crate::{
    history::Twin,
    sim::{Cells, Point, Rect, World},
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

    /// All the panes and the lines between them. A pixel or two of the frame can be left over.
    fn with_gaps(self, count: usize) -> Option<Viewport> {
        let last = self.area(count.checked_sub(1)?);
        Some(Viewport {
            width: last.right() as u32,
            height: last.bottom() as u32,
        })
    }

    fn label(self, index: usize, twin: &Twin, lens: Lens) -> Label {
        // The window has cards where a feed would have its tabs.
        let covered = if lens.stage.is_some() {
            0
        } else {
            safe_area(self.whole).y
        };
        Label {
            text: twin.plain_label(),
            census: twin.world().census(),
            top: (covered - self.area(index).y).max(0) as f64,
            unit: unit_of(self.whole),
        }
    }

    /// The words of a pane's scene, as they lie over the whole frame, clear of the labels.
    pub fn words_over(self, twins: &[Twin], scene: &Scene) -> Scene {
        let label_area = |(index, twin)| {
            let place = self.label(index, twin, scene.lens).place(self.pane);
            place.area().moved(self.area(index).top_left())
        };
        let mut over = scene.clone();
        over.lens.viewport = self.whole;
        over.retain(|mark| mark.layer() == Layer::Captions);
        over.make_room(twins.iter().enumerate().map(label_area).collect());
        over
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
        let colours = scene.lens.look.colours();
        let mut frame = Frame::filled(split.whole, colours.backdrop);
        if let Some(lines) = split.with_gaps(twins.len()) {
            frame.paste(&Frame::filled(lines, colours.ink), Point::default());
        }
        for (index, (compositor, twin)) in self.with_twins(twins).enumerate() {
            let area = split.area(index);
            let mut own = scene.for_twin(twin);
            own.retain(|mark| mark.layer() < Layer::Counts);
            own.add(Mark::Label(split.label(index, twin, scene.lens)));
            frame.paste(
                &compositor.compose(twin.world(), &own, pace),
                area.top_left(),
            );
        }
        self.captions
            .lay_marks(&split.words_over(twins, scene), &mut frame);
        frame
    }
}
