//! The three things to choose from at dawn: boons first, and then works.

use bevy_egui::egui::{
    Align2, FontId, Rect, Response, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use crate::{
    app::{
        command::{Command, TidesCommand},
        modes::game::Table,
        ui::{
            art::Picture,
            fonts, form, memory,
            overlay::{Overlay, shortcut_text},
            theme::{colour, tint},
        },
    },
    game::tides::Tides,
};

const HEIGHT: f32 = 70.0;
const HEIGHT_ON_PHONE: f32 = 58.0;
/// Offers can be taken once the board has not been tapped for so long.
const QUIET_SECONDS: f64 = 0.7;

pub struct Offer {
    pub picture: Picture,
    pub name: String,
    pub line: String,
}

fn offered(ui: &mut Ui, overlay: &Overlay, offer: &Offer, key: String) -> Response {
    let colours = overlay.colours();
    let accent = colour(colours.accent);
    let height = if form::is_small(ui.ctx()) {
        HEIGHT_ON_PHONE
    } else {
        HEIGHT
    };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), &offer.name));
    let is_pointed_at = response.hovered() || response.has_focus();
    let (fill, edge) = if is_pointed_at {
        (ui.visuals().selection.bg_fill, accent)
    } else {
        (tint(colours, 0.07), tint(colours, 0.16))
    };
    let painter = ui.painter();
    painter.rect(rect, 12.0, fill, (1.0, edge), StrokeKind::Inside);
    let square = Rect::from_center_size(rect.left_center() + vec2(32.0, 0.0), Vec2::splat(50.0));
    offer.picture.paint(painter, square);
    let name = painter.layout_no_wrap(offer.name.clone(), fonts::bold(15.0), tint(colours, 1.0));
    let line = painter.layout(
        offer.line.clone(),
        FontId::proportional(12.5),
        tint(colours, 0.72),
        rect.width() - if key.is_empty() { 70.0 } else { 98.0 },
    );
    let corner = rect.left_center() + vec2(62.0, -(name.size().y + line.size().y) / 2.0 - 1.0);
    painter.galley(corner + vec2(0.0, name.size().y + 2.0), line, accent);
    painter.galley(corner, name, accent);
    if key.is_empty() {
        return response;
    }
    let cap = Rect::from_center_size(rect.right_center() - vec2(20.0, 0.0), Vec2::splat(20.0));
    painter.rect_filled(cap, 5.0, tint(colours, 0.16));
    painter.text(
        cap.center(),
        Align2::CENTER_CENTER,
        key,
        fonts::bold(12.0),
        tint(colours, 0.8),
    );
    response
}

/// On a phone the offers come up under a finger that is still striking, and it must not choose blind.
fn is_still_striking(ui: &Ui, overlay: &Overlay) -> bool {
    let has_just_come = overlay
        .get::<Table<Tides>>()
        .has_just_stopped(overlay.now());
    let is_pressed = ui.input(|input| input.pointer.any_pressed());
    let is_striking = memory::remembering(ui.ctx(), "strikes at dawn", |until: &mut f64| {
        if is_pressed && (has_just_come || overlay.now() < *until) && form::is_small(ui.ctx()) {
            *until = overlay.now() + QUIET_SECONDS;
        }
        overlay.now() < *until
    });
    if is_striking {
        ui.ctx().request_repaint();
    }
    is_striking
}

pub fn show(ui: &mut Ui, overlay: &Overlay, offers: &[Offer]) {
    let is_open = !is_still_striking(ui, overlay);
    for (place, offer) in offers.iter().enumerate() {
        let command = Command::from(TidesCommand::TakeOffer(place));
        let key = shortcut_text(ui.ctx(), &command);
        let button = ui.add_enabled(is_open && overlay.allows(command.clone()), |ui: &mut Ui| {
            offered(ui, overlay, offer, key)
        });
        if button.clicked() {
            overlay.send(command);
        }
    }
}
