//! The overlay of Tides: a gauge under the board, words on it, and cards before the game, at dawn and at its end.

mod boons;
mod cards;
mod dawn;
mod flood;
mod gauge;
mod keys;
mod lessons;
mod maps;
mod nights;
mod offers;
mod on_board;
mod progress;
mod raiders;
mod raids;
mod sites;
mod surge;
mod under_way;

use bevy_egui::egui::{Id, Painter, Rect, Vec2};

use super::{
    icons,
    overlay::Overlay,
    panels::{Panels, Prompt, Show, Turning},
    projection::Projection,
};
use crate::{
    app::{
        mode::Mode,
        modes::{game::Table, tides::Feedback},
        simulation::Playback,
    },
    game::tides::{Light, Status, Tides},
    paint::Spot,
    shelf::Summary,
    sim::Point,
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
        interlude: dawn::card,
        on_board: on_board::show,
        read_held_keys: keys::steer,
        key_meaning: keys::meaning,
        ..Panels::plain(Mode::TIDES, icons::WAVES)
    }
}

fn game<'w>(overlay: &Overlay<'w>) -> &'w Tides {
    overlay.get::<Table<Tides>>()
}

/// The way on the screen from red's end of the board to blue's.
fn inland(overlay: &Overlay) -> Vec2 {
    let shape = game(overlay).options().shape;
    let [blue, red] = [0, 1].map(|along| {
        let cell = shape.orient(Point::new(along, 0));
        Projection::of(overlay.get()).position_of(Spot::middle_of(cell))
    });
    (blue - red).normalized()
}

/// For words that lie over this `area`. They fade away while they would hide a ring.
fn giving_way(painter: &Painter, overlay: &Overlay, name: &str, area: Rect) -> Painter {
    let hides_ring = game(overlay).rings().any(|ring| {
        let circle = raids::area_of(overlay, ring.disc);
        area.distance_to_pos(circle.center()) < circle.width() / 2.0
    });
    let share = painter.ctx().animate_bool(Id::new(name), hides_ring);
    let mut painter = painter.clone();
    painter.multiply_opacity(1.0 - share);
    painter
}

/// A finished game has been rewound.
fn is_replay(overlay: &Overlay) -> bool {
    let tides = game(overlay);
    tides.is_over() && overlay.grid().world().generation() < tides.generation()
}

/// A game has no timeline until it is over, and is being looked back on.
fn foot(overlay: &Overlay) -> Option<Show> {
    (!is_replay(overlay)).then_some(gauge::show)
}

fn invitation(game: &Summary) -> Option<String> {
    let points = &game.progress;
    let words = format!("Can a friend beat {points}? They get this very game, and race you in it.");
    game.is_finished.then_some(words)
}

fn prompt(overlay: &Overlay) -> Option<Prompt> {
    let tides = game(overlay);
    let colours = overlay.colours();
    let period = tides.period();
    let is_last_night = period.light == Light::Night && Some(period.number) == tides.last_night();
    let is_great_flood = is_last_night && tides.period_progress() < 0.3;
    let is_playing = overlay.get::<Playback>().is_playing();
    let (text, ink) = match overlay.get::<Feedback>().advice() {
        _ if is_replay(overlay) => {
            let headline = tides.headline_at(overlay.grid().world().generation());
            (headline?, colours.ink)
        }
        _ if tides.status() != Status::Running || !tides.has_begun() => return None,
        _ if tides.is_time_to_build() => ("Click one gold site to build it", colours.accent),
        _ if !is_playing && !tides.sites().is_empty() => (
            "Paused. Click a gold site to build it, and go on",
            colours.accent,
        ),
        _ if !is_playing => ("Paused. Click the board to go on", colours.ink),
        _ if tides.is_idle() => ("All the land is yours. On to dusk!", colours.blue),
        _ if is_great_flood => ("Strike behind the wave, or blue will drown!", colours.red),
        Some(advice) => (advice, colours.accent),
        None if tides.is_in_danger() => ("Blue is nearly gone. Strike deep in red!", colours.red),
        None if period.light == Light::Day && Some(period.number) == tides.last_night() => {
            ("The great flood is tonight. Save charges!", colours.red)
        }
        None if !tides.sites().is_empty() => {
            ("Click a gold site before dusk. It is free", colours.accent)
        }
        None if tides.has_beacon_to_place() && period.light == Light::Day => {
            ("Strike red’s land to leave a beacon there", colours.blue)
        }
        None if !tides.camps().is_empty() && period.number <= 3 => (
            "Strike a camp by day, and its raid never comes",
            colours.accent,
        ),
        None if is_last_night => ("The last night. Hold until dawn!", colours.red),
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
            && tides.shore().area() > tides.area().area() / 20
            && tides.blue_share() < 0.9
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
