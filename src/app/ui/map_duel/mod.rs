//! The overlay of a duel on a map: the hand under the board, the score beside it, and the cards that end a turn or a match.

mod cards;
mod hand;
mod score;

use bevy_egui::egui::{Key, Mesh, Painter, vec2};

use super::{
    fonts, form, ghost, icons,
    overlay::Overlay,
    panels::{Folding, KeyMeaning, Panels, Prompt, Show, SideCard},
    projection::Projection,
    theme::colour,
    widgets,
};
use crate::{
    app::{
        command::{Keys, MapDuelCommand},
        mode::Mode,
        modes::{
            game::{Held, Table},
            map_duel::{FORECAST_TURNS, Mover, Sideline},
        },
        ui::duel::side_colour,
    },
    game::{
        Game, Side, Turn,
        map_duel::{Card, MapDuel, Play},
    },
    paint::Spot,
    sim::Rect,
};

pub fn panels() -> Panels {
    Panels {
        side: Some(SideCard::new(
            score::summary,
            "Maps and players",
            score::details,
            Folding::WhereRoomIsShort,
        )),
        foot,
        prompt: |overlay| Some(prompt(overlay)),
        card: cards::card,
        on_board,
        key_meaning,
        ..Panels::plain(Mode::MAP_DUEL, icons::SWORD)
    }
}

fn game<'w>(overlay: &Overlay<'w>) -> &'w MapDuel {
    overlay.get::<Table<MapDuel>>()
}

fn mover(overlay: &Overlay, side: Side) -> Mover {
    Mover::of(game(overlay), overlay.get(), side)
}

/// A match has no timeline until it is over.
fn foot(overlay: &Overlay) -> Option<Show> {
    (game(overlay).turn() != Turn::Over).then_some(hand::show)
}

fn key_meaning(_: &Overlay, keys: Keys) -> KeyMeaning {
    let digits = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];
    match digits.into_iter().position(|key| keys == Keys::plain(key)) {
        Some(place) => KeyMeaning::Sends(MapDuelCommand::Pick(place).into()),
        None => KeyMeaning::Usual,
    }
}

fn prompt(overlay: &Overlay) -> Prompt {
    let game = game(overlay);
    let colours = overlay.colours();
    let of_side = |side, text: String| Prompt {
        text,
        ink: side_colour(colours, side),
    };
    let plain = |text: &str| Prompt {
        text: text.to_owned(),
        ink: colours.ink,
    };
    match (game.turn(), game.outcomes.last()) {
        (Turn::Over, _) => plain(&game.verdict()),
        (Turn::Running, Some(outcome)) if game.is_between_games() => match outcome.winner {
            Some(side) => {
                let [own, other] = [side, side.other()].map(|side| outcome.points.of(side));
                of_side(
                    side,
                    format!(
                        "{side} takes game {}, {own} to {other}",
                        game.outcomes.len()
                    ),
                )
            }
            None => plain("That game is a draw"),
        },
        (Turn::Running, _) => match game.bout.plays() {
            [.., last] => {
                let side = game.bout.mover_in(game.bout.plays().len() - 1);
                of_side(side, format!("{side} has played {}", last.card))
            }
            [] => plain("The world runs"),
        },
        (Turn::Awaiting(side), _) => of_side(
            side,
            match mover(overlay, side) {
                Mover::Here if overlay.get::<Held>().is_some() => {
                    "Tap it again to play it".to_owned()
                }
                Mover::Here => {
                    let hand = game.bout.hand_of(side);
                    let card = hand[overlay.get::<Sideline>().place_in(&hand)];
                    format!("{card}: {}", card.line())
                }
                Mover::Computer(_) => format!("{side} is thinking"),
                Mover::Friend => "Your friend’s move".to_owned(),
            },
        ),
    }
}

/// Outlines a move, and writes some words under it.
fn mark(painter: &Painter, overlay: &Overlay, side: Side, play: Play, words: String) {
    let projection = Projection::of(overlay.get());
    let colours = overlay.colours();
    let mut area =
        projection.rect_of(Rect::spanning(play.at, play.at).grown(play.card.radius().into()));
    let line = (2.0, colour(colours.ink));
    if play.card == Card::Wall {
        let ends = play.wall_ends(game(overlay).map(), side);
        area = projection.rect_of(Rect::spanning(ends[0], ends[1]).grown(1));
        painter.rect_stroke(area, 4.0, line, bevy_egui::egui::StrokeKind::Inside);
    } else {
        painter.circle_stroke(
            projection.position_of(Spot::middle_of(play.at)),
            area.width() / 2.0,
            line,
        );
    }
    let words =
        painter.layout_no_wrap(words, fonts::bold(13.5), colour(side_colour(colours, side)));
    // A finger would hide words under it.
    let middle = if form::has_finger(painter.ctx()) {
        area.center_top() - vec2(0.0, 18.0)
    } else {
        area.center_bottom() + vec2(0.0, 18.0)
    };
    let room = projection
        .stage()
        .shrink2(words.size() / 2.0 + vec2(14.0, 6.0));
    widgets::pill(painter, room.clamp(middle), words, colours);
}

fn shade_out_of_reach(painter: &Painter, overlay: &Overlay) {
    let sideline: &Sideline = overlay.get();
    let Turn::Awaiting(side) = game(overlay).turn() else {
        return;
    };
    let hand = game(overlay).bout.hand_of(side);
    if !hand[sideline.place_in(&hand)].needs_land() {
        return;
    }
    let projection = Projection::of(overlay.get());
    let colours = overlay.colours();
    let mut mesh = Mesh::default();
    if !sideline.out_of_reach.is_empty() {
        let board = projection.rect_of(overlay.grid().world().settings().soup_area());
        mesh.add_colored_rect(
            board,
            colour(side_colour(colours, side)).gamma_multiply(0.2),
        );
    }
    for &cell in &sideline.out_of_reach {
        let shade = colour(colours.backdrop).gamma_multiply(0.5);
        mesh.add_colored_rect(projection.rect_of(Rect::spanning(cell, cell)), shade);
    }
    painter.add(mesh);
}

/// Each in the colour of its holder. A match that is looked back on has the thin frames of its clip.
fn places(painter: &Painter, overlay: &Overlay) {
    let table: &Table<MapDuel> = overlay.get();
    if table.turn() == Turn::Over && !table.shows_result {
        return;
    }
    let colours = overlay.colours();
    for (place, holder) in table.map().places.iter().zip(&table.bout.holders) {
        let ink = holder.map_or(colours.accent, |side| side_colour(colours, side));
        ghost::frame(painter, overlay, place.area(), colour(ink));
        // The frame's own label is lost among the cells of its holder, so a plainer one covers it.
        let worth = format!("+{}", place.worth);
        let worth = painter.layout_no_wrap(worth, fonts::bold(13.5), colour(colours.ink));
        let top = Projection::of(overlay.get())
            .rect_of(place.area())
            .center_top();
        widgets::pill(painter, top + vec2(0.0, 11.0), worth, colours);
    }
}

/// What the other side has played since the last move of the side whose turn it is.
fn rivals_moves(painter: &Painter, overlay: &Overlay) {
    let game = game(overlay);
    let Turn::Awaiting(side) = game.turn() else {
        return;
    };
    let rival = side.other();
    let latest_first = game.bout.plays().iter().enumerate().rev();
    for (_, &play) in latest_first.take_while(|&(turn, _)| game.bout.mover_in(turn) == rival) {
        mark(painter, overlay, rival, play, play.card.to_string());
    }
}

fn on_board(painter: &Painter, overlay: &Overlay) {
    shade_out_of_reach(painter, overlay);
    ghost::show(painter, overlay);
    places(painter, overlay);
    if let Some(aimed) = overlay.get::<Sideline>().aimed {
        let when = if game(overlay).bout.scorings_left() > FORECAST_TURNS {
            format!("in {FORECAST_TURNS} turns")
        } else {
            "by the end".to_owned()
        };
        let words = match aimed.points {
            0 => format!("{:+} cells, no points {when}", aimed.cells),
            points @ (-1 | 1) => format!("{points:+} point {when}"),
            points => format!("{points:+} points {when}"),
        };
        mark(painter, overlay, aimed.side, aimed.play, words);
    } else {
        rivals_moves(painter, overlay);
    }
    let table: &Table<MapDuel> = overlay.get();
    if let Some(outcome) = table
        .outcomes
        .last()
        .filter(|_| table.shows_result || table.is_between_games())
        && let (Some(side), Some(decider)) = (outcome.winner, outcome.decider)
    {
        mark(
            painter,
            overlay,
            side,
            decider.play,
            format!("This {} decided it", decider.play.card),
        );
    }
}
