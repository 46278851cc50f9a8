//! A run that is being played: its present, its timeline, and undo.

use std::{collections::VecDeque, sync::Arc};

use super::{Direction, Moment, Replay, Sample, Script, Series};
use crate::sim::{Action, Cells, Census, Error, Leap, Opening, Snapshot, Start, Tally, World};

const UNDO_STEPS: usize = 200;
/// On a board of up to so many tiles, segregation is measured whether or not anyone is looking.
const TILES_ALWAYS_MEASURED: usize = 64;

/// A whole run, as a scenario holds it.
#[derive(Clone)]
pub struct Recording {
    pub script: Script,
    /// The last generation that was played, or that a script means to show.
    pub end: u64,
    /// The board at which it was saved.
    pub now: Option<Arc<Snapshot>>,
    pub series: Series,
    pub direction: Direction,
}

impl From<Script> for Recording {
    fn from(script: Script) -> Self {
        let end = script
            .events()
            .next_back()
            .map_or(script.opening().generation, |event| event.generation);
        Self {
            script,
            end,
            now: None,
            series: Series::default(),
            direction: Direction::default(),
        }
    }
}

impl Recording {
    /// The same run, saved at `world`, which its script has led to.
    pub fn played_to(self, world: &World) -> Self {
        Self {
            end: self.end.max(world.generation()),
            now: Some(Arc::new(world.snapshot())),
            ..self
        }
    }

    pub fn replay(&self, budget: usize) -> Result<Replay, Error> {
        Replay::new(self.script.clone(), self.now.clone(), budget)
    }
}

/// Whose run it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Owner {
    #[default]
    Player,
    /// It came by a link, and is never stored in the place of the player's own.
    Sender,
}

/// What belongs to a run besides its boards, and comes back with it when undo leads to it.
#[derive(Clone, Default)]
pub struct About {
    pub title: Option<String>,
    pub description: Option<String>,
    pub author: Option<String>,
    pub owner: Owner,
    /// The last moment of the script that was opened, unless that was a save.
    pub scripted: Option<Moment>,
    /// The generations a second at which it was last played.
    pub speed: Option<f64>,
}

/// A timeline that undo or redo can bring back.
struct Version {
    /// Its last moment, which holds all its events.
    end: Moment,
    generation: u64,
    series: Series,
    direction: Direction,
    about: About,
}

pub struct Session {
    replay: Replay,
    end: u64,
    series: Series,
    pub direction: Direction,
    pub about: About,
    pub measures_segregation: bool,
    /// Counts the steps of undo that were made, undone and redone.
    revision: u64,
    undo: VecDeque<Version>,
    redo: Vec<Version>,
    /// While a gesture lasts, its actions make one step of undo.
    in_gesture: bool,
    /// The generation that an unfinished seek is heading for.
    heading: Option<u64>,
}

impl Session {
    pub fn new(recording: Recording, budget: usize) -> Result<Self, Error> {
        let replay = recording.replay(budget)?;
        let Recording {
            end,
            series,
            direction,
            ..
        } = recording;
        let mut session = Self {
            replay,
            end,
            series,
            direction,
            about: About::default(),
            measures_segregation: false,
            revision: 0,
            undo: VecDeque::new(),
            redo: Vec::new(),
            in_gesture: false,
            heading: None,
        };
        session.take_sample();
        Ok(session)
    }

    pub fn world(&self) -> &World {
        self.replay.world()
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn series(&self) -> &Series {
        &self.series
    }

    /// The first generation of the timeline.
    pub fn start(&self) -> u64 {
        self.replay.script().opening().generation
    }

    /// The last generation of the timeline.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// The generation on the board, or the one that a seek is heading for.
    pub fn cursor(&self) -> u64 {
        self.heading.unwrap_or(self.world().generation())
    }

    pub fn is_seeking(&self) -> bool {
        self.heading.is_some()
    }

    /// The run as it would be saved. Half way through a seek, the board is left to be replayed.
    pub fn recording(&self) -> Recording {
        Recording {
            script: self.replay.script().clone(),
            end: self.end,
            now: self
                .replay
                .script()
                .leads_through(self.replay.moment())
                .then(|| Arc::new(self.world().snapshot())),
            series: self.series.clone(),
            direction: self.direction.clone(),
        }
    }

    /// The run's own start, or another, with the settings, revolutions and seed as they are now.
    pub fn opening_now(&self, start: Option<Start>) -> Opening {
        let world = self.world();
        let first = self.replay.script().opening();
        let mut opening = Opening {
            settings: *world.settings(),
            revolutions: world
                .revolutions()
                .iter()
                .map(|placed| placed.revolution)
                .collect(),
            seed: world.seed(),
            generation: first.generation,
            start: start.unwrap_or_else(|| first.start.clone()),
        };
        // The world may have been resized since the pattern was put in it.
        if let Start::Cells { pattern, at } = &mut opening.start
            && let Some(area) = opening.settings.region()
            && let Some(bounds) = pattern.bounds()
            && !area.encloses(bounds.moved(*at))
        {
            *at = area.centre() - bounds.centre();
        }
        opening
    }

    pub fn life_step(&mut self, tally: Tally) -> Result<(), Error> {
        self.replay.world_mut().life_step(tally)
    }

    /// Takes the place of a life step, unless it is declined.
    pub fn leap(&mut self, most: u64, go_on: &mut dyn FnMut() -> bool) -> Result<Leap, Error> {
        let most = self
            .replay
            .clear_run_to(self.world().generation().saturating_add(most));
        self.replay.world_mut().leap(most, go_on)
    }

    pub fn polarize(&mut self) {
        self.replay.world_mut().polarize();
    }

    pub fn revolt(&mut self) {
        self.replay.world_mut().revolt();
    }

    /// Follows the three phases: applies what the timeline holds for the new generation, and notes it down.
    pub fn end_generation(&mut self) -> Result<(), Error> {
        let has_leapt = self.world().generation() - self.replay.moment().generation > 1;
        let result = self.replay.end_generation();
        self.end = self.end.max(self.world().generation());
        if has_leapt || self.world().changes().is_some() {
            self.take_sample();
        }
        result
    }

    /// The last count that was taken, which on a large and fast world may be a few generations old.
    pub fn census(&self) -> Census {
        let samples = self.series.between(0, self.world().generation());
        samples
            .last()
            .map(|sample| sample.census)
            .unwrap_or_default()
    }

    /// Counts the board, if the last generation was run without counting.
    pub fn catch_up_on_counts(&mut self) {
        let now = self.world().generation();
        if !self.is_seeking() && self.series.between(now, now).is_empty() {
            self.take_sample();
        }
    }

    fn take_sample(&mut self) {
        self.end = self.end.max(self.world().generation());
        let is_cheap = self.world().tile_count() <= TILES_ALWAYS_MEASURED;
        let sample = if is_cheap || self.measures_segregation {
            Sample::in_full(self.world())
        } else {
            Sample::of(self.world())
        };
        self.series.record(sample);
    }

    fn version(&self) -> Version {
        Version {
            end: self.replay.script().moment(self.end),
            generation: self.cursor(),
            series: self.series.clone(),
            direction: self.direction.clone(),
            about: self.about.clone(),
        }
    }

    /// Makes a change, which undo can take back if it succeeds.
    fn change(&mut self, change: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        let before = (!self.in_gesture).then(|| self.version());
        change(self)?;
        if let Some(version) = before {
            self.undo.push_back(version);
            self.revision += 1;
        }
        if self.undo.len() > UNDO_STEPS {
            self.undo.pop_front();
        }
        self.redo.clear();
        self.in_gesture = true;
        self.take_sample();
        Ok(())
    }

    /// Acts on the board. In the past, that starts a new future.
    pub fn act(&mut self, action: Action) -> Result<(), Error> {
        self.go_on_seeking(|| true)?;
        self.change(|session| {
            session.replay.act(action)?;
            session.end = session.world().generation();
            session.series.forget_after(session.end);
            Ok(())
        })
    }

    /// Replaces the whole run.
    pub fn open(&mut self, recording: Recording) -> Result<(), Error> {
        self.change(|session| {
            session.replay.take_over(recording.replay(usize::MAX)?);
            session.end = recording.end;
            session.series = recording.series;
            session.direction = recording.direction;
            session.heading = None;
            Ok(())
        })
    }

    /// Changes the captions and camera moves, as a step of undo.
    pub fn direct(&mut self, direction: Direction) -> Result<(), Error> {
        self.change(|session| {
            session.direction = direction;
            Ok(())
        })
    }

    /// The next action begins a new step of undo.
    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    pub fn is_in_gesture(&self) -> bool {
        self.in_gesture
    }

    /// While this stays the same, undo takes back the same thing.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(version) = self.undo.pop_back() {
            self.redo.push(self.version());
            self.return_to(version);
        }
    }

    pub fn redo(&mut self) {
        if let Some(version) = self.redo.pop() {
            self.undo.push_back(self.version());
            self.return_to(version);
        }
    }

    fn return_to(&mut self, version: Version) {
        if !version
            .end
            .has_same_opening(&self.replay.script().moment(0))
        {
            self.about = version.about;
        }
        self.replay.follow(Script::up_to(&version.end));
        self.end = version.end.generation;
        self.series = version.series;
        self.direction = version.direction;
        self.revision += 1;
        self.heading = Some(version.generation);
        self.in_gesture = false;
    }

    /// Sets out for a generation of the timeline. `go_on_seeking` does the work.
    pub fn seek(&mut self, generation: u64) {
        self.heading = Some(generation.clamp(self.start(), self.end));
    }

    pub fn go_on_seeking(&mut self, go_on: impl FnMut() -> bool) -> Result<(), Error> {
        let Some(generation) = self.heading.take() else {
            return Ok(());
        };
        if self.replay.seek(generation, go_on)? {
            self.take_sample();
        } else {
            self.heading = Some(generation);
        }
        Ok(())
    }
}
