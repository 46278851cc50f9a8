//! What the move that is being aimed would win: its land is dotted, and the places that it turns are framed in white.

use bevy_egui::egui::{Painter, Pos2, Rect, vec2};

use super::{clear_of_coins, game, own_side};
use crate::{
    app::{
        modes::map_duel::{FORECAST_TURNS, Foreseen, Takings},
        ui::{duel::side_colour, overlay::Overlay, projection::Projection, theme::colour},
    },
    game::{
        Side,
        map_duel::{Card, Shift, TURNS},
    },
    sim,
};

/// Fewer cells of land are not worth a word.
const LEAST_LAND: i64 = 25;

/// Round a place, but for the middle of its top, where its coin is.
fn open_frame(place: Rect) -> Vec<Pos2> {
    let on_top = |share: f32| place.lerp_inside(vec2(share, 0.0));
    vec![
        on_top(0.75),
        place.right_top(),
        place.right_bottom(),
        place.left_bottom(),
        place.left_top(),
        on_top(0.25),
    ]
}

pub fn show(painter: &Painter, overlay: &Overlay, side: Side, shift: &Shift) {
    let projection = Projection::of(overlay.get());
    let colours = overlay.colours();
    let ink = colour(colours.ink);
    let own = colour(side_colour(colours, side).towards(colours.ink, 0.45));
    for cell in clear_of_coins(overlay, shift.gained.iter().copied()) {
        let square = projection.rect_of(sim::Rect::spanning(cell, cell));
        painter.rect_filled(square, 0.0, colour(colours.backdrop).gamma_multiply(0.75));
        painter.circle_filled(square.center(), 0.3 * square.width(), own);
    }
    for &place in &shift.places {
        let frame = projection.rect_of(place);
        painter.line(open_frame(frame), (3.5, ink));
    }
}

/// The takings that the forecast speaks of. Near the end, they are all that remain.
fn told(overlay: &Overlay, foreseen: &Foreseen) -> (Takings, String) {
    if game(overlay).bout.scorings_left() <= FORECAST_TURNS + 1 {
        (foreseen.to_the_end, "by the end".to_owned())
    } else {
        (foreseen.soon, format!("in {FORECAST_TURNS} turns"))
    }
}

/// The side that the move would help.
pub fn gainer(overlay: &Overlay, side: Side, foreseen: &Foreseen) -> Side {
    let (takings, _) = told(overlay, foreseen);
    if takings.with_move.lead_of(side) < takings.without_move.lead_of(side) {
        side.other()
    } else {
        side
    }
}

pub fn in_words(overlay: &Overlay, side: Side, card: Card, foreseen: &Foreseen) -> String {
    let Foreseen {
        to_the_end, shift, ..
    } = foreseen;
    let rival = side.other();
    let name = if own_side(overlay) == Some(side) {
        "You"
    } else {
        side.word()
    };
    let changes = |takings: &Takings| {
        let change = |(side, name): (Side, &str)| {
            let [with, without] =
                [takings.with_move, takings.without_move].map(|points| i64::from(points.of(side)));
            (with != without).then(|| format!("{name} {:+}", with - without))
        };
        let parts: Vec<String> = [(side, name), (rival, rival.word())]
            .into_iter()
            .filter_map(change)
            .collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    };
    let (takings, when) = told(overlay, foreseen);
    if let Some(points) = changes(&takings) {
        return format!("{points} {when}");
    }
    if to_the_end.with_move.lead_of(side) > to_the_end.without_move.lead_of(side) {
        return "Nothing yet, but it helps later".to_owned();
    }
    let land = (shift.gained.len() + shift.cleared.len()) as i64 - shift.lost.len() as i64;
    match land {
        LEAST_LAND.. if shift.cleared.len() > shift.gained.len() => {
            format!("Sets {rival} back, but no points")
        }
        LEAST_LAND.. => "More land, but no more points".to_owned(),
        _ if card == Card::Freeze && game(overlay).bout.turn() + 1 < TURNS => {
            "Guards this against later moves".to_owned()
        }
        _ => "Gains nothing here".to_owned(),
    }
}
