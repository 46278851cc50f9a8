//! The sandbox's card: the counts and the two dials, and the rest of the settings one click away.

use bevy_egui::egui::{Ui, vec2};

use super::{
    chart, compare, fate,
    form::Form,
    icon_button, icons,
    overlay::Overlay,
    panels::{Folding, Panels, SideCard},
    previews, revolutions, settings, sidebar, status, widgets,
};
use crate::{
    app::{
        command::{CompareCommand, DraftCommand, Pane, RunCommand, SandboxCommand},
        mode::Mode,
        modes::preset_world,
    },
    scenario::demos,
    sim::Preset,
};

/// Each with its name and what it is.
pub const PRESETS: [(Preset, &str, &str); 3] = [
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
];

pub fn panels() -> Panels {
    Panels {
        side: Some(SideCard {
            strip: Some(strip),
            ..SideCard::new(summary, "Rules and world", details, Folding::Always)
        }),
        on_board: |painter, overlay| {
            previews::show(painter, overlay);
            fate::show(painter, overlay);
        },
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
    if Form::of(ui.ctx()) == Form::Upright && !overlay.is_open(Pane::Details) {
        ui.spacing_mut().item_spacing.x = 14.0;
        ui.columns_const(|[left, right]| {
            settings::polarization(left, overlay, settings::Ruled::World);
            revolutions::strength(right, overlay);
        });
    } else {
        ui.add_space(2.0);
        settings::polarization(ui, overlay, settings::Ruled::World);
        revolutions::strength(ui, overlay);
    }
}

fn strip(ui: &mut Ui, overlay: &Overlay) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 18.0;
        let room = vec2(ui.available_width() - icon_button::side(ui) - 18.0, 40.0);
        ui.allocate_ui(room, |ui| {
            ui.columns_const(|[counts, left, right]| {
                counts.add_space(2.0);
                status::show(counts, overlay);
                settings::polarization(left, overlay, settings::Ruled::World);
                revolutions::strength(right, overlay);
            });
        });
        if let Some(card) = &Panels::of(overlay).side {
            sidebar::details_button(ui, overlay, card);
        }
    });
}

fn details(ui: &mut Ui, overlay: &Overlay) {
    widgets::section(ui, "Revolutions", |ui| revolutions::list(ui, overlay));
    widgets::section(ui, "Rule", |ui| {
        settings::rule(ui, overlay, settings::Ruled::World)
    });
    widgets::section(ui, "Persuasion", |ui| {
        settings::persuasion(ui, overlay, settings::Ruled::World)
    });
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
    for (preset, label, explanation) in PRESETS {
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
