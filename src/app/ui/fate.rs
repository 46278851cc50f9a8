//! In a paused sandbox, says what will become of the cell under the pointer, and why.

use bevy_egui::egui::{self, Align2, FontId, Painter, vec2};

use super::{
    form, memory,
    overlay::Overlay,
    projection::Projection,
    theme::{colour, tint},
};
use crate::{
    app::{
        board::{Pointer, View},
        command::{Pane, Showing, Tool},
        pointing::Pointing,
        simulation::Playback,
        tools::Tools,
    },
    lab,
    paint::Spot,
    sim::{Point, Rect},
};

/// So that it does not flicker while the pointer travels.
const SECONDS_AT_REST: f64 = 0.35;
/// In points. A smaller cell cannot be pointed at.
const SMALLEST_CELL: f32 = 2.5;
const WIDTH: f32 = 250.0;
const PADDING: egui::Vec2 = vec2(10.0, 7.0);

#[derive(Clone, Copy, PartialEq)]
struct Subject {
    cell: Point,
    generation: u64,
    revision: u64,
}

#[derive(Clone)]
struct Asked {
    subject: Subject,
    since: f64,
    words: Option<String>,
}

fn can_be_asked(overlay: &Overlay) -> bool {
    let tool = overlay.get::<Tools>().tool;
    // A finger that draws would be told of every stroke's last cell.
    let is_drawing = tool == Tool::Stamp
        || tool.puts_down_ink() && *overlay.get::<Pointing>() == Pointing::Finger;
    !overlay.get::<Playback>().is_playing()
        && !overlay.grid().is_seeking()
        && !is_drawing
        && overlay.is_open(Pane::Overlay)
        && overlay.get::<View>().place.showing == Showing::Board
}

pub fn show(painter: &Painter, overlay: &Overlay) {
    let context = painter.ctx();
    let grid = overlay.grid();
    memory::remembering(context, "fate", |asked: &mut Option<Asked>| {
        // A finger's cell is kept once it has lifted.
        let kept = asked
            .as_ref()
            .map(|asked| asked.subject.cell)
            .filter(|_| form::has_finger(context));
        let cell = overlay.get::<Pointer>().at.map(Spot::cell).or(kept);
        let Some(cell) = cell.filter(|_| can_be_asked(overlay)) else {
            *asked = None;
            return;
        };
        let (now, is_pressed) = context.input(|input| (input.time, input.pointer.any_down()));
        let subject = Subject {
            cell,
            generation: grid.world().generation(),
            revision: grid.revision(),
        };
        asked.take_if(|asked| asked.subject != subject || is_pressed);
        let asked = asked.get_or_insert(Asked {
            subject,
            since: now,
            words: None,
        });
        if now < asked.since + SECONDS_AT_REST {
            return context.request_repaint();
        }
        let words = asked.words.get_or_insert_with(|| {
            let fate = grid.world().fate_of(cell);
            fate.map(|fate| lab::why(&fate, &grid.direction.sides))
                .unwrap_or_default()
        });
        paint(painter, overlay, cell, words);
    });
}

fn paint(painter: &Painter, overlay: &Overlay, cell: Point, words: &str) {
    let projection = Projection::of(overlay.get());
    let own = projection.rect_of(Rect::spanning(cell, cell));
    if words.is_empty() || own.width() < SMALLEST_CELL {
        return;
    }
    let colours = overlay.colours();
    let block = projection
        .rect_of(cell.with_neighbours())
        .intersect(painter.clip_rect());
    painter.rect_stroke(
        block,
        3.0,
        (1.0, tint(colours, 0.8)),
        egui::StrokeKind::Outside,
    );
    painter.rect_stroke(
        own,
        1.0,
        (1.5, colour(colours.accent)),
        egui::StrokeKind::Outside,
    );
    let text = painter.layout(
        words.to_owned(),
        FontId::proportional(13.5),
        colour(colours.ink),
        WIDTH,
    );
    let size = text.size() + 2.0 * PADDING;
    let stage = projection.stage().shrink(4.0);
    let above = Align2::CENTER_BOTTOM.anchor_size(block.center_top() - vec2(0.0, 10.0), size);
    let below = Align2::CENTER_TOP.anchor_size(block.center_bottom() + vec2(0.0, 10.0), size);
    let card = if above.top() >= stage.top() {
        above
    } else {
        below
    };
    let card = card.translate(vec2(
        (stage.right() - card.right())
            .min(0.0)
            .max(stage.left() - card.left()),
        0.0,
    ));
    painter.rect(
        card,
        9.0,
        colour(colours.panel),
        (1.0, tint(colours, 0.2)),
        egui::StrokeKind::Inside,
    );
    painter.galley(card.min + PADDING, text, colour(colours.ink));
}
