//! The card beside a game that is running: its map, the nights so far, what the next one brings, and the boons.

use bevy_egui::egui::{Align, Button, Label, Layout, RichText, Ui};

use super::{boons, nights};
use crate::{
    app::{
        command::HistoryCommand,
        modes::game::Table,
        ui::{fonts, form, icons, overlay::Overlay, theme::colour, widgets},
    },
    game::tides::{Boon, Light, Tides},
};

/// How much the coming dusk floods, and the kind of raid that first comes in its night, if one does.
pub fn tonight(ui: &mut Ui, overlay: &Overlay, tides: &Tides) {
    let mark = |glyph| fonts::icon(glyph).color(colour(overlay.colours().red));
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        let has_room = !form::is_small(ui.ctx()) || tides.new_raid_tonight().is_none();
        if tides.has_dyke() && tides.period().light == Light::Day && has_room {
            let words = format!(
                "As it stands, {}% floods at dusk. Win land to push that back.",
                tides.flood_percent()
            );
            widgets::marked(ui, mark(icons::WAVES), words);
        }
        if let Some(raid) = tides.new_raid_tonight() {
            let words = format!("Tonight: {raid}. {}", raid.line());
            widgets::marked(ui, mark(icons::WARNING), words);
        }
    });
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let tides = overlay.get::<Table<Tides>>().referee.game();
    if tides.is_over() {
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
    let is_at_work = |&boon: &Boon| {
        !tides.is_spent(boon) && (boon != Boon::Beacon || tides.has_beacon_to_place())
    };
    for boon in tides.boons().held().filter(is_at_work) {
        let line = boon.line(tides.rules(), tides.boons().rank(boon));
        ui.horizontal(|ui| {
            boons::picture(overlay, boon).show(ui, 28.0);
            ui.add(Label::new(RichText::new(line).small()).wrap());
        });
    }
}
