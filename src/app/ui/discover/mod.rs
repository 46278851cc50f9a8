//! How a player finds out what there is: the gallery of worlds, and the command palette.

pub mod choices;
mod gallery;
mod palette;
mod settings_index;
mod thumbnails;

use bevy_egui::egui::{self, Rect};

use super::overlay::Overlay;

pub fn show(context: &egui::Context, overlay: &Overlay, room: Rect) {
    gallery::show(context, overlay, room);
    palette::show(context, overlay, room);
}
