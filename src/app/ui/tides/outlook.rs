//! The card beside a game that is running: its map, the nights so far, what the next one brings, and the boons.

use bevy_egui::egui::{Align, Button, Label, Layout, RichText, Ui};

use super::{boons, nights};
use crate::{
    app::{
        command::HistoryCommand,
        modes::game::Table,
        ui::{fonts, form, icons, overlay::Overlay, theme::colour, widgets},
    },
    game::tides::{Light, Tides},
};

/// How much the coming dusk floods, and the kind of raid that first comes in its night, if one does.
pub fn tonight(ui: &mut Ui, overlay: &Overlay, tides: &Tides) {
    let mark = |glyph| fonts::icon(glyph).color(colour(overlay.colours().red));
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        let has_room = !form::is_small(ui.ctx()) || tides.new_raid_tonight().is_none();
        if tides.has_dyke() && tides.period().light == Light::Day && has_room {
            let words = format!(
                "As it stands, {}% floods at dusk, and your harvest is {} points. Win land for a smaller flood.",
                tides.flood_percent(),
                tides.harvest()
            );
            widgets::marked(ui, mark(icons::WAVES), words);
        }
        if let Some(raid) = tides.new_raid_tonight() {
            let words = format!("New tonight: {raid}. {}", raid.line());
            widgets::marked(ui, mark(icons::WARNING), words);
        }
    });
}

/// A finished game has been rewound.
pub fn is_replay(overlay: &Overlay) -> bool {
    let tides: &Tides = overlay.get::<Table<Tides>>();
    tides.is_over() && overlay.grid().world().generation() < tides.generation()
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let tides = overlay.get::<Table<Tides>>().referee.game();
    if is_replay(overlay) {
        ui.heading("Replay");
        ui.weak(
            tides
                .headline_at(overlay.grid().world().generation())
                .unwrap_or_default(),
        );
        let to_end = HistoryCommand::GoToEnd;
        overlay.control(ui, Button::new("Back to the result"), to_end);
        return;
    }
    match tides.map() {
        Some(map) => {
            ui.heading(map.word());
            ui.weak(map.line());
        }
        None => drop(ui.heading("Tides")),
    }
    nights::show(ui, overlay, tides);
    tonight(ui, overlay, tides);
    for boon in tides.boons().held().filter(|&boon| !tides.is_spent(boon)) {
        let line = boon.line(tides.rules(), tides.boons().rank(boon));
        ui.horizontal(|ui| {
            boons::picture(overlay, boon).show(ui, 28.0);
            ui.add(Label::new(RichText::new(line).small()).wrap());
        });
    }
}
