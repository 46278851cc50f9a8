//! The card that hands a match to a friend, and those that say how a game and a match ended.

use bevy_egui::egui::{Button, Response, RichText, Ui};

use super::{
    game, ledger, mover, own_side,
    rivals::{self, Rival},
};
use crate::{
    app::{
        command::{
            Command, DuelCommand, GameCommand, LinkCommand, MapDuelCommand, Opponent, Pane,
            PaneCommand, PlaybackCommand, RunCommand, SelectionCommand,
        },
        modes::{
            campaign::Stars,
            game::Table,
            map_duel::{Mover, Sideline, awaits_next_game, ladder},
        },
        sharing::Sharing,
        simulation::Playback,
        ui::{
            art::{self, Picture},
            duel::side_colour,
            form::{self, Form},
            overlay::Overlay,
            results::{GameCard, button_row, sentence},
            theme, widgets,
        },
    },
    game::{
        Game, Side, Skill, Turn,
        map_duel::{BetterMove, Decider, MapDuel, Outcome, Points, TURNS},
    },
    paint::Art,
    words::grouped,
};

pub fn card(overlay: &Overlay) -> Option<GameCard> {
    let table: &Table<MapDuel> = overlay.get();
    let colours = overlay.colours();
    match table.turn() {
        Turn::Over if table.shows_result => {
            let ink = table
                .leader()
                .map_or(colours.ink, |side| side_colour(colours, side));
            let headline = match (table.leader(), own_side(overlay)) {
                (Some(winner), Some(own)) => {
                    let [won, lost] = [own, own.other()].map(|side| table.games_won_by(side));
                    let verb = if winner == own { "win" } else { "lose" };
                    format!("You {verb}, {won} to {lost}")
                }
                _ => table.verdict(),
            };
            let picture = match table.leader() {
                Some(side) if mover(overlay, side) == Mover::Here => Picture::of(Art::Trophy, ink),
                Some(side) => Picture::of(Art::Capital, side_colour(colours, side)),
                None => Picture::of(Art::Swords, ink),
            };
            Some(GameCard::new(headline, ink, result).with(picture))
        }
        Turn::Awaiting(side)
            if mover(overlay, side) == Mover::Friend
                && !overlay.get::<Sideline>().has_moves_to_land() =>
        {
            Some(GameCard::new(
                "Over to your friend",
                colours.accent,
                hand_over,
            ))
        }
        Turn::Running
            if awaits_next_game(table, overlay.get())
                && !overlay.get::<Playback>().is_playing() =>
        {
            let number = table.outcomes.len();
            let (headline, ink) = match table.outcomes.last()?.winner {
                Some(side) if own_side(overlay) == Some(side) => {
                    (format!("You win game {number}"), side_colour(colours, side))
                }
                Some(side) => (
                    format!("{} wins game {number}", rivals::name(overlay, side)),
                    side_colour(colours, side),
                ),
                None => (format!("Game {number} is a draw"), colours.ink),
            };
            Some(GameCard::new(headline, ink, between_games).with(Picture::of(Art::Standard, ink)))
        }
        _ => None,
    }
}

fn deciding_move(overlay: &Overlay, outcome: &Outcome) -> Option<String> {
    if outcome.points.blue == outcome.points.red {
        let [blue, red] = [outcome.census.blue, outcome.census.red].map(grouped);
        return Some(format!(
            "With equal points, cells decide: {blue} blue to {red} red."
        ));
    }
    let Decider {
        side, play, turn, ..
    } = outcome.decider?;
    let played = format!(
        "{} {} in turn {turn}",
        rivals::owner(overlay, side),
        play.card
    );
    Some(match outcome.winner == Some(side) {
        true if turn == TURNS => format!("{played} won it with the last move."),
        true => format!("{played} decided it."),
        false => format!("{played} was the mistake that decided it."),
    })
}

/// Why the last game ended so, and what its loser could have done.
fn review(ui: &mut Ui, overlay: &Overlay) {
    if !form::is_small(ui.ctx()) {
        rivals::remark(ui, overlay);
        ledger::show(ui, overlay);
    }
    let last = game(overlay).outcomes.last();
    if let Some(words) = last.and_then(|last| deciding_move(overlay, last)) {
        sentence(ui, words);
    }
    if let Some(better) = overlay.get::<Sideline>().review.better_move {
        let BetterMove {
            side,
            turn,
            play,
            points,
        } = better;
        let better = format!("{} at the gold ring in turn {turn}", play.card);
        let score = format!("{} to {}", points.of(side), points.of(side.other()));
        let words = if points.lead_of(side) > 0 {
            format!("A {better} could have won, {score}.")
        } else {
            format!("One move alone would not have won. A {better} comes closest: {score}.")
        };
        sentence(ui, RichText::new(words).color(theme::accent(ui)));
        if overlay.allows(MapDuelCommand::RetryTurn) {
            overlay.button(ui, MapDuelCommand::RetryTurn);
            if own_side(overlay).is_some() {
                let price = "A retry can earn only one star.";
                sentence(ui, RichText::new(price).small().weak());
            }
        }
    }
}

fn between_games(ui: &mut Ui, overlay: &Overlay) {
    let game = game(overlay);
    let Some(outcome) = game.outcomes.last() else {
        return;
    };
    let Points { blue, red } = outcome.points;
    let standing = match game.leader() {
        Some(side) if own_side(overlay) == Some(side) => "You need one more game".to_owned(),
        Some(side) => format!("{} needs one more game", rivals::name(overlay, side)),
        None if game.outcomes.len() > 1 => "The next game decides".to_owned(),
        None => "The match is level".to_owned(),
    };
    sentence(ui, format!("Blue {blue}, red {red}. {standing}."));
    review(ui, overlay);
    overlay.control(
        ui,
        widgets::main_button(ui, "Next game"),
        PlaybackCommand::Play,
    );
    let next = format!(
        "{} opens, with a new hand and new coins.",
        game.next_opener()
    );
    sentence(ui, RichText::new(next).weak());
    if let Some(loser) = outcome.winner.map(Side::other)
        && matches!(mover(overlay, loser), Mover::Computer(skill) if skill != Skill::Hard)
    {
        let harder = DuelCommand::SetPlayer(loser, Some(Skill::Hard));
        overlay.control(ui, Button::new("Make the computer play hard"), harder);
    }
}

fn hand_over(ui: &mut Ui, overlay: &Overlay) {
    if Form::of(ui.ctx()) != Form::Upright {
        super::score::summary(ui, overlay);
    }
    sentence(
        ui,
        "Send your move in any chat, and paste what they send back. The match waits in My worlds.",
    );
    let (label, hand_out) = match overlay.get::<Sharing>() {
        Sharing { can_send: true, .. } => ("Send your move", LinkCommand::OfferWays),
        _ => ("Copy your move", LinkCommand::Share),
    };
    overlay.control(ui, widgets::main_button(ui, label), hand_out);
    overlay.control(
        ui,
        Button::new("Paste their reply"),
        SelectionCommand::AskForPaste,
    );
    let another = PaneCommand::Toggle(Pane::Lobby);
    button_row(
        ui,
        overlay,
        [
            (PaneCommand::Toggle(Pane::Shelf).into(), "My worlds"),
            (another.into(), "Another match"),
        ],
    );
}

/// After a win over the computer: the map's stars, and the way to the next ones. It gives the button, if there is one.
fn next_rung(ui: &mut Ui, overlay: &Overlay) -> Option<Response> {
    let game = game(overlay);
    let rival = own_side(overlay)
        .filter(|&own| game.leader() == Some(own))?
        .other();
    let Mover::Computer(skill) = mover(overlay, rival) else {
        return None;
    };
    let stars: &Stars = overlay.get();
    let earned = stars.progress.stars(&game.map().stars_name());
    art::stars(ui, overlay, earned);
    if let Some(&harder) = Skill::ALL
        .iter()
        .find(|&&skill| ladder::stars_for(skill) > earned)
    {
        let words = format!(
            "Beat {} on this map for another star.",
            Rival::of(harder).name
        );
        sentence(ui, RichText::new(words).weak());
    }
    // Whoever has not lost a game is ready for the next rival.
    let step = usize::from(game.games_won_by(rival) == 0 && skill != Skill::Hard);
    let rungs = Skill::ALL
        .iter()
        .copied()
        .skip_while(|&other| other != skill);
    let (skill, map) = rungs
        .skip(step)
        .find_map(|skill| Some((skill, ladder::next_map(game.map(), skill, stars)?)))?;
    let label = format!("Next: {} on {}", Rival::of(skill).name, map.title);
    let button = ui.add(widgets::main_button(ui, &label));
    if button.clicked() {
        overlay.send(DuelCommand::SetPlayer(rival, Some(skill)));
        overlay.send(MapDuelCommand::NewMatch(map, Opponent::AtHand));
    }
    Some(button)
}

fn result(ui: &mut Ui, overlay: &Overlay) {
    let game = game(overlay);
    let scores = game
        .outcomes
        .iter()
        .map(|outcome| format!("{}–{}", outcome.points.blue, outcome.points.red));
    sentence(
        ui,
        format!(
            "{} – {}: {}",
            rivals::subject(overlay, Side::Blue),
            rivals::subject(overlay, Side::Red),
            scores.collect::<Vec<_>>().join(",  ")
        ),
    );
    review(ui, overlay);
    if game
        .outcomes
        .last()
        .is_some_and(|last| last.decider.is_some())
    {
        overlay.button(ui, MapDuelCommand::WatchDecider);
    }
    let rematch = (RunCommand::Restart.into(), "Rematch");
    let share = (
        LinkCommand::OfferWays.into(),
        if game.seat().is_some() {
            "Send the result"
        } else {
            "Share"
        },
    );
    let [(main, label), other]: [(Command, &str); 2] = if game.seat().is_some() {
        [share, rematch]
    } else {
        [rematch, share]
    };
    if next_rung(ui, overlay).is_none() {
        overlay.control(ui, widgets::main_button(ui, label), main);
    } else {
        overlay.control(ui, Button::new(label), main);
    }
    let clip = (GameCommand::ExportGame.into(), "Clip");
    button_row(
        ui,
        overlay,
        [
            other,
            clip,
            (PaneCommand::Toggle(Pane::Lobby).into(), "Maps"),
            (GameCommand::CloseResult.into(), "Close"),
        ],
    );
}
