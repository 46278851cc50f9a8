//! The card beside a level: its goals, the budget and the stars.

use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui};

use crate::{
    app::{
        command::{GameCommand, LevelCommand, Pane, PaneCommand, RunCommand},
        mode::Mode,
        modes::{campaign::LevelControls, game::Table},
        simulation::Playback,
        ui::{
            dial, fonts, form, icons, numbers, overlay::Overlay, panels::Prompt, settings, theme,
            widgets,
        },
    },
    game::{Attempt, GoalStanding, LevelOrigin, Standing, Verdict, campaign},
    scenario::level::{Dial, Goal},
    words::grouped,
};

fn wanted(goal: &Goal) -> String {
    match (goal.at_least, goal.at_most) {
        (Some(least), Some(most)) if least == most => {
            format!("exactly {}", numbers::with_sign(least))
        }
        (Some(least), Some(most)) => {
            format!(
                "{} to {}",
                numbers::with_sign(least),
                numbers::with_sign(most)
            )
        }
        (Some(least), None) => format!("{} or more", numbers::with_sign(least)),
        (_, Some(0)) => "0".to_owned(),
        (_, most) => format!("{} or fewer", numbers::with_sign(most.unwrap_or(0))),
    }
}

/// The count against what is wanted, and for how long it still has to hold.
fn progress_text(goal: &Goal, progress: GoalStanding, generation: u64) -> String {
    let timing = match goal.hold {
        _ if generation < goal.from => {
            format!("\nIt counts from generation {}", grouped(goal.from))
        }
        2.. if !goal.keep => format!(
            "\nHeld for {} of {} generations",
            progress.held.min(goal.hold),
            goal.hold
        ),
        // The line stays, or the board would move.
        _ if goal.from > 0 => "\nIt counts now".to_owned(),
        _ => String::new(),
    };
    format!(
        "Now {}, needs {}{timing}",
        numbers::with_sign(progress.count),
        wanted(goal)
    )
}

/// The standing on the board, which may have been rewound.
fn shown_standing<'w>(overlay: &Overlay<'w>) -> &'w Standing {
    overlay
        .get::<Table<Attempt>>()
        .standing_at(overlay.grid().world().generation())
}

pub fn prompt(overlay: &Overlay) -> Option<Prompt> {
    let attempt: &Attempt = overlay.get::<Table<Attempt>>();
    let playback: &Playback = overlay.get();
    let has_moved = overlay.grid().replay().moment().applied() > 0;
    let text = match (attempt.strikes_left(overlay.grid().replay()), has_moved) {
        _ if shown_standing(overlay).verdict != Verdict::Open => "Rewind, or restart to play again",
        _ if playback.is_playing() && playback.haste > 1.0 => "It is decided: hurrying to the end",
        (0, _) if playback.is_playing() => return None,
        (0, false) if attempt.rules().strikes.is_none() => {
            "Set the briefing’s controls, and press Play"
        }
        (0, _) => "Press Play",
        (_, false) => "Click to strike, now or while it plays",
        (_, true) => "Strike again, or let it play",
    };
    Some(Prompt {
        text: text.to_owned(),
        ink: overlay.colours().accent,
    })
}

fn has_room_for_story(ui: &Ui) -> bool {
    const TALL_PHONE: f32 = 780.0;
    !form::is_small(ui.ctx()) || ui.ctx().content_rect().height() >= TALL_PHONE
}

pub fn summary(ui: &mut Ui, overlay: &Overlay) {
    let attempt: &Attempt = overlay.get::<Table<Attempt>>();
    heading(ui, overlay, attempt);
    if has_room_for_story(ui) {
        story(ui, attempt);
        ui.separator();
    }
    goals(ui, attempt, shown_standing(overlay));
    budget(ui, overlay, attempt);
}

pub fn details(ui: &mut Ui, overlay: &Overlay) {
    let attempt: &Attempt = overlay.get::<Table<Attempt>>();
    controls(ui, overlay, attempt);
    if !has_room_for_story(ui) {
        story(ui, attempt);
    }
    // A draft has none until it has been won.
    if attempt.chosen.origin != LevelOrigin::Draft {
        challenges(ui, attempt);
    }
    ui.add_space(2.0);
    buttons(ui, overlay, attempt);
}

fn heading(ui: &mut Ui, overlay: &Overlay, attempt: &Attempt) {
    let title = attempt.chosen.name();
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if attempt.chosen.origin == LevelOrigin::Draft {
                overlay.control(
                    ui,
                    Button::new("Edit it"),
                    RunCommand::SwitchTo(Mode::EDITOR),
                );
            } else if !form::has_room_on_left(ui.ctx()) {
                overlay.icon_button(ui, icons::MAP_TRIFOLD, PaneCommand::Toggle(Pane::Map));
            } else if attempt
                .chosen
                .place()
                .is_some_and(|place| place < campaign::TUTORIAL)
            {
                widgets::note(ui, "Tutorial");
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(RichText::new(title).heading()).wrap());
            });
        });
    });
}

fn story(ui: &mut Ui, attempt: &Attempt) {
    if let Some(description) = &attempt.chosen.scenario.description {
        // Another author's words stay as they were written.
        match attempt.chosen.origin {
            LevelOrigin::Campaign(_) => ui.weak(form::worded(ui.ctx(), description)),
            LevelOrigin::File | LevelOrigin::Draft => ui.weak(description),
        };
    }
}

fn goals(ui: &mut Ui, attempt: &Attempt, standing: &Standing) {
    let generation = standing.generation;
    for (goal, &progress) in attempt.rules().goals.iter().zip(&standing.goals) {
        let glyph = match (goal.keep, progress.is_met) {
            (true, false) => icons::X_CIRCLE,
            (true, true) => icons::SHIELD_CHECK,
            (false, true) => icons::CHECK_CIRCLE,
            (false, false) => icons::FLAG,
        };
        ui.horizontal_top(|ui| {
            ui.label(fonts::icon(glyph).color(theme::accent(ui)));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.strong(&goal.text);
                widgets::note(ui, progress_text(goal, progress, generation));
            });
        });
    }
}

/// The time and the strikes that are left.
fn budget(ui: &mut Ui, overlay: &Overlay, attempt: &Attempt) {
    let generation = shown_standing(overlay).generation;
    let deadline = attempt.rules().deadline;
    let line = egui::vec2(ui.available_width(), 20.0);
    ui.allocate_ui_with_layout(line, Layout::left_to_right(Align::Center), |ui| {
        widgets::note(
            ui,
            format!(
                "Generation {} of {}",
                grouped(generation),
                grouped(deadline)
            ),
        );
        if let Some(strikes) = attempt.rules().strikes {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                charges(
                    ui,
                    attempt.strikes_left(overlay.grid().replay()),
                    strikes.count,
                );
            });
        }
    });
    dial::progress(ui, generation as f32 / deadline as f32);
}

/// A bolt for each strike, lit until it is spent. They are laid out from the right.
fn charges(ui: &mut Ui, left: u32, count: u32) {
    const MOST_BOLTS: u32 = 6;
    let explanation = format!("Strikes left: {left} of {count}. Each press on the board uses one.");
    ui.spacing_mut().item_spacing.x = 0.0;
    let bolts = if count > MOST_BOLTS {
        ui.colored_label(theme::accent(ui), format!("{left} of {count}"));
        1
    } else {
        count
    };
    for bolt in (0..bolts).rev() {
        let ink = if bolt < left {
            theme::accent(ui)
        } else {
            ui.visuals().widgets.active.bg_fill
        };
        let bolt = ui.label(
            RichText::new(icons::LIGHTNING)
                .font(fonts::icons(19.0))
                .color(ink),
        );
        bolt.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &explanation));
        bolt.on_hover_text(&explanation);
    }
}

fn controls(ui: &mut Ui, overlay: &Overlay, attempt: &Attempt) {
    let rules = attempt.rules();
    if let Some(strikes) = rules.strikes {
        if strikes.strength > 0 {
            let help = LevelCommand::SetStrength(overlay.get::<LevelControls>().strength).help();
            let dial = dial::Dial {
                label: help.label,
                explanation: help.tooltip,
            };
            let most = strikes.strength;
            if let Some(strength) =
                widgets::edited(&overlay.get::<LevelControls>().strength, |strength| {
                    dial.count(ui, strength, most, most)
                })
            {
                overlay.send(LevelCommand::SetStrength(strength));
            }
        }
        if let Some(lasts) = strikes.lasts {
            widgets::note(ui, format!("A strike lasts for {lasts} generations."));
        }
    }
    let has = |dials: &[Dial]| dials.iter().any(|dial| rules.settings.contains(dial));
    if has(&[Dial::Polarization]) {
        settings::polarization(ui, overlay, settings::Ruled::World);
    }
    if has(&[Dial::Persuasion, Dial::Tie, Dial::Unpersuaded]) {
        settings::persuasion(ui, overlay, settings::Ruled::World);
    }
    if has(&[Dial::Rule]) {
        settings::rule(ui, overlay, settings::Ruled::World);
    }
}

fn challenges(ui: &mut Ui, attempt: &Attempt) {
    let verdict = attempt.standing().verdict;
    let met = if let Verdict::Won(met) = verdict {
        met
    } else {
        [false; 2]
    };
    let challenges = attempt
        .rules()
        .stars
        .iter()
        .map(ToString::to_string)
        .zip(met);
    for (text, is_met) in [("Win".to_owned(), verdict.stars() > 0)]
        .into_iter()
        .chain(challenges)
    {
        if is_met {
            ui.colored_label(theme::accent(ui), format!("★ {text}"));
        } else {
            ui.weak(format!("☆ {text}"));
        }
    }
}

fn buttons(ui: &mut Ui, overlay: &Overlay, attempt: &Attempt) {
    let hint = &attempt.rules().hint;
    let shows_hint = overlay.get::<LevelControls>().shows_hint;
    ui.horizontal_wrapped(|ui| {
        overlay.control(ui, Button::new("Retry"), RunCommand::Restart);
        if !hint.is_empty() {
            let command = LevelCommand::ToggleHint;
            overlay.control(
                ui,
                Button::new(command.help().label).selected(shows_hint),
                command,
            );
        }
        if attempt.standing().verdict.stars() > 0 {
            overlay.control(ui, Button::new("Export the win"), GameCommand::ExportGame);
        } else {
            overlay.button(ui, GameCommand::TakeBackMove);
        }
    });
    if shows_hint {
        ui.weak(hint);
    }
}
