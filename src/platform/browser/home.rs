//! The window's own files, in the browser's storage.

use std::{io, path::PathBuf};

use anyhow::Context;

use super::{page, store::Store};

#[derive(Clone)]
pub struct Home {
    /// Downloads have no folder.
    pub clips: PathBuf,
}

impl Home {
    pub const WHY_NONE: &str = "this browser refuses to store anything for the page";

    pub(super) fn find() -> Option<Self> {
        page::has_storage().then(|| Self {
            clips: PathBuf::new(),
        })
    }

    pub fn describe(&self, name: &str) -> String {
        format!("{name} in the browser's storage")
    }

    pub fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let text = page::read_stored(name).map_err(page::failure)?;
        Ok(text.map(String::into_bytes))
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> anyhow::Result<()> {
        let written = page::write_stored(name, Some(str::from_utf8(bytes)?));
        written
            .map_err(page::failure)
            .with_context(|| format!("cannot write {name}"))
    }

    /// Moves a damaged file to a name that nothing will overwrite, and tells which.
    pub fn set_aside(&self, name: &str) -> anyhow::Result<String> {
        let mut names =
            (1..1000).map(|number| name.replace(".toml", &format!("-damaged-{number}.toml")));
        let aside = names
            .find(|aside| matches!(self.read(aside), Ok(None)))
            .context("it cannot be moved")?;
        self.write(&aside, &self.read(name)?.unwrap_or_default())?;
        page::write_stored(name, None).map_err(page::failure)?;
        Ok(self.describe(&aside))
    }

    pub fn shelf(&self) -> Store {
        Store
    }

    /// For a file whose run is now on the shelf. It is removed, since it may take most of the room that there is.
    pub fn retire(&self, name: &str) -> anyhow::Result<()> {
        Ok(page::write_stored(name, None).map_err(page::failure)?)
    }
}
