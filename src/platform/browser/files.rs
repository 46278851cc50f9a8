//! A page has no disk. It reads the files that the visitor hands it, and what it writes is a download.

use std::{
    io::{self, Cursor, Write},
    path::Path,
};

use crate::platform::page;

/// A download is held in memory until it is whole.
const MAX_BYTES: usize = 512 << 20;

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// The bytes of a download. Where they would not fit, it fails and the page goes on.
#[derive(Default)]
pub struct Memory(Cursor<Vec<u8>>);

impl Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let held = self.0.get_mut();
        if held.len() + bytes.len() > MAX_BYTES {
            return Err(io::Error::other("it passes the browser's limit of 512 MiB"));
        }
        held.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl io::Seek for Memory {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

/// Dropped without `commit`, it downloads nothing.
pub struct Output {
    name: String,
    pub file: Memory,
}

/// Memory can seek, so any output will do.
pub type Spool = Output;

impl Output {
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self {
            name: name_of(path),
            file: Memory::default(),
        })
    }

    pub fn into_output(self) -> io::Result<Self> {
        Ok(self)
    }

    pub fn written(&self) -> u64 {
        self.file.0.get_ref().len() as u64
    }

    pub fn commit(self) -> io::Result<()> {
        page::download(&self.name, self.file.0.get_ref()).map_err(page::failure)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One that the visitor has picked, dropped or pasted, and its length.
pub fn open(path: &Path) -> io::Result<(impl io::Read, u64)> {
    let name = name_of(path);
    let length = page::file_length(&name).map_err(page::failure)?;
    Ok((Cursor::new(page::take_file()), length as u64))
}

/// The browser finds a download a free name, but a message must be able to tell this visit's apart.
pub fn exists(path: &Path) -> bool {
    page::was_downloaded(&name_of(path))
}

pub fn is_special(_: &Path) -> bool {
    false
}

/// A download cannot be taken back, so what was cut short is never handed over.
pub fn would_replace(_: &Path) -> bool {
    true
}

pub fn check_writable(_: &Path) -> anyhow::Result<()> {
    Ok(())
}

pub fn create_folder(path: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(
        path.as_os_str().is_empty(),
        "a browser cannot write a folder; choose MP4 or GIF"
    );
    Ok(())
}

pub fn discard(_: &Path) {}
