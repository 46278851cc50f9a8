//! A run that is being played: its present, its timeline, and undo.

use std::{collections::VecDeque, sync::Arc};

use super::{Direction, Moment, Replay, Sample, Script, Series};
use crate::sim::{Action, Cells, Error, Snapshot, Tally, World};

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

/// A timeline that undo or redo can bring back.
struct Version {
    /// Its last moment, which holds all its events.
    end: Moment,
    generation: u64,
    series: Series,
    direction: Direction,
}

pub struct Session {
    replay: Replay,
    end: u64,
    series: Series,
    pub direction: Direction,
    pub measures_segregation: bool,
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
            measures_segregation: false,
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

    pub fn life_step(&mut self, tally: Tally) -> Result<(), Error> {
        self.replay.world_mut().life_step(tally)
    }

    pub fn polarize(&mut self) {
        self.replay.world_mut().polarize();
    }

    pub fn revolt(&mut self) {
        self.replay.world_mut().revolt();
    }

    /// Follows the three phases: applies what the timeline holds for the new generation, and notes it down.
    pub fn end_generation(&mut self) -> Result<(), Error> {
        let result = self.replay.end_generation();
        self.end = self.end.max(self.world().generation());
        if self.world().changes().is_some() {
            self.take_sample();
        }
        result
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
        self.series
            .record(if is_cheap || self.measures_segregation {
                Sample::in_full(self.world())
            } else {
                Sample::of(self.world())
            });
    }

    fn version(&self) -> Version {
        let (series, direction) = (self.series.clone(), self.direction.clone());
        Version {
            end: self.replay.script().moment(self.end),
            generation: self.cursor(),
            series,
            direction,
        }
    }

    /// Makes a change, which undo can take back if it succeeds.
    fn change(&mut self, change: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        let before = (!self.in_gesture).then(|| self.version());
        change(self)?;
        self.undo.extend(before);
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
            (session.end, session.series, session.direction) =
                (recording.end, recording.series, recording.direction);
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

    pub fn forget_undo(&mut self) {
        self.undo.clear();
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
        self.replay.follow(Script::up_to(&version.end));
        (self.end, self.series, self.direction) =
            (version.end.generation, version.series, version.direction);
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
