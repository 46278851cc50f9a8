//! The flags of `record` that shape a clip.

use std::fs;

use super::{attempt, output, tests};

#[test]
fn a_stored_clip_is_rendered_as_it_was_planned_unless_flags_say_otherwise() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(
        tests().join("saves/studio-1.toml"),
        folder.path().join("save.toml"),
    )
    .unwrap();
    for (flags, name, frames, width) in [
        ("", "planned", 20, 90),
        (
            "--duration 1 --resolution 64x64 --direct",
            "shorter",
            10,
            64,
        ),
        ("--speed 50 --fps 5", "faster", 7, 90),
    ] {
        output(
            folder.path(),
            &format!("record save.toml --out {name} {flags}"),
        );
        let clip = folder.path().join(name);
        let first = std::io::BufReader::new(fs::File::open(clip.join("000000.png")).unwrap());
        let found = png::Decoder::new(first).read_info().unwrap().info().width;
        assert_eq!(
            (fs::read_dir(clip).unwrap().count(), found),
            (frames, width),
            "{flags}"
        );
    }
}

#[test]
fn bad_flags_are_refused_by_their_cause_and_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, code, cause) in [
        ("--compare polarization=0", 2, "two to four values"),
        ("--compare polarization=0,1,0,1,0", 2, "two to four values"),
        (
            "--compare polarization=0,2",
            2,
            "'2': expected a number from 0 to 1",
        ),
        ("--compare colour=1,2", 2, "unknown name 'colour'"),
        (
            "--compare size=3x3,70x70 --pattern pulsar",
            1,
            "with size 3x3",
        ),
        ("--duration 0", 2, "from 0.1 to 36000"),
        ("--max-size lots", 2, "such as 10MB"),
        ("--max-size 10", 1, "cannot fit in 10 B"),
        ("--site myspace", 2, "one of: YouTube"),
        ("--template ballet", 2, "one of: battle"),
        ("--template reveal", 2, "needs --text or --picture"),
        (
            "--template loop --rule B/S --revolution none",
            1,
            "died out",
        ),
        (
            "--template battle --compare seed=1,2",
            2,
            "--compare cannot be used",
        ),
        ("--sides Cats", 2, "two sides"),
        ("--sides Cats=gold,Dogs", 2, "'gold': expected a colour"),
        ("--sides A\u{1b},B", 2, "on one line"),
        ("--music none.mp3", 1, "none.mp3"),
        ("--save a.rle", 2, "ends in .toml"),
        ("--loop --pattern diehard", 1, "dies out"),
    ] {
        let (found, _, message) = attempt(
            folder.path(),
            &format!("record -g 2 --resolution 64x64 --out a.mp4 {flags}"),
        );
        assert!(
            found == Some(code) && message.contains(cause),
            "{flags}: {message}"
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_letter_that_no_font_has_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let script = "seed = 1\n[[at]]\ngeneration = 0\ntitle = \"A \\U0010FFFD\"";
    fs::write(folder.path().join("odd.toml"), script).unwrap();
    let (code, _, message) = attempt(
        folder.path(),
        "record odd.toml --resolution 64x64 --out a.png",
    );
    assert!(
        code == Some(0) && message.contains("glyph for U+10FFFD"),
        "{message}"
    );
}

#[test]
fn a_clip_that_fits_is_left_alone_and_one_that_does_not_uses_most_of_its_limit() {
    let folder = tempfile::tempdir().unwrap();
    let written = |input: &str, flags: &str, name: &str| {
        fs::copy(
            tests().join("inputs").join(input),
            folder.path().join(input),
        )
        .unwrap();
        output(
            folder.path(),
            &format!("record {input} --fps 10 {flags} --out {name}"),
        );
        fs::read(folder.path().join(name)).unwrap()
    };
    let mp4 = |flags: &str| {
        written(
            "busy-opening.toml",
            &format!("--resolution 320x180 {flags}"),
            "a.mp4",
        )
    };
    let whole = mp4("");
    assert!(mp4(&format!("--max-size {}", whole.len())) == whole);
    for limit in [whole.len() - 1, whole.len() / 2] {
        let bytes = mp4(&format!("--max-size {limit}")).len();
        assert!(
            (limit * 7 / 10..=limit).contains(&bytes),
            "{bytes} of {limit}"
        );
    }
    let gif = written("busy-opening-gif.toml", "-g 100 --max-size 1MB", "a.gif").len();
    assert!((700_000..=1_000_000).contains(&gif), "{gif}");
}

#[test]
fn a_flag_beats_a_stored_loop_or_comparison() {
    let folder = tempfile::tempdir().unwrap();
    let looping = fs::read_to_string(tests().join("inputs/clip-loop-beats-flags.toml")).unwrap();
    let compared = looping.replace("loop=true", "compare='polarization=0,0.3'");
    for (index, (text, flags, frames)) in [
        (&looping, "", 6),
        (&looping, "-g 20", 40),
        (&looping, "--duration 2", 40),
        (&looping, "-g 20 --direct --duration 3", 60),
        (&compared, "--loop", 6),
    ]
    .into_iter()
    .enumerate()
    {
        fs::write(folder.path().join("a.toml"), text).unwrap();
        output(
            folder.path(),
            &format!("record a.toml --resolution 32x32 --fps 20 --out clip{index} {flags}"),
        );
        let clip = fs::read_dir(folder.path().join(format!("clip{index}"))).unwrap();
        assert_eq!(clip.count(), frames, "{flags}");
    }
}

fn frames_in(folder: std::path::PathBuf) -> Vec<Vec<u8>> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    names.sort();
    names.iter().map(|name| fs::read(name).unwrap()).collect()
}

#[test]
fn every_template_lasts_as_long_as_asked_and_its_save_gives_the_same_frames() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(
        tests().join("inputs/upright-phone.jpg"),
        folder.path().join("logo.jpg"),
    )
    .unwrap();
    let own = "--seed 4 --duration 3 --fps 4 --resolution 90x160 --sides Cats=#ffb000,Dogs=#00c8ff --logo logo.jpg";
    for (index, flags) in [
        "battle",
        "battle --reverse",
        "reveal --text Hi",
        "reveal --picture logo.jpg",
        "comparison",
        "loop",
        "highlights",
    ]
    .iter()
    .enumerate()
    {
        output(
            folder.path(),
            &format!("record --template {flags} {own} --out made{index} --save a.toml"),
        );
        output(folder.path(), &format!("record a.toml --out saved{index}"));
        let made = frames_in(folder.path().join(format!("made{index}")));
        assert!(made.len() == 12 && made[0] != made[6], "{flags}");
        assert!(
            made == frames_in(folder.path().join(format!("saved{index}"))),
            "{flags}"
        );
    }
}

#[test]
fn a_battle_reports_the_seed_that_gives_it_again_and_glaring_colours_are_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let battle = "record --template battle --duration 4 --resolution 160x90 --sides A=#fff,B=#004";
    let (code, _, messages) = attempt(folder.path(), &format!("{battle} --out found.png"));
    assert!(
        code == Some(0) && messages.contains("may flash"),
        "{messages}"
    );
    let seed = messages
        .lines()
        .find_map(|line| line.strip_prefix("seed "))
        .unwrap();
    attempt(
        folder.path(),
        &format!("{battle} --seed {seed} --out again.png"),
    );
    let [found, again] =
        ["found.png", "again.png"].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert!(found == again);
}
