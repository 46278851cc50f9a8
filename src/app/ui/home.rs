//! Where the window keeps its own files, and the preferences among them.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use anyhow::Context;
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{State, clips::ClipOptions};
use crate::{formats, history::DEFAULT_BUDGET, paint::Look, storage};

pub const DUELS: &str = "duels.toml";
pub const PROGRESS: &str = "progress.toml";
pub const PREFERENCES: &str = "preferences.toml";

pub struct Home {
    /// Preferences, progress and automatic saves.
    pub data: PathBuf,
    /// Where clips and pictures go, unless the player has chosen a folder.
    pub clips: PathBuf,
}

impl Home {
    pub fn inside(folder: &Path) -> Self {
        Self {
            data: folder.to_owned(),
            clips: folder.join("clips"),
        }
    }

    pub fn find() -> Option<Self> {
        if let Some(folder) = env::var_os("UPRISING_HOME").filter(|folder| !folder.is_empty()) {
            return Some(Self::inside(Path::new(&folder)));
        }
        let base = etcetera::choose_base_strategy()
            .ok()
            .filter(|base| base.home_dir().is_dir())?;
        let videos = ["Videos", "Movies"]
            .map(|name| base.home_dir().join(name))
            .into_iter()
            .find(|folder| folder.is_dir());
        Some(Self {
            data: base.data_dir().join("uprising"),
            clips: videos
                .unwrap_or(base.home_dir().to_owned())
                .join("Uprising"),
        })
    }
}

/// Missing keys take their defaults, so an older file always opens.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub window_size: [u32; 2],
    /// The overlay's scale.
    pub zoom: f32,
    /// The memory for keyframes.
    pub history_mib: u16,
    pub look: Look,
    pub clips: ClipOptions,
}

impl Default for Preferences {
    fn default() -> Self {
        let history_mib = (DEFAULT_BUDGET >> 20) as u16;
        Self {
            window_size: [1240, 760],
            zoom: 1.0,
            history_mib,
            look: Look::default(),
            clips: ClipOptions::default(),
        }
    }
}

impl Preferences {
    pub fn history_budget(&self) -> usize {
        usize::from(self.history_mib).saturating_mul(1 << 20)
    }
}

/// The first of `stem.extension`, `stem-2.extension` and so on that is not taken.
pub fn unused_path(
    folder: &Path,
    stem: &str,
    extension: &str,
    is_reserved: impl Fn(&Path) -> bool,
) -> PathBuf {
    let path = |number: u64| {
        folder
            .join(if number == 1 {
                stem.to_owned()
            } else {
                format!("{stem}-{number}")
            })
            .with_extension(extension)
    };
    (1..)
        .map(path)
        .find(|path| path.symlink_metadata().is_err() && !is_reserved(path))
        .unwrap_or_default()
}

impl State {
    /// Reads one of the program's own files. A damaged one is set aside with a message, never overwritten.
    pub(super) fn load<T: DeserializeOwned + Default>(&mut self, name: &str) -> T {
        let Some(folder) = self.home.as_ref().map(|home| home.data.clone()) else {
            return T::default();
        };
        let path = folder.join(name);
        let read = match fs::read(&path) {
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                return T::default();
            }
            Err(error) => Err(error.to_string()),
            Ok(bytes) => formats::decode(bytes)
                .map_err(|error| error.cause)
                .and_then(|text| toml::from_str(&text).map_err(|error| error.message().to_owned())),
        };
        read.unwrap_or_else(|why| {
            let aside = unused_path(&folder, &name.replace(".toml", "-damaged"), "toml", |_| false);
            match fs::rename(&path, &aside) {
                Ok(()) => self
                    .toasts
                    .complain(format_args!("{name} is damaged ({why}). It was set aside as {}", aside.display())),
                Err(error) => {
                    self.toasts.complain(format_args!(
                        "{} is damaged ({why}) and cannot be moved ({error}), so nothing will be saved",
                        path.display()
                    ));
                    self.home = None;
                }
            }
            T::default()
        })
    }

    pub(super) fn store(&mut self, name: &str, value: &impl Serialize) {
        let Some(home) = &self.home else { return };
        let path = home.data.join(name);
        let made = fs::create_dir_all(&home.data).with_context(|| storage::cannot_write(&path));
        self.toasts.report(made.and_then(|()| {
            storage::write_atomically(&path, |out| {
                Ok(out.write_all(toml::to_string(value)?.as_bytes())?)
            })
        }));
    }
}
