//! A plugin for each mode, with its own resources and its own rules about what is allowed.

pub mod campaign;
pub mod duel;
pub mod editor;
pub mod lab;
mod sandbox;
mod surprise;
pub mod tides;

use bevy::prelude::*;
pub use sandbox::{begin, preset_world, usual_world};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        sandbox::plugin,
        tides::plugin,
        campaign::plugin,
        editor::plugin,
        duel::plugin,
        lab::plugin,
    ));
}
