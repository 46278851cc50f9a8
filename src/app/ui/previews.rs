//! What a tool is about to do, drawn over the board.

use bevy_egui::egui::{self, Painter};

use super::{
    game::Game,
    projection::Projection,
    theme::{colour, ink_colour},
};
use crate::{
    app::{
        command::Tool,
        tools::{Drag, Tools},
    },
    paint::Spot,
    sim::{Cells, Pattern, Point, Rect},
};

/// A larger pattern shows only its outline under the pointer.
const TILES_PREVIEWED: usize = 24;

pub fn show(painter: &Painter, game: &Game, pointer: Option<Spot>) {
    let tools: &Tools = game.get();
    match (tools.tool, tools.drag, tools.selection) {
        (Tool::Line | Tool::Rectangle, Some(drag), _) => stroke(painter, game, drag),
        (Tool::Stamp, ..) => {
            if let (Some(held), Some(pointer)) = (&tools.held, pointer) {
                let by = pointer.cell() - held.bounds.centre();
                cells(painter, game, &held.cells, by);
                outline(painter, game, held.bounds.moved(by));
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
            cells(painter, game, &game.grid().world().cropped(area), to - from);
            outline(painter, game, area.moved(to - from));
        }
        (Tool::Select, Some(drag), _) => outline(painter, game, Rect::spanning(drag.from, drag.to)),
        (_, _, Some(area)) => outline(painter, game, area),
        _ => {}
    }
}

/// Zoomed far in, a rectangle would reach beyond what egui can draw.
fn on_screen(painter: &Painter, game: &Game, area: Rect) -> egui::Rect {
    Projection::of(game.get())
        .rect_of(area)
        .intersect(painter.clip_rect().expand(20.0))
}

fn stroke(painter: &Painter, game: &Game, drag: Drag) {
    let tools: &Tools = game.get();
    let projection = Projection::of(game.get());
    let points = tools
        .stroke(drag)
        .into_iter()
        .map(|cell| projection.position_of(Spot::middle_of(cell)));
    let brush = Rect::spanning(drag.to, drag.to).grown(tools.options.brush_radius.into());
    let width = on_screen(painter, game, brush).width().max(1.0);
    let ink = ink_colour(game.colours(), tools.options.ink).gamma_multiply(0.5);
    painter.line(points.collect(), egui::Stroke::new(width, ink));
}

fn cells(painter: &Painter, game: &Game, cells: &Pattern, by: Point) {
    if cells.tile_count() > TILES_PREVIEWED {
        return;
    }
    let colours = game.colours();
    cells.for_each_run(|run| {
        let area = Rect::new(run.start.x, run.start.y, run.length, 1).moved(by);
        painter.rect_filled(
            on_screen(painter, game, area),
            0.0,
            ink_colour(colours, run.state).gamma_multiply(0.6),
        );
    });
}

fn outline(painter: &Painter, game: &Game, area: Rect) {
    let ink = colour(game.colours().ink);
    let line = (1.0, ink.gamma_multiply(0.7));
    painter.rect(
        on_screen(painter, game, area),
        2.0,
        ink.gamma_multiply(0.05),
        line,
        egui::StrokeKind::Outside,
    );
}
