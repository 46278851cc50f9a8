//! Words or a picture, put in the middle of a world as large as they fit.

use std::sync::Arc;

use anyhow::Context;

use crate::{
    sim::{Action, Cells, Cover, GroundName, Lay, Opening, Pattern, Point, Settings, Size, Start},
    stencil::{Stencil, Tracing},
};

/// The room that a figure takes where the world has no end.
const ROOM_ON_PLANE: Size = Size {
    width: 160,
    height: 90,
};

#[derive(Clone, Debug)]
pub struct Figure {
    pub stencil: Arc<Stencil>,
    pub tracing: Tracing,
    /// The share of the world's width and height that it may take.
    pub share: f64,
    pub ground: Option<GroundName>,
}

impl Figure {
    /// Its cells, and where their origin goes.
    fn cut_for(&self, settings: &Settings) -> anyhow::Result<(Arc<Pattern>, Point)> {
        let on_plane = ROOM_ON_PLANE
            .rect()
            .moved(settings.centre() - ROOM_ON_PLANE.rect().centre());
        let room = settings
            .area()
            .or(settings.clip(on_plane))
            .unwrap_or(on_plane);
        let part = |cells: i64| (cells as f64 * self.share).ceil() as u32;
        let size = self.stencil.size_in(Size {
            width: part(room.width),
            height: part(room.height),
        });
        let cells = self.stencil.cut(size, self.tracing);
        cells.bounds().with_context(|| {
            format!("at {size} cells, nothing of it stands out from its background")
        })?;
        Ok((Arc::new(cells), room.centre() - size.rect().centre()))
    }

    /// Its cells, where they lie in a world with these settings.
    pub fn cells_in(&self, settings: &Settings) -> anyhow::Result<Pattern> {
        let (cells, at) = self.cut_for(settings)?;
        Ok(cells.moved(at))
    }

    /// What puts it on a board with these settings.
    pub(super) fn actions(&self, settings: &Settings) -> anyhow::Result<Vec<Action>> {
        let (cells, at) = self.cut_for(settings)?;
        let mut actions: Vec<Action> = self.lay(&cells, at).map(Action::Lay).into_iter().collect();
        if self.has_cells() {
            actions.extend([Action::Clear, Action::Stamp { pattern: cells, at }]);
        }
        Ok(actions)
    }

    pub(super) fn add_to(&self, opening: &mut Opening) -> anyhow::Result<()> {
        let (cells, at) = self.cut_for(&opening.settings)?;
        opening.ground.lays.extend(self.lay(&cells, at));
        if self.has_cells() {
            opening.start = Start::Cells { pattern: cells, at };
        }
        Ok(())
    }

    fn lay(&self, cells: &Arc<Pattern>, at: Point) -> Option<Lay> {
        Some(Lay::new(
            self.ground?,
            Cover::Shape {
                cells: cells.clone(),
                at,
            },
        ))
    }

    /// Whether it brings live cells, which take the place of all others.
    pub(super) fn has_cells(&self) -> bool {
        self.ground.is_none() || self.tracing.takes_sides
    }
}
