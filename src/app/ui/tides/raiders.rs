//! The figures of raids. Each rushes in from red's end, waits in its ring, and is then thrown back or lets its soldiers loose.

use std::f32::consts::TAU;

use bevy_egui::egui::{Painter, Rect, Shape, Vec2, vec2};

use super::{game, inland, raids::area_of};
use crate::{
    app::{
        modes::tides::{Deed, Feedback, Raider},
        ui::{
            art::Picture, fonts, overlay::Overlay, projection::Projection, theme::colour, widgets,
        },
    },
    game::tides::{RaidKind, Ring},
    paint::Art,
    sim::Revolution,
};

/// How far a figure comes, and is thrown, in its own widths.
const RUSH: f32 = 3.5;
const THROW: f32 = 2.5;
const SOLDIERS: u8 = 6;

fn picture(overlay: &Overlay, kind: RaidKind) -> Picture {
    let art = match kind {
        RaidKind::Warlord | RaidKind::Great => Art::Warlord,
        RaidKind::Giant => Art::Captain,
        RaidKind::Siege => Art::Catapult,
        RaidKind::Ambush => Art::Swords,
        RaidKind::Landing => Art::Ship,
        RaidKind::Volley => Art::Arrows,
        RaidKind::March => Art::Soldiers,
    };
    Picture::of(art, overlay.colours().red)
}

/// It must leave in sight the ring that fills round it.
fn square_in(overlay: &Overlay, disc: Revolution) -> Rect {
    let token = Projection::of(overlay.get()).token_at(disc.centre());
    let side = 0.56 * area_of(overlay, disc).width();
    let side = side.clamp(1.3 * token.width(), 5.5 * token.width());
    Rect::from_center_size(token.center(), Vec2::splat(side))
}

fn moving<'w>(overlay: &Overlay<'w>) -> &'w [Raider] {
    if overlay.look().has_moving_effects() {
        &overlay.get::<Feedback>().raiders
    } else {
        &[]
    }
}

/// It shows the raid's kind, and the hits that it takes. The one that lands next stands on a white base.
pub fn in_ring(painter: &Painter, overlay: &Overlay, kind: RaidKind, ring: &Ring) {
    let (tides, colours) = (game(overlay), overlay.colours());
    let square = square_in(overlay, ring.disc);
    let is_next = tides.rings().all(|other| other.lands_at >= ring.lands_at);
    let rim = if is_next { colours.ink } else { colours.red };
    let foot = square.lerp_inside(vec2(0.5, 0.86));
    let base = square.size() * vec2(0.52, 0.17);
    painter.add(Shape::ellipse_filled(
        foot,
        base,
        colour(colours.backdrop).gamma_multiply(0.6),
    ));
    painter.add(Shape::ellipse_stroke(foot, base, (2.5, colour(rim))));

    let is_arriving = |raider: &&Raider| raider.deed == Deed::Arrives && raider.disc == ring.disc;
    let arrival = moving(overlay).iter().find(is_arriving);
    let way_left = arrival.map_or(0.0, |raider| (1.0 - raider.progress(overlay.now())).powi(2));
    let behind = -inland(overlay) * RUSH * square.width() * way_left;
    let sway = if overlay.look().has_moving_effects() {
        0.07 * (5.0 * overlay.now() + ring.lands_at as f64).sin() as f32
    } else {
        0.0
    };
    let opacity = (2.0 * (1.0 - way_left)).min(1.0);
    picture(overlay, kind).paint_leaning(painter, square.translate(behind), sway, opacity);

    let hits = tides.hits_to_break(ring);
    if hits > 1 {
        let words =
            painter.layout_no_wrap(format!("×{hits}"), fonts::bold(14.0), colour(colours.ink));
        let middle = square.center_bottom() + vec2(0.0, 8.0);
        widgets::pill(painter, middle, words, colours);
    }
}

fn fall(painter: &Painter, overlay: &Overlay, raider: &Raider) {
    let progress = raider.progress(overlay.now());
    let square = square_in(overlay, raider.disc);
    let arc = vec2(0.0, -3.0 * progress * (1.0 - progress));
    let flight = (arc - inland(overlay) * THROW * progress) * square.width();
    let opacity = (3.0 * (1.0 - progress)).min(1.0);
    let square = square.translate(flight);
    picture(overlay, raider.kind).paint_leaning(painter, square, TAU * progress, opacity);
}

fn landing(painter: &Painter, overlay: &Overlay, raider: &Raider) {
    let progress = raider.progress(overlay.now());
    let circle = area_of(overlay, raider.disc);
    let token = Projection::of(overlay.get()).token_at(raider.disc.centre());
    let token = token.scale_from_center(1.5);
    let opacity = (3.0 * (1.0 - progress)).min(1.0);
    for soldier in (0..SOLDIERS).map(f32::from) {
        let way = Vec2::angled(TAU * soldier / f32::from(SOLDIERS));
        let square = token.translate(way * 0.5 * circle.width() * progress.sqrt());
        let stride = 0.2 * (20.0 * progress + soldier).sin();
        picture(overlay, RaidKind::March).paint_leaning(painter, square, stride, opacity);
    }
}

/// Those whose rings are gone.
pub fn leaving(painter: &Painter, overlay: &Overlay) {
    for raider in moving(overlay) {
        match raider.deed {
            Deed::Arrives => {}
            Deed::Falls => fall(painter, overlay, raider),
            Deed::Lands => landing(painter, overlay, raider),
        }
    }
}
