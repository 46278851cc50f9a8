//! The dialogs of a page.

use std::path::Path;

use super::{Choice, Purpose};
use crate::platform::page;

/// Returns at once. A file that is picked then comes as a dropped one does.
pub fn choose_file(purpose: Purpose) -> Choice {
    match purpose {
        Purpose::Open => {
            page::pick_file();
            Choice::Cancelled
        }
        Purpose::Save => Choice::NoDialog,
    }
}

pub fn open_outside(path: &Path) -> anyhow::Result<()> {
    Ok(page::download_again(&path.to_string_lossy()).map_err(page::failure)?)
}
