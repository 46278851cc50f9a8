//! Saving as play goes on, so that a closed or killed window can be resumed.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
    time::Instant,
};

use anyhow::Context;

use super::{Play, Preferences, home, toasts::Offer};
use crate::{
    export,
    history::{Direction, Moment},
};

const SECONDS_BETWEEN: f64 = 3.0;
/// A large run is saved less often, so that saving takes at most one part in this many of the time.
const REST_PER_WORK: f64 = 20.0;
const MAX_WINDOWS: u32 = 64;

/// A file of its own for each open window. The lock ends with the process, however that ends.
struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    fn claim(folder: &Path) -> anyhow::Result<Self> {
        fs::create_dir_all(folder)?;
        for number in 1..=MAX_WINDOWS {
            let path = folder.join(format!("autosave-{number}.toml"));
            let lock = File::create(path.with_extension("lock"))?;
            if lock.try_lock().is_ok() {
                return Ok(Self { path, _lock: lock });
            }
        }
        anyhow::bail!("its files cannot be locked")
    }
}

#[derive(Default)]
pub struct Autosave {
    slot: Option<Slot>,
    /// What the last window in this slot left behind.
    pub earlier: Option<PathBuf>,
    saved: Option<(Moment, Direction)>,
    saved_preferences: Option<Preferences>,
    due_at: f64,
    /// It gives the seconds that it took.
    writing: Option<JoinHandle<anyhow::Result<f64>>>,
    has_failed: bool,
}

impl Play<'_> {
    pub(super) fn start_autosave(&mut self, offers_resume: bool) {
        let Some(folder) = self.home.as_ref().map(|home| home.data.clone()) else {
            return self.toasts.complain("There is no home folder, so play and preferences are not saved automatically. Set UPRISING_HOME to a folder for them.");
        };
        let slot = Slot::claim(&folder).with_context(|| {
            format!(
                "play is not saved automatically: cannot use {}",
                folder.display()
            )
        });
        self.autosave.slot = self.toasts.report(slot);
        self.autosave.earlier = self
            .autosave
            .slot
            .as_ref()
            .map(|slot| slot.path.clone())
            .filter(|path| path.exists());
        self.autosave.saved_preferences = Some(self.preferences.clone());
        if offers_resume && self.autosave.earlier.is_some() {
            self.toasts
                .offer("Your last session was saved.", Offer::Resume);
        }
    }

    pub(super) fn resume(&mut self) {
        if let Some(path) = self.autosave.earlier.clone() {
            self.open_path(path);
        }
    }

    fn join_autosave(&mut self) {
        let Some(result) = self
            .autosave
            .writing
            .take()
            .and_then(|writing| writing.join().ok())
        else {
            return;
        };
        let had_failed = std::mem::replace(&mut self.autosave.has_failed, result.is_err());
        match result {
            Ok(seconds) => {
                self.autosave.due_at = self.autosave.due_at.max(self.now + seconds * REST_PER_WORK)
            }
            Err(error) if !had_failed => self
                .toasts
                .complain(error.context("play is not being saved")),
            Err(_) => {}
        }
    }

    fn begin_autosave(&mut self) {
        let Some(path) = self.autosave.slot.as_ref().map(|slot| slot.path.clone()) else {
            return;
        };
        let state = (
            self.session.replay().moment().clone(),
            self.session.direction.clone(),
        );
        // A window that was only looked at must not push out a session that was played.
        let is_played =
            (self.session.can_undo() || self.session.can_redo()) && !self.modes.is_game();
        if !is_played || self.autosave.saved.as_ref() == Some(&state) && !self.autosave.has_failed {
            return;
        }
        let kept = path.with_extension("earlier.toml");
        if self.autosave.earlier.as_ref() == Some(&path) && fs::copy(&path, &kept).is_ok() {
            self.autosave.earlier = Some(kept);
        }
        let (start, scenario) = (Instant::now(), self.scenario());
        self.autosave.saved = Some(state);
        self.autosave.writing = Some(thread::spawn(move || {
            export::write_save(&path, &scenario).map(|()| start.elapsed().as_secs_f64())
        }));
    }

    pub(super) fn keep_saving(&mut self) {
        if self
            .autosave
            .writing
            .as_ref()
            .is_some_and(JoinHandle::is_finished)
        {
            self.join_autosave();
        }
        if self.now >= self.autosave.due_at && self.autosave.writing.is_none() {
            self.autosave.due_at = self.now + SECONDS_BETWEEN;
            self.begin_autosave();
            self.save_preferences();
        }
    }

    fn save_preferences(&mut self) {
        let preferences = self.preferences.clone();
        if self
            .autosave
            .saved_preferences
            .replace(preferences.clone())
            .is_some_and(|saved| saved != preferences)
        {
            self.store(home::PREFERENCES, &preferences);
        }
    }

    pub(super) fn save_now(&mut self) {
        self.join_autosave();
        self.autosave.saved = None;
        self.begin_autosave();
        self.join_autosave();
        self.save_preferences();
    }
}
