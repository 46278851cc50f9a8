//! Where the window keeps its own files, each under a plain name.

use std::{
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::Context;
use etcetera::BaseStrategy;

use super::files;

#[derive(Clone)]
pub struct Home {
    /// Preferences, progress and automatic saves.
    data: PathBuf,
    /// Where clips and pictures go, unless the player has chosen a folder.
    pub clips: PathBuf,
}

/// It ends when it is dropped, or with the process, however that ends.
pub struct Lock {
    _file: File,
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

    /// There is none if another window holds it.
    pub fn lock(&self, name: &str) -> anyhow::Result<Option<Lock>> {
        files::create_folder(&self.data)?;
        let path = self.data.join(name).with_extension("lock");
        let file = File::create(&path).with_context(|| files::cannot_write(&path))?;
        Ok(file.try_lock().is_ok().then_some(Lock { _file: file }))
    }
}
