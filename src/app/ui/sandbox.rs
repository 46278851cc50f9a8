//! The sandbox's card: the counts and the two dials, and the rest of the settings one click away.

use bevy_egui::egui::Ui;

use super::{
    chart, compare,
    form::Form,
    icons,
    overlay::Overlay,
    panels::{Folding, Panels, SideCard},
    previews, revolutions, settings, status, widgets,
};
use crate::{
    app::{
        command::{CompareCommand, DraftCommand, RunCommand, SandboxCommand},
        mode::Mode,
        modes::preset_world,
    },
    scenario::demos,
    sim::Preset,
};

pub fn panels() -> Panels {
    Panels {
        side: Some(SideCard::new(
            summary,
            "Rules and world",
            details,
            Folding::Folded,
        )),
        on_board: previews::show,
        ..Panels::plain(Mode::SANDBOX, icons::DOTS_NINE)
    }
}

fn summary(ui: &mut Ui, overlay: &Overlay) {
    status::show(ui, overlay);
    dials(ui, overlay);
    if overlay.grid().direction.clip.compare.is_some() {
        compare::in_sandbox(ui, overlay);
    }
}

fn dials(ui: &mut Ui, overlay: &Overlay) {
    match Form::of(ui.ctx()) {
        Form::Wide => {
            ui.add_space(2.0);
            settings::polarization(ui, overlay);
            revolutions::strength(ui, overlay);
        }
        Form::Narrow => {
            ui.spacing_mut().item_spacing.x = 14.0;
            ui.columns_const(|[left, right]| {
                settings::polarization(left, overlay);
                revolutions::strength(right, overlay);
            });
        }
    }
}

fn details(ui: &mut Ui, overlay: &Overlay) {
    widgets::section(ui, "Revolutions", |ui| revolutions::list(ui, overlay));
    widgets::section(ui, "Rule", |ui| settings::rule(ui, overlay));
    widgets::section(ui, "Persuasion", |ui| settings::persuasion(ui, overlay));
    widgets::section(ui, "Size, edges and start", |ui| {
        settings::world(ui, overlay)
    });
    widgets::section(ui, "Chart", |ui| chart::show(ui, overlay));
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        overlay.button(ui, CompareCommand::ToggleComparison);
        overlay.button(ui, DraftCommand::MakeLevel);
        let back = RunCommand::SwitchTo(Mode::EDITOR);
        if overlay.allows(back.clone()) {
            overlay.button(ui, back);
        }
    });
    match &overlay.grid().notes.name {
        Some(title) => widgets::note(ui, format!("{title}. Start another world:")),
        None => widgets::note(ui, "Start another world"),
    };
    ui.horizontal_wrapped(|ui| worlds(ui, overlay));
}

fn worlds(ui: &mut Ui, overlay: &Overlay) {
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
            overlay.send(RunCommand::Open(preset_world(preset, label).into()));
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
            overlay.send(RunCommand::Open(demo.clone().into()));
        }
    }
    overlay.button(ui, SandboxCommand::OpenSurprise);
}
