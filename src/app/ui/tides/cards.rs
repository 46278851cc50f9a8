//! The card over the board before a game, in a pause, at dawn and at the end.

use bevy_egui::egui::{self, Align, Button, Layout, Rect, RichText, Ui};

use super::boons;
use crate::{
    app::{
        command::{Command, Draw, Pane},
        modes::tides::{Contest, Records},
        panes::Panes,
        simulation::Playback,
        ui::{
            fonts,
            game::{Game, shortcut_text},
            icons,
            results::{button_row, card},
            theme::colour,
            touch, widgets,
        },
    },
    game::tides::{Date, Pace, Stage, Tides},
    words::grouped,
};

pub fn show(context: &egui::Context, game: &Game, board: Rect) {
    let contest: &Contest = game.get();
    let tides = &contest.game;
    let colours = game.colours();
    if game.get::<Playback>().is_playing() || !game.get::<Panes>().leaves_board_clear() {
        return;
    }
    match tides.stage() {
        Stage::Running if !contest.has_begun() => {
            card(context, board, "Tides", colours.blue, |ui| {
                start(ui, game, tides)
            });
        }
        Stage::Running => card(context, board, "Paused", colours.ink, |ui| {
            pause(ui, game, tides)
        }),
        Stage::Choosing(offer) => card(context, board, "Dawn", colours.accent, |ui| {
            ui.label(format!(
                "You have held through night {}. Take a boon.",
                tides.period().number - 1
            ));
            boons::offer(ui, game, offer);
            boons::held(ui, game);
        }),
        Stage::Over if contest.shows_result => {
            let score = grouped(tides.score());
            card(context, board, &score, colours.accent, |ui| {
                result(ui, game, contest)
            });
        }
        Stage::Over => {}
    }
}

fn main_button(ui: &mut Ui, game: &Game, label: &str, command: Command) {
    let label = match shortcut_text(ui.ctx(), &command).as_str() {
        "" => label.to_owned(),
        key => format!("{label}  ({key})"),
    };
    game.control(ui, widgets::main_button(ui, &label), command);
}

fn pace_button(ui: &mut Ui, game: &Game, pace: Pace) {
    let other = match pace {
        Pace::Normal => Pace::Slow,
        Pace::Slow => Pace::Normal,
    };
    let button =
        Button::new(Command::SetPace(Pace::Slow).help().label).selected(pace == Pace::Slow);
    game.control(ui, button, Command::SetPace(other));
}

/// The score to beat, at this game's pace and on its day.
fn best(game: &Game, tides: &Tides) -> Option<String> {
    let options = tides.options();
    let bests = &game.get::<Records>().bests;
    let (name, score) = match options.daily {
        Some(date) => (format!("Best of {date}"), bests.daily(date, options.pace)?),
        None => ("Best".to_owned(), bests.at(options.pace)?),
    };
    Some(match options.pace {
        Pace::Normal => format!("{name}: {}", grouped(score)),
        Pace::Slow => format!("{name}, slow: {}", grouped(score)),
    })
}

fn start(ui: &mut Ui, game: &Game, tides: &Tides) {
    let colours = game.colours();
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
    main_button(ui, game, "Start", Command::TogglePlay);
    ui.columns_const(|[left, right]| {
        left.vertical_centered_justified(|ui| {
            let is_daily = options.daily.is_some();
            let other = if is_daily { Draw::Random } else { Draw::Daily };
            let button = Button::new(Command::NewGame(Draw::Daily).help().label).selected(is_daily);
            game.control(ui, button, Command::NewGame(other));
        });
        right.vertical_centered_justified(|ui| pace_button(ui, game, options.pace));
    });
    let daily = options
        .daily
        .map(|date| format!("Everyone gets this game on {date}."));
    if let Some(note) = best(game, tides).or(daily) {
        widgets::note(ui, note);
    }
}

fn pause(ui: &mut Ui, game: &Game, tides: &Tides) {
    ui.weak("Arrows or WASD aim, and Enter strikes.");
    boons::held(ui, game);
    main_button(ui, game, "Go on", Command::TogglePlay);
    ui.columns_const(|[left, right]| {
        left.vertical_centered_justified(|ui| game.button(ui, Command::NewGame(Draw::Random)));
        right.vertical_centered_justified(|ui| pace_button(ui, game, tides.options().pace));
    });
}

fn result(ui: &mut Ui, game: &Game, contest: &Contest) {
    let tides = &contest.game;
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
    let news = if contest.new_bests.of_all_time {
        Some("★ Your best yet")
    } else {
        contest.new_bests.of_the_day.then_some("★ Your best today")
    };
    if let Some(news) = news {
        ui.label(
            RichText::new(news)
                .font(fonts::bold(15.0))
                .color(colour(game.colours().accent)),
        );
    } else if let Some(best) = best(game, tides) {
        ui.weak(best);
    }
    boons::held(ui, game);
    main_button(ui, game, "Again", Command::Restart);
    button_row(
        ui,
        game,
        [
            (Command::ExportHighlight, None),
            (Command::Toggle(Pane::Studio), None),
            (Command::CopyResult, Some("Copy result")),
        ],
    );
    let other_game = if summary.options.daily == Some(Date::today()) {
        (Command::NewGame(Draw::Random), Some("Random"))
    } else {
        (Command::NewGame(Draw::Daily), Some("Daily"))
    };
    button_row(
        ui,
        game,
        [
            other_game,
            (Command::WatchAgain, Some("Watch")),
            (Command::SaveGame, Some("Save")),
            (Command::Share, Some("Link")),
        ],
    );
}
