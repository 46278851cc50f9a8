//! What the player is told, even when the overlay is hidden: messages, work under way, and the first run's welcome.

use bevy_egui::egui::{self, Align, Layout, Margin, Order, Rect, TextStyle, Ui, vec2};

use super::{
    card::{self, Card, Space},
    dial, fonts, form, icon_button, icons,
    overlay::Overlay,
    theme, welcome, widgets,
};
use crate::{
    app::{
        command::{ClipCommand, Command, FileCommand, LinkCommand, SelectionCommand, ToastCommand},
        files::{Countdown, Files},
        first_run::{FirstRun, Welcome},
        recording::Recorder,
        sharing::Sharing,
        toasts::{Toast, Toasts, Tone},
    },
    platform::Venue,
};

pub const NAME: &str = "notices";
/// In a narrower notice, the buttons stand under the words.
const ROOM_FOR_BUTTONS_BESIDE: f32 = 190.0;
const PADDING: Margin = Margin {
    left: 12,
    ..Margin::same(3)
};

pub enum Notice<'w> {
    Welcome(Welcome),
    Recording { seconds: u64 },
    Export(&'w std::path::Path, &'w Countdown),
    OpeningLink { share: f64 },
    Toast(&'w Toast),
}

/// The most urgent is the last.
pub fn due<'w>(overlay: &Overlay<'w>) -> Vec<Notice<'w>> {
    let since = overlay.get::<Recorder>().recording_since();
    let writing = overlay.get::<Files>().writing.iter();
    let mut notices = Vec::from_iter(overlay.get::<FirstRun>().welcome.map(Notice::Welcome));
    notices.extend(since.map(|since| Notice::Recording {
        seconds: (overlay.now() - since) as u64,
    }));
    notices
        .extend(writing.filter_map(|writing| {
            Some(Notice::Export(&writing.path, writing.countdown.as_ref()?))
        }));
    notices.extend(
        overlay
            .get::<Sharing>()
            .share_opened()
            .map(|share| Notice::OpeningLink { share }),
    );
    notices.extend(overlay.get::<Toasts>().all().iter().map(Notice::Toast));
    notices
}

/// All that there is room for, where the notices have no column.
pub fn latest<'a, 'w>(notices: &'a [Notice<'w>]) -> &'a [Notice<'w>] {
    &notices[notices.len().saturating_sub(1)..]
}

/// The most urgent comes first, and what does not fit in `height` scrolls.
pub fn show(
    context: &egui::Context,
    overlay: &Overlay,
    card: Card,
    notices: &[Notice],
    height: f32,
) -> Rect {
    // A sheet's veil must not keep the player from a notice's buttons.
    card.raised_to(Order::Middle).bare(context, |ui| {
        card::scrolled(
            ui,
            height.max(icon_button::side(ui) + PADDING.sum().y + 2.0),
            |ui| {
                for (place, notice) in notices.iter().enumerate().rev() {
                    ui.push_id(place, |ui| one(ui, overlay, notice));
                }
            },
        );
    })
}

/// Shows them across the foot of `space`, if there are any, and takes their room.
pub fn at_foot(
    context: &egui::Context,
    overlay: &Overlay,
    space: &mut Space,
    notices: &[Notice],
    height: f32,
) {
    if !notices.is_empty() {
        space.at_foot(NAME, |card| show(context, overlay, card, notices, height));
    }
}

fn one(ui: &mut Ui, overlay: &Overlay, notice: &Notice) {
    match *notice {
        Notice::Welcome(shown) => {
            let frame = frame(ui).stroke((1.0, theme::accent(ui)));
            let ends = |ui: &mut Ui| welcome::buttons(ui, overlay);
            line(ui, frame, ends, |ui| welcome::words(ui, overlay, shown));
        }
        Notice::Recording { seconds } => {
            let stop = |ui: &mut Ui| {
                drop(overlay.control(
                    ui,
                    icon_button::IconButton::new(icons::STOP, "Stop the recording"),
                    ClipCommand::ToggleRecording,
                ))
            };
            line(ui, frame(ui), stop, |ui| {
                let mark = fonts::icon(icons::RECORD).color(theme::accent(ui));
                let key = if form::has_finger(ui.ctx()) {
                    ""
                } else {
                    ". F9 stops."
                };
                widgets::marked(
                    ui,
                    mark,
                    format!("Recording {}{key}", minutes_and_seconds(seconds)),
                );
            });
        }
        Notice::Export(path, countdown) => {
            let cancel = FileCommand::CancelExport(path.to_owned());
            progress(
                ui,
                overlay,
                progress_text(countdown),
                countdown.share(),
                cancel,
            );
        }
        Notice::OpeningLink { share } => {
            let text = format!("Replaying the link: {:.0}%", 100.0 * share);
            progress(ui, overlay, text, share, LinkCommand::StopOpeningLink);
        }
        Notice::Toast(shown) => toast(ui, overlay, shown),
    }
}

pub fn minutes_and_seconds(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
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

fn frame(ui: &Ui) -> egui::Frame {
    card::frame(ui)
        .inner_margin(PADDING)
        .shadow(egui::Shadow::NONE)
}

/// A card with buttons at its right, the outermost first, and words in the rest.
fn line(
    ui: &mut Ui,
    frame: egui::Frame,
    buttons: impl FnOnce(&mut Ui),
    words: impl FnOnce(&mut Ui),
) {
    frame.show(ui, |ui| {
        let side = icon_button::side(ui);
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        if ui.available_width() < ROOM_FOR_BUTTONS_BESIDE {
            ui.set_width(ui.available_width());
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            ui.vertical(words);
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), side),
                Layout::right_to_left(Align::Center),
                buttons,
            );
            return;
        }
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), side),
            Layout::right_to_left(Align::Min),
            |ui| {
                let row = vec2(ui.available_width(), side);
                ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), buttons);
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.set_width(ui.available_width());
                    words(ui);
                });
            },
        );
    });
}

/// Leaves room above so much text that it stands in the middle of the buttons beside it.
fn centre_lines(ui: &mut Ui, text: &str, width: f32) {
    let font = TextStyle::Body.resolve(ui.style());
    let lines = ui
        .painter()
        .layout(text.to_owned(), font, egui::Color32::PLACEHOLDER, width);
    ui.add_space(((icon_button::side(ui) - lines.size().y) / 2.0).max(3.0));
}

/// Its button is no cross, which would be taken for one that only puts the notice away.
fn progress(ui: &mut Ui, overlay: &Overlay, text: String, share: f64, cancel: impl Into<Command>) {
    line(
        ui,
        frame(ui),
        |ui| drop(overlay.button(ui, cancel)),
        |ui| {
            ui.add_space(7.0);
            ui.label(text);
            dial::progress(ui, share as f32);
        },
    );
}

/// A toast's buttons, the main one first.
fn offers(overlay: &Overlay, tone: &Tone) -> Vec<(&'static str, Command)> {
    let labelled = |command: Command| (command.help().label, command);
    match tone {
        Tone::Plain | Tone::Error => Vec::new(),
        Tone::Offer { label, command } => vec![(label, command.clone())],
        Tone::File(path) if overlay.venue() == Venue::Desktop => vec![
            labelled(FileCommand::OpenFile(path.clone()).into()),
            labelled(FileCommand::OpenFolderOf(path.clone()).into()),
            labelled(SelectionCommand::CopyText(path.display().to_string()).into()),
        ],
        Tone::File(path) => {
            let send = labelled(LinkCommand::SendFile(path.clone()).into());
            let again = ("Download again", FileCommand::OpenFile(path.clone()).into());
            overlay
                .get::<Sharing>()
                .can_send
                .then_some(send)
                .into_iter()
                .chain([again])
                .collect()
        }
    }
}

fn toast(ui: &mut Ui, overlay: &Overlay, toast: &Toast) {
    /// About what a button takes besides its letters, and what a letter takes.
    const BUTTON: f32 = 80.0;
    const LETTER: f32 = 7.0;
    let dismiss = ToastCommand::Dismiss(toast.id);
    let offers = offers(overlay, &toast.tone);
    let offer = |ui: &mut Ui, place: usize| {
        let (label, command) = offers[place].clone();
        let button = if place == 0 {
            widgets::main_button(ui, label)
        } else {
            egui::Button::new(label)
        };
        if overlay.control(ui, button, command).clicked()
            && matches!(toast.tone, Tone::Offer { .. })
        {
            overlay.send(dismiss.clone());
        }
    };
    // One button stands beside words that then take no more than three lines.
    let is_beside = matches!(offers[..], [(label, _)]
        if toast.text.len() as f32 * LETTER <= 3.0 * (ui.available_width() - BUTTON - label.len() as f32 * LETTER));
    let buttons = |ui: &mut Ui| {
        overlay.icon_button(ui, icons::X, dismiss.clone());
        if is_beside {
            offer(ui, 0);
        }
    };
    line(ui, frame(ui), buttons, |ui| {
        centre_lines(ui, &toast.text, ui.available_width());
        if matches!(toast.tone, Tone::Error) {
            widgets::marked(
                ui,
                fonts::icon(icons::WARNING).color(theme::accent(ui)),
                &toast.text,
            );
        } else {
            ui.add(egui::Label::new(&toast.text).wrap());
        }
        if !is_beside && !offers.is_empty() {
            ui.horizontal_wrapped(|ui| (0..offers.len()).for_each(|place| offer(ui, place)));
        }
        ui.add_space(3.0);
    });
}
