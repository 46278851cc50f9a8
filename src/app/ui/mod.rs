//! The overlay. Its panels read the world and send commands. They are given nothing that could change it.

mod art;
mod board;
mod burst;
mod campaign;
mod card;
mod chart;
mod choice;
mod coast;
mod compare;
mod confetti;
mod curve;
mod dial;
pub mod discover;
mod duel;
mod editor;
mod embed;
mod fate;
mod fonts;
pub mod form;
mod ghost;
mod headline;
mod help;
mod icon_button;
mod icons;
mod interlude;
mod keys;
mod lab;
mod layout;
mod library;
mod lobby;
mod looks;
mod map_duel;
mod memory;
pub mod menu;
mod miniature;
mod my_stamps;
mod notices;
mod numbers;
pub mod overlay;
mod palette;
pub mod panels;
mod path_prompt;
mod previews;
pub(super) mod projection;
mod prompt;
mod region;
mod results;
mod revolutions;
mod sandbox;
mod screen;
mod settings;
mod share;
mod sheet;
mod shelf;
mod sidebar;
mod sound;
mod speed;
mod status;
mod stencil;
mod story;
mod studio;
mod theme;
mod tides;
mod timeline;
mod timings;
mod tool_options;
mod toolbar;
mod top_bar;
mod touch;
mod wall;
mod welcome;
mod widgets;

use bevy::prelude::{App, World};
use bevy_egui::egui::{self, Ui};
use overlay::Overlay;

use super::{
    command::{FileCommand, HistoryCommand},
    dispatch::{AddRule, Requests},
    pointing::Pointing,
    story::Reader,
    studio::Studio,
    timings::Timings,
    tools::Clipboard,
};
use crate::platform::{clock::Instant, dialog::Purpose};

pub fn plugin(app: &mut App) {
    let modes = [
        sandbox::panels,
        tides::panels,
        campaign::panels,
        map_duel::panels,
        duel::panels,
        lab::panels,
        editor::panels,
    ];
    for panels in modes {
        panels().add_to(app);
    }
    app.add_rule(lobby::is_there);
}

pub fn show(ui: &mut Ui, world: &mut World) {
    if !fonts::are_installed(ui.ctx()) {
        fonts::install(ui.ctx());
        return;
    }
    let start = Instant::now();
    form::note_pointing(ui.ctx(), *world.resource::<Pointing>());
    let overlay = Overlay::new(world);
    lay_out(ui, &overlay);
    for command in overlay.into_commands() {
        world.resource_mut::<Requests>().send(command);
    }
    if let Some(text) = world.resource_mut::<Clipboard>().0.take() {
        ui.ctx().copy_text(text);
    }
    world.resource_mut::<Timings>().this_frame.overlay += start.elapsed();
}

fn lay_out(ui: &mut Ui, overlay: &Overlay) {
    let context = ui.ctx().clone();
    // The click or key that closes a menu does nothing else.
    let input = if egui::Popup::is_any_open(&context) {
        board::Clicks::CloseMenu
    } else {
        board::Clicks::Act
    };
    theme::apply(ui, overlay.preferences());
    if input == board::Clicks::Act {
        keys::read(&context, overlay);
    }
    let layout::Dealt { room, screen } = layout::deal(&context, overlay);
    path_prompt::show(&context, overlay);
    if let Some(file) = context.input(|input| input.raw.dropped_files.last().cloned()) {
        overlay.send(FileCommand::FileChosen(
            Purpose::Open,
            Some(file.path().to_owned()),
        ));
    }
    if overlay.find::<Studio>().is_some() {
        studio::preview(ui, overlay, room.stage);
    } else {
        if overlay.find::<Reader>().is_some() {
            board::hide(ui, overlay);
            story::exhibit(ui, overlay, room.stage);
        } else if panels::Panels::of(overlay).page.is_some() {
            board::hide(ui, overlay);
        } else {
            board::show(ui, overlay, room, input);
        }
        discover::show(&context, overlay, screen);
        shelf::show(&context, overlay, screen);
        lobby::show(&context, overlay, screen);
        interlude::show(&context, overlay, screen);
    }
    let is_anything_held =
        context.input(|input| input.pointer.any_down() || !input.keys_down.is_empty());
    if overlay.grid().is_in_gesture() && !is_anything_held {
        overlay.send(HistoryCommand::EndGesture);
    }

    timings::show(&context, overlay, room.stage);
}
