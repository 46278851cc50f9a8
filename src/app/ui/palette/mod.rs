//! The palette: the two sides, the eraser and the grounds, and the ways to draw with them.

mod inks;
mod own_ground;
mod pictures;
mod ways;

use bevy_egui::egui::Ui;
pub use inks::{button, colour_of, grid};
pub use ways::{shape_button, symmetry_button, tool_glyph};

use super::{
    overlay::Overlay,
    sheet::{Heading, Length, Sheet},
};
use crate::app::command::Pane;

pub fn sheet() -> Sheet {
    Sheet {
        heading: Heading::Title("Palette"),
        length: Length::Steady,
        ..Sheet::new(Pane::Palette, "Palette", contents)
    }
}

fn contents(ui: &mut Ui, overlay: &Overlay) {
    // Where the sheet closes at the first stroke, the tool's own line has these.
    let stays_open = Sheet::stays_open(Pane::Palette, ui.ctx());
    if stays_open {
        ways::rows(ui, overlay);
        ui.separator();
    }
    inks::describe(ui, overlay);
    inks::grid(ui, overlay);
    ui.separator();
    own_ground::show(ui, overlay);
}
