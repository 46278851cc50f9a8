//! The program among a Unix shell's redirections, pipes and signals.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use super::{command, output, summary};

/// Runs a line of shell in which `$0` is the program.
fn shell(folder: &Path, line: &str) {
    let mut shell = Command::new("sh");
    shell
        .current_dir(folder)
        .args(["-c", line, env!("CARGO_BIN_EXE_uprising")]);
    assert!(shell.output().unwrap().status.success(), "{line}");
}

fn signal(child: &Child, name: &str) {
    shell(Path::new("."), &format!("kill -{name} {}", child.id()));
}

fn wait_until(is_so: impl Fn() -> bool) {
    for _ in 0..6000 {
        if is_so() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("it did not happen within a minute");
}

fn lines_of(path: &Path) -> usize {
    fs::read_to_string(path).map_or(0, |text| text.lines().count())
}

#[test]
fn a_redirected_stream_gets_what_a_pipe_would_and_a_log_is_added_to() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    for arguments in [
        "sweep --seed 1 --repeats 3 -g 1 --out",
        "run --seed 1 -g 3 --stats",
        "run --seed 1 --pattern glider -g 3 --out",
    ] {
        let piped = output(folder, &format!("{arguments} /dev/stdout"));
        shell(folder, &format!("$0 {arguments} /dev/stdout > new"));
        assert_eq!(read("new"), piped);
        shell(
            folder,
            &format!("echo old > log; $0 {arguments} /dev/stdout >> log"),
        );
        assert_eq!(read("log"), format!("old\n{piped}"));
        shell(
            folder,
            &format!("echo old > log; $0 {arguments} /dev/fd/3 3>> log > rest"),
        );
        assert_eq!(read("log") + &read("rest"), format!("old\n{piped}"));
    }
}

#[test]
fn a_reader_that_leaves_early_does_not_cost_the_other_files() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    shell(
        folder,
        "$0 run -g 20000 --size 9x9 --stats /dev/stdout --out save.toml | head -1",
    );
    assert_eq!(summary(folder, "save.toml -g 0")["generation"], 20_000);
    shell(
        folder,
        "$0 sweep --vary tie=red,blue --repeats 2000 -g 1 --out /dev/stdout --plot a.svg | head -1",
    );
    assert!(
        fs::read_to_string(folder.join("a.svg"))
            .unwrap()
            .contains("2,000 runs a point, 1 generation\n")
    );
    // With nothing else to write, it stops.
    shell(
        folder,
        "$0 run -g 100000000000000 --stats /dev/stdout | head -1",
    );
}

#[test]
fn an_interrupted_run_saves_the_board_that_it_reached() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut program = command(
        folder,
        "run --seed 1 -g 100000000000000 --stats rows.csv --out save.toml",
    );
    let child = program.stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| lines_of(&folder.join("rows.csv")) > 2);
    signal(&child, "INT");
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
    let generations = lines_of(&folder.join("rows.csv")) - 2;
    assert_eq!(
        summary(folder, "save.toml -g 0"),
        summary(folder, &format!("--seed 1 -g {generations}"))
    );
}

#[test]
fn a_killed_record_leaves_the_earlier_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clip.mp4");
    fs::write(&path, "earlier").unwrap();
    let mut program = command(
        folder.path(),
        "record -g 100000 --resolution 64x64 --out clip.mp4",
    );
    let mut child = program.stderr(Stdio::piped()).spawn().unwrap();
    // It reports its seed just before it begins.
    BufReader::new(child.stderr.take().unwrap()).lines().next();
    thread::sleep(Duration::from_millis(500));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), "earlier");
}

#[test]
fn nohup_protects_a_sweep() {
    let folder = tempfile::tempdir().unwrap();
    let rows = folder.path().join("rows.csv");
    let mut child = Command::new("nohup")
        .arg(env!("CARGO_BIN_EXE_uprising"))
        .args("sweep --seed 1 --repeats 10000000 -g 50 --out rows.csv".split(' '))
        .current_dir(folder.path())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| lines_of(&rows) > 2);
    signal(&child, "HUP");
    let before = lines_of(&rows);
    wait_until(|| lines_of(&rows) > before + 1000);
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_link_is_read_from_a_pipe_and_from_a_saved_mail() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let expected = output(folder, "run --seed 1 -g 9");
    for line in [
        "$0 link --seed 1 | $0 run - -g 9 > out",
        "{ echo 'Ann wrote:'; $0 link --seed 1 --base https://example.org/ | fold -w 40 | sed 's/^/> /'; echo Thanks; } > mail
         $0 run mail -g 9 > out",
    ] {
        shell(folder, line);
        assert_eq!(fs::read_to_string(folder.join("out")).unwrap(), expected);
    }
}

/// The terminal is one that util-linux's `script` makes.
#[test]
#[cfg(target_os = "linux")]
fn a_long_replay_shows_its_progress_on_a_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let line = r#"echo $$ > process; exec "$PROGRAM" run "$LINK" -g 0"#;
    let mut terminal = Command::new("script")
        .args(["--quiet", "--flush", "--command", line, "screen"])
        .current_dir(folder)
        .env("PROGRAM", env!("CARGO_BIN_EXE_uprising"))
        .env("LINK", super::tests().join("reported/hours.link"))
        .envs([("TERM", "xterm"), ("SHELL", "/bin/sh")])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let shown = || {
        String::from_utf8_lossy(&fs::read(folder.join("screen")).unwrap_or_default()).into_owned()
    };
    let waited = std::panic::catch_unwind(|| {
        wait_until(|| shown().contains("/1,000,000,000,000 generations of the link"))
    });
    // The replay would go on for weeks, so it is ended whatever was shown.
    shell(folder, "kill -KILL $(cat process)");
    terminal.wait().unwrap();
    assert!(waited.is_ok(), "{}", shown());
}
