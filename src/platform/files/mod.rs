//! Writing files so that a failure loses nothing.

#[cfg_attr(browser, path = "../browser/files.rs")]
#[cfg_attr(not(browser), path = "disk/mod.rs")]
mod store;
#[cfg(test)]
mod tests;

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
pub use store::*;

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Replaces a file all at once: after a failure or a kill, the old file is still whole. Returns its length.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<u64> {
    let attempt = || {
        let mut writer = BufWriter::new(Output::create(path)?);
        write(&mut writer)?;
        let output = writer
            .into_inner()
            .map_err(io::IntoInnerError::into_error)?;
        let length = output.written();
        output.commit()?;
        anyhow::Ok(length)
    };
    attempt().with_context(|| cannot_write(path))
}

/// The extension, in lower case.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// The first of `stem.extension`, `stem-2.extension` and so on that is neither taken nor `reserved`.
pub fn unused_path(folder: &Path, stem: &str, extension: &str, reserved: &[PathBuf]) -> PathBuf {
    let mut path = folder.join(stem).with_extension(extension);
    for number in 2.. {
        if !exists(&path) && !reserved.contains(&path) {
            break;
        }
        path = folder
            .join(format!("{stem}-{number}"))
            .with_extension(extension);
    }
    path
}
