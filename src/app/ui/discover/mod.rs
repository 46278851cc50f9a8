//! How a player finds out what there is: the gallery of worlds, and the search.

pub mod choices;
mod gallery;
mod search;
mod settings_index;
mod thumbnails;

use bevy_egui::egui::{self, Rect};

use super::overlay::Overlay;

pub fn show(context: &egui::Context, overlay: &Overlay, room: Rect) {
    gallery::show(context, overlay, room);
    search::show(context, overlay, room);
}
