//! The controls for the list of revolutions.

use std::num::NonZeroU32;

use bevy_egui::egui::{self, Ui};

use super::{dial::Dial, form, numbers, overlay::Overlay, widgets};
use crate::{
    app::{
        command::{EditCommand, RevolutionCommand},
        tools::picked,
    },
    sim::{Action, Revolution, limits},
};

fn edit(
    overlay: &Overlay,
    index: usize,
    revolution: Revolution,
    edit: impl FnOnce(&mut Revolution),
) {
    if let Some(revolution) = widgets::edited(&revolution, edit) {
        overlay.send(EditCommand::Act(Action::Place { index, revolution }));
    }
}

pub fn strength(ui: &mut Ui, overlay: &Overlay) {
    let explanation = &form::worded(
        ui.ctx(),
        "The revolution's radius, in cells. Also [ and ], or Shift and the wheel.",
    );
    let world = overlay.grid().world();
    let Some(picked) = picked(world, overlay.get()) else {
        overlay.button(ui, RevolutionCommand::Add);
        return;
    };
    let side = world
        .settings()
        .area()
        .map_or(0, |area| area.width.min(area.height) as u32);
    edit(overlay, picked.index, picked.revolution, |revolution| {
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

pub fn list(ui: &mut Ui, overlay: &Overlay) {
    let world = overlay.grid().world();
    let picked = picked(world, overlay.get());
    for (index, placed) in world.revolutions().iter().enumerate() {
        let Revolution { x, y, strength, .. } = placed.revolution;
        ui.horizontal(|ui| {
            edit(overlay, index, placed.revolution, |revolution| {
                ui.checkbox(&mut revolution.on, "On")
                    .on_hover_text("A revolution that is off keeps its place");
            });
            overlay.button(ui, RevolutionCommand::Remove(index));
            let is_picked = picked.is_some_and(|picked| picked.index == index);
            let label = egui::Button::selectable(is_picked, format!("{strength} at {x}, {y}"));
            overlay.control(ui, label.truncate(), RevolutionCommand::Pick(index));
        });
    }
    if let Some(picked) = picked {
        overlay.button(ui, RevolutionCommand::Add);
        edit(overlay, picked.index, picked.revolution, |revolution| {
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
                numbers::add(
                    ui,
                    numbers::whole(coordinate)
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
            ui.add_enabled_ui(!revolution.once, |ui| {
                numbers::add(
                    ui,
                    numbers::whole(&mut every).range(1..=u32::MAX).speed(0.1),
                )
            });
            revolution.every = NonZeroU32::new(every).unwrap_or(NonZeroU32::MIN);
            ui.checkbox(&mut revolution.once, "only once")
                .on_hover_text("It acts once each time that it is placed");
        },
    );
}
