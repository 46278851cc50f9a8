//! The card that the gallery, the shelf and the palette lie on, over a dimmed window.

use bevy_egui::egui::{self, Color32, Sense, Ui, Vec2};

use crate::{
    app::{
        command::{Pane, PaneCommand},
        ui::{
            overlay::{Overlay, explain},
            theme::{colour, tint},
        },
    },
    paint::Colours,
};

/// The cards on a sheet and its buttons are rounded this much.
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

/// A click beside the card closes its pane.
pub fn show(
    context: &egui::Context,
    overlay: &Overlay,
    pane: Pane,
    modal: egui::Modal,
    add: impl FnOnce(&mut Ui),
) {
    let veil = colour(overlay.colours().backdrop).gamma_multiply(0.7);
    let shown = modal.backdrop_color(veil).show(context, add);
    if shown.backdrop_response.clicked() {
        overlay.send(PaneCommand::Close(pane));
    }
}

pub fn close_button(ui: &mut Ui, overlay: &Overlay, pane: Pane, side: f32) {
    let command = PaneCommand::Close(pane);
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Button, true, command.help().label)
    });
    if response.hovered() || response.has_focus() {
        ui.painter()
            .rect_filled(rect, CORNER, tint(overlay.colours(), 0.12));
    }
    let cross = rect.shrink(0.35 * side);
    let stroke = (side / 28.0, tint(overlay.colours(), 0.85));
    ui.painter()
        .line_segment([cross.left_top(), cross.right_bottom()], stroke);
    ui.painter()
        .line_segment([cross.right_top(), cross.left_bottom()], stroke);
    if explain(response, command.clone()).clicked() {
        overlay.send(command);
    }
}
