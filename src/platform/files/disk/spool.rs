//! An output for a writer that goes back to fill in its header.

use std::{
    fs::File,
    io::{self, Seek},
    path::Path,
};

use super::Output;

pub struct Spool {
    output: Output,
    /// The output's own file or, for a pipe or a device, one that is copied to it at the end.
    pub file: File,
}

impl Spool {
    pub fn create(path: &Path) -> io::Result<Self> {
        let mut output = Output::create(path)?;
        let file = match output.seekable() {
            Some(file) => file.try_clone()?,
            None => tempfile::tempfile()?,
        };
        Ok(Self { output, file })
    }

    /// It has yet to be committed.
    pub fn into_output(mut self) -> io::Result<Output> {
        if self.output.seekable().is_none() {
            self.file.rewind()?;
            io::copy(&mut self.file, &mut self.output)?;
        }
        Ok(self.output)
    }
}
