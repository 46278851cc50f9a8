//! The card that hands a match to a friend, and the one that says how a match ended.

use bevy_egui::egui::Ui;

use super::{game, mover};
use crate::{
    app::{
        command::{
            Command, GameCommand, LinkCommand, MapDuelCommand, Opponent, Pane, PaneCommand,
            RunCommand,
        },
        modes::{
            game::Table,
            map_duel::{Mover, Sideline},
        },
        ui::{
            duel::side_colour,
            overlay::Overlay,
            results::{GameCard, button_row, sentence},
            widgets,
        },
    },
    game::{Game, Turn, map_duel::MapDuel},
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
        _ => None,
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
    if let Some(outcome) = game.outcomes.last()
        && let (Some(side), Some(decider)) = (outcome.winner, outcome.decider)
    {
        let worth = format!(
            "{side}’s {} in turn {} was worth {} points.",
            decider.play.card, decider.turn, decider.swing
        );
        sentence(ui, worth.replace(" 1 points", " 1 point"));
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
