//! Drawing the path that a revolution walks.

use super::{revolutions::picked, state::Tools};
use crate::{
    app::{board::Pointer, simulation::Editor},
    sim::{Action, Cover, Patrol, Point, Revolution, Route},
};

/// A corner is kept only this many cells from the last, which smooths a shaky hand and shortens a link.
const CELLS_BETWEEN_CORNERS: u64 = 3;
/// A path whose ends lie within this share of its own size of each other is closed.
const CLOSING_SHARE: i64 = 5;

fn tidied(trail: &[Point]) -> Vec<Point> {
    let mut path = trail.to_vec();
    path.dedup_by(|next, kept| next.moves_to(*kept) < CELLS_BETWEEN_CORNERS);
    let cover = Cover::Stroke {
        path: path.clone(),
        radius: 0,
    };
    if let (Some(frame), [first, _, .., last]) = (cover.bounds(), path.as_slice())
        && first.moves_to(*last) <= (frame.width.max(frame.height) / CLOSING_SHARE) as u64
    {
        path.push(*first);
    }
    path
}

/// Sets the picked revolution walking along the drag that has ended. With none on the board, it adds one.
pub fn end_drag(tools: &Tools, editor: &mut Editor, pointer: &Pointer) {
    let route = match Route::new(tidied(&tools.trail), tools.options.pace) {
        Err(crate::sim::Error::RouteTooShort) => {
            return editor
                .toasts
                .tell("Drag along the path that the revolution is to walk.");
        }
        route => editor.toasts.report(route),
    };
    let Some(route) = route else { return };
    let (index, revolution) = match picked(editor.world(), pointer) {
        Some(picked) => (
            picked.index,
            Revolution {
                on: true,
                once: false,
                lasts: None,
                ..picked.revolution
            },
        ),
        None => (
            0,
            tools
                .options
                .rising
                .disc(route.cell_after(0), Revolution::USUAL_STRENGTH / 2),
        ),
    };
    if editor.act(Action::Place { index, revolution }) {
        editor.act(Action::Patrol(Patrol { index, route }));
    }
}
