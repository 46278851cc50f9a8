//! `uprising stories`, and the Lab's questions.

use std::fs;

use super::{attempt, output, tests};

#[test]
fn a_story_is_listed_checked_and_sent_as_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert_eq!(
        output(folder, "stories"),
        "article  When does polarization kill?  (16 pages)\n"
    );
    let story = fs::read_to_string(tests().join("saves/story-1.toml")).unwrap();
    fs::write(folder.join("mine.toml"), &story).unwrap();
    let link = output(folder, "link mine.toml");
    let pinned = fs::read_to_string(tests().join("saves/story-1.link")).unwrap();
    for given in ["mine.toml", &link, &pinned] {
        let report = output(folder, &format!("stories --verify {given}"));
        assert!(
            report.contains("as meant in 40 of 40 readings\n      You said Yes. All 6 died."),
            "{report}"
        );
    }

    fs::write(
        folder.join("false.toml"),
        story.replace("first == 0", "first > 0"),
    )
    .unwrap();
    for (arguments, cause) in [
        (
            "stories --verify false.toml",
            "false.toml: page 3 came to its first finding in only 0 of 40",
        ),
        ("run mine.toml -g 1", "mine.toml: it is a story"),
    ] {
        let (code, _, message) = attempt(folder, arguments);
        assert!(
            code == Some(1) && message.contains(cause),
            "{arguments}: {message}"
        );
    }
}

/// The first column of a table, and another.
fn columns(table: &str, from_end: usize) -> Vec<(String, String)> {
    let pair = |line: &str| {
        let cells: Vec<_> = line.split_whitespace().collect();
        (
            cells[0].to_owned(),
            cells[cells.len() - 1 - from_end].to_owned(),
        )
    };
    table.lines().skip(1).map(pair).collect()
}

#[test]
fn more_colonies_die_out_as_polarization_rises_and_flags_beat_the_question() {
    let folder = tempfile::tempdir().unwrap();
    let extinct = |flags: &str| {
        let table = output(
            folder.path(),
            &format!("sweep --question dies-out --seed 1 {flags}"),
        );
        let share = |(value, share): (String, String)| {
            (value, share.trim_end_matches('%').parse().unwrap())
        };
        columns(&table, 4)
            .into_iter()
            .map(share)
            .collect::<Vec<(String, u32)>>()
    };
    let shares = extinct("");
    assert_eq!((shares.len(), shares[0].1), (11, 0));
    assert!(shares.is_sorted_by_key(|(_, share)| *share) && shares[10].1 > 95);
    assert_eq!(
        extinct("--vary polarization=0.5 --repeats 3"),
        [("0.5".to_owned(), 100)]
    );
    assert_eq!(
        extinct("--polarization 0 --repeats 7"),
        [("7".to_owned(), 0)]
    );
    for flags in [
        "-g 1",
        "--unpersuaded stays --repeats 5",
        "--pattern block --repeats 5",
    ] {
        assert!(
            extinct(flags).iter().all(|(_, share)| *share == 0),
            "{flags}"
        );
    }
    let (code, _, message) = attempt(folder.path(), "sweep --question why");
    assert!(
        code == Some(2) && message.contains("one of dies-out, settles"),
        "{message}"
    );
}

#[test]
fn a_stored_link_to_a_sweep_gives_the_same_table() {
    let saves = tests().join("saves");
    let table = fs::read_to_string(saves.join("sweep-1.txt")).unwrap();
    assert_eq!(output(&saves, "sweep sweep-1.link"), table);
}
