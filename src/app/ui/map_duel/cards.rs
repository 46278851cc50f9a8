//! The card that hands a match to a friend, and those that say how a game and a match ended.

use bevy_egui::egui::{Button, RichText, Ui};

use super::{game, mover};
use crate::{
    app::{
        command::{
            Command, DuelCommand, GameCommand, LinkCommand, MapDuelCommand, Opponent, Pane,
            PaneCommand, PlaybackCommand, RunCommand,
        },
        modes::{
            game::Table,
            map_duel::{Mover, Sideline, awaits_next_game},
        },
        simulation::Playback,
        ui::{
            duel::side_colour,
            overlay::Overlay,
            results::{GameCard, button_row, sentence},
            widgets,
        },
    },
    game::{
        Game, Side, Skill, Turn,
        map_duel::{GAMES_TO_WIN, MapDuel, Outcome, Points},
    },
};

pub fn card(overlay: &Overlay) -> Option<GameCard> {
    let table: &Table<MapDuel> = overlay.get();
    let colours = overlay.colours();
    match table.turn() {
        Turn::Over if table.shows_result => {
            let ink = table
                .leader()
                .map_or(colours.ink, |side| side_colour(colours, side));
            Some(GameCard::new(table.verdict(), ink, result))
        }
        Turn::Awaiting(side)
            if mover(overlay, side) == Mover::Friend
                && !overlay.get::<Sideline>().has_moves_to_land() =>
        {
            Some(GameCard::new(
                "Your friend’s move",
                colours.accent,
                hand_over,
            ))
        }
        Turn::Running
            if awaits_next_game(table, overlay.get())
                && !overlay.get::<Playback>().is_playing() =>
        {
            let number = table.outcomes.len();
            let (headline, ink) = match table.outcomes.last()?.winner {
                Some(side) => (
                    format!("{side} takes game {number}"),
                    side_colour(colours, side),
                ),
                None => (format!("Game {number} is a draw"), colours.ink),
            };
            Some(GameCard::new(headline, ink, between_games))
        }
        _ => None,
    }
}

fn deciding_move(outcome: &Outcome) -> Option<String> {
    let (side, decider) = (outcome.winner?, outcome.decider?);
    let points = if decider.swing == 1 {
        "point"
    } else {
        "points"
    };
    Some(format!(
        "{side}’s {} in turn {} was worth {} {points}.",
        decider.play.card, decider.turn, decider.swing
    ))
}

fn between_games(ui: &mut Ui, overlay: &Overlay) {
    let Some(outcome) = game(overlay).outcomes.last() else {
        return;
    };
    let Points { blue, red } = outcome.points;
    sentence(ui, format!("Blue scored {blue}, and red {red}."));
    if let Some(words) = deciding_move(outcome) {
        sentence(ui, words);
    }
    let rest = format!("The first to win {GAMES_TO_WIN} games wins the match.");
    sentence(ui, RichText::new(rest).weak());
    overlay.control(
        ui,
        widgets::main_button(ui, "Next game"),
        PlaybackCommand::Play,
    );
    if let Some(loser) = outcome.winner.map(Side::other)
        && matches!(mover(overlay, loser), Mover::Computer(skill) if skill != Skill::Hard)
    {
        let harder = DuelCommand::SetPlayer(loser, Some(Skill::Hard));
        overlay.control(ui, Button::new("Make the computer play hard"), harder);
    }
}

fn hand_over(ui: &mut Ui, overlay: &Overlay) {
    super::score::summary(ui, overlay);
    sentence(
        ui,
        "Send them the link, and open the one that they send back. The match waits in My worlds.",
    );
    overlay.control(
        ui,
        widgets::main_button(ui, "Send your move"),
        LinkCommand::OfferWays,
    );
    let another = MapDuelCommand::NewMatch(game(overlay).map(), Opponent::AtHand);
    button_row(
        ui,
        overlay,
        [
            (PaneCommand::Toggle(Pane::Shelf).into(), "My worlds"),
            (another.into(), "Another match"),
        ],
    );
}

fn result(ui: &mut Ui, overlay: &Overlay) {
    let game = game(overlay);
    let scores = game
        .outcomes
        .iter()
        .map(|outcome| format!("{}–{}", outcome.points.blue, outcome.points.red));
    sentence(
        ui,
        format!(
            "Blue against red: {}",
            scores.collect::<Vec<_>>().join(",  ")
        ),
    );
    if let Some(words) = game.outcomes.last().and_then(deciding_move) {
        sentence(ui, words);
        overlay.button(ui, MapDuelCommand::WatchDecider);
    }
    let rematch = (RunCommand::Restart.into(), "Rematch");
    let share = (
        LinkCommand::OfferWays.into(),
        if game.seat().is_some() {
            "Send the result"
        } else {
            "Share"
        },
    );
    let [(main, label), other]: [(Command, &str); 2] = if game.seat().is_some() {
        [share, rematch]
    } else {
        [rematch, share]
    };
    overlay.control(ui, widgets::main_button(ui, label), main);
    let clip = (GameCommand::ExportGame.into(), "Clip");
    button_row(
        ui,
        overlay,
        [
            other,
            clip,
            (GameCommand::SaveGame.into(), "Save"),
            (GameCommand::CloseResult.into(), "Close"),
        ],
    );
}
