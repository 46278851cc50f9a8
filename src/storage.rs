//! Writing files so that a failure loses nothing, and where the program keeps its own.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

use anyhow::Context;
use atomic_write_file::AtomicWriteFile;

/// Whether `path` is a device or a pipe, which can only be written in place.
pub fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// Whether two names lead to one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolved = |path| {
        fs::canonicalize(path)
            .or_else(|_| std::path::absolute(path))
            .ok()
    };
    resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Fails early, before long work, if there is no folder for `path` to go in.
pub fn check_folder(path: &Path) -> anyhow::Result<()> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    anyhow::ensure!(
        folder.is_none_or(Path::is_dir),
        "{}: its folder does not exist",
        cannot_write(path)
    );
    Ok(())
}

/// Replaces a file all at once: after a failure or a kill, the old file is still whole.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let buffered = |file: &mut dyn Write| {
        let mut writer = BufWriter::new(file);
        write(&mut writer)?;
        anyhow::Ok(writer.flush()?)
    };
    let attempt = || {
        if is_special(path) {
            return buffered(&mut File::create(path)?);
        }
        // Write through a link, and respect a read-only file: a rename would replace either.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if fs::metadata(&target).is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(
                io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only").into(),
            );
        }
        let mut file = AtomicWriteFile::open(target)?;
        buffered(&mut file)?;
        Ok(file.commit()?)
    };
    attempt().with_context(|| cannot_write(path))
}

/// The extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_whole_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("save.toml");
        fs::write(&path, "old").unwrap();
        let failure = write_atomically(&path, |out| {
            out.write_all(&[b'x'; 100_000])?;
            anyhow::bail!("the disk is full")
        });
        assert!(format!("{:#}", failure.unwrap_err()).ends_with("save.toml: the disk is full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
