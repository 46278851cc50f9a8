//! The overlay of Tides: a gauge under the board, words on it, and a card whenever the game stands still.

mod boons;
mod cards;
mod gauge;
mod keys;
mod land;
mod lessons;
mod maps;
mod nights;
mod offers;
mod on_board;
mod outlook;
mod progress;
mod raids;

use super::{
    icons,
    overlay::Overlay,
    panels::{Panels, Prompt, Show, Turning},
};
use crate::{
    app::{
        mode::Mode,
        modes::{game::Table, tides::Feedback},
        simulation::Playback,
    },
    game::tides::{Light, Tides},
    shelf::Summary,
};

pub fn panels() -> Panels {
    Panels {
        foot,
        prompt,
        lobby: Some(maps::LOBBY),
        turning: Turning::WithScreen,
        lessons: &lessons::LESSONS,
        invitation,
        card: cards::card,
        between_cards: Some(outlook::show),
        on_board: on_board::show,
        read_held_keys: keys::steer,
        key_meaning: keys::meaning,
        ..Panels::plain(Mode::TIDES, icons::WAVES)
    }
}

/// A game has no timeline until it is over, and is being looked back on.
fn foot(overlay: &Overlay) -> Option<Show> {
    (!outlook::is_replay(overlay)).then_some(gauge::show)
}

fn invitation(game: &Summary) -> Option<String> {
    let points = &game.progress;
    let words = format!("Can a friend beat {points}? They get this very game, and race you in it.");
    game.is_finished.then_some(words)
}

fn prompt(overlay: &Overlay) -> Option<Prompt> {
    let tides = overlay.get::<Table<Tides>>().referee.game();
    let colours = overlay.colours();
    let period = tides.period();
    if !overlay.get::<Playback>().is_playing() || tides.is_over() {
        return None;
    }
    let (text, ink) = match overlay.get::<Feedback>().advice() {
        Some(advice) => (advice, colours.accent),
        None if tides.is_in_danger() => ("Blue is nearly gone. Strike deep in red!", colours.red),
        None if period.light == Light::Day && Some(period.number) == tides.last_night() => {
            ("The great flood comes tonight!", colours.red)
        }
        None if !tides.sites().is_empty() => {
            ("Click a gold site before dusk. It is free", colours.accent)
        }
        None if tides.has_beacon_to_place() && period.light == Light::Day => {
            ("Your next strike at land stays as a beacon", colours.blue)
        }
        None if !tides.camps().is_empty() && period.number <= 3 => (
            "Strike a camp by day, and its raid never comes",
            colours.accent,
        ),
        None if period.light == Light::Night && Some(period.number) == tides.last_night() => {
            ("The last night. Hold until dawn!", colours.red)
        }
        None if period.light == Light::Night && tides.period_progress() < 0.25 => {
            ("Night falls, and red spreads", colours.red)
        }
        None if period.light == Light::Day
            && tides.period_progress() > 0.6
            && tides.charges().ready() < 3 =>
        {
            ("Dusk is near. Save charges for the raids", colours.accent)
        }
        None if period.light == Light::Day
            && tides.has_dyke()
            && (2..=4).contains(&period.number) =>
        {
            ("Take land to push the flood back", colours.blue)
        }
        None if period.light == Light::Day
            && period.number == 1
            && tides.period_progress() > 0.6 =>
        {
            ("At dusk the marked shore turns red", colours.accent)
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
