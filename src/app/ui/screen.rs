//! The card that the gallery, the shelf, the search and a lobby lie on, over a dimmed window.

use bevy_egui::egui::{self, Align2, Color32, Rect, Ui};

use super::{
    overlay::Overlay,
    sheet,
    theme::{FINGER, colour, tint},
};
use crate::{
    app::command::{Pane, PaneCommand},
    paint::Colours,
};

/// The cards on a screen and its buttons are rounded this much.
pub const CORNER: u8 = 10;

pub fn frame(colours: Colours, margin: f32) -> egui::Frame {
    let shadow = egui::Shadow {
        offset: [0, 8],
        blur: 28,
        spread: 0,
        color: Color32::from_black_alpha(90),
    };
    egui::Frame::new()
        .fill(colour(colours.panel))
        .stroke((1.0, tint(colours, 0.14)))
        .corner_radius(16)
        .inner_margin(margin)
        .shadow(shadow)
}

/// A modal with its `pivot` at that of `room`.
pub fn modal(
    context: &egui::Context,
    name: &'static str,
    pivot: Align2,
    room: Rect,
) -> egui::Modal {
    let offset = pivot.pos_in_rect(&room) - pivot.pos_in_rect(&context.content_rect());
    // In the layer of the menus, a quick tap would raise it over the menu that the tap opens.
    let area = egui::Modal::default_area(name.into()).order(egui::Order::Middle);
    egui::Modal::new(name.into()).area(area.anchor(pivot, offset))
}

/// A click beside the card closes its pane, and so does a swipe down from its heading.
pub fn show(
    context: &egui::Context,
    overlay: &Overlay,
    pane: Pane,
    modal: egui::Modal,
    add: impl FnOnce(&mut Ui),
) {
    let veil = colour(overlay.colours().backdrop).gamma_multiply(0.7);
    let shown = modal.backdrop_color(veil).show(context, |ui| {
        add(ui);
        ui.min_rect()
    });
    let heading = shown.inner.with_max_y(shown.inner.top() + FINGER);
    let is_swiped = sheet::swipe_from(context, pane, heading).is_some_and(sheet::is_down);
    if shown.backdrop_response.clicked() || is_swiped {
        overlay.send(PaneCommand::Close(pane));
    }
}
