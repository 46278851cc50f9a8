//! A value that changes often, and is written to its file now and then, and at the end.

use bevy::prelude::World;
use serde::{Serialize, de::DeserializeOwned};

use super::{Host, Stored, slot::MAX_WINDOWS};
use crate::{
    app::toasts::Toasts,
    platform::{Lock, SECONDS_BETWEEN_SAVES},
    words::tell,
};

pub trait Storable: Clone + Default + PartialEq + Serialize + DeserializeOwned {}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned> Storable for T {}

pub struct Kept<T: Storable> {
    pub latest: T,
    saved: T,
    file: Stored,
    due_at: f64,
    _lock: Option<Lock>,
}

impl<T: Storable> Kept<T> {
    pub fn load(mut file: Stored, toasts: &mut Toasts) -> Self {
        let saved: T = file.load(toasts);
        Self {
            latest: saved.clone(),
            saved,
            file,
            due_at: 0.0,
            _lock: None,
        }
    }

    /// A file that no other open window has: `stem.toml`, `stem-2.toml` and so on. One that holds something
    /// `is_under_way` comes first, so that what a second window left is found again.
    pub fn claim(world: &mut World, stem: &str, is_under_way: fn(&T) -> bool) -> Self {
        let host = Host(world.resource::<Host>().0.clone());
        let toasts = &mut world.resource_mut::<Toasts>();
        let mut first_free = None;
        for number in 1..=MAX_WINDOWS {
            let name = match number {
                1 => format!("{stem}.toml"),
                _ => format!("{stem}-{number}.toml"),
            };
            let Some(home) = &host.home else { break };
            if first_free.is_some() && matches!(home.read(&name), Ok(None)) {
                continue;
            }
            let lock = match home.lock(&name) {
                Ok(None) => continue,
                Ok(lock) => lock,
                // The folder cannot be written to, which the first save will tell.
                Err(_) => return Self::load(host.stored(&name), toasts),
            };
            let mut kept = Self::load(host.stored(&name), toasts);
            kept._lock = lock;
            if is_under_way(&kept.latest) {
                return kept;
            }
            first_free = first_free.or(Some(kept));
        }
        first_free.unwrap_or_else(|| Self::load(Stored::nowhere(), toasts))
    }

    pub fn save(&mut self) -> anyhow::Result<()> {
        if self.saved == self.latest {
            return Ok(());
        }
        self.saved = self.latest.clone();
        self.file.save(&self.saved)
    }

    pub fn save_if_due(&mut self, now: f64, toasts: &mut Toasts) {
        if now >= self.due_at && self.saved != self.latest {
            self.due_at = now + SECONDS_BETWEEN_SAVES;
            toasts.report(self.save());
        }
    }
}

impl<T: Storable> Drop for Kept<T> {
    fn drop(&mut self) {
        if let Err(error) = self.save() {
            tell(format_args!("{error:#}"));
        }
    }
}
