//! The panel beside a level: its goals, the budget, the stars, and the list of levels.

use bevy_egui::egui::{self, Align, Button, Layout, ProgressBar, RichText, Ui, vec2};

use super::{game::Game, settings, theme::colour, widgets};
use crate::{
    app::{
        command::Command,
        modes::campaign::{Attempt, Stars},
        simulation::Playback,
    },
    game::{GoalStanding, Verdict, campaign},
    scenario::level::{Dial, Goal},
};

pub fn stars_text(earned: u8) -> String {
    (0..3)
        .map(|star| if star < earned { '★' } else { '☆' })
        .collect()
}

fn wanted(goal: &Goal) -> String {
    match (goal.at_least, goal.at_most) {
        (Some(least), Some(most)) if least == most => format!("exactly {least}"),
        (Some(least), Some(most)) => format!("{least} to {most}"),
        (Some(least), None) => format!("{least} or more"),
        (_, Some(0)) => "0".to_owned(),
        (_, most) => format!("{} or fewer", most.unwrap_or(0)),
    }
}

/// The count against what is wanted, and for how long it still has to hold.
fn progress_text(goal: &Goal, progress: GoalStanding, generation: u64) -> String {
    let timing = match goal.hold {
        _ if generation < goal.from => format!(", from generation {}", goal.from),
        2.. if !goal.keep => format!(", held {} of {}", progress.held.min(goal.hold), goal.hold),
        _ => String::new(),
    };
    format!("Now {}, needs {}{timing}", progress.count, wanted(goal))
}

/// What to do next, where the sandbox has its tools.
pub fn prompt(ui: &mut Ui, game: &Game) {
    let attempt: &Attempt = game.get();
    let has_moved = game.grid().replay().moment().applied() > 0;
    let text = match (attempt.strikes_left(game.grid()), has_moved) {
        _ if attempt.is_decided() => "Rewind on the timeline, or press R to play again",
        (0, _) if game.get::<Playback>().is_playing() => "",
        (0, false) if attempt.rules().strikes.is_none() => {
            "Use the controls beside the board, and press Play"
        }
        (0, _) => "Press Play",
        (_, false) => "Click to strike, now or while it plays",
        (_, true) => "Strike again, or let it play",
    };
    ui.centered_and_justified(|ui| {
        ui.label(
            RichText::new(text)
                .size(17.0)
                .color(colour(game.colours().accent)),
        )
    });
}

pub fn show(ui: &mut Ui, game: &Game) {
    let attempt: &Attempt = game.get();
    heading(ui, attempt);
    ui.separator();
    goals(ui, game, attempt);
    ui.separator();
    controls(ui, game, attempt);
    ui.separator();
    challenges(ui, game, attempt);
    ui.add_space(6.0);
    buttons(ui, game, attempt);
    ui.separator();
    level_list(ui, game, attempt);
}

fn heading(ui: &mut Ui, attempt: &Attempt) {
    let title = attempt.scenario.title.as_deref().unwrap_or("A level");
    let title = match attempt.place {
        Some(place) => format!("{}. {title}", place + 1),
        None => title.to_owned(),
    };
    ui.horizontal(|ui| {
        ui.add(egui::Label::new(RichText::new(title).heading()).truncate());
        if attempt
            .place
            .is_some_and(|place| place < campaign::TUTORIAL)
        {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                widgets::note(ui, "Tutorial")
            });
        }
    });
    if let Some(description) = &attempt.scenario.description {
        ui.label(description);
    }
}

fn goals(ui: &mut Ui, game: &Game, attempt: &Attempt) {
    let colours = game.colours();
    let generation = attempt.standing.generation;
    let deadline = attempt.rules().deadline;
    for (goal, &progress) in attempt.rules().goals.iter().zip(&attempt.standing.goals) {
        let (mark, ink) = match (goal.keep, progress.is_met) {
            (true, false) => ("🗙", colours.red),
            (true, true) => ("✔", colours.blue),
            (false, true) => ("✔", colours.accent),
            (false, false) => ("⚑", colours.accent),
        };
        ui.colored_label(colour(ink), format!("{mark} {}", goal.text));
        ui.add_space(-4.0);
        widgets::note(ui, progress_text(goal, progress, generation));
    }
    ui.label(format!("Generation {generation} of {deadline}"));
    ui.add(
        ProgressBar::new(generation as f32 / deadline as f32)
            .corner_radius(4)
            .desired_height(7.0),
    );
}

fn controls(ui: &mut Ui, game: &Game, attempt: &Attempt) {
    let rules = attempt.rules();
    if let Some(strikes) = rules.strikes {
        let left = attempt.strikes_left(game.grid());
        let lasts = strikes
            .lasts
            .map(|lasts| format!(", for {lasts} generations"))
            .unwrap_or_default();
        widgets::row(
            ui,
            "Strikes left",
            "Each click on the board uses one",
            |ui| ui.label(format!("{left} of {}{lasts}", strikes.count)),
        );
        if strikes.strength > 0 {
            let mut strength = attempt.strength;
            let help = Command::SetStrength(strength).help();
            let slider = egui::Slider::new(&mut strength, 0..=strikes.strength);
            if widgets::row(ui, help.label, help.tooltip, |ui| ui.add(slider)).changed() {
                game.send(Command::SetStrength(strength));
            }
        }
    }
    let has = |dials: &[Dial]| dials.iter().any(|dial| rules.settings.contains(dial));
    if has(&[Dial::Polarization]) {
        settings::polarization(ui, game);
    }
    if has(&[Dial::Persuasion, Dial::Tie, Dial::Unpersuaded]) {
        settings::persuasion(ui, game);
    }
    if has(&[Dial::Rule]) {
        settings::rule(ui, game);
    }
}

fn challenges(ui: &mut Ui, game: &Game, attempt: &Attempt) {
    let verdict = attempt.standing.verdict;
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
            ui.colored_label(colour(game.colours().accent), format!("★ {text}"));
        } else {
            ui.weak(format!("☆ {text}"));
        }
        ui.add_space(-4.0);
    }
}

fn buttons(ui: &mut Ui, game: &Game, attempt: &Attempt) {
    let hint = &attempt.rules().hint;
    ui.horizontal(|ui| {
        game.control(ui, Button::new("Retry"), Command::Restart);
        if !hint.is_empty() {
            let command = Command::ToggleHint;
            game.control(
                ui,
                Button::new(command.help().label).selected(attempt.shows_hint),
                command,
            );
        }
        if attempt.standing.verdict.stars() > 0 {
            game.button(ui, Command::ExportWin);
        }
    });
    if attempt.shows_hint {
        ui.weak(hint);
    }
}

fn level_list(ui: &mut Ui, game: &Game, attempt: &Attempt) {
    let levels = campaign::levels();
    let progress = &game.get::<Stars>().progress;
    let total: u8 = levels.iter().map(|level| progress.stars(level.name)).sum();
    widgets::note(ui, format!("Levels: {total} of {} stars", 3 * levels.len()));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding = vec2(5.0, 3.0);
        for (place, level) in levels.iter().enumerate() {
            let earned = progress.stars(level.name);
            let ink = if earned > 0 {
                colour(game.colours().accent)
            } else {
                ui.visuals().weak_text_color()
            };
            let stars = RichText::new(stars_text(earned)).size(11.0).color(ink);
            let button = Button::new(((place + 1).to_string(), egui::Atom::grow(), stars))
                .gap(1.0)
                .min_size(vec2(65.0, 26.0))
                .selected(attempt.place == Some(place))
                .wrap_mode(egui::TextWrapMode::Extend);
            let title = level.scenario.title.as_deref().unwrap_or(level.name);
            let response = ui.add(button).on_hover_text(title);
            response
                .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, title));
            if response.clicked() {
                game.send(Command::StartLevel(place));
            }
        }
    });
}
