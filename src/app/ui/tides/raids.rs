//! Marks each raid's ring above all else on the board, so that a crowded night can be read.

use bevy_egui::egui::{self, Painter};

use super::raiders;
use crate::{
    app::{
        modes::game::Table,
        ui::{fonts, form, overlay::Overlay, projection::Projection, theme::colour, widgets},
    },
    game::tides::Tides,
    sim::{Rect, Revolution},
};

/// In cells.
const ROOM_FOR_WORDS: u64 = 10;

pub fn area_of(overlay: &Overlay, disc: Revolution) -> egui::Rect {
    let cells = Rect::spanning(disc.centre(), disc.centre()).grown(disc.strength.into());
    Projection::of(overlay.get()).rect_of(cells)
}

/// A siege that has landed still has a ring, which would pass for one that can be broken.
fn sieges(painter: &Painter, overlay: &Overlay, tides: &Tides) {
    let colours = overlay.colours();
    let strikes = overlay.grid().world().strikes().iter();
    for siege in strikes.filter(|placed| placed.revolution.lasts.is_some()) {
        if tides
            .rings()
            .any(|ring| ring.disc.centre().moves_to(siege.revolution.centre()) < ROOM_FOR_WORDS)
        {
            continue;
        }
        let words = "Until dawn".to_owned();
        let words = painter.layout_no_wrap(words, fonts::bold(11.0), colour(colours.red));
        let middle = area_of(overlay, siege.revolution).center_bottom();
        widgets::pill(painter, middle, words, colours);
    }
}

/// Their tents are landmarks. Each is ringed as a target, and names the raid that it will send.
fn camps(painter: &Painter, overlay: &Overlay, tides: &Tides) {
    let colours = overlay.colours();
    let projection = Projection::of(overlay.get());
    for camp in tides.camps().iter().filter(|_| !tides.is_over()) {
        let square = projection.rect_of(camp.area());
        let radius = 0.56 * square.width();
        for stroke in [(6.0, colour(colours.backdrop)), (2.5, colour(colours.red))] {
            painter.circle_stroke(square.center(), radius, stroke);
        }
        let ink = colour(colours.red.towards(colours.ink, 0.4));
        let name = if form::is_small(painter.ctx()) {
            camp.raid_kind().to_string()
        } else {
            format!("{} camp", camp.raid_kind())
        };
        let words = painter.layout_no_wrap(name, fonts::bold(11.5), ink);
        widgets::pill(
            painter,
            square.center() + egui::vec2(0.0, radius + 10.0),
            words,
            colours,
        );
    }
}

pub fn show(painter: &Painter, overlay: &Overlay) {
    let tides: &Tides = overlay.get::<Table<Tides>>();
    sieges(painter, overlay, tides);
    if !tides.is_time_to_build() {
        camps(painter, overlay, tides);
    }
    // A great raid would hide the others.
    let mut raids: Vec<_> = tides.raids().iter().collect();
    raids.sort_by_key(|raid| !raid.kind.is_great());
    for raid in raids {
        for ring in &raid.rings {
            raiders::in_ring(painter, overlay, raid.kind, ring);
        }
    }
}
