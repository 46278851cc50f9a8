//! The tools, and the options of the one in hand.

use bevy_egui::egui::{self, Button, RichText, Ui};

use super::{
    game::{Game, explain},
    theme::ink_colour,
    widgets,
};
use crate::{
    app::{
        command::{Command, Pane, Tool},
        tools::Tools,
    },
    sim::{Cell, Fill, Preset, Probability, Seed, Turn, limits},
};

pub fn show(ui: &mut Ui, game: &Game) {
    let in_hand = game.get::<Tools>().tool;
    ui.add_space(3.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for tool in Tool::ON_TOOLBAR {
            let command = Command::Choose(tool);
            game.control(
                ui,
                Button::selectable(tool == in_hand, command.help().label),
                command,
            );
        }
        let command = Command::Toggle(Pane::Library);
        game.control(
            ui,
            Button::selectable(in_hand == Tool::Stamp, command.help().label),
            command,
        );
        ui.separator();
        options(ui, game);
    });
    ui.add_space(1.0);
}

fn size_field(ui: &mut Ui, name: &str, size: &mut u32) {
    let field = egui::DragValue::new(size)
        .range(0..=limits::STRENGTH)
        .speed(0.2)
        .prefix(name);
    explain(ui.add(field), &Command::Resize(1));
}

fn options(ui: &mut Ui, game: &Game) {
    let tools: &Tools = game.get();
    let changed = widgets::edited(&tools.options, |options| match tools.tool {
        Tool::Revolution => {}
        Tool::Strike => size_field(ui, "Strength ", &mut options.strike_strength),
        Tool::Brush | Tool::Line | Tool::Rectangle => {
            for (ink, label) in [
                (Cell::Blue, "Blue"),
                (Cell::Red, "Red"),
                (Cell::Dead, "Erase"),
            ] {
                let label = RichText::new(label).color(ink_colour(game.colours(), ink));
                ui.selectable_value(&mut options.ink, ink, label);
            }
            size_field(ui, "Radius ", &mut options.brush_radius);
        }
        Tool::Select if tools.selection.is_none() => {
            widgets::note(ui, "Drag on the board");
        }
        Tool::Select => selection_options(ui, game),
        Tool::Stamp => stamp_options(ui, game),
    });
    if let Some(options) = changed {
        game.send(Command::SetToolOptions(options));
    }
}

fn turn_buttons(ui: &mut Ui, game: &Game) {
    for turn in [Turn::Clockwise, Turn::LeftRight, Turn::UpDown] {
        game.button(ui, Command::Turn(turn));
    }
}

fn selection_options(ui: &mut Ui, game: &Game) {
    turn_buttons(ui, game);
    ui.menu_button("More", |ui| {
        for command in [Command::Copy, Command::Cut, Command::ClearSelection] {
            game.menu_item(ui, command);
        }
        let soup = Fill::Soup(Preset::Article.soup(Probability::HALF), Seed::random());
        for fill in [
            soup,
            Fill::Recolour(Cell::Blue),
            Fill::Recolour(Cell::Red),
            Fill::Swap,
        ] {
            game.menu_item(ui, Command::FillSelection(fill));
        }
    });
}

fn stamp_options(ui: &mut Ui, game: &Game) {
    turn_buttons(ui, game);
    for side in [Cell::Blue, Cell::Red] {
        let command = Command::ColourHeld(side);
        let label = RichText::new(command.help().label).color(ink_colour(game.colours(), side));
        game.control(ui, Button::new(label), command);
    }
    game.button(ui, Command::OpenHeld);
}
