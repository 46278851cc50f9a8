//! Deep time, and the rules and grids that came with it.

use std::fs;

use serde_json::{Value, json};

use super::{attempt, output, summary, tests};

#[test]
fn every_algorithm_gives_the_same_output_and_the_same_save() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for world in [
        "--preset immigration --persuasion 3 --revolution 5,5,9,every=700",
        "--preset immigration --rule B3/S2-i34q",
        "--preset immigration --rule 3458/37/4",
        "--preset immigration --size 50x40 --edges klein",
    ] {
        let [tiles, hashlife, auto] = ["tiles", "hashlife", "auto"].map(|algorithm| {
            let flags = format!("{world} --seed 1 --algorithm {algorithm}");
            output(folder, &format!("run {flags} -g 1500 --out a.toml"));
            (
                summary(folder, &format!("{flags} -g 2000")),
                fs::read_to_string(folder.join("a.toml")).unwrap(),
            )
        });
        assert!(tiles == hashlife && tiles == auto, "{world}");
        assert_eq!(summary(folder, "a.toml -g 500"), tiles.0, "{world}");
    }
    let (code, _, message) = attempt(folder, "run -g 1 --algorithm hashlife");
    assert!(
        code == Some(0) && message.contains("stepped as tiles"),
        "{message}"
    );
}

#[test]
fn a_released_save_leaps_to_the_board_that_its_own_release_stepped_to() {
    let later = summary(
        tests(),
        "saves/format-1-packed.toml -g 100000 --algorithm hashlife",
    );
    assert_eq!(later["hash"], "0531300a2310412a");
}

#[test]
fn a_vast_board_has_no_hash_is_stored_as_a_tree_and_says_what_it_cannot_do() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let gun = "--pattern gosper-glider-gun --seed 1";
    let expected = summary(folder, &format!("{gun} -g 1200000000030"));
    assert_eq!(
        [&expected["population"], &expected["hash"]],
        [&json!(200_000_000_041u64), &Value::Null]
    );
    for file in ["a.mc", "a.toml"] {
        output(folder, &format!("run {gun} -g 1200000000000 --out {file}"));
        assert!(fs::metadata(folder.join(file)).unwrap().len() < 40_000);
        assert_eq!(summary(folder, &format!("{file} --seed 1 -g 30")), expected);
    }
    let farthest = summary(folder, &format!("{gun} -g 3900000000000000 --out far.mc"));
    assert_eq!(summary(folder, "far.mc --seed 1 -g 0"), farthest);
    let code = output(folder, "link a.toml");
    assert_eq!(summary(folder, &format!("{} -g 30", code.trim())), expected);
    output(
        folder,
        "record a.mc -g 100000 --speed 100000 --resolution 64x64 --sound --out a.mp4",
    );
    for (flags, cause) in [
        ("--out a.rle", "any pattern file but .mc"),
        ("--print", "256 MiB"),
        ("--until-stable", "too large for --until-stable"),
        ("--polarization 0.1", "too large for polarization"),
        ("--algorithm tiles", "too large for --algorithm tiles"),
        ("--size 100x100", "does not fit"),
    ] {
        let (code, _, message) = attempt(folder, &format!("run a.mc -g 1 {flags}"));
        assert!(
            code == Some(1) && message.contains(cause),
            "{flags}: {message}"
        );
    }
    assert!(!folder.join("a.rle").exists());
}

/// The populations are those that Golly 3.3 gives for the same soups.
#[test]
fn soups_under_other_rules_and_on_other_grids_match_golly() {
    let table = fs::read_to_string(tests().join("golly-soups.tsv")).unwrap();
    assert!(table.lines().count() > 15);
    for row in table.lines().skip(1) {
        let (rule, population) = row.split_once('\t').unwrap();
        let ours = summary(
            tests(),
            &format!("--preset conway --seed 1 --density 0.3 --rule {rule} -g 40"),
        );
        assert_eq!(ours["population"].to_string(), population, "{rule}");
    }
}

#[test]
fn a_sweep_takes_every_grid_and_writes_no_rule_that_looks_like_a_date() {
    let folder = tempfile::tempdir().unwrap();
    output(
        folder.path(),
        "sweep --preset conway --vary rule=B3/S23:K30,20*+1,12/3/4,B2-a/S12 -g 2 --repeats 1 --out a.csv",
    );
    let table = fs::read_to_string(folder.path().join("a.csv")).unwrap();
    for rule in ["B3/S23:K30,20*+1", "B3/S12/C4", "B2-a/S12"] {
        assert!(table.contains(rule), "{table}");
    }
}
