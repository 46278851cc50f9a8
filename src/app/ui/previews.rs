//! What a tool is about to do, drawn over the board.

use std::sync::Arc;

use bevy_egui::egui::{self, Color32, Painter, TextureHandle};

use super::{
    memory,
    overlay::Overlay,
    palette,
    projection::Projection,
    theme::{colour, ink_colour},
};
use crate::{
    app::{
        board::Pointer,
        command::{Ink, Pane, Tool},
        tools::{Cutter, Drag, Tools, picked},
    },
    paint::Spot,
    scenario::Piece,
    sim::{Cell, Cells, Cover, Pattern, Point, Rect, TileKey},
};

/// A larger pattern shows only its outline under the pointer.
const TILES_PREVIEWED: usize = 24;
const OPACITY: f32 = 0.6;

pub fn show(painter: &Painter, overlay: &Overlay) {
    let pointer = overlay.get::<Pointer>().at.map(Spot::cell);
    let tools: &Tools = overlay.get();
    let world = overlay.grid().world();
    if Tool::DRAWING.contains(&tools.tool) {
        mirrors(painter, overlay);
    }
    match (tools.tool, tools.drag, tools.selection) {
        (Tool::Line | Tool::Rectangle | Tool::Ellipse, Some(drag), _) => {
            let ink = palette::colour_of(overlay, tools.options.ink);
            for figure in tools
                .figures(drag, world, overlay.get())
                .into_iter()
                .flatten()
            {
                cover(painter, overlay, &figure.cover, ink);
            }
        }
        (Tool::Route, Some(_), _) => path(painter, overlay, &tools.trail),
        (Tool::Route | Tool::Revolution, ..) => {
            let walker =
                picked(world, overlay.get()).map(|picked| &world.revolutions()[picked.index]);
            if let Some(walk) = walker.and_then(|placed| placed.walk.as_ref()) {
                path(painter, overlay, walk.route.path());
            }
        }
        (Tool::Stencil, drag, _) => stencil(painter, overlay, drag.map(|drag| drag.to).or(pointer)),
        (Tool::Stamp, ..) => {
            if let (Some(held), Some(pointer)) = (&tools.held, pointer) {
                let by = pointer - held.bounds.centre();
                piece(painter, overlay, &held.piece, by);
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
            piece(painter, overlay, &Piece::of(world, Some(area)), to - from);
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

fn positions(overlay: &Overlay, path: &[Point]) -> Vec<egui::Pos2> {
    let projection = Projection::of(overlay.get());
    path.iter()
        .map(|&cell| projection.position_of(Spot::middle_of(cell)))
        .collect()
}

fn path(painter: &Painter, overlay: &Overlay, path: &[Point]) {
    // With the overlay hidden, the board looks as a clip does.
    if overlay.is_open(Pane::Overlay) {
        painter.line(
            positions(overlay, path),
            (1.5, colour(overlay.colours().accent).gamma_multiply(0.45)),
        );
    }
}

fn mirrors(painter: &Painter, overlay: &Overlay) {
    let world = overlay.grid().world();
    let mirrors = overlay.get::<Tools>().mirrors(world, overlay.get());
    let projection = Projection::of(overlay.get());
    let board = world.settings().area().map_or(painter.clip_rect(), |area| {
        on_screen(painter, overlay, area)
    });
    let middle = mirrors.middle();
    let centre = projection.position_of(middle);
    for along in mirrors.lines() {
        let ahead = Spot {
            x: middle.x + along.x as f64,
            y: middle.y + along.y as f64,
        };
        let reach = (projection.position_of(ahead) - centre).normalized() * board.size().length();
        let line = (1.0, colour(overlay.colours().ink).gamma_multiply(0.25));
        painter
            .with_clip_rect(board)
            .line_segment([centre - reach, centre + reach], line);
    }
}

fn cover(painter: &Painter, overlay: &Overlay, cover: &Cover, ink: Color32) {
    let Some(bounds) = cover.bounds() else { return };
    let is_small = TileKey::extent(bounds).area() <= 4 * TILES_PREVIEWED as i128;
    match cover {
        Cover::Area(area) => drop(painter.rect_filled(
            on_screen(painter, overlay, *area),
            0.0,
            ink.gamma_multiply(OPACITY),
        )),
        _ if is_small => runs(
            painter,
            overlay,
            &cover.footprint(overlay.grid().world().settings()),
            Point::default(),
            |_| ink,
        ),
        Cover::Stroke { path, radius } => {
            let brush = Rect::new(0, 0, 1, 1)
                .grown((*radius).into())
                .moved(bounds.centre());
            let width = on_screen(painter, overlay, brush).width().max(1.0);
            painter.line(
                positions(overlay, path),
                (width, ink.gamma_multiply(OPACITY)),
            );
        }
        Cover::Shape { .. } => outline(painter, overlay, bounds),
    }
}

fn piece(painter: &Painter, overlay: &Overlay, piece: &Piece, by: Point) {
    for lay in &piece.ground.lays {
        let ink = palette::colour_of(overlay, Ink::Ground(lay.ground)).gamma_multiply(OPACITY);
        cover(painter, overlay, &lay.cover.moved(by), ink);
    }
    if piece.cells.tile_count() <= TILES_PREVIEWED {
        runs(painter, overlay, &piece.cells, by, |state| {
            ink_colour(overlay.colours(), state)
        });
    }
}

fn runs(
    painter: &Painter,
    overlay: &Overlay,
    cells: &Pattern,
    by: Point,
    ink: impl Fn(Cell) -> Color32,
) {
    // One mesh with no feathering, or seams would show between the rows.
    let mut mesh = egui::Mesh::default();
    cells.for_each_run(|run| {
        let area = on_screen(
            painter,
            overlay,
            Rect::new(run.start.x, run.start.y, run.length, 1).moved(by),
        );
        if area.is_positive() {
            mesh.add_colored_rect(area, ink(run.state).gamma_multiply(OPACITY));
        }
    });
    painter.add(mesh);
}

/// A cut as a texture, since a dithered picture has too many runs to draw in every frame.
#[derive(Clone)]
struct CutPicture {
    cells: Arc<Pattern>,
    /// Of its blue cells and its red ones.
    inks: [Color32; 2],
    texture: TextureHandle,
}

fn stencil(painter: &Painter, overlay: &Overlay, middle: Option<Point>) {
    let cutter: &Cutter = overlay.get();
    let (Some(cut), Some(origin)) = (&cutter.cut, cutter.origin(middle)) else {
        return;
    };
    let ink = overlay.get::<Tools>().options.ink;
    let sides = if cutter.has_own_sides(ink) {
        [Ink::Blue, Ink::Red]
    } else {
        [ink; 2]
    };
    let inks = sides.map(|ink| palette::colour_of(overlay, ink).gamma_multiply(OPACITY));
    let texture = memory::remembering(painter.ctx(), "cut", |picture: &mut Option<CutPicture>| {
        picture.take_if(|picture| !Arc::ptr_eq(&picture.cells, &cut.cells) || picture.inks != inks);
        let picture = picture.get_or_insert_with(|| {
            let width = cut.size.width as usize;
            let mut image =
                egui::ColorImage::filled([width, cut.size.height as usize], Color32::TRANSPARENT);
            cut.cells.for_each_run(|run| {
                let first = run.start.y as usize * width + run.start.x as usize;
                image.pixels[first..][..run.length as usize]
                    .fill(inks[usize::from(run.state == Cell::Red)]);
            });
            let texture = painter
                .ctx()
                .load_texture("cut", image, egui::TextureOptions::NEAREST);
            CutPicture {
                cells: cut.cells.clone(),
                inks,
                texture,
            }
        });
        picture.texture.id()
    });
    let rect = Projection::of(overlay.get()).rect_of(cut.size.rect().moved(origin));
    painter.image(
        texture,
        rect,
        egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
        Color32::WHITE,
    );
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
