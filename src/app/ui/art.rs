//! Shows the games' drawings in the overlay.

use bevy_egui::egui::{
    self, Align, Color32, ColorImage, Layout, Mesh, Painter, Pos2, Rect, Response, Sense,
    TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, WidgetType, emath::Rot2,
};
use rustc_hash::FxHashMap;

use super::{form, memory, overlay::Overlay, widgets};
use crate::{
    app::modes::campaign::stars_text,
    paint::{Art, Rgb},
};

/// In pixels. A drawing is kept at the first of these that is large enough, so that a zoom makes only a few textures.
const SIDES: [u32; 10] = [16, 24, 32, 44, 60, 80, 112, 160, 224, 320];
const POP_SECONDS: f32 = 0.3;
const SPEAKER: f32 = 52.0;
/// Of a texture.
const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
const DISC: Color32 = Color32::from_rgb(26, 30, 44);

/// A drawing in the colour of a side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Picture {
    pub art: Art,
    pub livery: Rgb,
}

impl Picture {
    pub fn of(art: Art, livery: Rgb) -> Self {
        Self { art, livery }
    }

    fn texture(self, context: &egui::Context, points: f32) -> egui::TextureId {
        let pixels = (points * context.pixels_per_point()) as u32;
        let side = SIDES[SIDES
            .partition_point(|&side| side < pixels)
            .min(SIDES.len() - 1)];
        let load = || {
            let bytes = self.art.picture(side, self.livery);
            let image = ColorImage::from_rgba_premultiplied([side as usize; 2], &bytes);
            context.load_texture(self.art.word(), image, TextureOptions::LINEAR)
        };
        let find = |kept: &mut FxHashMap<(Self, u32), TextureHandle>| {
            kept.entry((self, side)).or_insert_with(load).id()
        };
        memory::remembering(context, "art", find)
    }

    /// In the largest square that `room` holds.
    pub fn paint(self, painter: &Painter, room: Rect) {
        self.paint_tinted(painter, room, Color32::WHITE);
    }

    /// Its colours are multiplied by `tint`.
    pub fn paint_tinted(self, painter: &Painter, room: Rect, tint: Color32) {
        let side = room.size().min_elem();
        let square = Rect::from_center_size(room.center(), Vec2::splat(side));
        if painter.clip_rect().intersects(square) {
            painter.image(self.texture(painter.ctx(), side), square, WHOLE, tint);
        }
    }

    /// Leaning clockwise by an angle in radians.
    pub fn paint_leaning(self, painter: &Painter, square: Rect, angle: f32, opacity: f32) {
        let mut mesh = Mesh::with_texture(self.texture(painter.ctx(), square.width()));
        mesh.add_rect_with_uv(square, WHOLE, Color32::WHITE.gamma_multiply(opacity));
        mesh.rotate(Rot2::from_angle(angle), square.center());
        painter.add(mesh);
    }

    /// As a piece on the board, on a dark disc.
    pub fn token(self, painter: &Painter, disc: Rect, rim: Color32) {
        painter.circle(disc.center(), disc.width() / 2.0, DISC, (2.0, rim));
        self.paint(painter, disc.shrink(0.1 * disc.width()));
    }

    pub fn show(self, ui: &mut Ui, side: f32) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        self.paint(ui.painter(), rect);
        response
    }

    /// As a portrait, with its words in a bubble beside it.
    pub fn say(self, ui: &mut Ui, words: &str) {
        let row = egui::vec2(ui.available_width(), 0.0);
        ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Min), |ui| {
            self.show(ui, SPEAKER);
            let bubble = egui::Frame::new()
                .fill(ui.visuals().widgets.inactive.weak_bg_fill)
                .corner_radius(egui::CornerRadius {
                    nw: 2,
                    ..egui::CornerRadius::same(12)
                })
                .inner_margin(egui::Margin::symmetric(9, 7));
            bubble.show(ui, |ui| ui.add(egui::Label::new(words).wrap()));
        });
    }
}

/// Under a drawing that stands in this square.
pub fn shadow(painter: &Painter, square: Rect) {
    painter.add(egui::Shape::ellipse_filled(
        square.lerp_inside(egui::vec2(0.5, 0.9)),
        square.size() * egui::vec2(0.42, 0.11),
        Color32::from_black_alpha(70),
    ));
}

/// It is dimmed until it has been earned.
pub fn star(painter: &Painter, room: Rect, is_earned: bool) {
    let tint = if is_earned {
        Color32::WHITE
    } else {
        Color32::from_rgba_premultiplied(40, 52, 150, 200)
    };
    Picture::of(Art::Star, Rgb::WHITE).paint_tinted(painter, room, tint);
}

/// Three large stars across a card. Those that are earned pop up one after another.
pub fn stars(ui: &mut Ui, overlay: &Overlay, earned: u8) {
    let side = if form::is_small(ui.ctx()) { 32.0 } else { 54.0 };
    let size = egui::vec2(ui.available_width(), side);
    let (row, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, stars_text(earned)));
    let is_fresh = widgets::has_just_appeared(ui, "stars");
    let age = memory::remembering(ui.ctx(), "stars", |since: &mut f64| {
        if is_fresh {
            *since = overlay.now();
        }
        (overlay.now() - *since) as f32
    });
    let pops = overlay.look().has_moving_effects() && age < 3.0 * POP_SECONDS;
    if pops {
        ui.ctx().request_repaint();
    }
    for index in 0..3 {
        let place = f32::from(index);
        let middle = row.center() + egui::vec2(1.1 * side * (place - 1.0), 0.0);
        let room = Rect::from_center_size(middle, Vec2::splat(side));
        let progress = if pops {
            (age / POP_SECONDS - place).min(1.0)
        } else {
            1.0
        };
        let is_shown = index < earned && progress >= 0.0;
        let growth = if is_shown {
            0.3 * side * (1.0 - progress)
        } else {
            0.0
        };
        star(ui.painter(), room.expand(growth), is_shown);
    }
}
