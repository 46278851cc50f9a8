//! The overlay. Its panels read the world and send commands. They are given nothing that could change it.

mod board;
mod briefing;
mod captions;
mod chart;
mod clips;
mod game;
mod help;
mod keys;
mod lab;
mod library;
mod menu;
mod notices;
mod path_prompt;
mod phase_map;
mod previews;
pub(super) mod projection;
mod results;
mod revolutions;
mod scoreboard;
mod settings;
mod sidebar;
mod status;
mod theme;
mod timeline;
mod toolbar;
mod widgets;

use bevy::prelude::World;
use bevy_egui::egui::{self, Ui};
use game::Game;

use super::{
    command::{Command, Pane},
    dispatch::Requests,
    mode::Mode,
    timings::Timings,
    tools::Clipboard,
};
use crate::platform::{clock::Instant, dialog::Purpose};

const SIDEBAR_WIDTH: f32 = 292.0;

pub fn show(ui: &mut Ui, world: &mut World) {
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
    if game.is_open(Pane::Overlay) {
        panels(ui, game);
    }
    help::window(&context, game);
    path_prompt::show(&context, game);
    if let Some(file) = context.input(|input| input.raw.dropped_files.last().cloned()) {
        game.send(Command::FileChosen(
            Purpose::Open,
            Some(file.path().to_owned()),
        ));
    }
    let board = board::show(ui, game, input);
    let is_anything_held =
        context.input(|input| input.pointer.any_down() || !input.keys_down.is_empty());
    if game.grid().is_in_gesture() && !is_anything_held {
        game.send(Command::EndGesture);
    }
    results::show(&context, game, board);
    notices::show(&context, game, board);
}

fn panels(ui: &mut Ui, game: &Game) {
    egui::Panel::top("menu").show(ui, |ui| menu::show(ui, game));
    egui::Panel::bottom("timeline").show(ui, |ui| timeline::show(ui, game));
    let width = match game.mode() {
        Mode::Lab => (0.38 * ui.available_width()).clamp(340.0, 560.0),
        _ => SIDEBAR_WIDTH,
    };
    egui::Panel::right("sidebar")
        .resizable(false)
        .exact_size(width)
        .show(ui, |ui| sidebar::show(ui, game));
    let prompt = egui::Panel::top("prompt").exact_size(34.0);
    match game.mode() {
        Mode::Campaign => {
            prompt.show(ui, |ui| briefing::prompt(ui, game));
        }
        Mode::Duel => {
            prompt.show(ui, |ui| scoreboard::prompt(ui, game));
        }
        Mode::Sandbox | Mode::Lab => {
            egui::Panel::top("tools").show(ui, |ui| toolbar::show(ui, game));
            library::window(ui.ctx(), game);
        }
    }
    clips::window(ui.ctx(), game);
}
