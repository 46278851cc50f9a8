//! How a level or a duel ended, on a card over the board.

use bevy_egui::egui::{self, Align2, Button, Rect, RichText, Ui, vec2};

use super::{
    briefing::stars_text,
    card, fonts,
    game::Game,
    icon_button,
    scoreboard::{self, EXPORT_MATCH, side_colour},
    theme::colour,
    widgets,
};
use crate::{
    app::{
        command::Command,
        mode::Mode,
        modes::{
            campaign::{Attempt, Origin},
            duel::Match,
        },
    },
    game::{Verdict, campaign, duel::Turn},
    paint::Rgb,
    words::grouped,
};

const BACK_TO_EDITOR: (Command, Option<&str>) = (Command::SwitchTo(Mode::Editor), Some("Edit it"));

pub fn show(context: &egui::Context, game: &Game, board: Rect) {
    let colours = game.colours();
    match game.mode() {
        Mode::Tides => super::tides::card(context, game, board),
        Mode::Campaign if game.get::<Attempt>().shows_result => {
            if let Verdict::Won(met) = game.get::<Attempt>().standing.verdict {
                card(context, board, "You won", colours.accent, |ui| {
                    win(ui, game, met)
                });
            } else {
                card(context, board, "You lost", colours.ink, |ui| loss(ui, game));
            }
        }
        Mode::Duel if game.get::<Match>().shows_result => {
            if let Turn::Over(Some(side)) = game.get::<Match>().turn {
                card(
                    context,
                    board,
                    &format!("{side} wins"),
                    side_colour(colours, side),
                    |ui| duel(ui, game),
                );
            } else {
                card(context, board, "A draw", colours.ink, |ui| duel(ui, game));
            }
        }
        _ => {}
    }
}

pub fn card(
    context: &egui::Context,
    board: Rect,
    headline: &str,
    ink: Rgb,
    add: impl FnOnce(&mut Ui),
) {
    // Each card has an area of its own, so that it fades in at its own size.
    egui::Area::new(egui::Id::new(("result", headline)))
        .pivot(Align2::CENTER_CENTER)
        .fixed_pos(board.center())
        .show(context, |ui| {
            let frame = card::frame(ui)
                .inner_margin(20)
                .corner_radius(18)
                .stroke((1.5, colour(ink).gamma_multiply(0.6)));
            frame.show(ui, |ui| {
                ui.set_width(300.0);
                ui.vertical_centered_justified(|ui| {
                    ui.spacing_mut().item_spacing = vec2(6.0, 8.0);
                    ui.spacing_mut().button_padding.x = 2.0;
                    ui.spacing_mut().interact_size.y = icon_button::side(ui);
                    ui.label(
                        RichText::new(headline)
                            .font(fonts::bold(30.0))
                            .color(colour(ink)),
                    );
                    add(ui);
                });
            });
        });
}

/// Buttons that share the card's width. Each has its command's label, unless it is given another.
pub fn button_row<const COUNT: usize>(
    ui: &mut Ui,
    game: &Game,
    buttons: [(Command, Option<&str>); COUNT],
) {
    ui.columns(COUNT, |columns| {
        for (column, (command, label)) in columns.iter_mut().zip(buttons) {
            let button = Button::new(label.unwrap_or(command.help().label));
            column.vertical_centered_justified(|ui| game.control(ui, button, command));
        }
    });
}

fn win(ui: &mut Ui, game: &Game, met: [bool; 2]) {
    let attempt: &Attempt = game.get();
    if attempt.is_trial() {
        ui.label("Your moves are now its solution.");
        game.main_button(ui, Command::SaveLevel);
        game.button(ui, Command::Share);
        return button_row(
            ui,
            game,
            [(Command::Restart, Some("Play again")), BACK_TO_EDITOR],
        );
    }
    let stars = stars_text(attempt.standing.verdict.stars());
    ui.label(
        RichText::new(stars)
            .size(40.0)
            .color(colour(game.colours().accent)),
    );
    for (challenge, is_met) in attempt.rules().stars.iter().zip(met) {
        if !is_met {
            ui.label(format!("☆ {challenge}"));
        }
    }
    if let Some(place) = attempt.place()
        && place + 1 < campaign::levels().len()
    {
        game.main_button(ui, Command::StartLevel(place + 1));
    }
    let again = (Command::Restart, Some("Play again"));
    button_row(
        ui,
        game,
        [
            again,
            (Command::ExportWin, Some("Export a clip")),
            (Command::CloseResult, None),
        ],
    );
}

fn loss(ui: &mut Ui, game: &Game) {
    let attempt: &Attempt = game.get();
    let generation = grouped(attempt.standing.generation);
    ui.label(match attempt.standing.verdict {
        Verdict::Broken(goal) => format!(
            "Failed at generation {generation}: {}",
            attempt.rules().goals[goal].text
        ),
        _ => format!("Time ran out at generation {generation}."),
    });
    let again = widgets::main_button(ui, "Try again");
    game.control(ui, again, Command::Restart);
    let leave = match attempt.origin {
        Origin::Draft => BACK_TO_EDITOR,
        Origin::Campaign(_) | Origin::File => (Command::CloseResult, None),
    };
    button_row(ui, game, [(Command::TakeBackMove, None), leave]);
}

fn duel(ui: &mut Ui, game: &Game) {
    let census = game.grid().census();
    ui.label(format!(
        "{} blue cells against {} red",
        grouped(census.blue),
        grouped(census.red)
    ));
    scoreboard::rounds(ui, game);
    let rematch = widgets::main_button(ui, "Rematch");
    game.control(ui, rematch, Command::NewMatch);
    button_row(
        ui,
        game,
        [(Command::WatchAgain, None), (EXPORT_MATCH, None)],
    );
    button_row(
        ui,
        game,
        [(Command::SaveMatch, None), (Command::CloseResult, None)],
    );
}
