//! The card over the board before a game, in a pause, at dawn and at the end.

use bevy_egui::egui::{self, Align, Button, Layout, Rect, RichText, Ui};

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
        panes::Panes,
        simulation::Playback,
        ui::{
            fonts, icons,
            overlay::{Overlay, shortcut_text},
            results::{button_row, card},
            theme::colour,
            touch, widgets,
        },
    },
    game::tides::{Date, Pace, Status, Tides},
    words::grouped,
};

pub fn show(context: &egui::Context, overlay: &Overlay, board: Rect) {
    let table: &Table<Tides> = overlay.get();
    let tides = table.referee.game();
    let colours = overlay.colours();
    if overlay.get::<Playback>().is_playing() || !overlay.get::<Panes>().leaves_board_clear() {
        return;
    }
    match tides.status() {
        Status::Running if !table.has_begun() => {
            card(context, board, "Tides", colours.blue, |ui| {
                start(ui, overlay, tides)
            });
        }
        Status::Running => card(context, board, "Paused", colours.ink, |ui| {
            pause(ui, overlay, tides)
        }),
        Status::Choosing(offer) => card(context, board, "Dawn", colours.accent, |ui| {
            ui.label(format!(
                "You have held through night {}. Take a boon.",
                tides.period().number - 1
            ));
            boons::offer(ui, overlay, offer);
            boons::held(ui, overlay);
        }),
        Status::Over if table.shows_result => {
            let score = grouped(tides.score());
            card(context, board, &score, colours.accent, |ui| {
                result(ui, overlay, table)
            });
        }
        Status::Over => {}
    }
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

fn start(ui: &mut Ui, overlay: &Overlay, tides: &Tides) {
    let colours = overlay.colours();
    let options = tides.options();
    ui.weak("Hold your ground through ever harder nights.");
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
            widgets::marked(ui, mark, RichText::new(touch::worded(text)).size(15.0));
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

fn pause(ui: &mut Ui, overlay: &Overlay, tides: &Tides) {
    ui.weak("Arrows or WASD aim, and Enter strikes.");
    if !score_counts(overlay.get()) {
        widgets::note(
            ui,
            "This is a copy of a game, so its score cannot be a best.",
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

fn result(ui: &mut Ui, overlay: &Overlay, table: &Table<Tides>) {
    let tides = table.referee.game();
    let summary = tides.summary();
    let pace = match summary.options.pace {
        Pace::Normal => "",
        Pace::Slow => ", at the slower pace",
    };
    ui.label(format!(
        "You held for {}, to {}{pace}.",
        summary.time(),
        tides.period_name().to_lowercase()
    ));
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
        [other_game, watch, save, (LinkCommand::Share.into(), "Link")],
    );
}
