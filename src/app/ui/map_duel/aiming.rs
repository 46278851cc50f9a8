//! What is shown while a move is aimed: where it can be played, its shape, and what it would bring.

use bevy_egui::egui::{Color32, Painter, Stroke, vec2};

use super::{
    clear_of_coins, forecast, game,
    move_marks::{WORDS_GAP, area_of, dashed_outline, label, outline},
};
use crate::{
    app::{
        modes::map_duel::{Aimed, Sideline},
        ui::{
            duel::side_colour, fonts, overlay::Overlay, projection::Projection, region::Shading,
            theme::colour, widgets,
        },
    },
    game::{
        Game, Side, Turn,
        map_duel::{BOARD, Card, Play},
    },
};

const ICE: Color32 = Color32::from_rgba_premultiplied(84, 120, 134, 120);

/// Each move is aimed in the look that it has once it lands.
fn aim(painter: &Painter, overlay: &Overlay, side: Side, play: Play) {
    let colours = overlay.colours();
    let own = side_colour(colours, side);
    let area = area_of(overlay, play);
    let (fill, rim) = match play.card {
        Card::Strike | Card::Raid | Card::Spring => (colour(own).gamma_multiply(0.3), colours.ink),
        Card::Rally => (Color32::TRANSPARENT, colours.ink),
        Card::Freeze => (ICE, colours.ink),
        Card::Blast => (colour(colours.accent).gamma_multiply(0.14), colours.accent),
    };
    let board = Projection::of(overlay.get()).rect_of(BOARD);
    painter
        .with_clip_rect(board)
        .circle_filled(area.center(), area.width() / 2.0, fill);
    if play.card == Card::Rally {
        dashed_outline(painter, overlay, play, Stroke::new(2.5, colour(rim)));
    } else {
        outline(painter, overlay, play, rim);
    }
}

/// Darkens where a move that needs land cannot be played.
pub fn dim_beyond_reach(painter: &Painter, overlay: &Overlay) {
    let sideline: &Sideline = overlay.get();
    let Turn::Awaiting(side) = game(overlay).turn() else {
        return;
    };
    let hand = game(overlay).bout.hand_of(side);
    if sideline.in_reach.is_empty() || !hand[sideline.place_in(&hand)].needs_land() {
        return;
    }
    let colours = overlay.colours();
    let projection = Projection::of(overlay.get());
    let own = side_colour(colours, side);
    let light = Shading {
        fill: colour(own.towards(colours.ink, 0.6)).gamma_multiply(0.08),
        border: Color32::TRANSPARENT,
    };
    let shade = Shading {
        fill: colour(colours.backdrop).gamma_multiply(0.42),
        border: Color32::TRANSPARENT,
    };
    let beyond = BOARD
        .points()
        .filter(|cell| !sideline.in_reach.contains(cell))
        .filter(|&cell| {
            !game(overlay)
                .map()
                .places
                .iter()
                .any(|place| place.area().contains(cell))
        });
    light.paint(painter, projection, &sideline.in_reach);
    shade.paint(painter, projection, &clear_of_coins(overlay, beyond));
}

pub fn show(painter: &Painter, overlay: &Overlay, aimed: &Aimed) {
    match aimed {
        Aimed {
            side,
            play,
            foreseen: Some(foreseen),
        } => {
            let words = forecast::in_words(overlay, *side, *play, foreseen);
            let colours = overlay.colours();
            aim(painter, overlay, *side, *play);
            forecast::stakes(painter, overlay, *side, *play, foreseen);
            let gainer = forecast::gainer(overlay, *side, foreseen);
            label(painter, overlay, *play, side_colour(colours, gainer), words);
        }
        Aimed { play, .. } => {
            let colours = overlay.colours();
            let words = painter.layout_no_wrap(
                "Too far from your land".to_owned(),
                fonts::bold(13.5),
                colour(colours.accent),
            );
            let projection = Projection::of(overlay.get());
            let above = projection.token_at(play.at).center_top() - vec2(0.0, WORDS_GAP);
            let middle = widgets::pill_within(projection.stage(), &words, above);
            widgets::pill(painter, middle, words, colours);
        }
    }
}
