//! Marks each raid's ring above all else on the board, so that a crowded night can be read.

use bevy_egui::egui::{self, Align2, Painter};

use crate::{
    app::{
        modes::game::Table,
        ui::{fonts, icons, overlay::Overlay, projection::Projection, theme::colour, widgets},
    },
    game::tides::{RaidKind, Ring, Tides},
    sim::{Rect, Revolution},
};

pub fn area_of(overlay: &Overlay, disc: Revolution) -> egui::Rect {
    let cells = Rect::spanning(disc.centre(), disc.centre()).grown(disc.strength.into());
    Projection::of(overlay.get()).rect_of(cells)
}

/// A siege that has landed still has a ring, which would pass for one that can be broken.
fn sieges(painter: &Painter, overlay: &Overlay) {
    let colours = overlay.colours();
    let strikes = overlay.grid().world().strikes().iter();
    for siege in strikes.filter(|placed| placed.revolution.lasts.is_some()) {
        let words = "Until dawn".to_owned();
        let words = painter.layout_no_wrap(words, fonts::bold(11.0), colour(colours.red));
        let middle = area_of(overlay, siege.revolution).center();
        widgets::pill(painter, middle, words, colours);
    }
}

/// What must be hit. It shows the hits that a ring takes, or else its kind. The one that lands next is white.
fn target(painter: &Painter, overlay: &Overlay, tides: &Tides, kind: RaidKind, ring: &Ring) {
    let colours = overlay.colours();
    let is_next = tides.rings().all(|other| other.lands_at >= ring.lands_at);
    let rim = if is_next { colours.ink } else { colours.red };
    let disc = Projection::of(overlay.get()).token_at(ring.disc.centre());
    let hits = tides.hits_to_break(ring);
    let (glyph, growth) = match kind {
        RaidKind::Siege => (icons::CAMPFIRE, 2.0),
        RaidKind::Ambush => (icons::TIMER, 2.0),
        _ => (icons::CROSSHAIR, -1.0),
    };
    let growth = if hits > 1 { 4.0 } else { growth };
    let (fill, ink) = (
        colours.red.towards(colours.panel, 0.35),
        colour(colours.ink),
    );
    let radius = disc.expand(growth).width() / 2.0;
    painter.circle_filled(disc.center(), radius + 3.0, colour(colours.backdrop));
    painter.circle(disc.center(), radius, colour(fill), (2.0, colour(rim)));
    let (text, font) = match hits {
        1 => (glyph.to_owned(), fonts::icons((1.4 * radius).round())),
        _ => (format!("×{hits}"), fonts::bold(14.0)),
    };
    painter.text(disc.center(), Align2::CENTER_CENTER, text, font, ink);
    if matches!(kind, RaidKind::Warlord | RaidKind::Great) {
        let crown = disc
            .expand(7.0)
            .translate(egui::vec2(0.0, -2.0 * radius - 6.0));
        widgets::token(painter, crown, icons::CROWN, colour(colours.red), colours);
    }
}

pub fn show(painter: &Painter, overlay: &Overlay) {
    let tides: &Tides = overlay.get::<Table<Tides>>();
    sieges(painter, overlay);
    for raid in tides.raids() {
        for ring in &raid.rings {
            target(painter, overlay, tides, raid.kind, ring);
        }
    }
}
