//! What shows even when the overlay is hidden: messages, exports and timings.

use bevy_egui::egui::{self, Align, Align2, Layout, Margin, RichText, Ui, vec2};

use super::{
    card, dial, fonts,
    form::{Form, Room},
    icon_button, icons,
    overlay::Overlay,
    theme::{self, colour},
    widgets,
};
use crate::{
    app::{
        command::{
            ClipCommand, Command, FileCommand, HistoryCommand, LinkCommand, SelectionCommand,
            ToastCommand,
        },
        files::{Countdown, Files},
        recording::Recorder,
        sharing::Sharing,
        timings::Timings,
        toasts::{Toast, Toasts, Tone},
    },
    platform::Venue,
};

pub fn show(context: &egui::Context, overlay: &Overlay, room: Room) {
    pile(context, overlay, room.notices);
    if let Some(table) = overlay.get::<Timings>().table() {
        egui::Area::new("timings".into())
            .fixed_pos(room.clear.min)
            .interactable(false)
            .show(context, |ui| {
                let table = egui::Label::new(RichText::new(table).monospace()).extend();
                card::frame(ui).show(ui, |ui| ui.add(table));
            });
    }
}

/// They share one column, so that none can cover another.
fn pile(context: &egui::Context, overlay: &Overlay, column: egui::Rect) {
    let toasts = overlay.get::<Toasts>().all();
    let toasts = match Form::of(context) {
        Form::Wide => toasts,
        Form::Narrow => &toasts[toasts.len().saturating_sub(1)..],
    };
    let since = overlay.get::<Recorder>().recording_since();
    let writing = &overlay.get::<Files>().writing;
    let opened = overlay.get::<Sharing>().share_opened();
    if toasts.is_empty()
        && since.is_none()
        && opened.is_none()
        && writing.iter().all(|writing| writing.countdown.is_none())
    {
        return;
    }
    let area = egui::Area::new("notices".into())
        .order(egui::Order::Foreground)
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(column.left_bottom());
    area.show(context, |ui| {
        ui.set_width(column.width());
        for one in toasts {
            toast(ui, overlay, one);
        }
        if let Some(since) = since {
            recording(ui, overlay, (overlay.now() - since) as u64);
        }
        if let Some(share) = opened {
            notice(ui, overlay, icons::X, LinkCommand::StopOpeningLink, |ui| {
                ui.label(format!("Replaying the link: {:.0}%", 100.0 * share));
                dial::progress(ui, share as f32);
            });
        }
        for writing in writing {
            if let Some(countdown) = &writing.countdown {
                notice(
                    ui,
                    overlay,
                    icons::X,
                    FileCommand::CancelExport(writing.path.clone()),
                    |ui| {
                        ui.label(progress_text(countdown));
                        dial::progress(ui, countdown.share() as f32);
                    },
                );
            }
        }
    });
}

fn progress_text(countdown: &Countdown) -> String {
    let percent = 100.0 * countdown.share();
    match countdown.seconds_left() {
        Some(seconds @ 90..) => {
            format!("Exporting {percent:.0}%, {} min left", seconds.div_ceil(60))
        }
        Some(seconds) => format!("Exporting {percent:.0}%, {seconds} s left"),
        None => format!("Exporting {percent:.0}%"),
    }
}

/// A card with the button that ends it at its right.
fn notice(
    ui: &mut Ui,
    overlay: &Overlay,
    glyph: &str,
    end: impl Into<Command>,
    add: impl FnOnce(&mut Ui),
) {
    let margin = Margin {
        left: 14,
        ..Margin::same(4)
    };
    card::frame(ui).inner_margin(margin).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            let side = icon_button::side(ui);
            let width = ui.available_width() - side - ui.spacing().item_spacing.x;
            ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(width);
                ui.add_space(side / 2.0 - 8.0);
                add(ui);
                ui.add_space(6.0);
            });
            overlay.icon_button(ui, glyph, end);
        });
    });
}

fn recording(ui: &mut Ui, overlay: &Overlay, seconds: u64) {
    notice(
        ui,
        overlay,
        icons::STOP,
        ClipCommand::ToggleRecording,
        |ui| {
            let mark = fonts::icon(icons::RECORD).color(theme::accent(ui));
            let text = format!("Recording {}:{:02}. F9 stops.", seconds / 60, seconds % 60);
            widgets::marked(ui, mark, text);
        },
    );
}

fn toast(ui: &mut Ui, overlay: &Overlay, toast: &Toast) {
    let dismiss = ToastCommand::Dismiss(toast.id);
    notice(ui, overlay, icons::X, dismiss.clone(), |ui| {
        match &toast.tone {
            Tone::Plain => {
                ui.label(&toast.text);
            }
            Tone::Error => {
                let mark = fonts::icon(icons::WARNING).color(colour(overlay.colours().accent));
                widgets::marked(ui, mark, &toast.text);
            }
            Tone::File(path) if overlay.venue() != Venue::Desktop => {
                ui.label(&toast.text);
                overlay.control(
                    ui,
                    egui::Button::new("Download again"),
                    FileCommand::OpenFile(path.clone()),
                );
            }
            Tone::File(path) => {
                ui.label(&toast.text);
                ui.horizontal_wrapped(|ui| {
                    overlay.main_button(ui, FileCommand::OpenFile(path.clone()));
                    overlay.button(ui, FileCommand::OpenFolderOf(path.clone()));
                    overlay.button(ui, SelectionCommand::CopyText(path.display().to_string()));
                });
            }
            Tone::Offer(command) => {
                ui.label(&toast.text);
                let label = match command {
                    Command::History(HistoryCommand::Undo) => "Undo that",
                    command => command.help().label,
                };
                if overlay
                    .control(ui, widgets::main_button(ui, label), command.clone())
                    .clicked()
                {
                    overlay.send(dismiss);
                }
            }
        }
    });
}
