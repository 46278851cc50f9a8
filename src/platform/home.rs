//! Where the window keeps its own files, each under a plain name.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use anyhow::Context;
use etcetera::BaseStrategy;

use super::{files, store::Store};

#[derive(Clone)]
pub struct Home {
    /// Preferences, progress and the shelf.
    data: PathBuf,
    /// Where clips and pictures go, unless the player has chosen a folder.
    pub clips: PathBuf,
}

impl Home {
    pub const WHY_NONE: &str = "there is no home folder. Set UPRISING_HOME to a folder for it";

    pub fn inside(folder: &Path) -> Self {
        Self {
            data: folder.to_owned(),
            clips: folder.join("clips"),
        }
    }

    pub(super) fn find() -> Option<Self> {
        if let Some(folder) = env::var_os("UPRISING_HOME").filter(|folder| !folder.is_empty()) {
            return Some(Self::inside(Path::new(&folder)));
        }
        let base = etcetera::choose_base_strategy().ok()?;
        let home = base.home_dir();
        if !home.is_dir() {
            return None;
        }
        let mut videos = ["Videos", "Movies"].into_iter().map(|name| home.join(name));
        let videos = videos
            .find(|folder| folder.is_dir())
            .unwrap_or(home.to_owned());
        Some(Self {
            data: base.data_dir().join("uprising"),
            clips: videos.join("Uprising"),
        })
    }

    /// What messages call a stored file.
    pub fn describe(&self, name: &str) -> String {
        self.data.join(name).display().to_string()
    }

    pub fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        match fs::read(self.data.join(name)) {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
            read => read.map(Some),
        }
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> anyhow::Result<()> {
        files::create_folder(&self.data)?;
        files::write_atomically(&self.data.join(name), |out| Ok(out.write_all(bytes)?))?;
        Ok(())
    }

    /// Moves a damaged file to a name that nothing will overwrite, and tells which.
    pub fn set_aside(&self, name: &str) -> anyhow::Result<String> {
        let stem = name.replace(".toml", "-damaged");
        let aside = files::unused_path(&self.data, &stem, "toml", &[]);
        fs::rename(self.data.join(name), &aside).context("it cannot be moved")?;
        Ok(aside.display().to_string())
    }

    pub fn shelf(&self) -> Store {
        Store::inside(self.data.join("shelf"))
    }

    /// Moves a file whose run is now on the shelf into a folder where nothing reads it.
    pub fn retire(&self, name: &str) -> anyhow::Result<()> {
        let folder = self.data.join("before-the-shelf");
        files::create_folder(&folder)?;
        let stem = name.trim_end_matches(".toml").replace('.', "-");
        let moved = fs::rename(
            self.data.join(name),
            files::unused_path(&folder, &stem, "toml", &[]),
        );
        match moved {
            // Another window was quicker.
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            moved => moved.with_context(|| format!("cannot move {}", self.describe(name))),
        }
    }
}
