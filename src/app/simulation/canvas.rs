//! Render sync, the one way from the grid to the screen.

use bevy::prelude::*;

use super::grid::Grid;
use crate::{
    app::{mode::Mode, timings::Timings},
    history::Moment,
    paint::{Compositor, Lens, Painter},
    platform::clock::Instant,
};

/// A board, and how it was seen.
#[derive(Clone, PartialEq)]
pub struct Reading {
    pub moment: Moment,
    lens: Lens,
}

/// What the board's sprites are painted from.
#[derive(Resource, Default)]
pub struct Canvas {
    pub compositor: Compositor,
    /// There is none while the window shows something other than the board.
    lens: Option<Lens>,
    /// A camera that is on the move will need other cells than those now in view.
    is_panning: bool,
    run_owner: Mode,
    reading: Option<Reading>,
}

impl Canvas {
    /// Says how the board is seen in this frame, if at all.
    pub fn aim(&mut self, lens: Option<Lens>) {
        self.is_panning = std::mem::replace(&mut self.lens, lens) != lens;
    }

    /// What the compositor holds.
    pub fn reading(&self) -> Option<&Reading> {
        self.reading.as_ref()
    }

    /// The next board appears at once, with no embers of the last.
    pub fn forget(&mut self) {
        self.compositor.cells = Painter::default();
        self.reading = None;
    }

    pub fn is_panning(&self) -> bool {
        self.is_panning
    }
}

/// Copies the cells in view from the grid to the canvas. The board's sprite then fades towards them.
///
/// It ends each generation that will be seen. It also runs before each frame is presented, where it has work only
/// after an edit, a rewind or a move of the camera.
pub fn render_sync(
    grid: Res<Grid>,
    mode: Res<State<Mode>>,
    mut canvas: ResMut<Canvas>,
    mut timings: ResMut<Timings>,
) {
    let Some(lens) = canvas.lens else { return };
    let run_owner = mode.run_owner();
    if std::mem::replace(&mut canvas.run_owner, run_owner) != run_owner {
        // Another tab's run does not glow with the embers of the last.
        canvas.forget();
    }
    let moment = grid.replay().moment().clone();
    let reading = Some(Reading { moment, lens });
    if canvas.reading != reading {
        let start = Instant::now();
        canvas.compositor.read(grid.world(), lens);
        canvas.reading = reading;
        timings.this_frame.painting += start.elapsed();
    }
}
