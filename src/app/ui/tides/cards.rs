//! The card beside the board before a game, in a pause, at dawn and at the end.

use bevy_egui::egui::{Align, Button, Layout, RichText, Ui};

use super::boons;
use crate::{
    app::{
        command::{
            Command, Draw, GameCommand, LinkCommand, Pane, PaneCommand, PlaybackCommand,
            RunCommand, TidesCommand,
        },
        modes::{
            game::Table,
            tides::{Records, score_counts},
        },
        simulation::Playback,
        ui::{
            fonts, form, icons,
            overlay::{Overlay, shortcut_text},
            results::{GameCard, button_row, sentence},
            theme::colour,
            widgets,
        },
    },
    game::tides::{Date, Pace, Status, Tides},
    words::grouped,
};

pub fn card(overlay: &Overlay) -> Option<GameCard> {
    let table: &Table<Tides> = overlay.get();
    let colours = overlay.colours();
    if overlay.get::<Playback>().is_playing() {
        return None;
    }
    Some(match game(overlay).status() {
        Status::Running if !table.has_begun() => GameCard::new("Tides", colours.blue, start),
        Status::Running => GameCard::new("Paused", colours.ink, pause),
        Status::Choosing(_) => GameCard::new("Dawn", colours.accent, dawn),
        Status::Over if table.shows_result => {
            GameCard::new(grouped(game(overlay).score()), colours.accent, result)
        }
        Status::Over => return None,
    })
}

fn game<'w>(overlay: &Overlay<'w>) -> &'w Tides {
    overlay.get::<Table<Tides>>().referee.game()
}

fn dawn(ui: &mut Ui, overlay: &Overlay) {
    let tides = game(overlay);
    let Status::Choosing(offer) = tides.status() else {
        return;
    };
    sentence(
        ui,
        format!(
            "You have held through night {}. Take a boon.",
            tides.period().number - 1
        ),
    );
    boons::offer(ui, overlay, offer);
    boons::held(ui, overlay);
}

fn main_button(ui: &mut Ui, overlay: &Overlay, label: &str, command: impl Into<Command>) {
    let command = command.into();
    let label = match shortcut_text(ui.ctx(), &command).as_str() {
        "" => label.to_owned(),
        key => format!("{label}  ({key})"),
    };
    overlay.control(ui, widgets::main_button(ui, &label), command);
}

fn pace_button(ui: &mut Ui, overlay: &Overlay, pace: Pace) {
    let other = match pace {
        Pace::Normal => Pace::Slow,
        Pace::Slow => Pace::Normal,
    };
    let button =
        Button::new(TidesCommand::SetPace(Pace::Slow).help().label).selected(pace == Pace::Slow);
    overlay.control(ui, button, TidesCommand::SetPace(other));
}

/// The score to beat, at this game's pace and on its day.
fn best(overlay: &Overlay, tides: &Tides) -> Option<String> {
    let options = tides.options();
    let bests = &overlay.get::<Records>().bests;
    let (name, score) = match options.daily {
        Some(date) => (format!("Best of {date}"), bests.daily(date, options.pace)?),
        None => ("Best".to_owned(), bests.at(options.pace)?),
    };
    Some(match options.pace {
        Pace::Normal => format!("{name}: {}", grouped(score)),
        Pace::Slow => format!("{name}, slow: {}", grouped(score)),
    })
}

fn start(ui: &mut Ui, overlay: &Overlay) {
    let tides = game(overlay);
    let colours = overlay.colours();
    let options = tides.options();
    sentence(
        ui,
        RichText::new("Hold your ground through ever harder nights.").weak(),
    );
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        for (glyph, ink, text) in [
            (
                icons::CURSOR_CLICK,
                colours.blue,
                "Click deep in red to plant blue.",
            ),
            (
                icons::CROSSHAIR,
                colours.red,
                "Click a red ring to break its raid.",
            ),
            (
                icons::SUN_HORIZON,
                colours.accent,
                "Last until dawn, and take a boon.",
            ),
        ] {
            let mark = RichText::new(glyph)
                .font(fonts::icons(20.0))
                .color(colour(ink));
            widgets::marked(
                ui,
                mark,
                RichText::new(form::worded(ui.ctx(), text)).size(14.0),
            );
        }
    });
    main_button(ui, overlay, "Start", PlaybackCommand::TogglePlay);
    ui.columns_const(|[left, right]| {
        left.vertical_centered_justified(|ui| {
            let is_daily = options.daily.is_some();
            let other = if is_daily { Draw::Random } else { Draw::Daily };
            let button =
                Button::new(TidesCommand::NewGame(Draw::Daily).help().label).selected(is_daily);
            overlay.control(ui, button, TidesCommand::NewGame(other));
        });
        right.vertical_centered_justified(|ui| pace_button(ui, overlay, options.pace));
    });
    let daily = options
        .daily
        .map(|date| format!("Everyone gets this game on {date}."));
    if let Some(note) = best(overlay, tides).or(daily) {
        widgets::note(ui, note);
    }
}

fn pause(ui: &mut Ui, overlay: &Overlay) {
    let tides = game(overlay);
    sentence(
        ui,
        format!(
            "{}, with {} points.",
            tides.period_name(),
            grouped(tides.score())
        ),
    );
    if !form::has_finger(ui.ctx()) {
        sentence(
            ui,
            RichText::new("Arrows or WASD aim, and Enter strikes.").weak(),
        );
    }
    if !score_counts(overlay.get()) {
        sentence(
            ui,
            RichText::new("This is a copy of a game, so its score cannot be a best.")
                .small()
                .weak(),
        );
    }
    boons::held(ui, overlay);
    main_button(ui, overlay, "Go on", PlaybackCommand::TogglePlay);
    ui.columns_const(|[left, right]| {
        left.vertical_centered_justified(|ui| {
            overlay.button(ui, TidesCommand::NewGame(Draw::Random))
        });
        right.vertical_centered_justified(|ui| pace_button(ui, overlay, tides.options().pace));
    });
}

fn result(ui: &mut Ui, overlay: &Overlay) {
    let tides = game(overlay);
    let summary = tides.summary();
    let pace = match summary.options.pace {
        Pace::Normal => "",
        Pace::Slow => ", at the slower pace",
    };
    sentence(
        ui,
        format!(
            "You held for {}, to {}{pace}.",
            summary.time(),
            tides.period_name().to_lowercase()
        ),
    );
    let news = if overlay.get::<Records>().new_bests.of_all_time {
        Some("★ Your best yet")
    } else {
        overlay
            .get::<Records>()
            .new_bests
            .of_the_day
            .then_some("★ Your best today")
    };
    if let Some(news) = news {
        ui.label(
            RichText::new(news)
                .font(fonts::bold(15.0))
                .color(colour(overlay.colours().accent)),
        );
    } else if let Some(best) = best(overlay, tides) {
        ui.weak(best);
    }
    boons::held(ui, overlay);
    main_button(ui, overlay, "Again", RunCommand::Restart);
    let highlight = (TidesCommand::ExportHighlight.into(), "Highlight clip");
    let studio = (PaneCommand::Toggle(Pane::Studio).into(), "Studio");
    button_row(
        ui,
        overlay,
        [
            highlight,
            studio,
            (TidesCommand::CopyResult.into(), "Copy result"),
        ],
    );
    let other_game = if summary.options.daily == Some(Date::today()) {
        (TidesCommand::NewGame(Draw::Random).into(), "Random")
    } else {
        (TidesCommand::NewGame(Draw::Daily).into(), "Daily")
    };
    let watch = (GameCommand::WatchAgain.into(), "Watch");
    let save = (GameCommand::SaveGame.into(), "Save");
    button_row(
        ui,
        overlay,
        [
            other_game,
            watch,
            save,
            (LinkCommand::OfferWays.into(), "Share"),
        ],
    );
}
