//! How a level ended.

use bevy_egui::egui::{self, Rect, RichText, Ui};

use crate::{
    app::{
        command::{Command, DraftCommand, GameCommand, LevelCommand, LinkCommand, RunCommand},
        mode::Mode,
        modes::{campaign::stars_text, game::Table},
        ui::{
            overlay::Overlay,
            results::{button_row, card},
            theme::colour,
            widgets,
        },
    },
    game::{Attempt, LevelOrigin, Verdict, campaign},
    words::grouped,
};

const BACK_TO_EDITOR: (Command, &str) =
    (Command::Run(RunCommand::SwitchTo(Mode::EDITOR)), "Edit it");
const CLOSE: (Command, &str) = (Command::Game(GameCommand::CloseResult), "Close");
const PLAY_AGAIN: (Command, &str) = (Command::Run(RunCommand::Restart), "Play again");

pub fn show(context: &egui::Context, overlay: &Overlay, board: Rect) {
    let colours = overlay.colours();
    let attempt: &Table<Attempt> = overlay.get();
    match attempt.standing().verdict {
        _ if !attempt.shows_result => {}
        Verdict::Won(met) => card(context, board, "You won", colours.accent, |ui| {
            win(ui, overlay, attempt, met)
        }),
        _ => card(context, board, "You lost", colours.ink, |ui| {
            loss(ui, overlay, attempt)
        }),
    }
}

fn win(ui: &mut Ui, overlay: &Overlay, attempt: &Attempt, met: [bool; 2]) {
    if attempt.chosen.origin == LevelOrigin::Draft {
        ui.label("Your moves are now its solution.");
        overlay.main_button(ui, DraftCommand::SaveLevel);
        overlay.button(ui, LinkCommand::Share);
        return button_row(ui, overlay, [PLAY_AGAIN, BACK_TO_EDITOR]);
    }
    let stars = stars_text(attempt.standing().verdict.stars());
    ui.label(
        RichText::new(stars)
            .size(40.0)
            .color(colour(overlay.colours().accent)),
    );
    for (challenge, is_met) in attempt.rules().stars.iter().zip(met) {
        if !is_met {
            ui.label(format!("☆ {challenge}"));
        }
    }
    if let Some(place) = attempt.chosen.place()
        && place + 1 < campaign::levels().len()
    {
        overlay.main_button(ui, LevelCommand::StartLevel(place + 1));
    }
    let export = (GameCommand::ExportGame.into(), "Export a clip");
    button_row(ui, overlay, [PLAY_AGAIN, export, CLOSE]);
}

fn loss(ui: &mut Ui, overlay: &Overlay, attempt: &Attempt) {
    let generation = grouped(attempt.standing().generation);
    ui.label(match attempt.standing().verdict {
        Verdict::Broken(goal) => format!(
            "Failed at generation {generation}: {}",
            attempt.rules().goals[goal].text
        ),
        _ => format!("Time ran out at generation {generation}."),
    });
    let again = widgets::main_button(ui, "Try again");
    overlay.control(ui, again, RunCommand::Restart);
    let leave = match attempt.chosen.origin {
        LevelOrigin::Draft => BACK_TO_EDITOR,
        LevelOrigin::Campaign(_) | LevelOrigin::File => CLOSE,
    };
    let take_back = (GameCommand::TakeBackMove.into(), "Take back a move");
    button_row(ui, overlay, [take_back, leave]);
}
