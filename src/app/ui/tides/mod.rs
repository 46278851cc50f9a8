//! The overlay of Tides: a gauge under the board, words on it, and a card whenever the game stands still.

mod boons;
mod cards;
mod gauge;
mod on_board;

pub use cards::show as card;
pub use gauge::show as gauge;
pub use on_board::show as on_board;

use super::{game::Game, prompt::Prompt};
use crate::{
    app::{
        modes::tides::{Contest, Feedback},
        simulation::Playback,
    },
    game::tides::Light,
};

pub fn prompt(game: &Game) -> Option<Prompt> {
    let tides = &game.get::<Contest>().game;
    let colours = game.colours();
    let period = tides.period();
    if !game.get::<Playback>().is_playing() || tides.is_over() {
        return None;
    }
    let (text, ink) = match game.get::<Feedback>().advice() {
        Some(advice) => (advice, colours.accent),
        None if tides.is_in_danger() => ("Blue is nearly gone. Strike deep in red!", colours.red),
        None if period.light == Light::Night && tides.period_progress() < 0.25 => {
            ("Night falls, and red spreads", colours.red)
        }
        None if period.light == Light::Day && period.number == 1 => {
            ("Click deep in red to plant blue", colours.blue)
        }
        None => return None,
    };
    Some(Prompt {
        text: text.to_owned(),
        ink,
    })
}
