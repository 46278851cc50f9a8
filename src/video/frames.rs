//! A folder of numbered PNG files.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::sink::{Picture, Sink};
use crate::platform::files;

pub struct PngSequence {
    folder: PathBuf,
    written: u64,
}

impl PngSequence {
    pub fn create(folder: &Path) -> anyhow::Result<Self> {
        files::create_folder(folder)?;
        let sequence = Self {
            folder: folder.to_owned(),
            written: 0,
        };
        // A shorter clip would leave the end of the old one behind it.
        ensure!(
            !files::exists(&sequence.next_path()),
            "it already holds frames; choose another folder"
        );
        files::check_writable(&sequence.next_path())?;
        Ok(sequence)
    }

    fn next_path(&self) -> PathBuf {
        self.folder.join(format!("{:06}.png", self.written))
    }
}

impl Sink for PngSequence {
    fn push(&mut self, picture: Picture) -> anyhow::Result<()> {
        picture.into_frame().save_png(&self.next_path())?;
        self.written += 1;
        Ok(())
    }
}
