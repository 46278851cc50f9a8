//! What Tides writes where the player is looking: the day's sites, the charges at the aim, and a word for each raid that is hit.

use bevy_egui::egui::{Align2, Painter, vec2};

use crate::{
    app::{
        board::Pointer,
        modes::{game::Table, tides::Feedback},
        simulation::Playback,
        ui::{
            fonts, ghost, icons,
            overlay::Overlay,
            projection::Projection,
            theme::{colour, tint},
            widgets,
        },
    },
    game::tides::{Tides, WorkKind},
    paint::Spot,
    sim::Rect,
};

const PIP_RADIUS: f32 = 4.0;
const PIP_PITCH: f32 = 12.0;

pub fn show(painter: &Painter, overlay: &Overlay) {
    sites(painter, overlay);
    charges(painter, overlay);
    let projection = Projection::of(overlay.get());
    let rise = if overlay.preferences().look.reduced_motion {
        0.0
    } else {
        30.0
    };
    for callout in &overlay.get::<Feedback>().callouts {
        let progress = callout.progress(overlay.now());
        let mut painter = painter.clone();
        painter.set_opacity((3.0 * (1.0 - progress)).clamp(0.0, 1.0));
        let middle = projection.position_of(Spot::middle_of(callout.at));
        let ink = colour(overlay.colours().accent);
        let text = painter.layout_no_wrap(callout.text.to_owned(), fonts::bold(15.0), ink);
        widgets::pill(
            &painter,
            middle - vec2(0.0, 12.0 + rise * progress),
            text,
            overlay.colours(),
        );
    }
}

fn sites(painter: &Painter, overlay: &Overlay) {
    let tides = overlay.get::<Table<Tides>>().referee.game();
    let colours = overlay.colours();
    for site in tides.sites().iter().filter(|_| !tides.is_over()) {
        let rect = Projection::of(overlay.get()).rect_of(site.area());
        let glyph = match site.kind {
            WorkKind::Fort => icons::CASTLE_TURRET,
            WorkKind::Well => icons::LIGHTNING,
            WorkKind::Market => icons::COINS,
        };
        painter.rect_filled(rect, 4.0, colour(colours.backdrop).gamma_multiply(0.7));
        ghost::frame(painter, overlay, site.area(), colour(colours.accent));
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            glyph,
            fonts::icons((rect.width() * 0.6).round()),
            colour(colours.accent),
        );
    }
}

fn charges(painter: &Painter, overlay: &Overlay) {
    let tides = overlay.get::<Table<Tides>>().referee.game();
    let cell = overlay.get::<Pointer>().aimed_cell();
    let Some(cell) = cell.filter(|&cell| tides.area().contains(cell)) else {
        return;
    };
    if tides.is_over() || !overlay.get::<Playback>().is_playing() {
        return;
    }
    let colours = overlay.colours();
    let charges = tides.charges();
    let disc = Rect::spanning(cell, cell).grown(tides.aim(cell).strength.into());
    let disc = Projection::of(overlay.get()).rect_of(disc);
    if charges.ready() == 0 {
        painter.circle_stroke(disc.center(), disc.width() / 2.0, (1.5, tint(colours, 0.6)));
    }
    let size = vec2(PIP_PITCH * charges.most() as f32 + 6.0, 16.0);
    let tray = Align2::CENTER_TOP.anchor_size(disc.center_bottom() + vec2(0.0, 8.0), size);
    painter.rect_filled(tray, 8.0, colour(colours.panel));
    let accent = colour(colours.accent);
    for index in 0..charges.most() {
        let centre = tray.left_center() + vec2(3.0 + PIP_PITCH * (index as f32 + 0.5), 0.0);
        painter.circle_filled(centre, PIP_RADIUS, tint(colours, 0.2));
        if index < charges.ready() {
            painter.circle_filled(centre, PIP_RADIUS, accent);
        } else if index == charges.ready() {
            painter.circle_filled(
                centre,
                PIP_RADIUS * charges.progress(),
                accent.gamma_multiply(0.6),
            );
        }
    }
}
