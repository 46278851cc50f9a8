//! Nothing that was written, or was there before, is lost.

use std::fs::{self, File};

use super::{attempt, command, output, summary, tests};

#[test]
fn a_conversion_keeps_the_name_the_author_and_the_comments() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let notes = "#N Glider\n#O Richard Guy\n#C Small.\n#C\n#C x = 9, y = 9\n";
    let text = format!("{notes}x = 3, y = 3\nbo$2bo$3o!\nA last \x1b[2Jword");
    fs::write(folder.join("a.rle"), text).unwrap();
    for conversion in [
        "a.rle --out b.cells",
        "b.cells --out c.rle",
        "c.rle --out c.rle",
    ] {
        output(folder, &format!("run -g 0 {conversion}"));
    }
    let written = fs::read_to_string(folder.join("c.rle")).unwrap();
    assert!(
        written.contains(&format!("{notes}#C A last \u{fffd}[2Jword\nx = 3,")),
        "{written}"
    );
    output(folder, "run -g 0 c.rle --out d.toml");
    let save = fs::read_to_string(folder.join("d.toml")).unwrap();
    assert!(
        ["Glider", "Richard Guy", "Small."]
            .iter()
            .all(|note| save.contains(note))
    );
}

#[test]
fn an_export_says_what_golly_will_make_of_it() {
    let folder = tempfile::tempdir().unwrap();
    for (world, expected) in [
        ("--preset immigration", "Immigration.rule"),
        ("--preset article", "Golly cannot open two colours"),
        ("--preset conway --size 9x9 --rule B0/S8", "inverted board"),
    ] {
        let (code, _, message) = attempt(folder.path(), &format!("run {world} -g 1 --out a.rle"));
        assert!(
            code == Some(0) && message.contains(expected),
            "{world}: {message}"
        );
    }
}

#[test]
fn saves_from_the_far_ends_of_space_and_time_open_again() {
    assert_eq!(
        summary(tests(), "saves/format-1-far.toml -g 1")["bounds"][2],
        1_999_999_999_999_992u64
    );
    assert_eq!(
        summary(tests(), "saves/format-1-late.toml -g 1")["generation"],
        1_000_000_000_000_000_006u64
    );

    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let script =
        "pattern = 'glider'\nposition = [-1000000000000000, 0]\nstart = 1999999999999999990";
    fs::write(folder.join("edge.toml"), script).unwrap();
    let (code, _, message) = attempt(folder, "run edge.toml -g 20 --out save.toml");
    assert!(
        code == Some(1) && message.contains("limit of 2000000000000000000"),
        "{message}"
    );
    let last = summary(folder, "save.toml -g 0");
    assert_eq!(last["generation"], 2_000_000_000_000_000_000u64);
    assert!(last["bounds"][0].as_i64().unwrap() < -1_000_000_000_000_000);
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for name in ["taken.toml", "taken.svg"] {
        fs::create_dir(folder.join(name)).unwrap();
    }
    for name in ["locked.rle", "locked.png", "locked.mp4"] {
        let file = File::create(folder.join(name)).unwrap();
        let mut permissions = file.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        file.set_permissions(permissions).unwrap();
    }
    // None of these could ever finish its generations.
    for arguments in [
        "run --out taken.toml",
        "run --out locked.rle",
        &format!("run --out {}.rle", "long".repeat(100)),
        "sweep --vary tie=red,blue --plot taken.svg",
        "record --out locked.png",
        "record --from 100000000000000 --speed 1000000000 --fps 1 --out locked.mp4",
    ] {
        let (code, _, message) = attempt(folder, &format!("{arguments} -g 100000000000000"));
        assert!(
            code == Some(1) && message.contains("cannot write"),
            "{arguments}: {message}"
        );
    }
}

#[test]
fn stats_never_replace_the_input_under_another_name() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("a.rle"), "3o!").unwrap();
    fs::hard_link(folder.join("a.rle"), folder.join("link.csv")).unwrap();
    for arguments in [
        "run a.rle --stats link.csv",
        "run - --stats a.rle",
        "sweep - --out link.csv",
    ] {
        let mut program = command(folder, &format!("{arguments} -g 1"));
        let ending = program
            .stdin(File::open(folder.join("a.rle")).unwrap())
            .output()
            .unwrap();
        assert_eq!(ending.status.code(), Some(2), "{arguments}");
    }
    assert_eq!(fs::read_to_string(folder.join("a.rle")).unwrap(), "3o!");
}

#[test]
fn a_varied_value_brings_no_escape_code_or_formula_along() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for argument in [
        "--vary=pattern=xq4_153\n\x1b[2J",
        "--vary=pattern=xq4_153\x1b",
        "--\x1b[2J",
    ] {
        let ending = command(folder, "sweep -g 1")
            .arg(argument)
            .output()
            .unwrap();
        assert_eq!(ending.status.code(), Some(2));
        assert!(ending.stdout.is_empty() && !ending.stderr.contains(&0x1b));
    }
    output(
        folder,
        "sweep -g 1 --vary rule==High\x1bLife,Maze --out rows.csv",
    );
    let rows = fs::read_to_string(folder.join("rows.csv")).unwrap();
    let rules: Vec<_> = rows
        .lines()
        .filter_map(|row| row.split(',').next())
        .collect();
    assert_eq!(rules, ["rule", "B36/S23", "Maze"]);
}

#[test]
fn a_record_that_fails_leaves_the_earlier_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(
        folder.join("bad.toml"),
        "[[at]]\ngeneration = 2\nremove = 4",
    )
    .unwrap();
    for name in ["clip.mp4", "clip.gif"] {
        fs::write(folder.join(name), "earlier").unwrap();
        let (code, ..) = attempt(
            folder,
            &format!("record bad.toml -g 5 --resolution 32x32 --out {name}"),
        );
        assert_eq!(code, Some(1));
        assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), "earlier");
    }
}

#[test]
fn a_game_of_tides_that_was_saved_under_its_first_rules_keeps_its_score_and_board() {
    let verdict = output(tests(), "tides --verify saves/tides-1.toml --json");
    let verdict: serde_json::Value = serde_json::from_str(&verdict).unwrap();
    assert_eq!(verdict["score"], 7854);
    assert_eq!(
        summary(tests(), "saves/tides-1.toml -g 0")["hash"],
        "6f000671efcbab87"
    );
}
