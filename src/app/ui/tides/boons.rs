//! The boons on offer at dawn, and those that the player holds.

use bevy_egui::egui::{Align2, Rect, Sense, Ui, vec2};

use super::offers::Offer;
use crate::{
    app::{
        modes::game::Table,
        ui::{
            fonts, icons,
            overlay::Overlay,
            theme::{colour, tint},
        },
    },
    game::tides::{Boon, Tides},
};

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

pub fn offer_of(tides: &Tides, boon: Boon) -> Offer {
    let rank = tides.boons().rank(boon) + 1;
    Offer {
        glyph: glyph(boon),
        name: ranked_name(boon, rank),
        line: boon.line(tides.rules(), rank),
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
