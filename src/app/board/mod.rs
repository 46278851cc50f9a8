//! The board on the screen: its camera, the pointer on it, the scene that it shows, and the sprites that show that.

mod cells;
pub mod lit_cells;
mod pointer;
mod scene;
mod screen;
mod split;
mod sprites;
mod strikes;
mod view;

use bevy::prelude::*;
pub use pointer::Pointer;
pub use scene::Shown;
pub use screen::Screen;
#[cfg(test)]
pub use sprites::MarkSprite;
pub use view::View;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        view::plugin,
        pointer::plugin,
        scene::plugin,
        sprites::plugin,
        cells::plugin,
        strikes::plugin,
        screen::plugin,
        split::plugin,
    ));
}
