//! The pictures of the boons, and the row of those that the player holds.

use bevy_egui::egui::{Align2, Color32, Rect, Sense, Ui, vec2};

use crate::{
    app::{
        modes::game::Table,
        ui::{art::Picture, fonts, overlay::Overlay, theme::colour},
    },
    game::tides::{Boon, Tides},
    paint::Art,
};

const HELD_SIDE: f32 = 30.0;

pub fn picture(overlay: &Overlay, boon: Boon) -> Picture {
    let art = match boon {
        Boon::Reach => Art::Bolt,
        Boon::Haste => Art::Hourglass,
        Boon::Reserves => Art::Barrel,
        Boon::Echo => Art::Horn,
        Boon::Sparks => Art::Bomb,
        Boon::Beacon => Art::Port,
        Boon::Allies => Art::Ship,
        Boon::Unrest => Art::Standard,
        Boon::Conviction => Art::Shield,
        Boon::SpringTide => Art::Wave,
        Boon::Midsummer => Art::Sun,
        Boon::Riposte => Art::Swords,
        Boon::Turncoats => Art::Captain,
        Boon::Reversal => Art::Wheel,
    };
    Picture::of(art, overlay.colours().blue)
}

/// Such as "Reach 2".
pub fn ranked_name(boon: Boon, rank: u32) -> String {
    match rank {
        0 | 1 => boon.name().to_owned(),
        _ => format!("{} {rank}", boon.name()),
    }
}

/// A centred row of pictures, each explained under the pointer.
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
        let opacity = if tides.is_spent(boon) { 0.3 } else { 1.0 };
        picture(overlay, boon).paint_tinted(
            ui.painter(),
            rect.shrink(1.0),
            Color32::WHITE.gamma_multiply(opacity),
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
