//! The overlay. Its panels read the world and send commands. They are given nothing that could change it.

mod board;
mod briefing;
mod card;
mod chart;
mod compare;
mod dial;
mod discover;
mod editor;
mod embed;
mod fonts;
mod game;
mod help;
mod icon_button;
mod icons;
mod keys;
mod lab;
pub mod layout;
mod level_map;
mod library;
mod looks;
mod menu;
mod notices;
mod path_prompt;
mod phase_map;
mod previews;
pub(super) mod projection;
mod prompt;
mod results;
mod revolutions;
mod scoreboard;
mod settings;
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

use bevy::prelude::World;
use bevy_egui::egui::{self, Ui};
use game::Game;

use super::{
    command::{Command, Pane},
    dispatch::Requests,
    studio::Studio,
    timings::Timings,
    tools::Clipboard,
};
use crate::platform::{clock::Instant, dialog::Purpose};

pub fn show(ui: &mut Ui, world: &mut World) {
    if !fonts::are_installed(ui.ctx()) {
        fonts::install(ui.ctx());
        return;
    }
    let start = Instant::now();
    let game = Game::new(world);
    lay_out(ui, &game);
    for command in game.into_commands() {
        world.resource_mut::<Requests>().send(command);
    }
    if let Some(text) = world.resource_mut::<Clipboard>().0.take() {
        ui.ctx().copy_text(text);
    }
    world.resource_mut::<Timings>().this_frame.overlay += start.elapsed();
}

fn lay_out(ui: &mut Ui, game: &Game) {
    let context = ui.ctx().clone();
    // The click or key that closes a menu does nothing else.
    let input = if egui::Popup::is_any_open(&context) {
        board::Clicks::CloseMenu
    } else {
        board::Clicks::Act
    };
    theme::apply(ui, game.preferences());
    if input == board::Clicks::Act {
        keys::read(&context, game);
    }
    let is_in_studio = game.find::<Studio>().is_some();
    let room = if is_in_studio {
        studio::show(ui, game)
    } else if game.is_embedded() && game.mode().is_free_play() {
        embed::show(&context, game)
    } else if game.is_open(Pane::Overlay) {
        if game.mode().is_free_play() {
            library::window(&context, game);
        }
        layout::show(&context, game)
    } else {
        layout::Room::without_cards(context.content_rect())
    };
    help::window(&context, game);
    path_prompt::show(&context, game);
    if let Some(file) = context.input(|input| input.raw.dropped_files.last().cloned()) {
        game.send(Command::FileChosen(
            Purpose::Open,
            Some(file.path().to_owned()),
        ));
    }
    if !is_in_studio {
        board::show(ui, game, room, input);
        results::show(&context, game, room.clear);
        discover::show(&context, game, room.clear);
    }
    let is_anything_held =
        context.input(|input| input.pointer.any_down() || !input.keys_down.is_empty());
    if game.grid().is_in_gesture() && !is_anything_held {
        game.send(Command::EndGesture);
    }

    notices::show(&context, game, room);
}
