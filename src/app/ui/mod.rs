//! The overlay and everything that the player does through it. Plain egui: the tests drive it with no window.

mod autosave;
mod board;
mod bout;
mod briefing;
mod campaign;
mod chart;
mod clips;
mod files;
mod gallery;
mod help;
mod home;
mod keys;
mod lab;
mod menu;
mod modes;
mod phase_map;
mod revolutions;
mod selection;
mod settings;
mod sidebar;
mod studio;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;
mod timings;
mod toasts;
mod tools;
mod transport;
mod view;
mod worlds;

use std::{
    ops::{Deref, DerefMut},
    time::{Duration, Instant},
};

use bevy_egui::egui::{self, Ui};
pub use home::{Home, Preferences};

use crate::{
    game::campaign::Progress,
    history::{Recording, Script, Session},
    lab::{Outcome, Watcher},
    scenario::Scenario,
    sim::{Action, Cells, Error, Preset, Seed},
};

/// A long seek takes this much of each frame.
const SEEK_BUDGET: Duration = Duration::from_millis(25);
/// Watching for an outcome costs several life steps, so a larger board is watched only on request.
const TILES_ALWAYS_WATCHED: usize = 256;

#[derive(Default)]
pub struct State {
    pub preferences: Preferences,
    pub transport: transport::Transport,
    pub view: view::View,
    pub timings: timings::Timings,
    pub toggles_full_screen: bool,
    home: Option<Home>,
    autosave: autosave::Autosave,
    chart: chart::Chart,
    duels: bout::Duels,
    files: files::Files,
    gallery: gallery::Gallery,
    help: help::Help,
    lab: lab::Lab,
    modes: modes::Modes,
    progress: Progress,
    studio: studio::Studio,
    theme: theme::Theme,
    toasts: toasts::Toasts,
    tools: tools::Tools,
    worlds: worlds::Worlds,
    watcher: Watcher,
    pauses_when_settled: bool,
    is_hidden: bool,
    /// Seconds since the window opened.
    now: f64,
}

impl State {
    /// Without a home, nothing is remembered between runs.
    pub fn new(home: Option<Home>) -> Self {
        let mut state = Self {
            home,
            ..Self::default()
        };
        state.preferences = state.load(home::PREFERENCES);
        state.duels = state.load(home::DUELS);
        state
    }

    /// Whether the next frame may differ from this one with no input.
    pub fn is_busy(&self) -> bool {
        self.transport.is_running()
            || self.view.is_moving()
            || self.studio.is_busy()
            || self.files.is_busy()
            || self.lab.is_busy()
            || self.modes.bout.as_ref().is_some_and(bout::Bout::is_busy)
    }

    pub fn stop_on_error(&mut self, result: Result<(), Error>) {
        if self.toasts.report(result).is_none() {
            self.transport.pause();
        }
    }
}

/// The run and the overlay's state together, which is what every part of the overlay works on.
pub struct Play<'a> {
    pub session: &'a mut Session,
    pub state: &'a mut State,
}

impl Deref for Play<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        self.state
    }
}

impl DerefMut for Play<'_> {
    fn deref_mut(&mut self) -> &mut State {
        self.state
    }
}

impl Play<'_> {
    /// Takes up the scenario that the session was made from.
    pub fn begin(&mut self, scenario: Scenario, offers_resume: bool) {
        if scenario.level.is_some() {
            // The level gets a run of its own, and the usual world waits in the sandbox.
            self.open(
                Recording::from(Script::new(Preset::Article.opening(Seed::random()), [])).into(),
            );
            self.session.forget_undo();
            self.open(scenario);
        } else {
            self.adopt(scenario);
        }
        self.start_autosave(offers_resume);
    }

    /// Leaves nothing half done when the window closes.
    pub fn finish(&mut self) {
        self.save_now();
        self.finish_files();
        self.finish_clips();
        self.toasts.print_unseen();
    }

    /// Follows the three phases of every generation.
    pub fn end_generation(&mut self) {
        let result = self.session.end_generation();
        self.stop_on_error(result);
        self.transport.count_generation();
        self.follow_game();
        let before = self.outcome();
        self.watch_outcome();
        if self.pauses_when_settled
            && !self.modes.is_game()
            && before.is_some_and(|before| Some(before.word()) != self.outcome().map(Outcome::word))
            && self.outcome() != Some(Outcome::Running)
        {
            self.transport.pause();
        }
    }

    fn is_watched(&self) -> bool {
        self.pauses_when_settled || self.session.world().tile_count() <= TILES_ALWAYS_WATCHED
    }

    fn watch_outcome(&mut self) {
        if self.is_watched() && !self.session.is_seeking() {
            self.state.watcher.observe(self.session.replay());
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.is_watched() && !self.modes.is_game()).then(|| self.watcher.outcome())
    }

    /// Acts on the board, and tells whether that worked. A refusal becomes a message.
    fn act(&mut self, action: Action) -> bool {
        let in_duel = self
            .modes
            .bout
            .as_ref()
            .map(|_| "A duel has no moves but its strikes.".to_owned());
        if let Some(refusal) = in_duel.or_else(|| self.level_refuses(&action)) {
            self.toasts.tell(refusal);
            return false;
        }
        // Half way through a seek, the player cannot see what they would act on.
        !self.session.is_seeking() && self.state.toasts.report(self.session.act(action)).is_some()
    }

    fn seek(&mut self, generation: u64) {
        if !self.is_mid_bout() {
            self.transport.pause();
            self.session.seek(generation);
        }
    }

    fn can_undo(&self) -> bool {
        self.session.can_undo() && self.modes.bout.is_none()
    }

    fn undo(&mut self) {
        if self.can_undo() {
            self.transport.pause();
            self.session.undo();
        }
    }

    fn redo(&mut self) {
        self.transport.pause();
        self.session.redo();
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let (start, context) = (Instant::now(), ui.ctx().clone());
        let had_menu_open = egui::Popup::is_any_open(&context);
        self.now = context.input(|input| input.time);
        self.apply_theme(ui);
        if !self.transport.is_playing() {
            self.session.catch_up_on_counts();
        }
        if !had_menu_open {
            self.read_keys(&context);
        }
        if !self.is_hidden {
            egui::Panel::top("menu").show(ui, |ui| self.menu(ui));
            egui::Panel::bottom("timeline").show(ui, |ui| self.timeline(ui));
            let width = match self.modes.tab {
                modes::Tab::Lab => (0.38 * ui.available_width()).clamp(340.0, 560.0),
                _ => theme::SIDEBAR_WIDTH,
            };
            egui::Panel::right("sidebar")
                .resizable(false)
                .exact_size(width)
                .show(ui, |ui| self.sidebar(ui));
            if self.modes.is_game() {
                egui::Panel::top("prompt")
                    .exact_size(34.0)
                    .show(ui, |ui| self.prompt(ui));
            } else {
                egui::Panel::top("tools").show(ui, |ui| self.toolbar(ui));
                self.gallery_window(&context);
            }
            self.clips_window(&context);
        }
        self.help_window(&context);
        self.handle_files(&context);
        self.board(ui, !had_menu_open);

        let result = self.session.go_on_seeking(|| start.elapsed() < SEEK_BUDGET);
        self.stop_on_error(result);
        if !context.input(|input| input.pointer.any_down() || !input.keys_down.is_empty()) {
            self.session.end_gesture();
        }
        self.watch_outcome();
        self.follow_game();
        self.level_result(&context);
        self.duel_result(&context);
        self.take_in_rows();
        self.keep_filming();
        self.keep_saving();
        self.clip_status(&context);
        self.show_toasts(&context);
        self.state.transport.measure_rate(self.state.now);
        self.show_timings(&context, start.elapsed());
    }
}
