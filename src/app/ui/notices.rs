//! What shows in the corners of the board, even when the overlay is hidden: messages, exports and timings.

use bevy_egui::egui::{self, Align2, Rect, Ui};

use super::{game::Game, theme::colour, widgets};
use crate::app::{
    command::Command,
    files::Files,
    recording::Recorder,
    timings::Timings,
    toasts::{Toast, Toasts, Tone},
};

pub fn show(context: &egui::Context, game: &Game, board: Rect) {
    let board = board.shrink(10.0);
    exports(context, game, board);
    toasts(context, game, board);
    if let Some(table) = game.get::<Timings>().table() {
        corner("timings", Align2::LEFT_TOP, board)
            .interactable(false)
            .show(context, |ui| {
                card(ui, |ui| {
                    ui.monospace(table);
                });
            });
    }
}

fn corner(name: &'static str, corner: Align2, board: Rect) -> egui::Area {
    egui::Area::new(name.into())
        .pivot(corner)
        .fixed_pos(corner.pos_in_rect(&board))
}

fn card(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    egui::Frame::popup(ui.style()).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        add(ui);
    });
}

fn exports(context: &egui::Context, game: &Game, board: Rect) {
    let since = game.get::<Recorder>().recording_since();
    let writing = &game.get::<Files>().writing;
    if since.is_none() && writing.iter().all(|writing| writing.parts.is_none()) {
        return;
    }
    corner("exports", Align2::RIGHT_TOP, board).show(context, |ui| {
        card(ui, |ui| {
            if let Some(since) = since {
                let seconds = (game.now() - since) as u64;
                let text = format!(
                    "⏺ Recording {}:{:02}. F9 stops.",
                    seconds / 60,
                    seconds % 60
                );
                ui.colored_label(colour(game.colours().red), text);
            }
            for writing in writing {
                let Some(parts) = writing.parts else {
                    continue;
                };
                let share = writing.job.control().done() as f32 / parts as f32;
                ui.horizontal(|ui| {
                    let text = format!("Exporting {:.0}%", 100.0 * share);
                    ui.add(
                        egui::ProgressBar::new(share)
                            .desired_width(150.0)
                            .text(text),
                    );
                    game.button(ui, Command::CancelExport(writing.path.clone()));
                });
            }
        });
    });
}

fn toasts(context: &egui::Context, game: &Game, board: Rect) {
    let toasts = game.get::<Toasts>().all();
    if toasts.is_empty() {
        return;
    }
    // Captions have the foot of the board.
    let has_captions = !game.grid().direction.captions.is_empty();
    let place = if has_captions {
        Align2::RIGHT_TOP
    } else {
        Align2::RIGHT_BOTTOM
    };
    corner("toasts", place, board)
        .order(egui::Order::Foreground)
        .show(context, |ui| {
            ui.set_max_width((board.width() - 20.0).clamp(120.0, 420.0));
            for one in toasts {
                toast(ui, game, one);
            }
        });
}

fn toast(ui: &mut Ui, game: &Game, toast: &Toast) {
    let mut frame = egui::Frame::popup(ui.style()).inner_margin(8);
    if let Tone::Error = toast.tone {
        frame.stroke.color = colour(game.colours().red);
    }
    frame.show(ui, |ui| {
        ui.colored_label(colour(game.colours().ink), &toast.text);
        ui.horizontal(|ui| {
            let dismiss = Command::Dismiss(toast.id);
            if let Tone::Offer(command) = &toast.tone {
                let label = if let Command::Undo = command {
                    "Undo that"
                } else {
                    command.help().label
                };
                let button = widgets::main_button(ui, label);
                if game.control(ui, button, command.clone()).clicked() {
                    game.send(dismiss.clone());
                }
            }
            game.control(ui, egui::Button::new(dismiss.help().label).small(), dismiss);
        });
    });
}
