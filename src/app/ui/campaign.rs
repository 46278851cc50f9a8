//! Playing a level: the moves, the referee's word, and the progress that is kept.

use bevy_egui::egui::{self, RichText};

use super::{Play, home, modes::Tab, theme};
use crate::{
    game::{
        Referee, Spent, Standing, Verdict,
        campaign::{self, Progress},
    },
    scenario::{Scenario, level::Rules},
    sim::{Action, Point, Revolution},
};

const LEVEL_SPEED: f64 = 14.0;

pub struct Attempt {
    /// Its place in the campaign, unless it is a player's own level.
    pub index: Option<usize>,
    pub scenario: Scenario,
    pub standing: Standing,
    pub strength: u32,
    pub shows_hint: bool,
    referee: Referee,
    shows_result: bool,
}

impl Attempt {
    pub fn rules(&self) -> &Rules {
        &self.referee.level.rules
    }
}

pub fn stars(earned: u8) -> String {
    (0..3)
        .map(|star| if star < earned { '★' } else { '☆' })
        .collect()
}

impl Play<'_> {
    pub(super) fn start_campaign(&mut self) {
        self.reload_progress();
        self.start_numbered_level(self.progress.next_level());
    }

    pub(super) fn start_numbered_level(&mut self, index: usize) {
        self.start_level(campaign::levels()[index].scenario.clone(), Some(index));
    }

    pub(super) fn start_level(&mut self, scenario: Scenario, index: Option<usize>) {
        let Some(level) = scenario.level.clone() else {
            return;
        };
        if self.enter_game(Tab::Campaign, scenario.clone()) {
            self.transport.speed = scenario.recording.direction.speed.unwrap_or(LEVEL_SPEED);
            let strength = level.rules.strikes.map_or(0, |strikes| strikes.strength);
            let (referee, standing) = (Referee::new(level), Standing::default());
            self.modes.attempt = Some(Attempt {
                index,
                scenario,
                standing,
                strength,
                shows_hint: false,
                referee,
                shows_result: false,
            });
            self.judge_attempt();
        }
    }

    /// Begins again, with the strength, the hint, the speed and the view as they are.
    pub(super) fn retry(&mut self) {
        let Some(attempt) = &self.modes.attempt else {
            return;
        };
        let opened = self.session.open(attempt.scenario.recording.clone());
        self.toasts.report(opened);
        self.transport.pause();
    }

    /// Another window may have added to the file.
    fn reload_progress(&mut self) {
        let stored: Progress = self.load(home::PROGRESS);
        self.progress.merge(&stored);
    }

    fn is_decided(&self) -> bool {
        self.modes
            .attempt
            .as_ref()
            .is_some_and(|attempt| attempt.standing.verdict != Verdict::Open)
    }

    /// Why the level does not allow an action now.
    pub(super) fn level_refuses(&self, action: &Action) -> Option<String> {
        let refusal = self
            .modes
            .attempt
            .as_ref()?
            .rules()
            .allows(action, Spent::of(self.session.replay()))
            .err();
        if self.is_decided() {
            Some("This attempt is over. Rewind, or retry.".to_owned())
        } else {
            refusal.map(|why| why.to_string())
        }
    }

    fn strike_for(&self, cell: Point) -> Option<Revolution> {
        let attempt = self.modes.attempt.as_ref()?;
        Some(attempt.rules().strikes?.at(cell, attempt.strength))
    }

    pub(super) fn level_move_at(&self, cell: Point) -> Option<Revolution> {
        self.strike_for(cell)
            .filter(|&strike| self.level_refuses(&Action::Strike(strike)).is_none())
    }

    pub(super) fn strikes_left(&self) -> u32 {
        let budget = self
            .modes
            .attempt
            .as_ref()
            .and_then(|attempt| attempt.rules().strikes);
        budget.map_or(0, |strikes| {
            strikes
                .count
                .saturating_sub(Spent::of(self.session.replay()).strikes)
        })
    }

    pub(super) fn strike_in_level(&mut self, cell: Point) {
        match self.strike_for(cell) {
            Some(strike) if self.act(Action::Strike(strike)) && self.strikes_left() == 0 => {
                self.transport.play()
            }
            Some(_) => {}
            None => self
                .toasts
                .tell("This level has no strikes. Use the controls beside the board."),
        }
    }

    pub(super) fn judge_attempt(&mut self) {
        let Some(attempt) = &mut self.state.modes.attempt else {
            return;
        };
        let Ok(standing) = attempt.referee.standing(self.session.replay()) else {
            return;
        };
        let (verdict, index) = (standing.verdict, attempt.index);
        if std::mem::replace(&mut attempt.standing, standing).verdict == verdict {
            return;
        }
        attempt.shows_result = verdict != Verdict::Open;
        if attempt.shows_result {
            self.transport.pause();
        }
        if let Some(index) = index.filter(|_| verdict.stars() > 0) {
            self.reload_progress();
            self.progress
                .record(campaign::levels()[index].name, verdict.stars());
            let progress = self.progress.clone();
            self.store(home::PROGRESS, &progress);
        }
    }

    pub(super) fn level_prompt(&self) -> &'static str {
        let has_moved = self.session.replay().moment().applied() > 0;
        let has_strikes = self
            .modes
            .attempt
            .as_ref()
            .is_some_and(|attempt| attempt.rules().strikes.is_some());
        match (self.strikes_left(), has_moved) {
            _ if self.is_decided() => "Rewind on the timeline, or press R to play again",
            (0, _) if self.transport.is_playing() => "",
            (0, false) if !has_strikes => "Use the controls beside the board, and press Play",
            (0, _) => "Press Play",
            (_, false) => "Click to strike, now or while it plays",
            (_, true) => "Strike again, or let it play",
        }
    }

    pub(super) fn export_win(&mut self) {
        let Some(attempt) = &self.modes.attempt else {
            return;
        };
        let (end, earned) = (
            attempt.standing.generation,
            attempt.standing.verdict.stars(),
        );
        let title = attempt.scenario.title.as_deref().unwrap_or("The level");
        let caption = format!("{title}: won with {earned} of 3 stars");
        let direction = self.session.direction.clone();
        self.session.direction.captions.insert(end, caption);
        self.export_game(end);
        self.session.direction = direction;
    }

    pub(super) fn level_result(&mut self, context: &egui::Context) {
        let Some(attempt) = self
            .modes
            .attempt
            .as_ref()
            .filter(|attempt| attempt.shows_result)
        else {
            return;
        };
        let (
            colours,
            Standing {
                generation,
                verdict,
                ..
            },
        ) = (self.colours(), attempt.standing.clone());
        let (rules, next) = (
            attempt.rules().clone(),
            attempt.index.map(|index| index + 1),
        );
        let next = next.filter(|&next| next < campaign::levels().len());
        let (headline, colour) = if verdict.stars() > 0 {
            ("You won", colours.accent)
        } else {
            ("You lost", colours.red)
        };
        self.result_card(context, headline, theme::colour(colour), |play, ui| {
            let stays_open = if let Verdict::Won(met) = verdict {
                ui.label(
                    RichText::new(stars(verdict.stars()))
                        .size(40.0)
                        .color(theme::colour(colour)),
                );
                for (challenge, _) in rules.stars.iter().zip(met).filter(|(_, is_met)| !is_met) {
                    ui.label(format!("☆ {challenge}"));
                }
                if let Some(next) = next.filter(|_| theme::main_button(ui, "Next level").clicked())
                {
                    play.start_numbered_level(next);
                }
                let clicked = Self::card_buttons(ui, ["Play again", "Export a clip", "Close"]);
                match clicked {
                    Some(0) => play.retry(),
                    Some(1) => play.export_win(),
                    _ => {}
                }
                clicked != Some(2)
            } else {
                ui.label(match verdict {
                    Verdict::Broken(goal) => format!(
                        "Failed at generation {generation}: {}",
                        rules.goals[goal].text
                    ),
                    _ => format!("Time ran out at generation {generation}."),
                });
                if theme::main_button(ui, "Try again").clicked() {
                    play.retry();
                }
                let clicked = Self::card_buttons(ui, ["Take back a move", "Close"]);
                if clicked == Some(0) {
                    play.take_back_move();
                }
                clicked != Some(1)
            };
            play.modes
                .attempt
                .iter_mut()
                .for_each(|attempt| attempt.shows_result &= stays_open);
        });
    }

    fn take_back_move(&mut self) {
        if self.session.replay().moment().applied() > 0 {
            self.undo()
        } else {
            self.seek(0)
        }
    }
}
