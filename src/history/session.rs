//! A run that is being played: its present, its timeline, and undo.

use std::sync::Arc;

use super::{Direction, Event, Moment, Replay, Sample, Script, Series};
use crate::{
    formats::Notes,
    sim::{
        Action, Cells, Census, Cover, Error, GroundName, Lay, Leap, Opening, Point, Seed, Size,
        Snapshot, Start, Tally, World,
    },
};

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
#[derive(Clone)]
pub struct Version {
    /// Its last moment, which holds all its events.
    pub end: Moment,
    /// The generation that was on the board.
    pub generation: u64,
    pub built_at: Option<u64>,
    pub series: Series,
    pub direction: Direction,
}

/// What a session knows of the player's edits, beyond what a save holds.
#[derive(Clone, Default)]
pub struct Edits {
    /// The last generation at which the player drew on the board, which is where Restart returns to.
    pub built_at: Option<u64>,
    /// Whether the run was opened as a script to watch, and not as a save.
    pub is_script: bool,
    /// The last of each is the next to come back.
    pub undo: Vec<Version>,
    pub redo: Vec<Version>,
}

pub struct Session {
    replay: Replay,
    end: u64,
    series: Series,
    pub direction: Direction,
    pub notes: Notes,
    pub edits: Edits,
    pub measures_segregation: bool,
    /// Counts the steps of undo that were made, undone and redone.
    revision: u64,
    /// Whether the run has changed since `take_change` was last asked.
    has_changed: bool,
    /// While a gesture lasts, its actions make one step of undo.
    in_gesture: bool,
    /// The generation that an unfinished seek is heading for.
    heading: Option<u64>,
}

/// A save does not say when play was paused, so this is the best guess at what its player built.
fn last_drawing_on_cleared_board(script: &Script) -> Option<u64> {
    script
        .events()
        .find(|event| event.action == Action::Clear)?;
    let last = script
        .events()
        .rfind(|event| event.action.changes_cells())?;
    Some(last.generation)
}

impl Session {
    pub fn new(recording: Recording, budget: usize) -> Result<Self, Error> {
        let replay = recording.replay(budget)?;
        let edits = Edits {
            built_at: recording
                .now
                .as_ref()
                .and(last_drawing_on_cleared_board(&recording.script)),
            is_script: recording.now.is_none(),
            ..Edits::default()
        };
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
            notes: Notes::default(),
            edits,
            measures_segregation: false,
            revision: 0,
            has_changed: false,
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

    /// The same run, but with the nearest keyframe as its board, so that no cells are copied.
    pub fn recording_from_keyframe(&self) -> Recording {
        Recording {
            script: self.replay.script().clone(),
            end: self.end,
            now: self.replay.keyframe_before(self.cursor()),
            series: self.series.clone(),
            direction: self.direction.clone(),
        }
    }

    /// Whether it is a script that the player has not acted in.
    pub fn is_untouched_script(&self) -> bool {
        let last = self.replay.script().moment(u64::MAX);
        let is_same = |version: &Version| version.end.has_same_past(&last);
        self.edits.is_script && last.applied() > 0 && self.edits.undo.iter().all(is_same)
    }

    /// The cells that the player built, if there are any, as the start of a run.
    pub fn built_start(&self) -> Result<Option<Start>, Error> {
        let Some(generation) = self.edits.built_at else {
            return Ok(None);
        };
        let mut replay = self.replay.clone();
        replay.seek(generation, || true)?;
        Ok(Some(Start::Cells {
            pattern: Arc::new(replay.world().to_pattern()),
            at: Point::default(),
        }))
    }

    /// The run's own start, or another, with the settings, ground, revolutions and seed as they are now.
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
            ground: world.terrain().groundwork(),
            patrols: world.patrols(),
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
            built_at: self.edits.built_at,
        }
    }

    /// Makes a change, which undo can take back if it succeeds.
    fn change(&mut self, change: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        let before = (!self.in_gesture).then(|| self.version());
        change(self)?;
        if let Some(version) = before {
            self.edits.undo.push(version);
            self.revision += 1;
        }
        if self.edits.undo.len() > UNDO_STEPS {
            self.edits.undo.remove(0);
        }
        self.edits.redo.clear();
        self.has_changed = true;
        self.in_gesture = true;
        if !self.is_seeking() {
            self.take_sample();
        }
        Ok(())
    }

    /// Acts on the board. In the past, that starts a new future.
    pub fn act(&mut self, action: Action) -> Result<(), Error> {
        // A save cannot hold a change of nothing, so it would have one event fewer than the run.
        if matches!(action, Action::Set(change) if change.is_empty()) {
            return Ok(());
        }
        self.go_on_seeking(|| true)?;
        self.change(|session| session.act_for_good(action))
    }

    /// Acts with no step of undo. A game takes moves back by its own log.
    pub fn act_for_good(&mut self, action: Action) -> Result<(), Error> {
        self.replay.act(action)?;
        self.end = self.world().generation();
        self.series.forget_after(self.end);
        self.edits.built_at.take_if(|built_at| *built_at > self.end);
        self.has_changed = true;
        Ok(())
    }

    /// Drops all that came after the board of `generation`, but keeps the settings, ground and revolutions as they are now.
    pub fn cut_back_to(&mut self, generation: u64, seed: Option<Seed>) -> Result<(), Error> {
        let now = self.opening_now(Some(Start::Empty));
        let script = self.replay.script();
        let kept = script.moment(generation);
        let dropped = || {
            script
                .events()
                .skip(kept.applied())
                .map(|event| &event.action)
        };
        let had_settings = dropped().any(|action| matches!(action, Action::Set(_)));
        let had_revolutions = dropped().any(Action::changes_revolutions);
        let had_ground = dropped().any(Action::changes_ground);
        let mut actions = Vec::new();
        if had_ground {
            let then = script.events().take(kept.applied()).fold(
                script.opening().settings,
                |settings, event| match &event.action {
                    Action::Set(change) => settings.changed(change),
                    _ => settings,
                },
            );
            // Cells that are dying on a fuse need it to stay. But a new grid may not suit the old ground at all.
            let cleared = if (then.size, then.edges) == (now.settings.size, now.settings.edges) {
                self.world().terrain().open_part(&now.settings)
            } else {
                Cover::Area(Size::LARGEST.rect())
            };
            if cleared.bounds().is_some() {
                actions.push(Action::Lay(Lay::new(GroundName::open(), cleared)));
            }
        }
        actions.extend(had_settings.then(|| Action::Set(now.settings.into())));
        if had_ground {
            actions.extend(now.ground.into_actions());
        }
        if had_revolutions {
            actions.push(Action::Revolutions(now.revolutions));
            actions.extend(now.patrols.into_iter().map(Action::Patrol));
        }
        actions.extend(seed.map(Action::Reseed));
        let events = actions
            .into_iter()
            .map(|action| Event { generation, action });
        let script = script.branch(kept.applied(), events);
        self.change(|session| {
            session.replay.follow(script);
            session.end = generation;
            session.series.forget_after(generation);
            session.heading = Some(generation);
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
            session.edits.built_at = None;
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

    /// Changes them further, within the step of undo that `direct` began.
    pub fn redirect(&mut self, direction: Direction) {
        self.direction = direction;
        self.has_changed = true;
    }

    /// Whether the run has changed since this was last asked. Playing and seeking are no changes.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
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
        !self.edits.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.edits.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(version) = self.edits.undo.pop() {
            self.edits.redo.push(self.version());
            self.return_to(version);
        }
    }

    pub fn redo(&mut self) {
        if let Some(version) = self.edits.redo.pop() {
            self.edits.undo.push(self.version());
            self.return_to(version);
        }
    }

    fn return_to(&mut self, version: Version) {
        self.edits.built_at = version.built_at;
        self.has_changed = true;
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
