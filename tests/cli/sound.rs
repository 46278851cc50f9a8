//! `record`'s sound.

use std::fs;

use super::{attempt, output};

#[test]
fn a_run_always_gives_the_same_wav_and_each_set_another() {
    let folder = tempfile::tempdir().unwrap();
    let wav = |flags: &str| {
        let arguments = format!("record --seed 1 -g 10 --out run.wav {flags}");
        output(folder.path(), &arguments);
        fs::read(folder.path().join("run.wav")).unwrap()
    };
    let usual = wav("");
    assert_eq!(usual.len(), 44 + 4 * 48_000);
    assert!(usual == wav("--threads 1 --sound --sound-set chimes"));
    let [wood, arcade] = ["--sound-set wood", "--sound-set arcade"].map(wav);
    assert!(usual != wood && usual != arcade && wood != arcade);
}

#[test]
fn sound_that_cannot_be_had_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, expected) in [
        ("--sound --out a.gif", "--sound needs an --out"),
        ("--sound-set wood --out a.png", "--sound-set needs an --out"),
        ("--sound-set brass --out a.mp4", "arcade"),
    ] {
        let (code, _, message) = attempt(folder.path(), &format!("record -g 1 {flags}"));
        assert!(code == Some(2) && message.contains(expected), "{message}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_game_of_tides_has_cues_that_its_run_alone_has_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    output(
        folder.path(),
        "tides --player none --seed 1 --save game.toml",
    );
    let mut save: toml::Table = fs::read_to_string(path("game.toml"))
        .unwrap()
        .parse()
        .unwrap();
    save.remove("tides").unwrap();
    fs::write(path("run.toml"), save.to_string()).unwrap();
    let [game, run] = ["game", "run"].map(|name| {
        let arguments = format!("record {name}.toml --from 0 -g 120 --out {name}.wav");
        output(folder.path(), &arguments);
        fs::read(path(&format!("{name}.wav"))).unwrap()
    });
    let first_second = ..4 * 48_000;
    assert!(game[first_second] == run[first_second] && game != run);
}
