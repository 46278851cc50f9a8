//! Room for many large files that all windows share: a folder on a desktop, and IndexedDB in a browser.

#[cfg_attr(browser, path = "../browser/store.rs")]
mod disk;

use std::collections::BTreeMap;

pub use disk::Store;

/// The bytes of files, by their names. A name is a folder, a slash and a plain name.
pub type Contents = BTreeMap<String, Vec<u8>>;

/// A file that is written or, with no bytes, removed.
pub struct Change {
    pub name: String,
    pub bytes: Option<Vec<u8>>,
}

/// A file that must still hold these bytes, or still be missing, for a commit to be made.
pub struct Guard {
    pub name: String,
    pub bytes: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commit {
    Made,
    /// Another window has changed the guarded file, so nothing was written.
    Overtaken,
}
