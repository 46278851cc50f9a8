//! The head of the lobby while a game waits: its nights so far, its boons, and the ways on.

use bevy_egui::egui::{Label, Ui};

use super::{boons, cards, game, nights};
use crate::app::{
    command::{Draw, PlaybackCommand, TidesCommand},
    modes::tides::score_counts,
    ui::{form, lobby, overlay::Overlay, widgets},
};

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let tides = game(overlay);
    if !tides.has_begun() || tides.is_over() {
        return;
    }
    ui.strong(format!("This game: {}", tides.period_name().to_lowercase()));
    ui.horizontal_wrapped(|ui| {
        if ui.add(widgets::main_button(ui, "Go on")).clicked() {
            lobby::close(overlay);
            overlay.send(PlaybackCommand::Play);
        }
        if overlay
            .button(ui, TidesCommand::NewGame(Draw::Random))
            .clicked()
        {
            lobby::close(overlay);
        }
        cards::pace_button(ui, overlay, tides.options().pace);
    });
    if !form::has_finger(ui.ctx()) {
        widgets::note(ui, "Arrows or WASD aim, and Enter strikes.");
    }
    if !score_counts(overlay.get()) {
        widgets::note(
            ui,
            "This is a copy of a game, so its score cannot be a best.",
        );
    }
    nights::show(ui, overlay, tides);
    for boon in tides.boons().held().filter(|&boon| !tides.is_spent(boon)) {
        let line = boon.line(tides.rules(), tides.boons().rank(boon));
        ui.horizontal(|ui| {
            boons::picture(overlay, boon).show(ui, 28.0);
            ui.add(Label::new(format!("{}: {line}", boon.name())).wrap());
        });
    }
    ui.separator();
}
