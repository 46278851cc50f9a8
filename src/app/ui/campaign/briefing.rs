//! The card beside a level: its goals, the budget and the stars.

use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui};

use crate::{
    app::{
        command::{GameCommand, LevelCommand, RunCommand},
        mode::Mode,
        modes::{
            campaign::{LevelControls, Stars, stars_text},
            game::{Held, Table},
        },
        simulation::Playback,
        ui::{
            art::Picture, dial, fonts, form, icons, lobby, overlay::Overlay, panels::Prompt,
            settings, theme, widgets,
        },
    },
    game::{Attempt, LevelOrigin, Spent, Standing, Verdict, campaign},
    paint::Art,
    scenario::level::{Challenge, Dial},
    sim::BuiltInGround,
    words::grouped,
};

/// The standing on the board, which may have been rewound.
fn shown_standing<'w>(overlay: &Overlay<'w>) -> &'w Standing {
    overlay
        .get::<Table<Attempt>>()
        .standing_at(overlay.grid().world().generation())
}

fn has_choice_of_moves(attempt: &Attempt) -> bool {
    attempt.rules().lines.len() + usize::from(attempt.rules().strikes.is_some()) > 1
}

pub fn prompt(overlay: &Overlay) -> Option<Prompt> {
    let attempt: &Attempt = overlay.get::<Table<Attempt>>();
    let playback: &Playback = overlay.get();
    let has_moved = overlay.grid().replay().moment().applied() > 0;
    let board = overlay.grid().replay();
    let lines = overlay
        .get::<LevelControls>()
        .in_hand(attempt, board)
        .map(|place| attempt.rules().lines[place]);
    let strikes = attempt.rules().strikes.as_ref();
    let has_struck = strikes.is_some_and(|strikes| attempt.strikes_left(board) < strikes.count);
    let drag = lines.map(|lines| {
        let once = if lines.count == 1 { " once," } else { "" };
        // With one kind of move there are no buttons to count them.
        let name = if lines.count > 1 && !has_choice_of_moves(attempt) {
            format!("{} × {}", lines.name(), attempt.lines_left(&lines, board))
        } else {
            lines.name()
        };
        match name {
            name if has_moved && !playback.is_playing() => {
                format!("{name}: up to {} cells, now or after Play", lines.length)
            }
            name => format!("{name}: drag{once} up to {} cells", lines.length),
        }
    });
    let text = match (attempt.moves_left(board), has_moved) {
        _ if shown_standing(overlay).verdict.stars() > 0 && attempt.chosen.is_finale() => {
            "The land rises"
        }
        _ if shown_standing(overlay).verdict.stars() > 0 => "Solved",
        _ if shown_standing(overlay).verdict != Verdict::Open => "Rewind, or restart to play again",
        _ if playback.is_playing() && playback.haste > 1.0 => "Hurrying to the result…",
        (0, _) if playback.is_playing() => return None,
        (0, false) if attempt.rules().strikes.is_none() => {
            "Set the briefing’s controls, and press Play"
        }
        (0, _) => "Press Play",
        _ if let Some(drag) = &drag => drag,
        _ if overlay.get::<Held>().is_some() => "Tap it again to strike",
        (_, false) => "Click to strike, now or while it plays",
        (_, true) if has_struck => "Strike again, or let it play",
        (_, true) => "Click to strike, or let it play",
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
        story(ui, overlay, attempt);
        ui.separator();
    }
    super::goals::show(ui, attempt, shown_standing(overlay));
    budget(ui, overlay, attempt);
    if has_choice_of_moves(attempt) {
        moves_in_hand(ui, overlay, attempt);
    }
}

pub fn details(ui: &mut Ui, overlay: &Overlay) {
    let attempt: &Attempt = overlay.get::<Table<Attempt>>();
    if !form::has_room_on_left(ui.ctx()) {
        widgets::start_at_top(ui, attempt.chosen.place());
    }
    controls(ui, overlay, attempt);
    // On a phone only the first lines are in sight. The story comes first, unless the summary has it.
    let has_buttons_first = form::is_small(ui.ctx());
    if !has_room_for_story(ui) {
        story(ui, overlay, attempt);
    }
    if has_buttons_first {
        buttons(ui, overlay, attempt);
    }
    best(ui, overlay, attempt);
    // A draft has none until it has been won.
    if attempt.chosen.origin != LevelOrigin::Draft {
        challenges(ui, attempt, Spent::of(overlay.grid().replay()));
    }
    if !has_buttons_first {
        ui.add_space(2.0);
        buttons(ui, overlay, attempt);
    }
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
            } else if form::is_small(ui.ctx()) {
                lobby::icon(ui, overlay);
            } else {
                lobby::button(ui, overlay);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(RichText::new(title).heading()).wrap());
            });
        });
    });
}

/// She tells each level's story, and gives its hint.
pub fn guide(overlay: &Overlay) -> Picture {
    Picture::of(Art::Rebel, overlay.colours().blue)
}

fn story(ui: &mut Ui, overlay: &Overlay, attempt: &Attempt) {
    if let Some(description) = &attempt.chosen.scenario.description {
        // Another author's words stay as they were written.
        let worded = form::worded(ui.ctx(), description);
        match attempt.chosen.origin {
            LevelOrigin::Campaign(_) if !has_room_for_story(ui) => drop(ui.weak(worded)),
            LevelOrigin::Campaign(_) if form::is_small(ui.ctx()) => {
                ui.horizontal_top(|ui| {
                    guide(overlay).show(ui, 36.0);
                    ui.add(egui::Label::new(RichText::new(worded).weak()).wrap());
                });
            }
            LevelOrigin::Campaign(_) => guide(overlay).say(ui, &worded),
            LevelOrigin::File | LevelOrigin::Draft => drop(ui.weak(description)),
        }
    }
}

/// A button for each kind of move, where there is more to it than strikes.
fn moves_in_hand(ui: &mut Ui, overlay: &Overlay, attempt: &Attempt) {
    let board = overlay.grid().replay();
    let in_hand = overlay.get::<LevelControls>().in_hand(attempt, board);
    let rules = attempt.rules();
    let strikes = rules
        .strikes
        .map(|_| (None, "Strike".to_owned(), attempt.strikes_left(board)));
    let lines = rules
        .lines
        .iter()
        .enumerate()
        .map(|(place, lines)| (Some(place), lines.name(), attempt.lines_left(lines, board)));
    ui.horizontal_wrapped(|ui| {
        // So that four kinds share one row.
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for (place, name, left) in strikes.into_iter().chain(lines) {
            let button =
                Button::new(format!("{name} × {left}")).selected(place == in_hand && left > 0);
            let ground = place.and_then(|place| BuiltInGround::named(rules.lines[place].ground));
            let mut response = ui.add_enabled(left > 0, button);
            if let Some(ground) = ground {
                response = response.on_hover_text(&ground.description);
            }
            if response.clicked() {
                overlay.send(LevelCommand::TakeInHand(place));
            }
        }
    });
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
        if strikes.strength > 0 && attempt.strikes_left(overlay.grid().replay()) > 0 {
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

fn best(ui: &mut Ui, overlay: &Overlay, attempt: &Attempt) {
    let progress = &overlay.get::<Stars>().progress;
    let stars = |place: usize| progress.stars(campaign::levels()[place].name);
    if let Some(stars @ 1..) = attempt.chosen.place().map(stars) {
        ui.colored_label(
            theme::accent(ui),
            format!("Your best: {}", stars_text(stars)),
        );
    }
}

fn challenges(ui: &mut Ui, attempt: &Attempt, spent: Spent) {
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
        .map(|challenge| match challenge {
            Challenge::Length(_) if spent.length > 0 => format!("{challenge} ({})", spent.length),
            _ => challenge.to_string(),
        })
        .zip(met)
        .zip(&attempt.rules().stars)
        .map(|((text, is_met), challenge)| {
            let is_lit = matches!(challenge, Challenge::Lantern(cell) if attempt.standing().lit.contains(cell));
            (text, is_met || is_lit && verdict == Verdict::Open)
        });
    let win = ("Win".to_owned(), verdict.stars() > 0);
    let star = |(text, is_met)| {
        egui::WidgetText::from(if is_met {
            RichText::new(format!("★ {text}")).color(theme::accent(ui))
        } else {
            RichText::new(format!("☆ {text}")).weak()
        })
    };
    let stars: Vec<_> = [win].into_iter().chain(challenges).map(star).collect();
    if form::is_small(ui.ctx()) {
        return widgets::in_rows(ui, stars);
    }
    for star in stars {
        ui.label(star);
    }
}

fn buttons(ui: &mut Ui, overlay: &Overlay, attempt: &Attempt) {
    let hint = &attempt.rules().hint;
    let shows_hint = overlay.get::<LevelControls>().shows_hint;
    ui.horizontal_wrapped(|ui| {
        // So that all four share one row. A finger needs the wider ones.
        if !form::has_large_targets(ui.ctx()) {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 6.0;
        }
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
            let has_moved = !overlay.get::<Table<Attempt>>().referee.moves().is_empty();
            ui.add_enabled_ui(has_moved, |ui| {
                let label = if form::is_small(ui.ctx()) {
                    "Take back"
                } else {
                    GameCommand::TakeBackMove.help().label
                };
                overlay.control(ui, Button::new(label), GameCommand::TakeBackMove)
            });
        }
        if shown_standing(overlay).verdict == Verdict::Open {
            overlay.button(ui, LevelCommand::SkipToEnd);
        }
    });
    if shows_hint {
        guide(overlay).say(ui, hint);
    }
}
