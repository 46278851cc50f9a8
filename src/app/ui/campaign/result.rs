//! How a level ended.

use bevy_egui::egui::{Button, RichText, Ui};

use crate::{
    app::{
        command::{
            Command, DraftCommand, GameCommand, LevelCommand, LinkCommand, Pane, PaneCommand,
            RunCommand,
        },
        mode::Mode,
        modes::{
            campaign::{LevelControls, Stars, Trail},
            game::Table,
        },
        ui::{
            art::{self, Picture},
            form,
            overlay::Overlay,
            results::{GameCard, button_row, sentence},
            widgets,
        },
    },
    game::{Attempt, LevelOrigin, Side, Spent, Verdict, campaign},
    paint::Art,
    scenario::level::Challenge,
    words::{count_of, grouped},
};

const BACK_TO_EDITOR: (Command, &str) =
    (Command::Run(RunCommand::SwitchTo(Mode::EDITOR)), "Edit it");
const LEVELS: (Command, &str) = (Command::Pane(PaneCommand::Toggle(Pane::Lobby)), "Levels");
const CLOSE: (Command, &str) = (Command::Game(GameCommand::CloseResult), "Close");
const PLAY_AGAIN: (Command, &str) = (Command::Run(RunCommand::Restart), "Again");

pub fn card(overlay: &Overlay) -> Option<GameCard> {
    let colours = overlay.colours();
    let attempt: &Table<Attempt> = overlay.get();
    if !attempt.shows_result {
        return None;
    }
    let town = attempt.chosen.towns().first().map(|town| town.art);
    let in_blue = |art| Picture::of(art, colours.blue);
    Some(match attempt.standing().verdict {
        Verdict::Won(_) if attempt.chosen.is_finale() => {
            GameCard::new("The land has risen", colours.accent, win).with(in_blue(Art::Capital))
        }
        Verdict::Won(_) => {
            GameCard::new("You won", colours.accent, win).with(in_blue(town.unwrap_or(Art::Trophy)))
        }
        Verdict::Broken(_) => GameCard::new("You lost", colours.red, loss)
            .with(Picture::of(Art::Captain, colours.red)),
        Verdict::OutOfTime | Verdict::Open => {
            GameCard::new("You lost", colours.red, loss).with(in_blue(Art::Hourglass))
        }
    })
}

/// The player's own figure for what a challenge measures.
fn achieved(overlay: &Overlay, attempt: &Attempt, challenge: Challenge) -> Option<u64> {
    let spent = Spent::of(overlay.grid().replay());
    let standing = attempt.standing();
    match challenge {
        Challenge::By(_) => Some(standing.generation),
        Challenge::Strength(_) => Some(spent.strength),
        Challenge::Strikes(_) => Some(spent.strikes.into()),
        Challenge::Length(_) => Some(spent.length),
        Challenge::AtLeast(_) | Challenge::AtMost(_) => {
            standing.goals.first()?.count.try_into().ok()
        }
        // The world runs on after a win, and polarization with it.
        Challenge::Polarized(_) | Challenge::Lantern(_) => None,
    }
}

fn last_words(ui: &mut Ui, overlay: &Overlay) {
    const GUIDE: &str = "It began with one spark on a fuse. Now the capital is free.";
    if form::is_small(ui.ctx()) {
        return sentence(ui, GUIDE);
    }
    let queen = Picture::of(Art::Queen, overlay.colours().red);
    queen.say(
        ui,
        "I put out every spark you had. And you took my capital with my own fire!",
    );
    super::briefing::guide(overlay).say(ui, GUIDE);
}

fn win(ui: &mut Ui, overlay: &Overlay) {
    let attempt: &Attempt = overlay.get::<Table<Attempt>>();
    let Verdict::Won(met) = attempt.standing().verdict else {
        return;
    };
    if attempt.chosen.origin == LevelOrigin::Draft {
        sentence(ui, "Your moves are now its solution.");
        overlay.main_button(ui, DraftCommand::SaveLevel);
        overlay.button(ui, LinkCommand::OfferWays);
        return button_row(ui, overlay, [PLAY_AGAIN, BACK_TO_EDITOR]);
    }
    art::stars(ui, overlay, attempt.standing().verdict.stars());
    if attempt.chosen.is_finale() {
        last_words(ui, overlay);
    } else if !attempt.rules().idea.is_empty() {
        sentence(ui, RichText::new(&attempt.rules().idea).weak());
    }
    if attempt.chosen.is_finale() {
        let progress = &overlay.get::<Stars>().progress;
        let road = campaign::road();
        let unwon = road
            .clone()
            .filter(|&place| progress.stars_in(place..place + 1) == 0);
        let left = match unwon.count() {
            0 => "You can make levels of your own in the sandbox".to_owned(),
            left => format!("The map has {} still to win", count_of(left, "level")),
        };
        let [total, most] = [progress.stars_in(road.clone()), 3 * road.len()];
        sentence(
            ui,
            RichText::new(format!("You have {total} of {most} stars. {left}.")).weak(),
        );
    }
    for (challenge, is_met) in attempt.rules().stars.iter().zip(met) {
        if !is_met {
            let own = achieved(overlay, attempt, *challenge);
            let own = own.map(|figure| format!(" (you: {})", grouped(figure)));
            sentence(ui, format!("☆ {challenge}{}", own.unwrap_or_default()));
        }
    }
    if let Some(place) = attempt.chosen.place()
        && place + 1 < campaign::levels().len()
    {
        let label = if attempt.chosen.is_finale() {
            "Side chapter"
        } else {
            "Next level"
        };
        overlay.control(
            ui,
            widgets::main_button(ui, label),
            LevelCommand::StartLevel(place + 1),
        );
    }
    let export = (GameCommand::ExportGame.into(), "Export a clip");
    if attempt.chosen.place().is_some() {
        let clip = (export.0, "Clip");
        return button_row(ui, overlay, [PLAY_AGAIN, LEVELS, clip, CLOSE]);
    }
    button_row(ui, overlay, [PLAY_AGAIN, export, CLOSE]);
}

fn loss(ui: &mut Ui, overlay: &Overlay) {
    let attempt: &Attempt = overlay.get::<Table<Attempt>>();
    let generation = grouped(attempt.standing().generation);
    let standing = attempt.standing();
    let taker = |goal| super::towns::taker(overlay, attempt, goal);
    let has_fallen = |goal| taker(goal) == Some(Side::Red);
    sentence(
        ui,
        match standing.verdict {
            Verdict::Broken(_) => format!("It went wrong at generation {generation}."),
            _ if attempt.rules().goals.iter().any(has_fallen) => "Red got there first.".to_owned(),
            _ if let Some(last) = overlay
                .get::<Trail>()
                .last_blue
                .filter(|&last| last + 1 < standing.generation) =>
            {
                format!(
                    "Your last spark went out at generation {}.",
                    grouped(last + 1)
                )
            }
            _ => format!("Time ran out at generation {generation}."),
        },
    );
    for (index, (goal, progress)) in attempt
        .rules()
        .goals
        .iter()
        .zip(&standing.goals)
        .enumerate()
    {
        let is_at_fault = match standing.verdict {
            Verdict::Broken(broken) => broken == index,
            _ => !progress.is_met,
        };
        if is_at_fault {
            let is_town = attempt.chosen.is_about_town(goal);
            let count = match (is_town, goal.keep) {
                (true, false) if has_fallen(goal) => "red took it".to_owned(),
                (true, false) if taker(goal).is_some() => "reached just too late".to_owned(),
                (true, false) => "not reached".to_owned(),
                (true, true) => "it got in".to_owned(),
                (false, _) => super::goals::in_words(goal, progress.count).to_lowercase(),
            };
            sentence(ui, RichText::new(format!("{}: {count}.", goal.text)).weak());
        }
    }
    let again = widgets::main_button(ui, "Try again");
    overlay.control(ui, again, RunCommand::Restart);
    let take_back = (GameCommand::TakeBackMove.into(), "Take back a move");
    match attempt.chosen.origin {
        LevelOrigin::Draft => button_row(ui, overlay, [take_back, BACK_TO_EDITOR]),
        LevelOrigin::File => button_row(ui, overlay, [take_back, CLOSE]),
        LevelOrigin::Campaign(_) => {
            if !overlay.get::<Table<Attempt>>().referee.moves().is_empty() {
                overlay.control(ui, Button::new(take_back.1), take_back.0);
            }
            let hint = (LevelCommand::ToggleHint.into(), "Hint");
            button_row(ui, overlay, [hint, LEVELS, CLOSE]);
            if overlay.get::<LevelControls>().shows_hint {
                super::briefing::guide(overlay).say(ui, &attempt.rules().hint);
            }
        }
    }
}
