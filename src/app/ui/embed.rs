//! In an article's frame: the one bar under the board.

use bevy_egui::egui::{Align, Layout, Ui, vec2};

use super::{icons, overlay::Overlay, settings, sound, timeline};
use crate::app::command::{LinkCommand, RunCommand};

pub const WIDTH: f32 = 480.0;
const AROUND_DIAL: f32 = 6.0;

pub fn bar(ui: &mut Ui, overlay: &Overlay) {
    ui.horizontal(|ui| {
        timeline::play_button(ui, overlay);
        overlay.icon_button(ui, icons::ARROWS_CLOCKWISE, RunCommand::Restart);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            overlay.icon_button(ui, icons::ARROW_SQUARE_OUT, LinkCommand::OpenInFull);
            sound::mute_button(ui, overlay);
            ui.add_space(AROUND_DIAL);
            let room = vec2(ui.available_width() - AROUND_DIAL, ui.available_height());
            ui.allocate_ui_with_layout(room, Layout::top_down(Align::Min), |ui| {
                settings::polarization(ui, overlay, settings::Ruled::World)
            });
        });
    });
}
