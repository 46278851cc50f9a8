//! How ground looks: a dim texture with a brighter rim, under the cells.

mod fire;
mod in_view;
mod swatch;
mod texture;

pub use fire::{Fire, HEATS, Heat};
pub use in_view::GroundInView;
pub use swatch::{Swatch, Weave};
pub use texture::ink_of;
