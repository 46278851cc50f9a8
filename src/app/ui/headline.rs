//! The head of a game's card: its headline, beside a picture that stands in rays of light.

use std::f32::consts::TAU;

use bevy_egui::egui::{
    Align, Color32, Mesh, Painter, Pos2, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType,
    text::LayoutJob, vec2,
};

use super::{art::Picture, fonts, form};

const RAYS: u8 = 14;

/// They fade with the distance.
pub fn rays(painter: &Painter, middle: Pos2, reach: f32, ink: Color32) {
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
    let (height, size): (f32, f32) = if is_small { (40.0, 18.0) } else { (80.0, 25.0) };
    let (band, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words));
    let strong = ui.visuals().strong_text_color();
    let painter = ui.painter().with_clip_rect(band);
    painter.rect_filled(band, 9.0, ink.gamma_multiply(0.13));
    let square = Rect::from_min_size(band.min + vec2(6.0, 0.0), Vec2::splat(height));
    let inside = painter.with_clip_rect(band.shrink(2.0));
    rays(&inside, square.center(), 1.2 * height, ink);
    picture.paint(&painter, square.shrink(0.04 * height));
    let room = band.with_min_x(square.right()).shrink2(vec2(4.0, 0.0));
    let set = |size: f32| {
        let mut job = LayoutJob::simple(words.to_owned(), fonts::bold(size), strong, room.width());
        job.halign = Align::Center;
        painter.layout_job(job)
    };
    // It is made smaller before it is broken.
    let mut sizes = [1.0, 0.87, 0.75]
        .into_iter()
        .map(|share| set((share * size).round()));
    let set = sizes
        .find(|set| set.rows.len() == 1)
        .unwrap_or_else(|| set((0.87 * size).round()));
    painter.galley(room.center() - vec2(0.0, set.size().y / 2.0), set, strong);
}
