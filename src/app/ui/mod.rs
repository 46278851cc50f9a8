//! The overlay. Its panels read the world and send commands. They are given nothing that could change it.

mod board;
mod campaign;
mod card;
mod chart;
mod compare;
mod dial;
mod discover;
mod duel;
mod editor;
mod embed;
mod fonts;
pub mod form;
mod help;
mod icon_button;
mod icons;
mod keys;
mod lab;
mod layout;
mod library;
mod looks;
mod memory;
mod menu;
mod notices;
pub mod overlay;
pub mod panels;
mod path_prompt;
mod phase_map;
mod previews;
pub(super) mod projection;
mod prompt;
mod results;
mod revolutions;
mod sandbox;
mod settings;
mod sheet;
mod shelf;
mod sidebar;
mod sound;
mod status;
mod studio;
mod theme;
mod tides;
mod timeline;
mod tool_options;
mod toolbar;
mod top_bar;
mod touch;
mod widgets;

use bevy::prelude::{App, World};
use bevy_egui::egui::{self, Ui};
use form::Room;
use overlay::Overlay;
use panels::Panels;

use super::{
    command::{FileCommand, HistoryCommand, Pane},
    dispatch::Requests,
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
        duel::panels,
        lab::panels,
        editor::panels,
    ];
    for panels in modes {
        panels().add_to(app);
    }
}

pub fn show(ui: &mut Ui, world: &mut World) {
    if !fonts::are_installed(ui.ctx()) {
        fonts::install(ui.ctx());
        return;
    }
    let start = Instant::now();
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
    let is_in_studio = overlay.find::<Studio>().is_some();
    let room = if is_in_studio {
        studio::show(ui, overlay)
    } else if overlay.is_embedded() && overlay.mode().is_free_play() {
        embed::show(&context, overlay)
    } else if overlay.is_open(Pane::Overlay) {
        if overlay.mode().is_free_play() {
            library::window(&context, overlay);
        }
        layout::show(&context, overlay)
    } else {
        Room::without_cards(context.content_rect())
    };
    help::window(&context, overlay);
    path_prompt::show(&context, overlay);
    if let Some(file) = context.input(|input| input.raw.dropped_files.last().cloned()) {
        overlay.send(FileCommand::FileChosen(
            Purpose::Open,
            Some(file.path().to_owned()),
        ));
    }
    if !is_in_studio {
        board::show(ui, overlay, room, input);
        (Panels::of(overlay).card)(&context, overlay, room.clear);
        discover::show(&context, overlay, room.clear);
        shelf::show(&context, overlay);
    }
    let is_anything_held =
        context.input(|input| input.pointer.any_down() || !input.keys_down.is_empty());
    if overlay.grid().is_in_gesture() && !is_anything_held {
        overlay.send(HistoryCommand::EndGesture);
    }

    notices::show(&context, overlay, room);
}
