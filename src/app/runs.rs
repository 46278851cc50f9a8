//! The sandbox and each game have a run of their own. One is on the board, and the others wait as they were left.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

use super::{
    board::View,
    command::Framing,
    events::WorldEvent,
    frame::{Frame, Stage},
    mode::Mode,
    persistence::Autosave,
    preferences::Preferences,
    simulation::{Grid, Playback},
    toasts::Toasts,
};
use crate::{
    history::{About, Session},
    paint::Camera,
    scenario::Scenario,
};

struct ParkedRun {
    grid: Grid,
    playback: Playback,
    camera: Camera,
    framing: Framing,
}

/// By the mode that owns them.
#[derive(Resource, Default)]
struct Parked(HashMap<Mode, ParkedRun>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Parked>()
        .add_systems(Frame, offer_to_autosave.in_set(Stage::Follow));
}

#[derive(SystemParam)]
pub struct Runs<'w> {
    pub grid: ResMut<'w, Grid>,
    pub playback: ResMut<'w, Playback>,
    pub toasts: ResMut<'w, Toasts>,
    pub events: MessageWriter<'w, WorldEvent>,
    view: ResMut<'w, View>,
    parked: ResMut<'w, Parked>,
    mode: Res<'w, State<Mode>>,
    next_mode: ResMut<'w, NextState<Mode>>,
    preferences: Res<'w, Preferences>,
}

impl Runs<'_> {
    pub fn mode(&self) -> Mode {
        *self.mode.get()
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// On the board or not.
    pub fn sandbox(&self) -> &Grid {
        self.parked
            .0
            .get(&Mode::Sandbox)
            .map_or(&self.grid, |run| &run.grid)
    }

    /// Goes to a mode, with its run as it was left.
    pub fn resume(&mut self, mode: Mode) {
        if let Some(run) = self.parked.0.remove(&mode.run_owner()) {
            self.put_on_board(mode, run);
        }
        self.next_mode.as_mut().set_if_neq(mode);
    }

    /// Goes to a game, with a new run that is paused. If that cannot be played, nothing changes.
    pub fn begin_game(&mut self, mode: Mode, scenario: &Scenario, usual_speed: f64) -> bool {
        let session = Session::new(
            scenario.recording.clone(),
            self.preferences.history_budget(),
        );
        let Some(session) = self.toasts.report(session) else {
            return false;
        };
        let mut playback = Playback::default();
        playback.set_speed(usual_speed);
        let run = ParkedRun {
            grid: Grid::new(session),
            playback,
            camera: self.view.camera,
            framing: Framing::Fit,
        };
        self.parked.0.remove(&mode);
        self.put_on_board(mode, run);
        self.next_mode.as_mut().set_if_neq(mode);
        self.adopt(scenario);
        true
    }

    /// Replaces the sandbox's run, as a step of undo. If the scenario cannot be played, nothing changes.
    pub fn open_in_sandbox(&mut self, scenario: &Scenario) {
        let (grid, playback) = match self.parked.0.get_mut(&Mode::Sandbox) {
            Some(run) => (&mut run.grid, &run.playback),
            None => (&mut *self.grid, &*self.playback),
        };
        grid.about.speed = Some(playback.speed());
        if let Err(error) = grid.open(scenario.recording.clone()) {
            let name = scenario.title.as_deref().unwrap_or("this world");
            self.toasts
                .complain(format_args!("cannot open {name}: {error}"));
            return;
        }
        if !self.mode.is_free_play() {
            self.resume(Mode::Sandbox);
        }
        self.adopt(scenario);
        self.playback.play();
    }

    /// Sets up for the scenario that the grid has just been given.
    pub fn adopt(&mut self, scenario: &Scenario) {
        let recording = &scenario.recording;
        self.toasts.warn_of(&scenario.warnings);
        self.grid.about = About {
            title: scenario.title.clone(),
            description: scenario.description.clone(),
            author: scenario.author.clone(),
            owner: scenario.owner,
            scripted: recording
                .now
                .is_none()
                .then(|| recording.script.moment(u64::MAX)),
            speed: None,
        };
        self.view.framing = if recording.direction.shots.is_empty() {
            Framing::Fit
        } else {
            Framing::Script
        };
        if let Some(speed) = recording.direction.speed {
            self.playback.set_speed(speed);
        }
        self.events.write(WorldEvent::RunChanged);
    }

    /// Parks the run that was on the board, unless `run` takes its place in its own mode.
    fn put_on_board(&mut self, mode: Mode, mut run: ParkedRun) {
        std::mem::swap(&mut *self.grid, &mut run.grid);
        std::mem::swap(&mut *self.playback, &mut run.playback);
        std::mem::swap(&mut self.view.camera, &mut run.camera);
        std::mem::swap(&mut self.view.framing, &mut run.framing);
        let owner = self.mode.run_owner();
        if owner != mode.run_owner() {
            self.parked.0.insert(owner, run);
        }
        self.events.write(WorldEvent::RunChanged);
    }
}

fn offer_to_autosave(
    autosave: Option<ResMut<Autosave>>,
    grid: Res<Grid>,
    parked: Res<Parked>,
    time: Res<Time<Real>>,
) {
    let sandbox = parked.0.get(&Mode::Sandbox).map_or(&*grid, |run| &run.grid);
    if let Some(mut autosave) = autosave {
        autosave.offer(sandbox, time.elapsed_secs_f64());
    }
}
