//! The overlay of a duel: its scoreboard, and the card at its end.

mod scoreboard;

use bevy_egui::egui::Ui;
pub use scoreboard::{player_row, side_colour};

use super::{
    icons,
    overlay::Overlay,
    panels::{Folding, Panels, SideCard},
    results::{GameCard, button_row, sentence},
    widgets,
};
use crate::{
    app::{
        command::{GameCommand, MapDuelCommand, Opponent},
        mode::Mode,
        modes::game::Table,
    },
    game::{
        duel::{self, Duel, FinalScore},
        map_duel::Map,
    },
    words::grouped,
};

pub fn panels() -> Panels {
    Panels {
        side: Some(SideCard::new(
            scoreboard::summary,
            "Players and rules",
            scoreboard::details,
            Folding::Always,
        )),
        least_span: |_| duel::LAST_GENERATION,
        prompt: |overlay| Some(scoreboard::prompt(overlay)),
        card: result,
        on_board: scoreboard::forecast,
        tab: Mode::MAP_DUEL,
        ..Panels::plain(Mode::DUEL, icons::SWORD)
    }
}

fn result(overlay: &Overlay) -> Option<GameCard> {
    let table: &Table<Duel> = overlay.get();
    let score = table.score.filter(|_| table.shows_result)?;
    let colours = overlay.colours();
    let (headline, ink) = match score.winner() {
        Some(side) => (
            format!("{side} wins"),
            scoreboard::side_colour(colours, side),
        ),
        None => ("A draw".to_owned(), colours.ink),
    };
    Some(GameCard::new(headline, ink, score_and_buttons))
}

fn score_and_buttons(ui: &mut Ui, overlay: &Overlay) {
    let Some(FinalScore(census)) = overlay.get::<Table<Duel>>().score else {
        return;
    };
    sentence(
        ui,
        format!(
            "{} blue cells against {} red",
            grouped(census.blue),
            grouped(census.red)
        ),
    );
    scoreboard::rounds(ui, overlay);
    let rematch = widgets::main_button(ui, "Rematch");
    overlay.control(
        ui,
        rematch,
        MapDuelCommand::NewMatch(&Map::all()[0], Opponent::AtHand),
    );
    let watch = (GameCommand::WatchAgain.into(), "Watch it again");
    button_row(
        ui,
        overlay,
        [watch, (GameCommand::ExportGame.into(), "Export a clip")],
    );
    let save = (GameCommand::SaveGame.into(), "Save the match");
    button_row(
        ui,
        overlay,
        [save, (GameCommand::CloseResult.into(), "Close")],
    );
}
