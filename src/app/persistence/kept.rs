//! A value that changes often, and is written to its file now and then, and at the end.

use serde::{Serialize, de::DeserializeOwned};

use super::Stored;
use crate::{app::toasts::Toasts, platform::SECONDS_BETWEEN_SAVES, words::tell};

pub trait Storable: Clone + Default + PartialEq + Serialize + DeserializeOwned {}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned> Storable for T {}

pub struct Kept<T: Storable> {
    pub latest: T,
    saved: T,
    file: Stored,
    due_at: f64,
}

impl<T: Storable> Kept<T> {
    pub fn load(mut file: Stored, toasts: &mut Toasts) -> Self {
        let saved: T = file.load(toasts);
        Self {
            latest: saved.clone(),
            saved,
            file,
            due_at: 0.0,
        }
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
