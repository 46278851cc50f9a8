//! A world that follows a script, and can be sent to any generation of it.

use std::sync::Arc;

use super::{
    Event, Moment, Script,
    keyframes::{Keyframe, Keyframes},
};
use crate::sim::{Action, Error, Snapshot, Tally, World};

#[derive(Clone)]
pub struct Replay {
    world: World,
    /// Where `world` is. After a change of script this may lie off it, until the next seek.
    moment: Moment,
    script: Script,
    keyframes: Keyframes,
    next_keyframe: u64,
    /// The first event that failed, by the moment just after it.
    failure: Option<(Moment, Error)>,
}

impl Replay {
    /// Begins at the opening, or at `now`, a board that the script is known to reach. Keyframes may take `budget` bytes.
    pub fn new(script: Script, now: Option<Arc<Snapshot>>, budget: usize) -> Result<Self, Error> {
        let world = match &now {
            Some(snapshot) => World::restore(snapshot),
            None => World::open(script.opening())?,
        };
        let moment = match &now {
            Some(snapshot) => script.moment(snapshot.generation),
            None => script.moment_after(0, script.opening().generation),
        };
        let mut keyframes = Keyframes::new(budget);
        if let Some(snapshot) = now
            && keyframes.could_hold(&world)
        {
            let moment = moment.clone();
            keyframes.add(Keyframe { moment, snapshot }, &script);
        }
        let mut replay = Self {
            next_keyframe: world.generation() + Keyframes::spacing(&world),
            world,
            moment,
            script,
            keyframes,
            failure: None,
        };
        replay.apply_due()?;
        Ok(replay)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// For running the three phases one by one. Call `end_generation` after them.
    pub(super) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn moment(&self) -> &Moment {
        &self.moment
    }

    /// The last stored board up to `generation` that a save could hold: one that has all its own generation's events.
    pub(super) fn keyframe_before(&self, generation: u64) -> Option<Arc<Snapshot>> {
        let mut frame = self.keyframes.before(&self.script, generation)?;
        while frame.moment != self.script.moment(frame.moment.generation) {
            frame = self
                .keyframes
                .before(&self.script, frame.moment.generation.checked_sub(1)?)?;
        }
        Some(frame.snapshot.clone())
    }

    /// Whether the script still has something to do.
    pub fn has_events_to_come(&self) -> bool {
        self.moment.applied() < self.script.events().len()
    }

    #[cfg(test)]
    pub(super) fn keyframe_bytes(&self) -> usize {
        self.keyframes.bytes()
    }

    /// An event that fails changes nothing, so the others are still applied.
    fn apply_due(&mut self) -> Result<(), Error> {
        let generation = self.world.generation();
        let mut result = Ok(());
        self.moment.generation = generation;
        while let Some(event) = self.script.event(self.moment.applied())
            && event.generation <= generation
        {
            let applied = self.world.apply(&event.action);
            self.moment = self
                .script
                .moment_after(self.moment.applied() + 1, generation);
            if let Err(error) = &applied
                && self.failure().is_none()
            {
                self.failure = Some((self.moment.clone(), error.clone()));
            }
            result = result.and(applied);
        }
        result
    }

    /// A seek passes over events that fail. This is the first that did, with its generation, if the script still holds it.
    pub fn failure(&self) -> Option<(u64, &Error)> {
        let (moment, error) = self.failure.as_ref()?;
        self.script
            .leads_through(moment)
            .then_some((moment.generation, error))
    }

    pub(super) fn end_generation(&mut self) -> Result<(), Error> {
        let result = self.apply_due();
        let now = self.world.generation();
        if now >= self.next_keyframe {
            let spacing = Keyframes::spacing(&self.world);
            self.next_keyframe = now + spacing;
            let is_covered = self
                .keyframes
                .before(&self.script, now)
                .is_some_and(|frame| frame.moment.generation + spacing / 2 > now);
            if !is_covered && self.keyframes.could_hold(&self.world) {
                self.keyframes.add(
                    Keyframe {
                        moment: self.moment.clone(),
                        snapshot: Arc::new(self.world.snapshot()),
                    },
                    &self.script,
                );
            }
        }
        result
    }

    /// Runs one generation and its events.
    pub fn step(&mut self, tally: Tally) -> Result<(), Error> {
        self.world.life_step(tally)?;
        self.world.polarize();
        self.world.revolt();
        self.end_generation()
    }

    /// How many generations lie between the board and `target`, or the next event if that comes sooner.
    pub(super) fn clear_run_to(&self, target: u64) -> u64 {
        let next = self.script.event(self.moment.applied());
        next.map_or(target, |event| event.generation.min(target))
            .saturating_sub(self.world.generation())
    }

    /// Runs one generation or, where that is faster, leaps some of the way to `target`. `go_on` can put a leap off.
    pub fn advance(&mut self, target: u64, go_on: &mut dyn FnMut() -> bool) -> Result<(), Error> {
        self.world.advance(self.clear_run_to(target), go_on)?;
        self.end_generation()
    }

    /// Applies an action now. It becomes the script's last event: the old future is dropped.
    pub fn act(&mut self, action: Action) -> Result<(), Error> {
        self.world.apply(&action)?;
        let generation = self.world.generation();
        self.script.truncate(self.moment.applied());
        self.script.push(Event { generation, action });
        self.moment = self.script.moment(generation);
        Ok(())
    }

    /// Takes up another script. A seek must follow.
    pub(super) fn follow(&mut self, script: Script) {
        self.script = script;
    }

    /// Takes over another replay's place, and keeps its own keyframes too.
    pub(super) fn take_over(&mut self, other: Self) {
        let mut keyframes = std::mem::replace(self, other).keyframes;
        if let Some(keyframe) = self.keyframes.before(&self.script, u64::MAX) {
            keyframes.add(keyframe.clone(), &self.script);
        }
        self.keyframes = keyframes;
    }

    /// Heads for `generation` for as long as `go_on` allows, and tells whether it got there.
    pub fn seek(
        &mut self,
        generation: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<bool, Error> {
        let generation = generation.max(self.script.opening().generation);
        let is_on_the_way =
            self.moment.generation <= generation && self.script.leads_through(&self.moment);
        if !is_on_the_way || generation - self.moment.generation > 1 {
            match self.keyframes.before(&self.script, generation) {
                Some(frame)
                    if !is_on_the_way || frame.moment.generation > self.moment.generation =>
                {
                    self.world = World::restore(&frame.snapshot);
                    self.moment = frame.moment.clone();
                }
                None if !is_on_the_way => {
                    self.world = World::open(self.script.opening())?;
                    self.moment = self.script.moment_after(0, self.world.generation());
                }
                _ => {}
            }
            self.next_keyframe = self
                .next_keyframe
                .min(self.world.generation() + Keyframes::spacing(&self.world));
        }
        // An event that failed was reported when it was first played. Only a refused step stops a seek.
        self.apply_due().ok();
        while self.world.generation() < generation {
            if !go_on() {
                return Ok(false);
            }
            self.world
                .advance(self.clear_run_to(generation), &mut go_on)?;
            self.end_generation().ok();
        }
        Ok(true)
    }

    /// Goes to a moment of any branch of any run.
    pub fn visit(&mut self, moment: &Moment, go_on: impl FnMut() -> bool) -> Result<bool, Error> {
        if !self.script.moment(u64::MAX).has_same_past(moment) {
            self.follow(Script::up_to(moment));
        }
        self.seek(moment.generation, go_on)
    }
}
