//! Marks each raid's ring above all else on the board, so that a crowded night can be read.

use bevy_egui::egui::{self, Painter};

use crate::{
    app::{
        modes::game::Table,
        ui::{
            art::Picture, fonts, overlay::Overlay, projection::Projection, theme::colour, widgets,
        },
    },
    game::tides::{RaidKind, Ring, Tides},
    paint::Art,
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

/// What must be hit. It shows the raid's kind, and the hits that it takes. The one that lands next has a white rim.
fn target(painter: &Painter, overlay: &Overlay, tides: &Tides, kind: RaidKind, ring: &Ring) {
    let colours = overlay.colours();
    let is_next = tides.rings().all(|other| other.lands_at >= ring.lands_at);
    let rim = if is_next { colours.ink } else { colours.red };
    let disc = Projection::of(overlay.get()).token_at(ring.disc.centre());
    let hits = tides.hits_to_break(ring);
    let (art, growth) = match kind {
        RaidKind::Warlord | RaidKind::Great => (Art::Warlord, 0.9),
        RaidKind::Giant => (Art::Captain, 0.45),
        RaidKind::Siege => (Art::Standard, 0.3),
        RaidKind::Ambush => (Art::Swords, 0.3),
        RaidKind::Landing => (Art::Ship, 0.3),
        RaidKind::Volley | RaidKind::March => (Art::Ship, 0.12),
    };
    let disc = disc.expand(growth * disc.width());
    Picture::of(art, colours.red).token(painter, disc, colour(rim));
    if hits > 1 {
        let words =
            painter.layout_no_wrap(format!("×{hits}"), fonts::bold(14.0), colour(colours.ink));
        widgets::pill(
            painter,
            disc.center_bottom() + egui::vec2(0.0, 8.0),
            words,
            colours,
        );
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
