//! The choice of edges. Each kind is drawn as a map, on which edges with the same arrows are joined.

use bevy_egui::egui::{self, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, vec2};

use super::picture_choice;
use crate::{
    app::ui::{choice::Choose, numbers, overlay::Overlay, theme::colour, widgets},
    sim::{Edges, Seam, Settings},
};

const COLUMNS: usize = 3;

struct Kind {
    name: &'static str,
    about: &'static str,
    /// The top, bottom, left and right.
    sides: [Side; 4],
}

#[derive(Clone, Copy)]
enum Side {
    Dead,
    Open,
    /// Its arrow lies so far along it. One that is negative points up or left.
    Blue(f32),
    Red(f32),
}

impl Kind {
    fn of(edges: Edges) -> Self {
        use Side::{Blue, Dead, Open, Red};
        let kind = |name, about, sides| Self { name, about, sides };
        match edges {
            Edges::Dead => kind("dead", "Nothing lives beyond the edges", [Dead; 4]),
            Edges::Wrap => kind(
                "wrap",
                "A torus: what leaves on one side comes back on the other",
                [Blue(0.5), Blue(0.5), Red(0.5), Red(0.5)],
            ),
            Edges::Infinite => kind("infinite", "More world, without end", [Open; 4]),
            Edges::Shifted(..) => kind(
                "shifted",
                "A torus on which things come back further along",
                [Blue(0.7), Blue(0.3), Red(0.5), Red(0.5)],
            ),
            Edges::Klein(_) | Edges::ShiftedKlein(_) => kind(
                "Klein bottle",
                "Across two of the edges, things come back mirrored",
                [Blue(0.5), Blue(-0.5), Red(0.5), Red(0.5)],
            ),
            Edges::CrossSurface => kind(
                "cross-surface",
                "Across every edge, things come back mirrored",
                [Blue(0.5), Blue(-0.5), Red(-0.5), Red(0.5)],
            ),
            Edges::Sphere => kind(
                "sphere",
                "The top is joined to the left, and the bottom to the right. It is square",
                [Blue(0.5), Red(0.5), Blue(0.5), Red(0.5)],
            ),
            Edges::Tube(_) => kind(
                "tube",
                "Two edges are joined, and it has no end the other way",
                [Blue(0.5), Blue(0.5), Open, Open],
            ),
            Edges::Strip(_) => kind(
                "strip",
                "Two edges are dead, and it has no end the other way",
                [Dead, Dead, Open, Open],
            ),
        }
    }
}

fn joined_edge(painter: &Painter, [from, to]: [Pos2; 2], place: f32, ink: Color32) {
    painter.line_segment([from, to], Stroke::new(1.5, ink));
    let middle = from.lerp(to, place.abs());
    let ahead = 4.0 * place.signum() * (to - from).normalized();
    painter.add(Shape::convex_polygon(
        vec![
            middle + ahead,
            middle - ahead + ahead.rot90(),
            middle - ahead - ahead.rot90(),
        ],
        ink,
        Stroke::NONE,
    ));
}

fn map(ui: &Ui, overlay: &Overlay, room: Rect, sides: [Side; 4]) {
    let colours = overlay.colours();
    let board = Rect::from_center_size(room.center(), vec2(40.0, room.height() - 8.0));
    let faint = ui.visuals().weak_text_color();
    let painter = ui.painter();
    painter.rect_filled(board, 0.0, colour(colours.dead));
    let lines = [
        [board.left_top(), board.right_top()],
        [board.left_bottom(), board.right_bottom()],
        [board.left_top(), board.left_bottom()],
        [board.right_top(), board.right_bottom()],
    ];
    for (line, side) in lines.into_iter().zip(sides) {
        match side {
            Side::Dead => {
                painter.line_segment(line, Stroke::new(2.0, colour(colours.ink)));
            }
            Side::Open => painter.extend(Shape::dotted_line(&line, faint, 5.0, 0.8)),
            Side::Blue(place) => joined_edge(painter, line, place, colour(colours.blue)),
            Side::Red(place) => joined_edge(painter, line, place, colour(colours.red)),
        }
    }
}

fn options(ui: &mut Ui, settings: &mut Settings) {
    let Some(mut seam) = settings.edges.seam() else {
        return;
    };
    let label = match settings.edges {
        Edges::Shifted(..) => "Shifted at",
        Edges::Tube(_) => "Joined at",
        Edges::Strip(_) => "Dead at",
        _ => "Twisted at",
    };
    widgets::row(ui, label, "Which two edges", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 8.0;
        ui.choice_of(&mut seam, Seam::TopAndBottom, "top, bottom");
        ui.choice_of(&mut seam, Seam::LeftAndRight, "sides");
    });
    settings.edges = settings.edges.with_seam(seam);
    if let Edges::Shifted(_, mut shift) = settings.edges {
        let most = seam.length(settings.size) as i32;
        widgets::row(ui, "Shift", "In cells", |ui| {
            numbers::add(
                ui,
                numbers::whole(&mut shift)
                    .range(-most..=most)
                    .clamp_existing_to_range(false)
                    .speed(0.2),
            )
        });
        // At 0 it would be another kind, and this field would go from under the pointer.
        if shift != 0 {
            settings.edges = Edges::Shifted(seam, shift);
        }
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay, settings: &mut Settings) {
    let chosen = Kind::of(settings.edges).name;
    let size = vec2((ui.available_width() / COLUMNS as f32).floor() - 10.0, 34.0);
    egui::Grid::new("edges").spacing([2.0, 2.0]).show(ui, |ui| {
        for row in Edges::KINDS.chunks(COLUMNS) {
            for &edges in row {
                let kind = Kind::of(edges);
                let (response, room) = picture_choice(ui, kind.name, size, kind.name == chosen);
                map(ui, overlay, room, kind.sides);
                if response.on_hover_text(kind.about).clicked() && kind.name != chosen {
                    settings.edges = edges;
                }
            }
            ui.end_row();
        }
    });
    if settings.edges == Edges::Sphere {
        let side = settings.size.width.max(settings.size.height);
        settings.size.width = side;
        settings.size.height = side;
    }
    options(ui, settings);
}
