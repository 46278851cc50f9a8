//! The store as a folder. Its functions are `async` only because the browser's must be.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::Context;

use super::{Change, Commit, Contents, Guard};
use crate::platform::files;

#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
}

fn unless_missing<T>(result: io::Result<T>, path: &Path) -> anyhow::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        result => Ok(Some(result.with_context(|| path.display().to_string())?)),
    }
}

impl Store {
    pub(in crate::platform) fn inside(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Keeps other windows out until it is dropped.
    fn lock(&self) -> anyhow::Result<File> {
        files::create_folder(&self.folder)?;
        let path = self.folder.join("lock");
        let file = File::create(&path).with_context(|| files::cannot_write(&path))?;
        // Some network drives have no locks, and a player there must still be able to save.
        file.lock().ok();
        Ok(file)
    }

    fn bytes_of(&self, name: &str) -> anyhow::Result<Option<Vec<u8>>> {
        let path = self.folder.join(name);
        unless_missing(fs::read(&path), &path)
    }

    fn contents_of(&self, names: Vec<String>) -> anyhow::Result<Contents> {
        let mut contents = Contents::new();
        for name in names {
            if let Some(bytes) = self.bytes_of(&name)? {
                contents.insert(name, bytes);
            }
        }
        Ok(contents)
    }

    /// Those of these files that exist, as one commit left them.
    pub async fn read(&self, names: Vec<String>) -> anyhow::Result<Contents> {
        // A folder that cannot be written to can still be read, and nobody is changing it.
        let _lock = self.lock().ok();
        self.contents_of(names)
    }

    pub async fn read_folder(&self, folder: &str) -> anyhow::Result<Contents> {
        let path = self.folder.join(folder);
        let mut names = Vec::new();
        for entry in unless_missing(fs::read_dir(&path), &path)?
            .into_iter()
            .flatten()
        {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                names.push(format!("{folder}/{}", entry.file_name().display()));
            }
        }
        self.contents_of(names)
    }

    /// Makes the changes in their order. After a failure or a kill, each file is either as it was or whole.
    pub async fn commit(
        &self,
        guard: Option<Guard>,
        changes: Vec<Change>,
    ) -> anyhow::Result<Commit> {
        let _lock = self.lock()?;
        if let Some(guard) = guard
            && self.bytes_of(&guard.name)? != guard.bytes
        {
            return Ok(Commit::Overtaken);
        }
        for Change { name, bytes } in changes {
            let path = self.folder.join(name);
            if let Some(bytes) = bytes {
                files::create_folder(path.parent().unwrap_or(&self.folder))?;
                files::write_atomically(&path, |out| Ok(out.write_all(&bytes)?))?;
            } else {
                unless_missing(fs::remove_file(&path), &path)?;
            }
        }
        Ok(Commit::Made)
    }
}
