//! What the move that is being aimed would win: its land is dotted, and an arrow leads to each place whose points it changes.

use bevy_egui::egui::{Painter, Pos2, vec2};

use super::{clear_of_coins, game, own_side, rivals};
use crate::{
    app::{
        modes::map_duel::{FORECAST_TURNS, Foreseen, Prospect, Takings},
        ui::{
            duel::side_colour, fonts, form, overlay::Overlay, projection::Projection,
            theme::colour, widgets,
        },
    },
    game::{
        Side,
        map_duel::{Card, Place, Play, Shift, TURNS},
    },
    sim,
};

/// Fewer cells of land are not worth a word.
const LEAST_LAND: i64 = 25;
const SHORTEST_ARROW: f32 = 16.0;

pub fn show(painter: &Painter, overlay: &Overlay, side: Side, shift: &Shift) {
    let projection = Projection::of(overlay.get());
    let colours = overlay.colours();
    let own = colour(side_colour(colours, side).towards(colours.ink, 0.45));
    let buildings: Vec<_> = game(overlay)
        .bout
        .places
        .iter()
        .map(|place| place.area().grown(-1))
        .collect();
    let is_in_sight =
        |&cell: &sim::Point| !buildings.iter().any(|building| building.contains(cell));
    for cell in clear_of_coins(overlay, shift.gained.iter().copied().filter(is_in_sight)) {
        let square = projection.rect_of(sim::Rect::spanning(cell, cell));
        painter.rect_filled(square, 0.0, colour(colours.backdrop).gamma_multiply(0.45));
        painter.circle_filled(square.center(), 0.3 * square.width(), own);
    }
}

/// The takings that the forecast speaks of. Near the end, they are all that remain.
fn told<'a>(overlay: &Overlay, foreseen: &'a Foreseen) -> (&'a Prospect, String) {
    if game(overlay).bout.scorings_left() <= FORECAST_TURNS + 1 {
        (&foreseen.to_the_end, "by the end".to_owned())
    } else {
        (&foreseen.soon, format!("in {FORECAST_TURNS} turns"))
    }
}

fn helped_by(takings: Takings, side: Side) -> Side {
    if takings.with_move.lead_of(side) < takings.without_move.lead_of(side) {
        side.other()
    } else {
        side
    }
}

/// The side that the move would help, or in the last turn the one that would win.
pub fn gainer(overlay: &Overlay, side: Side, foreseen: &Foreseen) -> Side {
    let bout = &game(overlay).bout;
    let end = bout.points + foreseen.to_the_end.in_all.with_move;
    let winner = Side::ALL
        .iter()
        .copied()
        .find(|&side| end.lead_of(side) > 0);
    winner
        .filter(|_| bout.turn() + 1 == TURNS)
        .unwrap_or_else(|| helped_by(told(overlay, foreseen).0.in_all, side))
}

/// Such as "You +2, Red -1". There is none if no points change.
fn changes(overlay: &Overlay, side: Side, takings: Takings) -> Option<String> {
    let change = |side: Side| {
        let name = if own_side(overlay) == Some(side) {
            "You"
        } else {
            rivals::name(overlay, side)
        };
        let [with, without] =
            [takings.with_move, takings.without_move].map(|points| i64::from(points.of(side)));
        (with != without).then(|| format!("{name} {:+}", with - without))
    };
    let parts: Vec<String> = [side, side.other()]
        .into_iter()
        .filter_map(change)
        .collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// A place whose points the move changes.
struct Stake {
    place: Place,
    takings: Takings,
}

impl Stake {
    fn all_of(overlay: &Overlay, prospect: &Prospect) -> Vec<Self> {
        let places = game(overlay).bout.places.iter().zip(&prospect.by_place);
        places
            .filter(|(_, takings)| takings.with_move != takings.without_move)
            .map(|(&place, &takings)| Self { place, takings })
            .collect()
    }
}

fn arrow(painter: &Painter, overlay: &Overlay, from: Pos2, to: Pos2) {
    let colours = overlay.colours();
    let way = (to - from).normalized();
    let barb = |turn: f32| to - 11.0 * way + turn * 7.0 * way.rot90();
    for stroke in [(7.0, colour(colours.backdrop)), (3.0, colour(colours.ink))] {
        painter.line_segment([from, to], stroke);
        painter.line(vec![barb(-1.0), to, barb(1.0)], stroke);
    }
}

/// Shows where the move's points come from. If that is one place, the move's own label names it.
pub fn stakes(painter: &Painter, overlay: &Overlay, side: Side, play: Play, foreseen: &Foreseen) {
    let projection = Projection::of(overlay.get());
    let colours = overlay.colours();
    let stakes = Stake::all_of(overlay, told(overlay, foreseen).0);
    let aim = projection.token_at(play.at).center();
    let radius = play.card.radius() as f32 * projection.rect_of(sim::Rect::new(0, 0, 1, 1)).width();
    for &Stake { place, takings } in &stakes {
        let frame = projection.rect_of(place.area());
        let gainer = side_colour(colours, helped_by(takings, side));
        // It leaves the coin's corner open.
        let at = |across, down| frame.lerp_inside(vec2(across, down));
        let outline = vec![
            at(0.25, 0.0),
            at(1.0, 0.0),
            at(1.0, 1.0),
            at(0.0, 1.0),
            at(0.0, 0.25),
        ];
        painter.line(outline, (3.5, colour(colours.ink)));
        let edge = frame.expand(10.0).clamp(aim);
        if edge.distance(aim) > radius + SHORTEST_ARROW {
            arrow(
                painter,
                overlay,
                aim + radius * (edge - aim).normalized(),
                edge,
            );
        }
        // On a phone they would hide each other.
        let has_own_words = stakes.len() > 1 && !form::is_small(painter.ctx());
        if let Some(words) = changes(overlay, side, takings).filter(|_| has_own_words) {
            let words = painter.layout_no_wrap(words, fonts::bold(11.5), colour(gainer));
            let middle = widgets::pill_within(projection.stage(), &words, frame.center_bottom());
            widgets::pill(painter, middle, words, colours);
        }
    }
}

pub fn in_words(overlay: &Overlay, side: Side, card: Card, foreseen: &Foreseen) -> String {
    let Foreseen {
        to_the_end, shift, ..
    } = foreseen;
    let rival = side.other();
    let (prospect, when) = told(overlay, foreseen);
    let bout = &game(overlay).bout;
    if bout.turn() + 1 == TURNS {
        let end = bout.points + to_the_end.in_all.with_move;
        let verb = match end.lead_of(side) {
            1.. => "Wins",
            0 => "Ties",
            _ => "Loses",
        };
        return format!("{verb} the game, {} to {}", end.of(side), end.of(rival));
    }
    let name = |stake: &Stake| stake.place.building.word();
    if let Some(points) = changes(overlay, side, prospect.in_all) {
        return match &Stake::all_of(overlay, prospect)[..] {
            _ if helped_by(prospect.in_all, side) == rival => format!("Backfires: {points} {when}"),
            [only] => format!("The {}: {points} {when}", name(only)),
            _ => format!("{points} {when}"),
        };
    }
    let gain =
        |takings: Takings| takings.with_move.lead_of(side) - takings.without_move.lead_of(side);
    let later = Stake::all_of(overlay, to_the_end);
    if let Some(best) = later.iter().max_by_key(|stake| gain(stake.takings))
        && gain(to_the_end.in_all) > 0
    {
        return format!("Pays later, at the {}", name(best));
    }
    let land = (shift.gained.len() + shift.cleared.len()) as i64 - shift.lost.len() as i64;
    match land {
        LEAST_LAND.. if shift.cleared.len() > shift.gained.len() => {
            format!("Sets {} back, but no points", rivals::name(overlay, rival))
        }
        LEAST_LAND.. => "More land, but no more points".to_owned(),
        _ if matches!(card, Card::Freeze | Card::Rally) => {
            "Guards this against later moves".to_owned()
        }
        _ => "Gains nothing here".to_owned(),
    }
}
