//! A plugin for each mode, with its own resources, its kind of run, and its rules about what is allowed.

pub mod campaign;
pub mod duel;
pub mod editor;
pub mod game;
pub mod lab;
pub mod map_duel;
mod sandbox;
mod surprise;
pub mod tides;

use bevy::prelude::*;
#[cfg(browser)]
pub use sandbox::usual_world;
pub use sandbox::{begin, preset_world};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        sandbox::plugin,
        game::plugin,
        tides::plugin,
        campaign::plugin,
        editor::plugin,
        duel::plugin,
        map_duel::plugin,
        lab::plugin,
    ));
}
