//! How a player finds out what there is: the gallery of worlds, the command palette, and the first run's prompts.

mod choices;
mod gallery;
mod palette;
mod prompt;
mod thumbnails;

use bevy_egui::egui::{self, Rect};

use super::overlay::Overlay;

pub fn show(context: &egui::Context, overlay: &Overlay, board: Rect) {
    prompt::show(context, overlay, board);
    gallery::show(context, overlay);
    palette::show(context, overlay);
}
