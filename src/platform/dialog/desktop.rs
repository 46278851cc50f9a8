//! The dialogs of a desktop.

use std::{path::Path, time::Duration};

use anyhow::Context;

use super::{Choice, Purpose, SAVED_KINDS};
use crate::platform::clock::Instant;

/// A dialog that closes sooner than anyone could close it never opened: the desktop has none.
const TOO_QUICK: Duration = Duration::from_millis(400);

/// Blocks until the dialog is closed.
pub fn choose_file(purpose: Purpose) -> Choice {
    let start = Instant::now();
    let mut dialog = rfd::FileDialog::new();
    let path = match purpose {
        Purpose::Open => dialog
            .set_title("Open a pattern, a scenario or a picture")
            .pick_file(),
        Purpose::Save => {
            for kind in SAVED_KINDS {
                dialog = dialog.add_filter(kind.name, &[kind.extension]);
            }
            dialog.set_file_name("uprising.toml").save_file()
        }
    };
    match path {
        Some(path) => Choice::File(path),
        None if start.elapsed() < TOO_QUICK => Choice::NoDialog,
        None => Choice::Cancelled,
    }
}

/// Hands a file or a folder to the program that the system opens it with.
pub fn open_outside(path: &Path) -> anyhow::Result<()> {
    // A name that began with a dash would be taken for a flag.
    open::that_detached(std::path::absolute(path)?)
        .with_context(|| format!("cannot open {}", path.display()))
}
