//! The head of a game's card: its headline, beside a picture that stands in rays of light.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Label, Mesh, Painter, Pos2, Rect, RichText, Ui, Vec2, vec2};

use super::{art::Picture, fonts, form};

const RAYS: u8 = 14;

/// They fade with the distance.
fn rays(painter: &Painter, middle: Pos2, reach: f32, ink: Color32) {
    let mut mesh = Mesh::default();
    for wedge in 0..2 * RAYS {
        let first = mesh.vertices.len() as u32;
        let strength = if wedge % 2 == 0 { 0.55 } else { 0.3 };
        mesh.colored_vertex(middle, ink.gamma_multiply(strength));
        for edge in [wedge, wedge + 1] {
            let way = Vec2::angled(TAU * f32::from(edge) / f32::from(2 * RAYS));
            mesh.colored_vertex(middle + reach * way, Color32::TRANSPARENT);
        }
        mesh.add_triangle(first, first + 1, first + 2);
    }
    painter.add(mesh);
}

pub fn show(ui: &mut Ui, words: &str, ink: Color32, picture: Option<Picture>) {
    let is_small = form::is_small(ui.ctx());
    let text = |size| RichText::new(words).font(fonts::bold(size));
    let Some(picture) = picture else {
        ui.label(text(if is_small { 22.0 } else { 30.0 }).color(ink));
        return;
    };
    let (height, size) = if is_small { (40.0, 18.0) } else { (92.0, 24.0) };
    let (_, band) = ui.allocate_space(vec2(ui.available_width(), height));
    let painter = ui.painter().with_clip_rect(band);
    painter.rect_filled(band, 9.0, ink.gamma_multiply(0.13));
    let square = Rect::from_min_size(band.min + vec2(6.0, 0.0), Vec2::splat(height));
    let inside = painter.with_clip_rect(band.shrink(2.0));
    rays(&inside, square.center(), 1.2 * height, ink);
    picture.paint(&painter, square.shrink(0.04 * height));
    let room = band.with_min_x(square.right()).shrink2(vec2(4.0, 0.0));
    ui.place(room, Label::new(text(size).strong()).wrap());
}
