//! Rows that are written as they come, so that a kill keeps the ones so far.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::Context;

use super::{cannot_write, is_special, output::open_in_place, write_atomically};

/// A reader that leaves, as `head` does, is no error: the command may have other files still to write.
pub struct Stream {
    /// There is none once the reader has left.
    out: Option<Box<dyn Write + Send>>,
}

impl Stream {
    /// Begins the file with `start`, in place of what it held.
    pub fn create(path: &Path, start: &[u8]) -> anyhow::Result<Self> {
        let is_replaced = !is_special(path);
        if is_replaced {
            write_atomically(path, |out| Ok(out.write_all(start)?))?;
        }
        let open = || {
            let mut stream = Self {
                out: Some(open_in_place(path)?),
            };
            if !is_replaced {
                stream.write_all(start)?;
            }
            io::Result::Ok(stream)
        };
        open().with_context(|| cannot_write(path))
    }

    pub fn has_reader(&self) -> bool {
        self.out.is_some()
    }

    fn attempt(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let Some(out) = &mut self.out else {
            return Ok(());
        };
        match write(out) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.out = None;
                Ok(())
            }
            result => result,
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }
}
