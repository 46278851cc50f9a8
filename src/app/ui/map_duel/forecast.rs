//! What the move that is being aimed would win: its land is dotted, and each place whose points it changes is framed.

use bevy_egui::egui::{Painter, Pos2, vec2};

use super::{clear_of_coins, game, move_marks::area_of, rivals};
use crate::{
    app::{
        modes::map_duel::{Foreseen, Prospect},
        ui::{
            duel::side_colour, fonts, overlay::Overlay, projection::Projection, theme::colour,
            widgets,
        },
    },
    game::{
        Side,
        map_duel::{Card, Place, Play, Shift, TURNS},
    },
    sim::{self, Cells},
    words::count_of,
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

/// The side that the move would help, or in the last turn the one that would win.
pub fn gainer(overlay: &Overlay, side: Side, foreseen: &Foreseen) -> Side {
    let (bout, takings) = (&game(overlay).bout, foreseen.to_the_end.in_all);
    let gain = if bout.turn() + 1 == TURNS {
        (bout.points + takings.with_move).lead_of(side)
    } else {
        takings.gain_of(side)
    };
    helped_by(gain, side)
}

fn helped_by(gain: i64, side: Side) -> Side {
    if gain < 0 { side.other() } else { side }
}

/// A place whose points the move changes.
struct Stake {
    place: Place,
    gain: i64,
}

impl Stake {
    fn all_of(overlay: &Overlay, side: Side, prospect: &Prospect) -> Vec<Self> {
        let places = game(overlay).bout.places.iter().zip(&prospect.by_place);
        places
            .map(|(&place, takings)| Self {
                place,
                gain: takings.gain_of(side),
            })
            .filter(|stake| stake.gain != 0)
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

/// Shows where the move's points come from. An arrow leads to the place at which it changes the most.
pub fn stakes(painter: &Painter, overlay: &Overlay, side: Side, play: Play, foreseen: &Foreseen) {
    let projection = Projection::of(overlay.get());
    let colours = overlay.colours();
    let stakes = Stake::all_of(overlay, side, &foreseen.to_the_end);
    if let Some(chief) = stakes.iter().max_by_key(|stake| stake.gain.abs()) {
        let aim = area_of(overlay, play);
        let (middle, radius) = (aim.center(), aim.width() / 2.0);
        let frame = projection.rect_of(chief.place.area());
        let edge = frame.expand(10.0).clamp(middle);
        if edge.distance(middle) > radius + SHORTEST_ARROW {
            let rim = middle + radius * (edge - middle).normalized();
            arrow(painter, overlay, rim, edge);
        }
    }
    for &Stake { place, gain } in &stakes {
        let frame = projection.rect_of(place.area());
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
        if stakes.len() > 1 {
            let ink = colour(side_colour(colours, helped_by(gain, side)));
            let words = painter.layout_no_wrap(format!("{gain:+}"), fonts::bold(12.5), ink);
            let middle = widgets::pill_within(projection.stage(), &words, frame.center_bottom());
            widgets::pill(painter, middle, words, colours);
        }
    }
}

pub fn in_words(overlay: &Overlay, side: Side, play: Play, foreseen: &Foreseen) -> String {
    let Foreseen {
        to_the_end, shift, ..
    } = foreseen;
    let rival = side.other();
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
    let gain = to_the_end.in_all.gain_of(side);
    let points = count_of(gain.unsigned_abs() as usize, "point");
    let land = (shift.gained.len() + shift.cleared.len()) as i64 - shift.lost.len() as i64;
    let is_own_land = || side.lead(overlay.grid().world().cropped(play.area()).census()) > 0;
    match (gain, &Stake::all_of(overlay, side, to_the_end)[..]) {
        (..0, _) => format!(
            "Backfires: swings {points} to {}",
            rivals::name(overlay, rival)
        ),
        (1.., [only]) => format!(
            "Swings {points} your way, at the {}",
            only.place.building.word()
        ),
        (1.., _) => format!("Swings {points} your way"),
        (0, [_, ..]) => "Gains as much as it costs".to_owned(),
        _ if land >= LEAST_LAND && shift.cleared.len() > shift.gained.len() => {
            format!("Sets {} back, but no points", rivals::name(overlay, rival))
        }
        _ if land >= LEAST_LAND => "More land, but no more points".to_owned(),
        _ if matches!(play.card, Card::Freeze | Card::Rally) && is_own_land() => {
            "Guards this against later moves".to_owned()
        }
        _ => "Gains nothing here".to_owned(),
    }
}
