//! What a tool is about to do, drawn over the board.

use bevy_egui::egui::{self, Painter};

use super::{
    overlay::Overlay,
    projection::Projection,
    theme::{colour, ink_colour},
};
use crate::{
    app::{
        board::Pointer,
        command::Tool,
        tools::{Drag, Tools},
    },
    paint::Spot,
    sim::{Cells, Pattern, Point, Rect},
};

/// A larger pattern shows only its outline under the pointer.
const TILES_PREVIEWED: usize = 24;

pub fn show(painter: &Painter, overlay: &Overlay) {
    let pointer = overlay.get::<Pointer>().at;
    let tools: &Tools = overlay.get();
    match (tools.tool, tools.drag, tools.selection) {
        (Tool::Line | Tool::Rectangle, Some(drag), _) => stroke(painter, overlay, drag),
        (Tool::Stamp, ..) => {
            if let (Some(held), Some(pointer)) = (&tools.held, pointer) {
                let by = pointer.cell() - held.bounds.centre();
                cells(painter, overlay, &held.cells, by);
                outline(painter, overlay, held.bounds.moved(by));
            }
        }
        (
            Tool::Select,
            Some(Drag {
                from,
                to,
                carries: true,
            }),
            Some(area),
        ) => {
            cells(
                painter,
                overlay,
                &overlay.grid().world().cropped(area),
                to - from,
            );
            outline(painter, overlay, area.moved(to - from));
        }
        (Tool::Select, Some(drag), _) => {
            outline(painter, overlay, Rect::spanning(drag.from, drag.to))
        }
        (_, _, Some(area)) => outline(painter, overlay, area),
        _ => {}
    }
}

/// Zoomed far in, a rectangle would reach beyond what egui can draw.
fn on_screen(painter: &Painter, overlay: &Overlay, area: Rect) -> egui::Rect {
    Projection::of(overlay.get())
        .rect_of(area)
        .intersect(painter.clip_rect().expand(20.0))
}

fn stroke(painter: &Painter, overlay: &Overlay, drag: Drag) {
    let tools: &Tools = overlay.get();
    let projection = Projection::of(overlay.get());
    let points = tools
        .stroke(drag)
        .into_iter()
        .map(|cell| projection.position_of(Spot::middle_of(cell)));
    let brush = Rect::spanning(drag.to, drag.to).grown(tools.options.brush_radius.into());
    let width = on_screen(painter, overlay, brush).width().max(1.0);
    let ink = ink_colour(overlay.colours(), tools.options.ink).gamma_multiply(0.5);
    painter.line(points.collect(), egui::Stroke::new(width, ink));
}

fn cells(painter: &Painter, overlay: &Overlay, cells: &Pattern, by: Point) {
    if cells.tile_count() > TILES_PREVIEWED {
        return;
    }
    let colours = overlay.colours();
    cells.for_each_run(|run| {
        let area = Rect::new(run.start.x, run.start.y, run.length, 1).moved(by);
        painter.rect_filled(
            on_screen(painter, overlay, area),
            0.0,
            ink_colour(colours, run.state).gamma_multiply(0.6),
        );
    });
}

fn outline(painter: &Painter, overlay: &Overlay, area: Rect) {
    let ink = colour(overlay.colours().ink);
    let line = (1.0, ink.gamma_multiply(0.7));
    painter.rect(
        on_screen(painter, overlay, area),
        2.0,
        ink.gamma_multiply(0.05),
        line,
        egui::StrokeKind::Outside,
    );
}
