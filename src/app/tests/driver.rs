//! A headless `App`. Its jobs run in slices, with no threads, and its clock moves only when it is updated.

use std::{fs, path::Path, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};

use crate::{
    app::{
        Start,
        command::{
            Command, FileCommand, HistoryCommand, LevelCommand, Pane, PaneCommand, PlaybackCommand,
            PointerCommand, Pressing, RunCommand,
        },
        dispatch::Requests,
        files::Files,
        frame::run_in_turn,
        mode::Mode,
        modes::{editor::Workbench, game::Table, lab::Lab},
        persistence::Host,
        runs::{Keeper, Labels},
        sharing::Sharing,
        shelf::{Bookmark, Errands},
        simulation::{Grid, Playback},
        studio::Studio,
        toasts::{Toasts, Tone},
    },
    game::{Game, campaign},
    paint::Spot,
    platform::{Dialogs, Home, Platform, Runner, SECONDS_BETWEEN_SAVES, Venue, dialog::Purpose},
    scenario::{Scenario, demos, level::LATEST_DEADLINE},
    shelf::Label,
    sim::{self, Point},
};

pub const FRAME: Duration = Duration::from_millis(20);
pub const MODES: [Mode; 7] = [
    Mode::SANDBOX,
    Mode::TIDES,
    Mode::CAMPAIGN,
    Mode::MAP_DUEL,
    Mode::DUEL,
    Mode::LAB,
    Mode::EDITOR,
];
pub const EMPTY: &str = "preset = 'conway'\nsize = '70x70'\ndensity = 0";

/// No job of these tests needs nearly so many frames.
const MOST_FRAMES_TO_SETTLE: u32 = 50_000;

pub struct Driver {
    pub app: App,
    extend: fn(&mut App),
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(file.file_name());
        if file.path().is_dir() {
            copy_folder(&file.path(), &copy);
        } else {
            fs::copy(file.path(), copy).unwrap();
        }
    }
}

pub fn start_level(name: &str) -> LevelCommand {
    LevelCommand::StartLevel(campaign::place_of(name).unwrap())
}

pub fn level_named(name: &str) -> &'static Scenario {
    &campaign::levels()[campaign::place_of(name).unwrap()].scenario
}

impl Driver {
    /// Paused on a scenario, with seed 1 unless it names its own.
    pub fn with(text: &str, home: Option<&Path>) -> Self {
        Self::at(Venue::Desktop, text, home)
    }

    pub fn at(venue: Venue, text: &str, home: Option<&Path>) -> Self {
        Self::extended(venue, text, home, Start::Plain, |_| {})
    }

    /// `extend` can add a mode before the first run is opened.
    pub fn extended(
        venue: Venue,
        text: &str,
        home: Option<&Path>,
        start: Start,
        extend: fn(&mut App),
    ) -> Self {
        let seed = if text.contains("seed") {
            ""
        } else {
            "seed = 1\n"
        };
        let scenario = demos::built_in(&format!("{seed}{text}"));
        let platform = Platform {
            venue,
            runner: Runner::Slices,
            dialogs: Dialogs::Typed,
            home: home.map(Home::inside),
        };
        let mut app = crate::app::assemble(platform);
        extend(&mut app);
        let mut app = crate::app::begin(app, scenario, start.clone()).unwrap();
        app.add_plugins((MinimalPlugins, AssetPlugin::default()))
            .init_asset::<Image>()
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        run_in_turn(app.world_mut());
        app.world_mut().spawn(Window::default());
        if app.world().resource::<Host>().home.is_none() {
            app.insert_resource(Toasts::default());
        }
        let mut driver = Self { app, extend };
        if !matches!(start, Start::Reloaded(_)) {
            driver.request(PlaybackCommand::Pause);
        }
        driver.settle();
        driver
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn grid(&self) -> &Grid {
        self.get()
    }

    pub fn world(&self) -> &sim::World {
        self.grid().world()
    }

    pub fn mode(&self) -> Mode {
        *self.get::<State<Mode>>().get()
    }

    pub fn is_working(&self) -> bool {
        let is_studying = self
            .get::<Lab>()
            .study
            .as_ref()
            .is_some_and(|study| study.is_running());
        let is_checking = self
            .app
            .world()
            .get_resource::<Workbench>()
            .is_some_and(Workbench::is_checking);
        is_studying
            || is_checking
            || self
                .app
                .world()
                .get_resource::<Studio>()
                .is_some_and(Studio::is_making)
            || self.get::<Errands>().is_busy()
            || self.get::<Keeper>().is_busy()
            || self.get::<Sharing>().share_opened().is_some()
            || self.grid().is_seeking()
            || !self.get::<Files>().writing.is_empty()
    }

    /// Lets commands, jobs and seeks end. The world does not run meanwhile.
    pub fn settle(&mut self) {
        self.hold_time();
        for _ in 0..3 {
            self.app.update();
        }
        for _ in 0..MOST_FRAMES_TO_SETTLE {
            if !self.is_working() && self.get::<Requests>().is_empty() {
                return;
            }
            self.app.update();
        }
        panic!("the window is still at work after {MOST_FRAMES_TO_SETTLE} frames");
    }

    /// Lets the clock go on, as it does for a player who only watches a paused world.
    pub fn wait(&mut self, seconds: f64) {
        self.hold_time();
        for _ in 0..(seconds / FRAME.as_secs_f64()).round() as u32 {
            self.app.update();
        }
        self.settle();
    }

    fn request(&mut self, command: impl Into<Command>) {
        self.app
            .world_mut()
            .resource_mut::<Requests>()
            .send(command);
    }

    pub fn hold_time(&mut self) {
        self.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    }

    pub fn pass(&mut self, seconds: f64) {
        self.app
            .world_mut()
            .resource_mut::<Time<Virtual>>()
            .unpause();
        for _ in 0..(seconds / FRAME.as_secs_f64()).round() as u32 {
            self.app.update();
        }
        self.hold_time();
    }

    /// Sends commands as one gesture.
    pub fn gesture(&mut self, commands: impl IntoIterator<Item = Command>) {
        let mut requests = self.app.world_mut().resource_mut::<Requests>();
        for command in commands {
            requests.send(command);
        }
        requests.send(HistoryCommand::EndGesture);
        self.settle();
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        self.gesture([command.into()]);
    }

    pub fn click(&mut self, x: i64, y: i64) {
        self.gesture([
            PointerCommand::Press(Spot::middle_of(Point::new(x, y)), Pressing::Plain).into(),
            PointerCommand::Release.into(),
        ]);
    }

    pub fn drag(&mut self, from: Point, to: Point) {
        self.gesture([
            PointerCommand::Press(Spot::middle_of(from), Pressing::Plain).into(),
            PointerCommand::MoveTo(to).into(),
            PointerCommand::Release.into(),
        ]);
    }

    /// Asks for one generation, which a game may not allow.
    pub fn step(&mut self) {
        self.request(PlaybackCommand::Step);
        self.hold_time();
        self.app.update();
        self.pass(FRAME.as_secs_f64());
    }

    /// Steps so many generations, and fails if the window does not let it.
    pub fn run(&mut self, generations: u64) {
        let last = self.world().generation() + generations;
        for _ in 0..generations {
            self.step();
        }
        self.settle();
        assert_eq!(
            self.world().generation(),
            last,
            "the window did not take every step"
        );
    }

    /// Steps until the game on the board allows no more.
    pub fn play_out(&mut self) {
        for _ in 0..LATEST_DEADLINE {
            if self.get::<Playback>().limit == Some(self.world().generation()) {
                return self.settle();
            }
            self.step();
        }
        panic!("the game has not stopped");
    }

    pub fn is_playing(&self) -> bool {
        self.get::<Playback>().is_playing()
    }

    pub fn table<G: Game>(&self) -> &Table<G> {
        self.get()
    }

    /// What "My worlds" shows, the latest first.
    pub fn shelf(&mut self) -> Vec<Label> {
        self.send(PaneCommand::Toggle(Pane::Shelf));
        self.send(PaneCommand::Close(Pane::Shelf));
        self.get::<Labels>().to_vec()
    }

    /// Presses the button of the last message that has one.
    pub fn accept_offer(&mut self) {
        let offered = self
            .get::<Toasts>()
            .all()
            .iter()
            .rev()
            .find_map(|toast| match &toast.tone {
                Tone::Offer { command, .. } => Some(command.clone()),
                _ => None,
            });
        self.send(offered.expect("nothing is offered"));
    }

    pub fn open(&mut self, text: &str) {
        self.send(RunCommand::Open(demos::built_in(text).into()));
    }

    pub fn choose_file(&mut self, purpose: Purpose, path: &Path) {
        self.send(FileCommand::FileChosen(purpose, Some(path.to_owned())));
    }

    pub fn was_told(&self, words: &str) -> bool {
        self.get::<Toasts>()
            .all()
            .iter()
            .any(|toast| toast.text.contains(words))
    }

    pub fn centres(&self) -> Vec<(i64, i64)> {
        let revolutions = self.world().revolutions().iter();
        revolutions
            .map(|placed| (placed.revolution.x, placed.revolution.y))
            .collect()
    }

    /// A window on a copy of another's home folder as it is now, which is all that a kill leaves.
    pub fn after_kill(home: &Path, copy: &Path) -> Self {
        copy_folder(home, copy);
        Self::with("", Some(copy))
    }

    /// A tab, which is reloaded after a moment's rest. It gets no last word.
    pub fn reloaded(mut self, home: &Path) -> Self {
        self.wait(2.0 * SECONDS_BETWEEN_SAVES);
        self.app.world_mut().resource_mut::<Keeper>().shelf = None;
        let start = Start::Reloaded(self.get::<Bookmark>().text.clone());
        Self::extended(Venue::Page, "seed = 99", Some(home), start, self.extend)
    }

    /// Ends as Cmd+Q and a graphics error do: the world is emptied, and no system runs again.
    pub fn end_abruptly(mut self) {
        self.app.world_mut().clear_all();
    }
}
