//! In an article's frame: the board, and one bar under it.

use bevy_egui::egui::{self, Align, Align2, Layout, vec2};

use super::{
    card::Card,
    form::{GAP, Room},
    icons,
    overlay::Overlay,
    settings, sound, timeline,
};
use crate::app::command::{LinkCommand, RunCommand};

const WIDTH: f32 = 480.0;

pub fn show(context: &egui::Context, overlay: &Overlay) -> Room {
    let window = context.content_rect();
    let inside = window.shrink(GAP);
    let bar = Card::new("embed", Align2::CENTER_BOTTOM, inside.center_bottom())
        .width(WIDTH.min(inside.width()))
        .bar(context, |ui| {
            ui.horizontal(|ui| {
                timeline::play_button(ui, overlay);
                overlay.icon_button(ui, icons::ARROW_COUNTER_CLOCKWISE, RunCommand::Restart);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    overlay.icon_button(ui, icons::ARROW_SQUARE_OUT, LinkCommand::OpenInFull);
                    sound::mute_button(ui, overlay);
                    ui.add_space(GAP);
                    let room = vec2(ui.available_width() - GAP, ui.available_height());
                    ui.allocate_ui_with_layout(room, Layout::top_down(Align::Min), |ui| {
                        settings::polarization(ui, overlay)
                    });
                });
            });
        });
    Room::without_cards(window.with_max_y(inside.bottom() - bar.height() - GAP))
}
