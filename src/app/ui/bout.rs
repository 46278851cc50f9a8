//! A duel in the window: whose turn it is, the computer's thinking, the score and the result.

use std::thread::{self, JoinHandle};

use bevy_egui::egui::{self, Ui};
use serde::{Deserialize, Serialize};

use super::{Play, home, modes::Tab, theme};
use crate::{
    game::{
        Skill,
        duel::{self, Moves, Side, Turn},
    },
    paint::Rgb,
    scenario::Scenario,
    sim::{Action, Point, Revolution, Seed},
};

const SPEED: f64 = 8.0;
/// After each move, so that the eye can follow.
const PAUSE_SECONDS: f64 = 0.7;

/// What is remembered of duels.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Duels {
    /// Who plays each side: the computer at some skill, or else a person.
    blue: Option<Skill>,
    red: Option<Skill>,
    unfinished: Option<Moves>,
}

impl Default for Duels {
    fn default() -> Self {
        Self {
            blue: None,
            red: Some(Skill::Normal),
            unfinished: None,
        }
    }
}

impl Duels {
    fn player(&self, side: Side) -> Option<Skill> {
        if side == Side::Blue {
            self.blue
        } else {
            self.red
        }
    }
}

pub struct Bout {
    turn: Turn,
    thinking: Option<JoinHandle<Point>>,
    /// When the next thing may happen by itself.
    waits_until: Option<f64>,
    is_finished: bool,
    shows_result: bool,
}

impl Bout {
    pub fn is_busy(&self) -> bool {
        self.thinking.is_some() || self.waits_until.is_some()
    }
}

fn name(player: Option<Skill>) -> String {
    player.map_or("a person".to_owned(), |skill| {
        format!("the computer, {skill}")
    })
}

impl Play<'_> {
    pub(super) fn start_bout(&mut self) {
        self.take_up(&Moves {
            seed: Seed::random(),
            strikes: Vec::new(),
        });
    }

    /// Goes on with the match that was left, if there is one.
    pub(super) fn return_to_duels(&mut self) {
        match self.duels.unfinished.clone() {
            Some(moves) => self.take_up(&moves),
            None => self.start_bout(),
        }
    }

    fn remember(&mut self, duels: Duels) {
        if duels != self.duels {
            self.store(home::DUELS, &duels);
            self.duels = duels;
        }
    }

    fn take_up(&mut self, moves: &Moves) {
        let Some(recording) = self.toasts.report(moves.recording()) else {
            return;
        };
        if self.enter_game(
            Tab::Duel,
            Scenario {
                title: Some("A duel".to_owned()),
                ..recording.into()
            },
        ) {
            (self.transport.speed, self.session.direction.speed) = (SPEED, Some(SPEED));
            self.modes.bout = Some(Bout {
                turn: Turn::Run,
                thinking: None,
                waits_until: Some(self.now + PAUSE_SECONDS),
                is_finished: false,
                shows_result: false,
            });
            self.conduct_bout();
        }
    }

    /// Going back in a match would show a player the draws to come.
    pub(super) fn is_mid_bout(&self) -> bool {
        self.modes
            .bout
            .as_ref()
            .is_some_and(|bout| !bout.is_finished)
    }

    fn person_to_move(&self) -> Option<Side> {
        let Turn::Place(side) = Turn::of(self.session.world()) else {
            return None;
        };
        (self.is_mid_bout() && self.duels.player(side).is_none()).then_some(side)
    }

    pub(super) fn duel_move_at(&self, cell: Point) -> Option<Revolution> {
        self.person_to_move()
            .filter(|_| duel::may_strike(self.session.world(), cell))
            .map(|side| side.strike(cell))
    }

    fn place_in_duel(&mut self, strike: Revolution) {
        let placed = self.session.act(Action::Strike(strike));
        self.toasts.report(placed);
    }

    pub(super) fn strike_in_duel(&mut self, cell: Point) {
        if let Some(strike) = self.duel_move_at(cell) {
            self.place_in_duel(strike);
        } else if self.person_to_move().is_some() && duel::BOARD.contains(cell) {
            self.toasts
                .tell("The two discs may not overlap. Strike farther away.");
        }
    }

    pub(super) fn conduct_bout(&mut self) {
        if self.modes.bout.is_some() {
            self.take_turns();
            let moves = Moves::of(self.session.replay().script());
            let unfinished = (self.is_mid_bout() && !moves.strikes.is_empty()).then_some(moves);
            self.remember(Duels {
                unfinished,
                ..self.duels
            });
        }
    }

    fn take_turns(&mut self) {
        let (state, world) = (&mut *self.state, self.session.world());
        let Some(bout) = &mut state.modes.bout else {
            return;
        };
        let (turn, now) = (Turn::of(world), state.now);
        if std::mem::replace(&mut bout.turn, turn) != turn {
            bout.shows_result = matches!(turn, Turn::Over(_));
            bout.is_finished |= bout.shows_result;
            (bout.thinking, bout.waits_until) =
                (None, (!bout.is_finished).then_some(now + PAUSE_SECONDS));
        }
        let has_waited = bout.waits_until.take_if(|until| now >= *until).is_some();
        state.transport.is_held = turn != Turn::Run || bout.waits_until.is_some();
        match turn {
            Turn::Run if has_waited => state.transport.play(),
            Turn::Run => {}
            Turn::Over(_) => {
                state.transport.pause();
                let result = duel::result(world);
                self.session
                    .direction
                    .captions
                    .extend(result.map(|result| (duel::LAST_GENERATION, result)));
            }
            Turn::Place(side) => {
                state.transport.pause();
                let Some(skill) = state.duels.player(side) else {
                    return bout.thinking = None;
                };
                let thinking = bout.thinking.get_or_insert_with(|| {
                    let world = world.clone();
                    thread::spawn(move || skill.choose(&world, side))
                });
                if thinking.is_finished()
                    && bout.waits_until.is_none()
                    && let Some(Ok(centre)) = bout.thinking.take().map(JoinHandle::join)
                {
                    self.view.click = Some((crate::paint::Spot::middle_of(centre), now));
                    self.place_in_duel(side.strike(centre));
                    self.take_turns();
                }
            }
        }
    }

    fn side_colour(&self, side: Side) -> Rgb {
        if side == Side::Blue {
            self.colours().blue
        } else {
            self.colours().red
        }
    }

    pub(super) fn duel_prompt(&self) -> (String, Rgb) {
        let world = self.session.world();
        match Turn::of(world) {
            Turn::Place(side) if self.person_to_move().is_some() => (
                format!("{side}’s turn: click to strike"),
                self.side_colour(side),
            ),
            Turn::Place(side) => (format!("{side} is thinking"), self.side_colour(side)),
            _ => (
                duel::result(world).unwrap_or("The world runs".to_owned()),
                self.colours().ink,
            ),
        }
    }

    pub(super) fn scoreboard(&mut self, ui: &mut Ui) {
        self.status(ui);
        self.chart(ui);
        ui.separator();
        let world = self.session.world();
        ui.heading(format!("Round {} of {}", duel::round(world), duel::ROUNDS));
        let mut duels = self.duels.clone();
        for (side, player) in [(Side::Blue, &mut duels.blue), (Side::Red, &mut duels.red)] {
            theme::row(
                ui,
                &format!("{side} is"),
                "It can be changed at any time",
                |ui| {
                    egui::ComboBox::from_id_salt(side)
                        .selected_text(name(*player))
                        .width(170.0)
                        .show_ui(ui, |ui| {
                            for choice in [
                                None,
                                Some(Skill::Easy),
                                Some(Skill::Normal),
                                Some(Skill::Hard),
                            ] {
                                ui.selectable_value(player, choice, name(choice));
                            }
                        })
                },
            );
        }
        self.remember(duels);
        ui.horizontal(|ui| {
            if ui.button("New match").clicked() {
                self.start_bout();
            }
            if !self.is_mid_bout() && ui.button("Export the match").clicked() {
                self.export_game(duel::LAST_GENERATION);
            }
        });
        ui.separator();
        ui.weak(format!(
            "In each round both sides place one disc, and the world runs for {} generations. Inside a disc the living \
             die, and the dead rise in its colour, so aim where the rival is thickest. Discs may not overlap. \
             The larger side at the end wins.",
            duel::ROUND_LENGTH
        ));
    }

    pub(super) fn duel_result(&mut self, context: &egui::Context) {
        let Some(&Bout {
            turn: Turn::Over(winner),
            shows_result: true,
            ..
        }) = self.modes.bout.as_ref()
        else {
            return;
        };
        let (headline, colour) = winner.map_or(("A draw".to_owned(), self.colours().ink), |side| {
            (format!("{side} wins"), self.side_colour(side))
        });
        self.result_card(context, &headline, theme::colour(colour), |play, ui| {
            ui.label(format!(
                "{} blue cells against {} red",
                play.census().blue,
                play.census().red
            ));
            if theme::main_button(ui, "Rematch").clicked() {
                play.start_bout();
            }
            match Self::card_buttons(ui, ["Watch it again", "Export a clip"]) {
                Some(0) => {
                    play.seek(0);
                    play.transport.play();
                }
                Some(_) => play.export_game(duel::LAST_GENERATION),
                None => {}
            }
            match Self::card_buttons(ui, ["Save the match", "Close"]) {
                Some(0) => play
                    .new_output("duel", "toml")
                    .into_iter()
                    .for_each(|path| play.save_to(path)),
                Some(_) => play
                    .modes
                    .bout
                    .iter_mut()
                    .for_each(|bout| bout.shows_result = false),
                None => {}
            }
        });
    }
}
