//! The system's dialogs for choosing a file, and its way to open one.

#[cfg_attr(browser, path = "../browser/dialog.rs")]
mod desktop;

use std::path::PathBuf;

pub use desktop::{choose_file, open_outside};

pub struct SavedKind {
    pub name: &'static str,
    pub extension: &'static str,
}

const fn kind(name: &'static str, extension: &'static str) -> SavedKind {
    SavedKind { name, extension }
}

pub const SAVED_KINDS: [SavedKind; 6] = [
    kind("Save, with its history", "toml"),
    kind("RLE pattern", "rle"),
    kind("Macrocell pattern", "mc"),
    kind("Plaintext pattern", "cells"),
    kind("Life 1.06 pattern", "lif"),
    kind("Picture", "png"),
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
