//! In an article's frame: the board, and one bar under it.

use bevy_egui::egui::{self, Align, Align2, Layout, vec2};

use super::{
    card::Card,
    game::Game,
    icons,
    layout::{GAP, Room},
    settings, sound, timeline,
};
use crate::app::command::Command;

const WIDTH: f32 = 480.0;

pub fn show(context: &egui::Context, game: &Game) -> Room {
    let window = context.content_rect();
    let inside = window.shrink(GAP);
    let bar = Card::new("embed", Align2::CENTER_BOTTOM, inside.center_bottom())
        .width(WIDTH.min(inside.width()))
        .bar(context, |ui| {
            ui.horizontal(|ui| {
                timeline::play_button(ui, game);
                game.icon_button(ui, icons::ARROW_COUNTER_CLOCKWISE, Command::Restart);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    game.icon_button(ui, icons::ARROW_SQUARE_OUT, Command::OpenInFull);
                    sound::mute_button(ui, game);
                    ui.add_space(GAP);
                    let room = vec2(ui.available_width() - GAP, ui.available_height());
                    ui.allocate_ui_with_layout(room, Layout::top_down(Align::Min), |ui| {
                        settings::polarization(ui, game)
                    });
                });
            });
        });
    Room::without_cards(window.with_max_y(inside.bottom() - bar.height() - GAP))
}
