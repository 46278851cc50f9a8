//! Files on a disk, and the devices and pipes that have names there too.

mod output;
mod spool;
mod stream;

use std::{fs, io, path::Path};

use anyhow::Context;
pub use output::Output;
use same_file::Handle;
pub use spool::Spool;
pub use stream::Stream;

use super::{cannot_write, write_atomically};

/// What a name leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    /// An ordinary file, or nothing yet. Only this is ever replaced.
    File,
    /// The file that the shell has sent standard output to. Opened again, it would have a position of its own.
    StandardOutput,
    StandardError,
    /// A device, a pipe, or a descriptor that the shell has opened.
    Device,
}

/// Only an ordinary file is opened to be compared: opening a pipe can block.
fn handle_of(path: &Path) -> Option<Handle> {
    if !path.is_file() {
        return None;
    }
    Handle::from_path(path).ok()
}

impl Place {
    fn of(path: &Path) -> Self {
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Self::Device;
        }
        let Some(handle) = handle_of(path) else {
            return Self::File;
        };
        if Handle::stdout().is_ok_and(|stdout| stdout == handle) {
            Self::StandardOutput
        } else if Handle::stderr().is_ok_and(|stderr| stderr == handle) {
            Self::StandardError
        } else if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            Self::Device
        } else {
            Self::File
        }
    }
}

/// Whether `path` can only be written in place, as a device or a pipe is.
pub fn is_special(path: &Path) -> bool {
    Place::of(path) != Place::File
}

/// Whether two names lead to one file, through links of any kind. The file need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    if let (Some(one), Some(other)) = (handle_of(one), handle_of(other)) {
        return one == other;
    }
    if is_special(one) {
        return false;
    }
    let resolved = |path: &Path| {
        let path = std::path::absolute(output::through_links(path)).ok()?;
        Some(
            fs::canonicalize(path.parent()?)
                .ok()?
                .join(path.file_name()?),
        )
    };
    resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

/// Whether the shell has made this file the standard input.
pub fn is_standard_input(path: &Path) -> bool {
    handle_of(path).is_some_and(|handle| Handle::stdin().is_ok_and(|stdin| stdin == handle))
}

/// Fails before long work if `path` could not be written after it. Nothing is changed.
pub fn check_writable(path: &Path) -> anyhow::Result<()> {
    let checked = if path.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else if is_special(path) {
        Ok(())
    } else {
        Output::create(path).map(drop)
    };
    checked.with_context(|| cannot_write(path))
}

/// An empty path is the current folder.
pub fn create_folder(path: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(path).with_context(|| cannot_write(path))
}

/// Whether writing to `path` would take the place of a file.
pub fn would_replace(path: &Path) -> bool {
    path.is_file() && !is_special(path)
}

pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Removes a file or a folder, if it is there.
pub fn discard(path: &Path) {
    if path.is_dir() {
        fs::remove_dir_all(path).ok();
    } else {
        fs::remove_file(path).ok();
    }
}

/// Opens a file to read, and tells its length.
pub fn open(path: &Path) -> io::Result<(impl io::Read, u64)> {
    let file = fs::File::open(path)?;
    let length = file.metadata()?.len();
    Ok((file, length))
}
