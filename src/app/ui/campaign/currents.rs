//! Arrows on a river that is alight, whose cells hide those that are painted on it.

use bevy_egui::egui::{Color32, Painter};

use crate::{
    app::{
        modes::campaign::Trail,
        ui::{overlay::Overlay, projection::Projection},
    },
    paint::Spot,
    sim::{Cell, Cells, GroundName, Point},
};

/// In cells.
const PITCH: i64 = 4;
/// A bank is looked for no farther away.
const WIDEST: usize = 16;

pub fn show(painter: &Painter, overlay: &Overlay) {
    let (world, projection) = (overlay.grid().world(), Projection::of(overlay.get()));
    let river = GroundName::known("river");
    let flow_at = |cell: Point| {
        let laid = world.terrain().at(cell).filter(|laid| laid.name == river);
        laid.map(|laid| laid.towards.step())
    };
    let position = |cell: Point| projection.position_of(Spot::middle_of(cell));
    for &cell in overlay.get::<Trail>().burned.keys() {
        let Some(flow) = flow_at(cell) else { continue };
        let is_due = (cell.x * flow.x + cell.y * flow.y).rem_euclid(PITCH) == 0;
        if !is_due || world.living_cell(cell) == Cell::Dead {
            continue;
        }
        let to_bank = |step: Point| {
            let across = std::iter::successors(Some(cell), |&cell| Some(cell + step));
            across
                .take_while(|&cell| flow_at(cell) == Some(flow))
                .take(WIDEST)
                .count()
        };
        let [left, right] = [1, -1].map(|side| to_bank(Point::new(side * flow.y, side * flow.x)));
        let is_midstream = left > 1 && (left..=left + 1).contains(&right);
        if is_midstream {
            let way = position(cell + flow) - position(cell);
            let tip = position(cell) + 0.45 * way;
            let barb = |turn: f32| tip + 0.8 * (turn * way.rot90() - way);
            let stroke = (0.3 * way.length(), Color32::from_white_alpha(190));
            painter.line(vec![barb(-1.0), tip, barb(1.0)], stroke);
        }
    }
}
