//! A headless `App`. Its jobs run in slices, with no threads, and its clock moves only when it is updated.

use std::{fs, path::Path, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};

use crate::{
    app::{
        Start,
        command::{Command, Pressing},
        dispatch::Requests,
        files::Files,
        mode::Mode,
        modes::{editor::Workbench, lab::Lab},
        persistence::Host,
        sharing::Sharing,
        simulation::{Grid, Playback},
        toasts::Toasts,
    },
    paint::Spot,
    platform::{Dialogs, Home, Platform, Runner, Venue, dialog::Purpose},
    scenario::demos,
    sim::{self, Point},
};

pub const FRAME: Duration = Duration::from_millis(20);
pub const EMPTY: &str = "preset = 'conway'\nsize = '70x70'\ndensity = 0";

pub struct Driver {
    pub app: App,
}

impl Driver {
    /// Paused on a scenario, with seed 1 unless it names its own.
    pub fn with(text: &str, home: Option<&Path>) -> Self {
        Self::at(Venue::Desktop, text, home)
    }

    pub fn at(venue: Venue, text: &str, home: Option<&Path>) -> Self {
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
        let mut app = crate::app::game(platform, scenario, Start::Plain).unwrap();
        app.add_plugins((MinimalPlugins, AssetPlugin::default()))
            .init_asset::<Image>()
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        app.world_mut().spawn(Window::default());
        if app.world().resource::<Host>().home.is_none() {
            app.insert_resource(Toasts::default());
        }
        let mut driver = Self { app };
        driver.app.world_mut().resource_mut::<Playback>().pause();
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
        while self.is_working() {
            self.app.update();
        }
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
        requests.send(Command::EndGesture);
        self.settle();
    }

    pub fn send(&mut self, command: Command) {
        self.gesture([command]);
    }

    pub fn click(&mut self, x: i64, y: i64) {
        self.gesture([
            Command::Press(Spot::middle_of(Point::new(x, y)), Pressing::Plain),
            Command::Release,
        ]);
    }

    /// Steps so many generations, or as many as a game lets it within ten seconds more.
    pub fn run(&mut self, generations: u64) {
        let last = self.world().generation() + generations;
        for _ in 0..generations + 500 {
            if self.world().generation() >= last {
                break;
            }
            self.app
                .world_mut()
                .resource_mut::<Requests>()
                .send(Command::Step);
            self.hold_time();
            self.app.update();
            self.pass(FRAME.as_secs_f64());
        }
        self.settle();
    }

    pub fn open(&mut self, text: &str) {
        self.send(Command::Open(demos::built_in(text).into()));
    }

    pub fn choose_file(&mut self, purpose: Purpose, path: &Path) {
        self.send(Command::FileChosen(purpose, Some(path.to_owned())));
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
        for file in fs::read_dir(home).unwrap().map(Result::unwrap) {
            if file.path().is_file() {
                fs::copy(file.path(), copy.join(file.file_name())).unwrap();
            }
        }
        Self::with("", Some(copy))
    }

    /// Ends as Cmd+Q and a graphics error do: the world is emptied, and no system runs again.
    pub fn end_abruptly(mut self) {
        self.app.world_mut().clear_all();
    }
}
