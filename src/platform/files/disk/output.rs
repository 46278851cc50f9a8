//! A file that takes the place of the old one only when it is whole.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::{Place, discard};

/// Linux follows no more than this either.
const MAX_LINKS: usize = 40;
/// In bytes. Most file systems allow 255, and some that encrypt only 143.
const LONG_NAME: usize = 128;

/// Where symbolic links lead, whether or not a file is there yet. A rename would replace the link itself.
pub(super) fn through_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path.pop();
        path.push(target);
    }
    path
}

/// Opens a file for more, and never empties it: the shell has done that already, unless it was told `>>`.
pub(super) fn open_in_place(path: &Path) -> io::Result<Box<dyn Write + Send>> {
    Ok(match Place::of(path) {
        Place::StandardOutput => Box::new(io::stdout()),
        Place::StandardError => Box::new(io::stderr()),
        Place::Device | Place::File => Box::new(File::options().append(true).open(path)?),
    })
}

/// A new file that has yet to take the place of `path`.
struct Replacement {
    file: AtomicWriteFile,
    path: PathBuf,
    /// What it is first committed as, where `path` leaves no room for the library's additions to a name.
    stand_in: Option<PathBuf>,
}

impl Replacement {
    fn open(path: PathBuf) -> io::Result<Self> {
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        if folder.is_some_and(|folder| !folder.is_dir()) {
            return Err(io::Error::new(
                io::ErrorKind::NotFound,
                "its folder does not exist",
            ));
        }
        let permissions = match fs::metadata(&path) {
            Ok(metadata) => Some(metadata.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        // A rename would not respect this.
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "the file is read-only",
            ));
        }
        let stand_in = (path.file_name().unwrap_or_default().len() > LONG_NAME)
            .then(|| path.with_file_name(format!(".uprising-{:x}", rand::random::<u64>())));
        let file = AtomicWriteFile::open(stand_in.as_ref().unwrap_or(&path))?;
        if let (Some(_), Some(permissions)) = (&stand_in, permissions) {
            file.as_file().set_permissions(permissions)?;
        }
        Ok(Self {
            file,
            path,
            stand_in,
        })
    }

    fn commit(self) -> io::Result<()> {
        self.file.commit()?;
        match self.stand_in {
            Some(stand_in) => fs::rename(&stand_in, self.path).inspect_err(|_| discard(&stand_in)),
            None => Ok(()),
        }
    }
}

enum Destination {
    Replacing(Replacement),
    InPlace(Box<dyn Write + Send>),
}

/// Dropped without `commit`, it leaves the old file as it was.
pub struct Output {
    destination: Destination,
    written: u64,
}

impl Output {
    pub fn create(path: &Path) -> io::Result<Self> {
        let destination = if Place::of(path) == Place::File {
            Destination::Replacing(Replacement::open(through_links(path))?)
        } else {
            Destination::InPlace(open_in_place(path)?)
        };
        Ok(Self {
            destination,
            written: 0,
        })
    }

    /// The new file, for a writer that has to seek. A pipe or a device has none.
    pub fn seekable(&mut self) -> Option<&mut File> {
        match &mut self.destination {
            Destination::Replacing(new) => Some(new.file.as_file_mut()),
            Destination::InPlace(_) => None,
        }
    }

    pub fn written(&self) -> u64 {
        self.written
    }

    pub fn commit(self) -> io::Result<()> {
        match self.destination {
            Destination::Replacing(new) => new.commit(),
            Destination::InPlace(mut out) => out.flush(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.destination {
            Destination::Replacing(new) => &mut new.file,
            Destination::InPlace(out) => out,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.writer().write(bytes)?;
        self.written += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
