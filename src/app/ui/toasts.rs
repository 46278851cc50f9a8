//! Messages in a corner of the board.

use std::{fmt::Display, path::PathBuf};

use bevy_egui::egui::{self, Align2, RichText};

use super::{Play, theme};
use crate::words::printable;

const MOST: usize = 3;

/// What a message offers to do.
#[derive(Clone, PartialEq)]
pub enum Offer {
    Resume,
    ClassicSettings,
    CopyPath(PathBuf),
    Undo,
}

struct Toast {
    text: String,
    is_error: bool,
    offer: Option<Offer>,
    shown_at: Option<f64>,
}

#[derive(Default)]
pub struct Toasts(Vec<Toast>);

fn as_shown(text: impl Display) -> String {
    printable(&format!("{text:#}"))
}

impl Toasts {
    fn push(&mut self, text: impl Display, is_error: bool, offer: Option<Offer>) {
        let text = as_shown(text);
        self.0.retain(|toast| toast.text != text);
        self.0.push(Toast {
            text,
            is_error,
            offer,
            shown_at: None,
        });
        self.0.drain(..self.0.len().saturating_sub(MOST));
    }

    pub fn tell(&mut self, text: impl Display) {
        self.push(text, false, None);
    }

    pub fn warn(&mut self, text: impl Display) {
        self.complain(format_args!("Note: {text}."));
    }

    pub fn offer(&mut self, text: impl Display, offer: Offer) {
        self.push(text, false, Some(offer));
    }

    pub fn complain(&mut self, text: impl Display) {
        self.push(text, true, None);
    }

    /// Takes back a message that no longer holds.
    pub fn withdraw(&mut self, text: impl Display) {
        let text = as_shown(text);
        self.0.retain(|toast| toast.text != text);
    }

    /// Shows an error, or hands on the value.
    pub fn report<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.complain(error)).ok()
    }

    /// For when there is no window left to show them in.
    pub fn print_unseen(&mut self) {
        self.0
            .drain(..)
            .filter(|toast| toast.shown_at.is_none())
            .for_each(|toast| crate::words::tell(toast.text));
    }
}

impl Play<'_> {
    pub(super) fn show_toasts(&mut self, context: &egui::Context) {
        let (now, colours, board) = (self.now, self.colours(), self.view.rect);
        let mut taken = None;
        self.toasts.0.retain_mut(|toast| {
            let seconds = if toast.is_error || toast.offer.is_some() {
                15.0
            } else {
                5.0
            };
            now - *toast.shown_at.get_or_insert(now) < seconds
        });
        if self.toasts.0.is_empty() {
            return;
        }
        // Captions have the foot of the board.
        let corner = if self.session.direction.captions.is_empty() {
            Align2::RIGHT_BOTTOM
        } else {
            Align2::RIGHT_TOP
        };
        let area = egui::Area::new("toasts".into())
            .pivot(corner)
            .fixed_pos(corner.pos_in_rect(&board.shrink(10.0)));
        area.order(egui::Order::Foreground).show(context, |ui| {
            ui.set_max_width((board.width() - 40.0).clamp(120.0, 420.0));
            self.toasts.0.retain(|toast| {
                let mut frame = egui::Frame::popup(ui.style()).inner_margin(8);
                if toast.is_error {
                    frame.stroke.color = theme::colour(colours.red);
                }
                let stays = frame.show(ui, |ui| {
                    ui.label(RichText::new(&toast.text).color(theme::colour(colours.ink)));
                    let buttons = ui.horizontal(|ui| {
                        let label = toast.offer.as_ref().map(|offer| match offer {
                            Offer::Resume => "Resume",
                            Offer::ClassicSettings => "Use classic settings",
                            Offer::CopyPath(_) => "Copy the path",
                            Offer::Undo => "Undo that",
                        });
                        let is_taken =
                            label.is_some_and(|label| theme::main_button(ui, label).clicked());
                        taken = taken.take().or(toast.offer.clone().filter(|_| is_taken));
                        !(ui.small_button("Dismiss").clicked() || is_taken)
                    });
                    buttons.inner
                });
                stays.inner
            });
        });
        match taken {
            Some(Offer::Resume) => self.resume(),
            Some(Offer::ClassicSettings) => self.use_classic_settings(None),
            Some(Offer::CopyPath(path)) => context.copy_text(path.display().to_string()),
            Some(Offer::Undo) => self.undo(),
            None => {}
        }
    }
}
