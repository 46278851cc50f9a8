//! The card beside the board: the few things that are always at hand, and the rest, one click away.

use bevy_egui::egui::{self, Ui, vec2};

use super::{
    briefing, chart, compare, editor,
    game::Game,
    icon_button::{Emphasis, IconButton},
    lab,
    layout::Form,
    revolutions, scoreboard, settings, status,
    theme::FINGER,
    widgets,
};
use crate::{
    app::{command::Command, mode::Mode, modes::preset_world},
    scenario::demos,
    sim::Preset,
};

fn details_title(mode: Mode) -> &'static str {
    match mode {
        Mode::Sandbox | Mode::Tides => "Rules and world",
        Mode::Campaign => "Briefing",
        Mode::Duel => "Players and rules",
        Mode::Lab => "Sweep",
        Mode::Editor => "Goals and budget",
    }
}

fn with_fold<R>(context: &egui::Context, game: &Game, with: impl FnOnce(&mut bool) -> R) -> R {
    // The lab is nothing without its details.
    let starts_open = game.mode() == Mode::Lab;
    widgets::remembering(
        context,
        ("unfolded", game.mode()),
        |chosen: &mut Option<bool>| with(chosen.get_or_insert(starts_open)),
    )
}

pub fn is_unfolded(context: &egui::Context, game: &Game) -> bool {
    with_fold(context, game, |is_open| *is_open)
}

/// All of it in one card, for a wide window.
pub fn show(ui: &mut Ui, game: &Game) {
    let context = ui.ctx().clone();
    let mode = game.mode();
    at_hand(ui, game);
    if matches!(mode, Mode::Sandbox | Mode::Duel) {
        with_fold(&context, game, |is_open| {
            widgets::fold(ui, details_title(mode), is_open)
        });
        if !is_unfolded(&context, game) {
            return;
        }
    }
    ui.separator();
    details(ui, game);
}

/// What is at hand on a phone, with the button that brings the details.
pub fn summary(ui: &mut Ui, game: &Game) {
    ui.horizontal_top(|ui| {
        let width = ui.available_width() - FINGER - ui.spacing().item_spacing.x;
        ui.allocate_ui(vec2(width, 0.0), |ui| {
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 4.0;
                at_hand(ui, game);
            });
        });
        with_fold(&ui.ctx().clone(), game, |is_open| {
            let title = details_title(game.mode());
            let button = IconButton::new(widgets::caret(*is_open), title).with(Emphasis::Open);
            *is_open ^= ui.add(button).on_hover_text(title).clicked();
        });
    });
}

fn at_hand(ui: &mut Ui, game: &Game) {
    match game.mode() {
        Mode::Sandbox => {
            status::show(ui, game);
            dials(ui, game);
            if game.grid().direction.clip.compare.is_some() {
                compare::in_sandbox(ui, game);
            }
        }
        Mode::Tides => {}
        Mode::Campaign => briefing::summary(ui, game),
        Mode::Duel => scoreboard::summary(ui, game),
        Mode::Lab => lab::summary(ui, game),
        Mode::Editor => editor::summary(ui, game),
    }
}

fn dials(ui: &mut Ui, game: &Game) {
    match Form::of(ui.ctx()) {
        Form::Wide => {
            ui.add_space(2.0);
            settings::polarization(ui, game);
            revolutions::strength(ui, game);
        }
        Form::Narrow => {
            ui.spacing_mut().item_spacing.x = 14.0;
            ui.columns_const(|[left, right]| {
                settings::polarization(left, game);
                revolutions::strength(right, game);
            });
        }
    }
}

pub fn details(ui: &mut Ui, game: &Game) {
    match game.mode() {
        Mode::Sandbox => sandbox(ui, game),
        Mode::Tides => {}
        Mode::Campaign => briefing::details(ui, game),
        Mode::Duel => scoreboard::details(ui, game),
        Mode::Lab => lab::show(ui, game),
        Mode::Editor => editor::details(ui, game),
    }
}

fn sandbox(ui: &mut Ui, game: &Game) {
    widgets::section(ui, "Revolutions", |ui| revolutions::list(ui, game));
    widgets::section(ui, "Rule", |ui| settings::rule(ui, game));
    widgets::section(ui, "Persuasion", |ui| settings::persuasion(ui, game));
    widgets::section(ui, "Size, edges and start", |ui| settings::world(ui, game));
    widgets::section(ui, "Chart", |ui| chart::show(ui, game));
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        game.button(ui, Command::ToggleComparison);
        game.button(ui, Command::MakeLevel);
        let back = Command::SwitchTo(Mode::Editor);
        if game.allows(&back) {
            game.button(ui, back);
        }
    });
    match &game.grid().about.title {
        Some(title) => widgets::note(ui, format!("{title}. Start another world:")),
        None => widgets::note(ui, "Start another world"),
    };
    ui.horizontal_wrapped(|ui| worlds(ui, game));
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
