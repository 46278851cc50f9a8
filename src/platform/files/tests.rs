use std::fs;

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
    check_writable(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_link_is_written_through_even_before_its_file_exists() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link");
    let target = folder.path().join("target");
    std::os::unix::fs::symlink("target", &link).unwrap();
    assert!(is_same_file(&link, &target));
    write_atomically(&link, |out| Ok(out.write_all(b"new")?)).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(target).unwrap(), "new");
}

#[test]
#[cfg(unix)]
fn a_name_of_any_legal_length_is_written_and_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    for name in ["a".repeat(252), "a".repeat(255), "世".repeat(85)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        let write = |text: &str| write_atomically(&path, |out| Ok(out.write_all(text.as_bytes())?));
        write("old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        check_writable(&path).unwrap();
        write("new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(
            fs::metadata(&path).unwrap().permissions().mode() & 0o777,
            0o640
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
