//! How a player finds out what there is: the gallery of worlds, the command palette, and the first run's prompts.

mod choices;
mod gallery;
mod palette;
mod prompt;
mod sheet;
mod thumbnails;

use bevy_egui::egui::{self, Rect};

use super::game::Game;

pub fn show(context: &egui::Context, game: &Game, board: Rect) {
    prompt::show(context, game, board);
    gallery::show(context, game);
    palette::show(context, game);
}
