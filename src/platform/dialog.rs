//! The system's dialogs for choosing a file, and its way to open one.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;

use super::clock::Instant;

/// A dialog that closes sooner than anyone could close it never opened: the desktop has none.
const TOO_QUICK: Duration = Duration::from_millis(400);
const SAVED_KINDS: [(&str, &str); 5] = [
    ("Save, with its history", "toml"),
    ("RLE pattern", "rle"),
    ("Plaintext pattern", "cells"),
    ("Life 1.06 pattern", "lif"),
    ("Picture", "png"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    Open,
    Save,
}

pub enum Choice {
    File(PathBuf),
    Cancelled,
    NoDialog,
}

/// Blocks until the dialog is closed.
pub fn choose_file(purpose: Purpose) -> Choice {
    let start = Instant::now();
    let mut dialog = rfd::FileDialog::new();
    let path = match purpose {
        Purpose::Open => dialog.set_title("Open a pattern or a scenario").pick_file(),
        Purpose::Save => {
            for (name, extension) in SAVED_KINDS {
                dialog = dialog.add_filter(name, &[extension]);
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
    opener::open(std::path::absolute(path)?)
        .with_context(|| format!("cannot open {}", path.display()))
}
