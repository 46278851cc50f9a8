//! The panel beside the board: what is happening, the few controls that a newcomer needs, and the rest folded away.

use bevy_egui::egui::{self, Ui};

use super::{briefing, chart, game::Game, lab, revolutions, scoreboard, settings, status, widgets};
use crate::{
    app::{command::Command, mode::Mode, modes::preset_world},
    scenario::demos,
    sim::Preset,
};

pub fn show(ui: &mut Ui, game: &Game) {
    // The bar gets room of its own, or it would lie over the counts.
    let bar = &mut ui.spacing_mut().scroll;
    bar.bar_width = 6.0;
    bar.floating_allocated_width = 7.0;
    egui::ScrollArea::vertical()
        .id_salt(game.mode())
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.add_space(6.0);
            match game.mode() {
                Mode::Sandbox => sandbox(ui, game),
                Mode::Campaign => briefing::show(ui, game),
                Mode::Duel => scoreboard::show(ui, game),
                Mode::Lab => lab::show(ui, game),
            }
        });
}

fn sandbox(ui: &mut Ui, game: &Game) {
    status::show(ui, game);
    chart::show(ui, game);
    ui.separator();
    settings::polarization(ui, game);
    revolutions::strength(ui, game);
    ui.separator();
    match &game.grid().about.title {
        Some(title) => widgets::note(ui, format!("{title}. Start another world:")),
        None => widgets::note(ui, "Start another world"),
    };
    ui.horizontal_wrapped(|ui| worlds(ui, game));
    ui.separator();
    ui.collapsing("Revolutions", |ui| revolutions::list(ui, game));
    ui.collapsing("Rule", |ui| settings::rule(ui, game));
    ui.collapsing("Persuasion", |ui| settings::persuasion(ui, game));
    ui.collapsing("Size, edges and start", |ui| settings::world(ui, game));
}

fn worlds(ui: &mut Ui, game: &Game) {
    for (preset, label, explanation) in [
        (
            Preset::Article,
            "Article",
            "Two sides, polarization and one revolution, on an empty board",
        ),
        (
            Preset::Conway,
            "Conway",
            "Classic Life, from a soup, on the infinite plane",
        ),
        (
            Preset::Immigration,
            "Immigration",
            "Classic Life in two colours: the newborn take the majority's side",
        ),
    ] {
        if ui.button(label).on_hover_text(explanation).clicked() {
            game.send(Command::Open(preset_world(preset, label).into()));
        }
    }
    for (name, label, explanation) in [
        (
            "extinction",
            "Extinction",
            "Polarization alone wipes out a colony",
        ),
        (
            "maze",
            "Maze",
            "When the unpersuaded survive, the board freezes",
        ),
    ] {
        if ui.button(label).on_hover_text(explanation).clicked()
            && let Some((_, demo)) = demos::all().find(|(known, _)| *known == name)
        {
            game.send(Command::Open(demo.clone().into()));
        }
    }
    game.button(ui, Command::OpenSurprise);
}
