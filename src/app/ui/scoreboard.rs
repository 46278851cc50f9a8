//! The panel beside a duel.

use bevy_egui::egui::{self, Button, RichText, Ui};

use super::{chart, game::Game, status, theme::colour, widgets};
use crate::{
    app::{
        command::Command,
        modes::duel::{Duels, Match},
    },
    game::{
        Skill,
        duel::{self, Side, Turn},
    },
    paint::{Colours, Rgb},
};

pub const EXPORT_MATCH: Command = Command::ExportGame {
    end: duel::LAST_GENERATION,
    caption: None,
};

pub fn side_colour(colours: Colours, side: Side) -> Rgb {
    match side {
        Side::Blue => colours.blue,
        Side::Red => colours.red,
    }
}

fn name(player: Option<Skill>) -> String {
    match player {
        Some(skill) => format!("the computer, {skill}"),
        None => "a person".to_owned(),
    }
}

/// Whose turn it is, where the sandbox has its tools.
pub fn prompt(ui: &mut Ui, game: &Game) {
    let world = game.grid().world();
    let turn = Turn::of(world);
    let text = match turn {
        Turn::Place(side)
            if game
                .get::<Match>()
                .person_to_move(game.get(), world)
                .is_some() =>
        {
            format!("{side}’s turn: click to strike")
        }
        Turn::Place(side) => format!("{side} is thinking"),
        Turn::Run | Turn::Over(_) => duel::result(world).unwrap_or("The world runs".to_owned()),
    };
    let ink = match turn {
        Turn::Place(side) => side_colour(game.colours(), side),
        Turn::Run | Turn::Over(_) => game.colours().ink,
    };
    ui.centered_and_justified(|ui| ui.label(RichText::new(text).size(17.0).color(colour(ink))));
}

fn player_row(ui: &mut Ui, game: &Game, side: Side) {
    let player = game.get::<Duels>().player(side);
    widgets::row(
        ui,
        &format!("{side} is"),
        "It can be changed at any time",
        |ui| {
            egui::ComboBox::from_id_salt(side)
                .selected_text(name(player))
                .width(170.0)
                .show_ui(ui, |ui| {
                    for choice in [
                        None,
                        Some(Skill::Easy),
                        Some(Skill::Normal),
                        Some(Skill::Hard),
                    ] {
                        if ui
                            .selectable_label(choice == player, name(choice))
                            .clicked()
                        {
                            game.send(Command::SetPlayer(side, choice));
                        }
                    }
                });
        },
    );
}

pub fn show(ui: &mut Ui, game: &Game) {
    status::show(ui, game);
    chart::show(ui, game);
    ui.separator();
    ui.heading(format!(
        "Round {} of {}",
        duel::round(game.grid().world()),
        duel::ROUNDS
    ));
    for &side in Side::ALL {
        player_row(ui, game, side);
    }
    ui.horizontal(|ui| {
        game.button(ui, Command::NewMatch);
        if game.get::<Match>().is_finished {
            game.control(ui, Button::new("Export the match"), EXPORT_MATCH);
        }
    });
    ui.separator();
    ui.weak(format!(
        "In each round both sides place one disc, and the world runs for {} generations. Inside a disc the living \
         die, and the dead rise in its colour, so aim where the rival is thickest. Discs may not overlap. \
         The larger side at the end wins.",
        duel::ROUND_LENGTH
    ));
}
