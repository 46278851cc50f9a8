//! The overlay of a duel on a map: the hand and the score beside the board, and the cards that end a turn or a match.

mod aiming;
mod cards;
mod forecast;
mod hand;
mod ledger;
mod lessons;
mod maps;
mod move_marks;
mod on_board;
mod rivals;
mod score;

use bevy_egui::egui::Key;
use rustc_hash::FxHashSet;

use super::{
    icons,
    overlay::Overlay,
    panels::{Folding, KeyMeaning, Panels, Prompt, Show, SideCard},
};
use crate::{
    app::{
        command::Keys,
        mode::Mode,
        modes::{
            game::{Held, Table},
            map_duel::{self, Mover, Sideline},
        },
        ui::duel::side_colour,
    },
    game::{
        Game, Side, Turn,
        map_duel::{MapDuel, TURNS},
    },
    sim::{Point, Rect},
};

pub fn panels() -> Panels {
    Panels {
        side: Some(SideCard::new(
            score::summary,
            "The match",
            score::details,
            Folding::WhereRoomIsShort,
        )),
        lobby: Some(maps::LOBBY),
        lessons: &lessons::LESSONS,
        left: |overlay| foot(overlay).and(Some(hand::column as Show)),
        foot,
        prompt: |overlay| Some(prompt(overlay)),
        card: cards::card,
        on_board: on_board::show,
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

fn own_side(overlay: &Overlay) -> Option<Side> {
    map_duel::own_side(game(overlay), overlay.get())
}

/// Without the cells that the places' coins lie on, which a shade would dim.
fn clear_of_coins(overlay: &Overlay, cells: impl Iterator<Item = Point>) -> FxHashSet<Point> {
    let coin = |place: Rect| place.top_left().with_neighbours();
    let coins: Vec<Rect> = game(overlay)
        .map()
        .places
        .iter()
        .map(|place| coin(place.area()))
        .collect();
    cells
        .filter(|&cell| !coins.iter().any(|coin| coin.contains(cell)))
        .collect()
}

/// A finished match has been rewound.
fn is_replay(overlay: &Overlay) -> bool {
    let game = game(overlay);
    game.turn() == Turn::Over && overlay.grid().world().generation() < game.bout.last_generation()
}

/// A match has no timeline until it is over.
fn foot(overlay: &Overlay) -> Option<Show> {
    (game(overlay).turn() != Turn::Over).then_some(hand::row)
}

fn key_meaning(overlay: &Overlay, keys: Keys) -> KeyMeaning {
    let digits = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];
    match digits.into_iter().position(|key| keys == Keys::plain(key)) {
        Some(slot) => hand::pick_of(overlay, slot)
            .map_or(KeyMeaning::Nothing, |pick| KeyMeaning::Sends(pick.into())),
        None => KeyMeaning::Usual,
    }
}

/// The match has only begun, and the player has not yet reached for another card.
fn is_first_move(overlay: &Overlay) -> bool {
    let table: &Table<MapDuel> = overlay.get();
    let hand = table.bout.hand_of(table.bout.mover_in(0));
    table.referee.moves().is_empty() && overlay.get::<Sideline>().place_in(&hand) == 0
}

fn shows_forecast(overlay: &Overlay) -> bool {
    let aimed = overlay.get::<Sideline>().aimed.as_ref();
    let foreseen = aimed.and_then(|aimed| aimed.foreseen.as_ref());
    foreseen.is_some_and(|foreseen| !foreseen.shift.gained.is_empty())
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
    let name = |side| rivals::name(overlay, side);
    let owner = |side| rivals::owner(overlay, side);
    let turn = game.bout.turn();
    let moves_again = turn + 1 < TURNS && game.bout.mover_in(turn) == game.bout.mover_in(turn + 1);
    match (game.turn(), game.outcomes.last()) {
        (Turn::Over, _) if is_replay(overlay) => plain("Replay"),
        (Turn::Over, _) => match game.leader() {
            Some(side) => of_side(
                side,
                format!("{} the match", rivals::does(overlay, side, "win")),
            ),
            None => plain(&game.verdict()),
        },
        (Turn::Running, Some(outcome)) if game.is_between_games() => match outcome.winner {
            Some(side) => {
                let [own, other] = [side, side.other()].map(|side| outcome.points.of(side));
                let how = if own == other {
                    " on cells".to_owned()
                } else {
                    format!(", {own} to {other}")
                };
                of_side(
                    side,
                    format!(
                        "{} game {}{how}",
                        rivals::does(overlay, side, "take"),
                        game.outcomes.len()
                    ),
                )
            }
            None => plain("That game is a draw"),
        },
        (Turn::Running, _) => match game.bout.plays() {
            [.., last] => {
                let side = game.bout.mover_in(game.bout.plays().len() - 1);
                of_side(side, format!("{} {} has landed", owner(side), last.card))
            }
            [] => plain("The world runs"),
        },
        (Turn::Awaiting(side), _) => of_side(
            side,
            match mover(overlay, side) {
                Mover::Here if overlay.get::<Held>().is_some() => {
                    "Tap it again to play it".to_owned()
                }
                Mover::Here if let Some(winner) = game.bout.sure_winner() => {
                    format!(
                        "{} cannot catch up in this game",
                        rivals::subject(overlay, winner.other())
                    )
                }
                Mover::Here if is_first_move(overlay) && shows_forecast(overlay) => {
                    "Dots show where your side would spread from it".to_owned()
                }
                Mover::Here if is_first_move(overlay) && game.seat().is_some() => {
                    "Make your first move, then send it".to_owned()
                }
                Mover::Here if is_first_move(overlay) && maps::is_daily(overlay) => {
                    "Today’s duel: win it to keep a streak".to_owned()
                }
                Mover::Here if is_first_move(overlay) => {
                    format!("You are {side}: spread to the buildings")
                }
                Mover::Here => {
                    let hand = game.bout.hand_of(side);
                    let card = hand[overlay.get::<Sideline>().place_in(&hand)];
                    format!("{card}: {}", card.line())
                }
                Mover::Computer(_) if moves_again => format!("{} has two moves now", name(side)),
                Mover::Computer(_) => format!("{} is thinking", name(side)),
                Mover::Friend => "Your friend’s move".to_owned(),
            },
        ),
    }
}
