//! The controls for the list of revolutions.

use std::num::NonZeroU32;

use bevy_egui::egui::{self, Ui};

use super::{dial::Dial, game::Game, widgets};
use crate::{
    app::{command::Command, tools::picked},
    sim::{Action, Revolution, limits},
};

fn edit(game: &Game, index: usize, revolution: Revolution, edit: impl FnOnce(&mut Revolution)) {
    if let Some(revolution) = widgets::edited(&revolution, edit) {
        game.send(Command::Act(Action::Place { index, revolution }));
    }
}

pub fn strength(ui: &mut Ui, game: &Game) {
    let explanation = "The revolution's radius, in cells. Also [ and ], or Shift and the wheel.";
    let world = game.grid().world();
    let Some(picked) = picked(world, game.get()) else {
        game.button(ui, Command::AddRevolution);
        return;
    };
    let side = world
        .settings()
        .area()
        .map_or(0, |area| area.width.min(area.height) as u32);
    edit(game, picked.index, picked.revolution, |revolution| {
        let dial = Dial {
            label: "Strength",
            explanation,
        };
        dial.count(
            ui,
            &mut revolution.strength,
            (side / 4).max(40),
            limits::STRENGTH,
        );
    });
}

pub fn list(ui: &mut Ui, game: &Game) {
    let world = game.grid().world();
    let picked = picked(world, game.get());
    for (index, placed) in world.revolutions().iter().enumerate() {
        let Revolution { x, y, strength, .. } = placed.revolution;
        ui.horizontal(|ui| {
            edit(game, index, placed.revolution, |revolution| {
                ui.checkbox(&mut revolution.on, "On")
                    .on_hover_text("A revolution that is off keeps its place");
            });
            game.button(ui, Command::RemoveRevolution(index));
            let is_picked = picked.is_some_and(|picked| picked.index == index);
            let label = egui::Button::selectable(is_picked, format!("{strength} at {x}, {y}"));
            game.control(ui, label.truncate(), Command::PickRevolution(index));
        });
    }
    if let Some(picked) = picked {
        game.button(ui, Command::AddRevolution);
        edit(game, picked.index, picked.revolution, |revolution| {
            details(ui, revolution)
        });
    }
}

fn details(ui: &mut Ui, revolution: &mut Revolution) {
    widgets::row(
        ui,
        "Centre",
        "The column and row of the picked revolution",
        |ui| {
            for coordinate in [&mut revolution.x, &mut revolution.y] {
                ui.add(
                    widgets::number(coordinate)
                        .range(-limits::REACH..=limits::REACH)
                        .speed(0.2),
                );
            }
        },
    );
    Dial {
        label: "Blue share",
        explanation: "The chance that a cell which rises is blue",
    }
    .chance(ui, &mut revolution.blue_share);
    widgets::row(
        ui,
        "Acts every",
        "How many generations lie between its acts",
        |ui| {
            let mut every = revolution.every.get();
            ui.add_enabled(
                !revolution.once,
                widgets::number(&mut every).range(1..=u32::MAX).speed(0.1),
            );
            revolution.every = NonZeroU32::new(every).unwrap_or(NonZeroU32::MIN);
            ui.checkbox(&mut revolution.once, "only once")
                .on_hover_text("It acts once each time that it is placed");
        },
    );
}
