//! Keeps every run that the player acts in, and saves it as play goes on.
//!
//! A program can end with no last frame: on Cmd+Q, on a graphics error, on a panic. Its resources are dropped all the
//! same, in no set order. So the keeper captures each run as soon as it changes, and its `Drop` needs nothing else.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    kind::{AnyRun, BoardCopy, Kinds},
    listing::Labels,
    place::Place,
    saving::{Save, Saved, ShelfSave, Written},
};
use crate::{
    app::{
        activity::Activity,
        frame::{Frame, Stage},
        mode::Mode,
        persistence::Host,
        preferences::Preferences,
        simulation::Grid,
        toasts::Toasts,
    },
    jobs::{Job, block_on},
    paint::Look,
    platform::{Home, SECONDS_BETWEEN_SAVES, Venue},
    shelf::{IfOvertaken, Label, Origin, RunId, Shelf},
    words::tell,
};

/// What failed may have been a large save, and would fail again.
const SECONDS_AFTER_FAILURE: f64 = 3.0;
/// A large run is saved less often, so that saving takes at most one part in this many of the time.
const REST_PER_WORK: f64 = 20.0;
/// While a run plays, its picture is renewed no more often than this.
const SECONDS_BETWEEN_PICTURES: f64 = 5.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Involvement {
    LookedAt,
    /// It came from the shelf, and the player has not acted in it since.
    Reopened,
    ActedIn,
}

/// An open run, or one that has been left and is still to be saved.
pub struct Entry {
    pub mode: Mode,
    pub id: RunId,
    pub origin: Origin,
    /// Its label as this window last read or wrote it.
    pub label: Option<Label>,
    /// What a tab needs to come back to a run that is not on the shelf.
    pub text: Option<String>,
    is_open: bool,
    involvement: Involvement,
    /// It is dropped when the run changes, and captured again before anything else happens to the run.
    captured: Option<Arc<dyn AnyRun>>,
    place: Place,
    is_unsaved: bool,
    has_failed: bool,
    due_at: f64,
    picture_due_at: f64,
}

impl Entry {
    fn new(mode: Mode) -> Self {
        Self {
            mode,
            id: RunId::random(),
            origin: Origin::Own,
            label: None,
            text: None,
            is_open: true,
            involvement: Involvement::LookedAt,
            captured: None,
            place: Place::default(),
            is_unsaved: true,
            has_failed: false,
            due_at: 0.0,
            picture_due_at: 0.0,
        }
    }

    fn is_kept(&self) -> bool {
        let stands_alone = self
            .captured
            .as_ref()
            .is_none_or(|run| run.kept_by() == self.mode);
        self.involvement != Involvement::LookedAt && stands_alone
    }

    fn save(&mut self, shelf: &Shelf, look: Option<Look>) -> Option<Save> {
        self.is_unsaved = false;
        Some(Save {
            run: self.captured.clone()?,
            place: self.place,
            on_shelf: self.is_kept().then(|| ShelfSave {
                shelf: shelf.clone(),
                id: self.id,
                origin: self.origin,
                known: self.label.clone(),
                if_overtaken: match self.involvement {
                    Involvement::ActedIn => IfOvertaken::SaveCopy,
                    Involvement::LookedAt | Involvement::Reopened => IfOvertaken::GiveWay,
                },
                look,
            }),
        })
    }

    fn take_label(&mut self, label: Label) {
        self.id = label.id;
        self.origin = label.origin;
        self.label = Some(label);
        self.text = None;
    }
}

#[derive(Resource)]
pub struct Keeper {
    /// Without one, nothing is kept.
    pub shelf: Option<Shelf>,
    /// A tab can be reloaded, so there even a run that is only looked at is written down.
    is_in_tab: bool,
    entries: Vec<Entry>,
    /// The save that is under way, and the identity that its run had when it began.
    saving: Option<(RunId, Job<Saved>)>,
    /// It counts the changes to what `open_entries` gives.
    revision: u64,
}

impl Keeper {
    pub fn open_entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.is_open)
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn entry(&self, mode: Mode) -> Option<&Entry> {
        self.open_entries().find(|entry| entry.mode == mode)
    }

    fn entry_mut(&mut self, mode: Mode) -> Option<&mut Entry> {
        self.entries
            .iter_mut()
            .find(|entry| entry.is_open && entry.mode == mode)
    }

    pub fn is_open(&self, mode: Mode) -> bool {
        self.entry(mode).is_some()
    }

    pub fn id_of(&self, mode: Mode) -> Option<RunId> {
        self.entry(mode).map(|entry| entry.id)
    }

    pub fn origin_of(&self, mode: Mode) -> Option<Origin> {
        self.entry(mode).map(|entry| entry.origin)
    }

    /// Whether a mode's open run is on the shelf, or on its way there.
    pub fn is_kept(&self, mode: Mode) -> bool {
        self.shelf.is_some() && self.entry(mode).is_some_and(Entry::is_kept)
    }

    /// The identity and the name of a mode's open run, if it is kept and there is more to do in it.
    pub(super) fn unfinished(&self, mode: Mode) -> Option<(RunId, String)> {
        let entry = self.entry(mode).filter(|_| self.is_kept(mode))?;
        let summary = entry.captured.as_ref()?.summary();
        let given_name = entry
            .label
            .as_ref()
            .and_then(|label| label.given_name.clone());
        (!summary.is_finished).then(|| (entry.id, given_name.unwrap_or(summary.title)))
    }

    pub fn set_origin(&mut self, mode: Mode, origin: Origin) {
        if let Some(entry) = self.entry_mut(mode) {
            entry.origin = origin;
        }
    }

    /// The run that a mode has just opened is this one of the shelf, at this place.
    pub fn adopt(&mut self, mode: Mode, label: Label, place: Place) {
        if let Some(entry) = self.entry_mut(mode) {
            entry.take_label(label);
            entry.involvement = Involvement::Reopened;
            entry.place = place;
            entry.is_unsaved = false;
        }
    }

    /// The player has changed a mode's open run. A change to the grid is noticed without this.
    pub fn note_change(&mut self, mode: Mode) {
        if let Some(entry) = self.entry_mut(mode) {
            if entry.involvement == Involvement::LookedAt {
                entry.due_at = 0.0;
            }
            entry.involvement = Involvement::ActedIn;
            entry.captured = None;
            entry.is_unsaved = true;
        }
    }

    pub fn note_renaming(&mut self, label: &Label) {
        for known in self
            .entries
            .iter_mut()
            .filter_map(|entry| entry.label.as_mut())
        {
            if known.id == label.id && known.revision == label.revision {
                *known = label.clone();
            }
        }
    }

    /// A run that is deleted while it is open stays on the board, as one that has only been looked at.
    pub fn forget(&mut self, id: RunId) {
        self.entries.retain(|entry| entry.is_open || entry.id != id);
        for entry in self.entries.iter_mut().filter(|entry| entry.id == id) {
            *entry = Entry {
                origin: entry.origin,
                ..Entry::new(entry.mode)
            };
        }
        self.revision += 1;
    }

    /// Makes every run that has changed due now.
    pub fn hurry(&mut self) {
        for entry in &mut self.entries {
            entry.picture_due_at = 0.0;
            if entry.is_unsaved {
                entry.due_at = 0.0;
            }
        }
    }

    /// Whether a save is under way, or one that was hurried has yet to begin.
    pub fn is_busy(&self) -> bool {
        let is_hurried =
            |entry: &Entry| self.is_written_down(entry) && entry.is_unsaved && entry.due_at == 0.0;
        self.saving.is_some() || self.entries.iter().any(is_hurried)
    }

    /// Whether closing the window now would lose something that cannot be saved.
    pub fn has_failed(&self) -> bool {
        self.entries.iter().any(|entry| entry.has_failed)
    }

    fn is_written_down(&self, entry: &Entry) -> bool {
        self.shelf.is_some() && (entry.is_kept() || self.is_in_tab && entry.is_open)
    }

    fn let_go_of_saved_runs(&mut self) {
        let saving = self.saving.as_ref().map(|(id, _)| *id);
        let has_shelf = self.shelf.is_some();
        let is_owed = |entry: &Entry| has_shelf && entry.is_kept() && entry.is_unsaved;
        self.entries
            .retain(|entry| entry.is_open || is_owed(entry) || saving == Some(entry.id));
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        // A page would wait for ever for its storage, which answers only between events. It saves sooner instead.
        let Some(shelf) = self.shelf.clone().filter(|_| !cfg!(browser)) else {
            return;
        };
        let mut under_way = self.saving.take();
        if let Some((id, job)) = &mut under_way
            && let Some(entry) = self.entries.iter_mut().find(|entry| entry.id == *id)
        {
            match job.wait().map(|saved| saved.written) {
                Ok(Written::OnShelf(label)) => entry.take_label(label),
                Ok(Written::GaveWay | Written::Text(_)) => {}
                Err(_) => entry.is_unsaved = true,
            }
        }
        for entry in self
            .entries
            .iter_mut()
            .filter(|entry| entry.is_kept() && entry.is_unsaved)
        {
            // The board at hand may be older than the picture that the shelf has.
            let look = entry.label.is_none().then(Look::default);
            if let Some(Err(error)) = entry.save(&shelf, look).map(|save| block_on(save.make())) {
                tell(format_args!("play was not saved: {error:#}"));
            }
        }
    }
}

pub fn plugin(app: &mut App) {
    let host = app.world().resource::<Host>().0.clone();
    if host.home.is_none() && host.venue != Venue::Embed {
        let why = format!("Play is not saved automatically: {}", Home::WHY_NONE);
        app.world_mut().resource_mut::<Toasts>().complain(why);
    }
    app.insert_resource(Keeper {
        shelf: host.home.map(|home| Shelf(home.shelf())),
        is_in_tab: host.venue == Venue::Page,
        entries: Vec::new(),
        saving: None,
        revision: 0,
    })
    .add_systems(
        Frame,
        (catch_up, collect_save, begin_save)
            .chain()
            .in_set(Stage::Keep),
    );
}

/// A mode's open run, under the name that the player has given it.
pub fn capture(world: &World, mode: Mode, board: BoardCopy) -> Arc<dyn AnyRun> {
    let label = world
        .resource::<Keeper>()
        .entry(mode)
        .and_then(|entry| entry.label.as_ref());
    let name = label.and_then(|label| label.given_name.as_deref());
    (world.resource::<Kinds>().of(mode).capture)(world, board, name)
}

/// Takes in what has happened to the open runs.
pub fn catch_up(world: &mut World) {
    if world
        .get_resource_mut::<Grid>()
        .is_some_and(|mut grid| grid.take_change())
    {
        let mode = Mode::of(world).run_owner();
        world.resource_mut::<Keeper>().note_change(mode);
    }
    for index in 0..world.resource::<Keeper>().entries.len() {
        let keeper = world.resource::<Keeper>();
        let entry = &keeper.entries[index];
        if !entry.is_open || !keeper.is_written_down(entry) {
            continue;
        }
        let place = Place::of(world, entry.mode);
        let run = entry
            .captured
            .clone()
            .unwrap_or_else(|| capture(world, entry.mode, BoardCopy::AtHand));
        let entry = &mut world.resource_mut::<Keeper>().into_inner().entries[index];
        entry.is_unsaved |= std::mem::replace(&mut entry.place, place) != place;
        entry.captured = Some(run);
    }
}

/// Leaves a mode's open run, and gives the next one an identity of its own.
pub fn begin_entry(world: &mut World, mode: Mode) {
    catch_up(world);
    let is_kept = world.resource::<Keeper>().is_kept(mode);
    let last = is_kept.then(|| capture(world, mode, BoardCopy::Fresh));
    let mut keeper = world.resource_mut::<Keeper>();
    if let Some(entry) = keeper.entry_mut(mode) {
        entry.captured = last.or(entry.captured.take());
        entry.is_open = false;
        entry.due_at = 0.0;
    }
    keeper.entries.push(Entry::new(mode));
    keeper.revision += 1;
    keeper.let_go_of_saved_runs();
}

fn begin_save(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed_secs_f64();
    let keeper = world.resource::<Keeper>();
    let is_due =
        |entry: &Entry| keeper.is_written_down(entry) && entry.is_unsaved && entry.due_at <= now;
    let due = keeper
        .entries
        .iter()
        .position(is_due)
        .filter(|_| keeper.saving.is_none());
    let (Some(index), Some(shelf)) = (due, keeper.shelf.clone()) else {
        return;
    };
    let entry = &keeper.entries[index];
    let fresh = entry
        .is_open
        .then(|| capture(world, entry.mode, BoardCopy::Fresh));
    let look = world.resource::<Preferences>().look;
    let runner = world.resource::<Host>().runner;
    let keeper = world.resource_mut::<Keeper>().into_inner();
    let entry = &mut keeper.entries[index];
    entry.captured = fresh.or(entry.captured.take());
    entry.due_at = now + SECONDS_BETWEEN_SAVES;
    let is_moving = entry.is_open && entry.place.motion.is_playing;
    let needs_picture = entry.is_kept() && (!is_moving || now >= entry.picture_due_at);
    if needs_picture {
        entry.picture_due_at = now + SECONDS_BETWEEN_PICTURES;
    }
    let id = entry.id;
    let save = entry.save(&shelf, needs_picture.then_some(look));
    keeper.saving = save.map(|save| (id, Job::start(runner, |_| save.make())));
    world.resource_mut::<Activity>().keep_awake();
}

fn collect_save(
    keeper: ResMut<Keeper>,
    mut labels: ResMut<Labels>,
    mut toasts: ResMut<Toasts>,
    mut activity: ResMut<Activity>,
    time: Res<Time<Real>>,
) {
    let keeper = keeper.into_inner();
    let Some((id, job)) = &mut keeper.saving else {
        return;
    };
    activity.keep_awake();
    let id = *id;
    let Some(result) = job.poll() else { return };
    keeper.saving = None;
    let had_failed = keeper.has_failed();
    let now = time.elapsed_secs_f64();
    let Some(entry) = keeper.entries.iter_mut().find(|entry| entry.id == id) else {
        return;
    };
    entry.has_failed = result.is_err() && entry.is_kept();
    match result {
        Ok(Saved { written, seconds }) => {
            if entry.due_at > 0.0 {
                entry.due_at = entry.due_at.max(now + seconds * REST_PER_WORK);
            }
            match written {
                Written::OnShelf(label) => {
                    if label.id != id {
                        let name = label.name();
                        toasts.tell(format_args!(
                            "Another window has changed “{name}”, so this one goes on as a copy."
                        ));
                    }
                    labels.put(label.clone());
                    entry.take_label(label);
                }
                Written::GaveWay => {}
                Written::Text(text) => entry.text = Some(text),
            }
        }
        Err(error) => {
            entry.is_unsaved = true;
            entry.due_at = now + SECONDS_AFTER_FAILURE;
            entry.picture_due_at = 0.0;
            if entry.has_failed && !had_failed {
                toasts.complain(format_args!(
                    "Play is not being saved: {error:#}. Nothing has been deleted. Save this run as a file, or make room in My worlds."
                ));
            }
        }
    }
    keeper.revision += 1;
    keeper.let_go_of_saved_runs();
}
