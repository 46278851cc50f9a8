//! The choice of theme, and the other options of the look.

use bevy_egui::egui::{self, Ui};

use super::game::Game;
use crate::paint::{Look, Palette};

pub fn show(ui: &mut Ui, game: &Game) {
    game.edit_preferences(|preferences| options(ui, &mut preferences.look));
}

fn options(ui: &mut Ui, look: &mut Look) {
    for (palette, label) in [
        (Palette::Night, "Night"),
        (Palette::ColourBlind, "Colour-blind safe"),
        (Palette::Paper, "Paper"),
    ] {
        ui.radio_value(&mut look.palette, palette, label);
    }
    ui.checkbox(&mut look.trails, "Trails")
        .on_hover_text("Dead cells glow for a while");
    ui.checkbox(&mut look.shapes, "Sides by shape")
        .on_hover_text("Red cells are round and blue ones square");
    ui.checkbox(&mut look.calm, "Calm")
        .on_hover_text("Cells change so slowly that no rule can make them flash");
    ui.add_enabled(
        !look.calm,
        egui::Checkbox::new(&mut look.flicker, "Allow flicker"),
    )
    .on_hover_text("Do not dim a restless board, even though it may then flash");
}
