//! The sandbox, the lab and the two games, and moving between them. A game never disturbs the sandbox's run.

use bevy_egui::egui::{self, Align2, RichText, Ui, vec2};

use super::{
    Play, bout::Bout, campaign::Attempt, theme, tools::Tool, view::Framing, worlds::Worlds,
};
use crate::{
    history::Session,
    paint::Camera,
    scenario::Scenario,
    sim::{Point, Revolution, named_values},
    video::Clip,
};

/// A clip of a game stays on its last board for this long.
const RESULT_SECONDS: f64 = 2.0;

named_values! {
    #[derive(Default)]
    pub enum Tab {
        #[default]
        Sandbox = "Sandbox",
        Campaign = "Campaign",
        Duel = "Duel",
        Lab = "Lab",
    }
}

/// The sandbox, while a game has the board.
struct Parked {
    session: Session,
    worlds: Worlds,
    camera: Camera,
    framing: Framing,
    speed: f64,
    is_playing: bool,
}

#[derive(Default)]
pub struct Modes {
    pub tab: Tab,
    pub attempt: Option<Attempt>,
    pub bout: Option<Bout>,
    /// Where the keyboard aims, in a game.
    pub aimed: Option<Point>,
    parked: Option<Parked>,
}

impl Modes {
    pub fn is_game(&self) -> bool {
        self.parked.is_some()
    }
}

impl Play<'_> {
    pub(super) fn tabs(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let explanations = [
            "Play freely",
            "Puzzles, from a tutorial up",
            "Blue against red: two players, or one against the computer",
            "Vary a setting over many runs, and see what it does",
        ];
        for (&tab, explanation) in Tab::ALL.iter().zip(explanations) {
            let is_open = self.modes.tab == tab;
            if ui
                .selectable_label(is_open, tab.word())
                .on_hover_text(explanation)
                .clicked()
                && !is_open
            {
                self.switch_to(tab);
            }
        }
    }

    pub(super) fn switch_to(&mut self, tab: Tab) {
        match tab {
            Tab::Campaign => self.start_campaign(),
            Tab::Duel => self.return_to_duels(),
            Tab::Sandbox | Tab::Lab => {
                self.leave_game();
                self.modes.tab = tab;
            }
        }
    }

    /// Gives the board to a game, and tells whether that worked.
    pub(super) fn enter_game(&mut self, tab: Tab, scenario: Scenario) -> bool {
        let session = Session::new(
            scenario.recording.clone(),
            self.preferences.history_budget(),
        );
        let Some(session) = self.toasts.report(session) else {
            return false;
        };
        self.save_now();
        let (session, worlds) = (
            std::mem::replace(self.session, session),
            std::mem::take(&mut self.worlds),
        );
        let (camera, framing) = (self.view.camera, self.view.framing);
        let (speed, is_playing) = (self.transport.speed, self.transport.is_playing());
        let parked = self.modes.parked.take().or(Some(Parked {
            session,
            worlds,
            camera,
            framing,
            speed,
            is_playing,
        }));
        self.modes = Modes {
            tab,
            parked,
            ..Modes::default()
        };
        self.tools.choose(Tool::Revolution);
        self.adopt(scenario);
        self.transport.pause();
        true
    }

    pub(super) fn leave_game(&mut self) {
        let Some(Parked {
            session,
            worlds,
            camera,
            framing,
            speed,
            is_playing,
        }) = self.modes.parked.take()
        else {
            return;
        };
        (*self.session, self.worlds, self.modes) = (session, worlds, Modes::default());
        (self.view.camera, self.view.framing) = (camera, framing);
        (
            self.transport.speed,
            self.transport.is_held,
            self.studio.marked,
        ) = (speed, false, None);
        self.tools.choose(Tool::Revolution);
        if is_playing {
            self.transport.play()
        } else {
            self.transport.pause()
        }
    }

    /// The strike that a click on `cell` would make, if the game allows one there now.
    pub(super) fn move_at(&self, cell: Point) -> Option<Revolution> {
        if self.modes.bout.is_some() {
            self.duel_move_at(cell)
        } else {
            self.level_move_at(cell)
        }
    }

    pub(super) fn make_move(&mut self, cell: Point) {
        if self.modes.bout.is_some() {
            self.strike_in_duel(cell)
        } else {
            self.strike_in_level(cell)
        }
    }

    /// Call it after every generation, and once a frame.
    pub(super) fn follow_game(&mut self) {
        if !self.session.is_seeking() {
            self.judge_attempt();
            self.conduct_bout();
        }
    }

    /// What to do next, where the sandbox has its tools.
    pub(super) fn prompt(&self, ui: &mut Ui) {
        let (text, colour) = if self.modes.bout.is_some() {
            self.duel_prompt()
        } else {
            (self.level_prompt().to_owned(), self.colours().accent)
        };
        ui.centered_and_justified(|ui| {
            ui.label(RichText::new(text).size(17.0).color(theme::colour(colour)))
        });
    }

    /// Shows how a game ended, over the board.
    pub(super) fn result_card(
        &mut self,
        context: &egui::Context,
        headline: &str,
        colour: egui::Color32,
        add: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let area = egui::Area::new("result".into())
            .pivot(Align2::CENTER_CENTER)
            .fixed_pos(self.view.rect.center());
        area.show(context, |ui| {
            let frame = egui::Frame::popup(ui.style())
                .inner_margin(18)
                .corner_radius(14)
                .stroke((2.0, colour));
            frame.show(ui, |ui| {
                ui.set_width(300.0);
                ui.vertical_centered_justified(|ui| {
                    ui.spacing_mut().item_spacing = vec2(6.0, 7.0);
                    ui.label(RichText::new(headline).size(30.0).color(colour));
                    add(self, ui);
                });
            });
        });
    }

    /// A row of buttons that share the card's width. It gives the index of the one that was clicked.
    pub(super) fn card_buttons<const COUNT: usize>(
        ui: &mut Ui,
        labels: [&str; COUNT],
    ) -> Option<usize> {
        ui.columns(COUNT, |columns| {
            let click = |(column, label): (&mut Ui, &str)| {
                column
                    .vertical_centered_justified(|ui| ui.button(label))
                    .inner
                    .clicked()
            };
            columns
                .iter_mut()
                .zip(labels)
                .map(click)
                .collect::<Vec<_>>()
                .iter()
                .position(|&is_clicked| is_clicked)
        })
    }

    /// Exports a finished game from its start to a little after its end.
    pub(super) fn export_game(&mut self, end: u64) {
        let speed = self.clip_speed();
        let clip = Clip::Timeline {
            from: 0,
            to: end,
            speed,
            rest: RESULT_SECONDS,
        };
        self.export(clip, self.preferences.clips.container);
    }
}
