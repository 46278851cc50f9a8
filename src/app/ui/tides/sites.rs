//! The day's three sites, of which one can be built. The game waits for that choice, on a board that is dimmed.

use bevy_egui::egui::{
    Align, FontId, Painter, Rect, StrokeKind, TextFormat, text::LayoutJob, vec2,
};

use super::game;
use crate::{
    app::ui::{
        art::Picture,
        fonts, form,
        overlay::Overlay,
        projection::Projection,
        theme::{colour, tint},
    },
    game::tides::Work,
};

/// The glow round a site is so many discs, each larger than the last.
const HALOS: u8 = 4;

/// Its name, and what it gives. `key` builds it.
fn plate(painter: &Painter, overlay: &Overlay, site: Work, key: usize, square: Rect) {
    let (tides, colours) = (game(overlay), overlay.colours());
    let gold = colour(colours.accent);
    let name = if form::has_finger(painter.ctx()) || !tides.is_time_to_build() {
        site.kind.to_string()
    } else {
        format!("{}, key {key}", site.kind)
    };
    let mut job = LayoutJob::simple_singleline(name, fonts::bold(14.0), gold);
    if let Some(rules) = tides
        .rules()
        .works
        .as_ref()
        .filter(|_| tides.is_time_to_build())
    {
        let format = TextFormat::simple(FontId::proportional(12.0), tint(colours, 0.95));
        job.append(&format!("\n{}", site.kind.gain(rules)), 0.0, format);
        job.break_on_newline = true;
    }
    job.halign = Align::Center;
    let words = painter.layout_job(job);
    let half = words.size() / 2.0 + vec2(8.0, 3.0);
    let room = Projection::of(overlay.get()).stage().shrink2(half);
    let middle = (square.center_bottom() + vec2(0.0, half.y))
        .min(room.max)
        .max(room.min);
    let plate = Rect::from_center_size(middle, 2.0 * half);
    painter.rect(
        plate,
        8.0,
        colour(colours.panel),
        (1.5, gold),
        StrokeKind::Inside,
    );
    painter.galley(plate.center_top() + vec2(0.0, 3.0), words, gold);
}

pub fn show(painter: &Painter, overlay: &Overlay) {
    let (tides, colours) = (game(overlay), overlay.colours());
    if tides.is_over() {
        return;
    }
    let projection = Projection::of(overlay.get());
    let gold = colour(colours.accent);
    if tides.is_time_to_build() {
        let veil = colour(colours.backdrop).gamma_multiply(0.22);
        painter.rect_filled(projection.rect_of(tides.area()), 0.0, veil);
    }
    for (key, &site) in (1..).zip(tides.sites()) {
        let square = projection.rect_of(site.area());
        let (middle, radius) = (square.center(), square.width() / 2.0);
        for halo in (1..=HALOS).filter(|_| tides.is_time_to_build()) {
            let reach = radius * (1.0 + 0.12 * f32::from(halo));
            painter.circle_filled(middle, reach, gold.gamma_multiply(0.12));
        }
        Picture::of(site.kind.art(), colours.accent).token(painter, square, gold);
        plate(painter, overlay, site, key, square);
    }
}
