//! Saves the sandbox's run as play goes on, so that a closed or killed window can be resumed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;

use super::{slot::Slot, stored::Host};
use crate::{
    app::{
        activity::Activity,
        command::Command,
        dispatch::{AddRule, Refusal, Requests},
        frame::{Frame, Stage},
        toasts::Toasts,
    },
    history::{Direction, Moment, Owner, Session},
    jobs::Job,
    platform::{Home, Runner, SECONDS_BETWEEN_SAVES, Venue, clock::Instant},
    scenario::Scenario,
    words::tell,
};

/// What failed may have been a large save, and would fail again.
const SECONDS_AFTER_FAILURE: f64 = 3.0;
/// A large run is saved less often, so that saving takes at most one part in this many of the time.
const REST_PER_WORK: f64 = 20.0;

/// How the program was started.
#[derive(Resource, Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// With no file and no flags, so the last session is offered.
    Plain,
    WithWorld,
    /// A page was loaded again, so the last session goes on.
    #[cfg_attr(not(browser), allow(dead_code, reason = "only a page is reloaded"))]
    Reloaded,
}

#[derive(Clone)]
struct SharedSlot(Arc<Mutex<Slot>>);

impl SharedSlot {
    fn lock(&self) -> MutexGuard<'_, Slot> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(PartialEq)]
struct Saved {
    moment: Moment,
    direction: Direction,
}

#[derive(Resource)]
pub struct Autosave {
    slot: SharedSlot,
    runner: Runner,
    /// Whether the last session opens.
    checking: Option<Job<bool>>,
    resuming: Option<Job<Scenario>>,
    /// It gives the seconds that it took.
    writing: Option<Job<f64>>,
    can_resume: bool,
    saved: Option<Saved>,
    due_at: f64,
    has_failed: bool,
}

/// A window that was only looked at must not push out a session that was played, and nor must a run from a link.
fn is_played(session: &Session) -> bool {
    session.about.owner == Owner::Player && (session.can_undo() || session.can_redo())
}

impl Autosave {
    /// The last save, for the sandbox's grid to make when it is dropped.
    pub fn last_save(&self) -> impl FnOnce(&Session) + Send + Sync + use<> {
        let slot = self.slot.clone();
        move |session| {
            if is_played(session)
                && let Err(error) = slot.lock().close(&Scenario::of(session))
            {
                tell(format_args!("play was not saved: {error:#}"));
            }
        }
    }

    /// For a run that is about to leave the board.
    pub fn make_due(&mut self) {
        self.due_at = 0.0;
    }

    /// Begins a save of the sandbox's run, if one is due.
    pub fn offer(&mut self, session: &Session, now: f64) {
        if now < self.due_at || self.writing.is_some() || self.checking.is_some() {
            return;
        }
        self.due_at = now + SECONDS_BETWEEN_SAVES;
        let state = Some(Saved {
            moment: session.replay().moment().clone(),
            direction: session.direction.clone(),
        });
        if !is_played(session) || self.saved == state && !self.has_failed {
            return;
        }
        self.saved = state;
        let start = Instant::now();
        let scenario = Scenario::of(session);
        let slot = self.slot.clone();
        self.writing = Some(Job::start(self.runner, |_| async move {
            slot.lock().save(&scenario)?;
            Ok(start.elapsed().as_secs_f64())
        }));
    }
}

pub fn plugin(app: &mut App) {
    app.add_rule(needs_earlier_session)
        .add_systems(
            Frame,
            collect
                .in_set(Stage::Collect)
                .run_if(resource_exists::<Autosave>),
        )
        .add_observer(resume);
    let host = app.world().resource::<Host>();
    let runner = host.runner;
    let claimed = match &host.home {
        None if host.venue == Venue::Embed => return,
        Some(home) => Slot::claim(home),
        None => Err(anyhow::anyhow!(Home::WHY_NONE)),
    };
    let claimed = claimed.map_err(|why| why.context("Play is not saved automatically"));
    let Some(slot) = app.world_mut().resource_mut::<Toasts>().report(claimed) else {
        return;
    };
    let slot = SharedSlot(Arc::new(Mutex::new(slot)));
    let checked = slot.clone();
    app.insert_resource(Autosave {
        slot,
        runner,
        checking: Some(Job::start(runner, |_| async move {
            checked.lock().has_earlier()
        })),
        resuming: None,
        writing: None,
        can_resume: false,
        saved: None,
        due_at: 0.0,
        has_failed: false,
    });
}

fn needs_earlier_session(world: &World, command: &Command) -> Result<(), Refusal> {
    let can_resume = world
        .get_resource::<Autosave>()
        .is_some_and(|autosave| autosave.can_resume);
    match command {
        Command::Resume if !can_resume => Err(Refusal::Quiet),
        _ => Ok(()),
    }
}

fn resume(command: On<Command>, autosave: Option<ResMut<Autosave>>) {
    if let (Command::Resume, Some(mut autosave)) = (&*command, autosave) {
        let slot = autosave.slot.clone();
        autosave.resuming = Some(Job::start(autosave.runner, |_| async move {
            slot.lock().open_earlier()
        }));
    }
}

fn collect(
    mut autosave: ResMut<Autosave>,
    mut toasts: ResMut<Toasts>,
    mut requests: ResMut<Requests>,
    mut activity: ResMut<Activity>,
    start: Res<Start>,
    time: Res<Time<Real>>,
) {
    if let Some(checked) = Job::take_result(&mut autosave.checking) {
        autosave.can_resume = toasts.report(checked) == Some(true);
        for message in autosave.slot.lock().messages.drain(..) {
            toasts.complain(message);
        }
        match *start {
            Start::Plain if autosave.can_resume => {
                toasts.offer("Your last session was saved.", Command::Resume);
            }
            Start::Reloaded => requests.send(Command::Resume),
            Start::Plain | Start::WithWorld => {}
        }
    }
    if let Some(opened) = Job::take_result(&mut autosave.resuming)
        && let Some(scenario) = toasts.report(opened)
    {
        requests.send(Command::Open(scenario.into()));
    }
    if let Some(written) = Job::take_result(&mut autosave.writing) {
        let had_failed = autosave.has_failed;
        autosave.has_failed = written.is_err();
        let rest = written
            .as_ref()
            .map_or(SECONDS_AFTER_FAILURE, |seconds| seconds * REST_PER_WORK);
        autosave.due_at = autosave.due_at.max(time.elapsed_secs_f64() + rest);
        if let Err(error) = written
            && !had_failed
        {
            toasts.complain(error.context("play is not being saved"));
        }
    }
    if autosave.checking.is_some() || autosave.resuming.is_some() {
        activity.keep_awake();
    }
}
