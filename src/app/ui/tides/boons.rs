//! The boons on offer at dawn, and those that the player holds.

use bevy_egui::egui::{
    Align2, FontId, Rect, Response, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use crate::{
    app::{
        command::{Command, TidesCommand},
        modes::game::Table,
        ui::{
            fonts, icons,
            overlay::{Overlay, shortcut_text},
            theme::{colour, tint},
        },
    },
    game::tides::{Boon, Tides},
};

const OFFER_HEIGHT: f32 = 70.0;
const HELD_SIDE: f32 = 30.0;

pub fn glyph(boon: Boon) -> &'static str {
    match boon {
        Boon::Reach => icons::ARROWS_OUT,
        Boon::Haste => icons::TIMER,
        Boon::Reserves => icons::BATTERY_CHARGING,
        Boon::Echo => icons::BROADCAST,
        Boon::Sparks => icons::SPARKLE,
        Boon::Beacon => icons::LIGHTHOUSE,
        Boon::Allies => icons::HANDSHAKE,
        Boon::Unrest => icons::MEGAPHONE,
        Boon::Conviction => icons::SHIELD_CHECK,
        Boon::SpringTide => icons::WAVES,
        Boon::Midsummer => icons::SUN_HORIZON,
        Boon::Riposte => icons::SWORD,
        Boon::Turncoats => icons::MASK_HAPPY,
        Boon::Reversal => icons::SWAP,
    }
}

/// Such as "Reach 2".
fn ranked_name(boon: Boon, rank: u32) -> String {
    match rank {
        0 | 1 => boon.name().to_owned(),
        _ => format!("{} {rank}", boon.name()),
    }
}

fn offered(ui: &mut Ui, overlay: &Overlay, boon: Boon, key: String) -> Response {
    let colours = overlay.colours();
    let accent = colour(colours.accent);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), OFFER_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), boon.name()));
    let is_pointed_at = response.hovered() || response.has_focus();
    let (fill, edge) = if is_pointed_at {
        (ui.visuals().selection.bg_fill, accent)
    } else {
        (tint(colours, 0.07), tint(colours, 0.16))
    };
    let painter = ui.painter();
    painter.rect(rect, 12.0, fill, (1.0, edge), StrokeKind::Inside);
    let icon = rect.left_center() + vec2(32.0, 0.0);
    painter.text(
        icon,
        Align2::CENTER_CENTER,
        glyph(boon),
        fonts::icons(30.0),
        accent,
    );
    let rank = overlay.get::<Table<Tides>>().boons().rank(boon) + 1;
    let name = painter.layout_no_wrap(
        ranked_name(boon, rank),
        fonts::bold(15.0),
        tint(colours, 1.0),
    );
    let line = painter.layout(
        boon.line(overlay.get::<Table<Tides>>().rules(), rank),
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

pub fn offer(ui: &mut Ui, overlay: &Overlay, offer: [Boon; 3]) {
    for (place, boon) in offer.into_iter().enumerate() {
        let command = Command::from(TidesCommand::TakeOffer(place));
        let key = shortcut_text(ui.ctx(), &command);
        let button = ui.add_enabled(overlay.allows(command.clone()), |ui: &mut Ui| {
            offered(ui, overlay, boon, key)
        });
        if button.clicked() {
            overlay.send(command);
        }
    }
}

/// A centred row of icons, each explained under the pointer.
pub fn held(ui: &mut Ui, overlay: &Overlay) {
    let tides = overlay.get::<Table<Tides>>().referee.game();
    let held: Vec<Boon> = tides.boons().held().collect();
    if held.is_empty() {
        return;
    }
    let colours = overlay.colours();
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), HELD_SIDE));
    let pitch = HELD_SIDE.min(row.width() / held.len() as f32);
    for (index, &boon) in held.iter().enumerate() {
        let along = pitch * (index as f32 - (held.len() - 1) as f32 / 2.0);
        let rect = Rect::from_center_size(row.center() + vec2(along, 0.0), vec2(pitch, HELD_SIDE));
        let ink = tint(colours, if tides.is_spent(boon) { 0.3 } else { 0.8 });
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            glyph(boon),
            fonts::icons(19.0),
            ink,
        );
        let rank = tides.boons().rank(boon);
        if rank > 1 {
            let ink = colour(colours.accent);
            ui.painter().text(
                rect.right_bottom(),
                Align2::RIGHT_BOTTOM,
                rank,
                fonts::bold(10.0),
                ink,
            );
        }
        ui.interact(rect, ui.id().with(boon), Sense::hover())
            .on_hover_text(format!(
                "{}: {}",
                ranked_name(boon, rank),
                boon.line(tides.rules(), rank)
            ));
    }
}
