//! The program, as scripts use it.

mod ground;
mod leaps;
mod links;
mod outputs;
mod reach;
#[cfg(unix)]
mod shell;
mod sound;
mod stories;
mod studio;
mod worlds;

use std::{
    fs,
    io::Read,
    path::Path,
    process::{Command, Output, Stdio},
};

use serde_json::{Value, json};

/// The program with these arguments, split at spaces, in a folder and with no display.
fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_uprising"));
    command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

fn attempt(folder: &Path, arguments: &str) -> (Option<i32>, String, String) {
    let Output {
        status,
        stdout,
        stderr,
    } = command(folder, arguments).output().unwrap();
    (
        status.code(),
        String::from_utf8(stdout).unwrap(),
        String::from_utf8(stderr).unwrap(),
    )
}

fn output(folder: &Path, arguments: &str) -> String {
    let (code, out, messages) = attempt(folder, arguments);
    assert_eq!(code, Some(0), "{arguments}: {messages}");
    out
}

fn summary(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&output(folder, &format!("run --json {arguments}"))).unwrap()
}

fn tests() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests"))
}

#[test]
fn files_as_people_have_them_give_the_expected_board_or_error() {
    check_expected_boards("inputs");
}

#[test]
fn pasted_text_gives_the_expected_board_or_error() {
    check_expected_boards("pasted");
}

#[test]
fn inputs_from_bug_reports_give_gollys_population_or_name_the_cause() {
    let table = fs::read_to_string(tests().join("reported/expected.tsv")).unwrap();
    assert!(table.lines().count() > 10);
    for row in table.lines().skip(1) {
        let [file, generations, expected, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let run = format!("run reported/{file} -g {generations} --json");
        let (code, out, messages) = attempt(tests(), &run);
        match expected.split_once(": ") {
            Some((kind, cause)) => {
                assert!(
                    messages.starts_with(kind) && messages.contains(cause),
                    "{row}: {messages}"
                );
                assert_eq!(code, Some(i32::from(kind == "error")), "{row}");
            }
            None => assert!(
                out.contains(&format!("\"population\":{expected},")),
                "{row}: {out}{messages}"
            ),
        }
    }
}

fn check_expected_boards(folder: &str) {
    let table = fs::read_to_string(tests().join(folder).join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 20);
    for row in table.lines().skip(1) {
        let [file, generations, expected, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (code, out, messages) = attempt(
            tests(),
            &format!("run {folder}/{file} -g {generations} --print"),
        );
        match expected.strip_prefix("error: ") {
            Some(word) => {
                assert!(
                    code == Some(1) && messages.contains(word) && messages.contains(file),
                    "{row}: {messages}"
                )
            }
            None => assert_eq!(
                out.lines().collect::<Vec<_>>().join("/"),
                expected,
                "{row}: {messages}"
            ),
        }
    }
}

/// If this fails, saves that people have made no longer replay. Mend the code, never the hashes.
#[test]
fn a_save_of_format_1_opens_goes_on_and_replays_from_its_start() {
    assert_eq!(
        summary(tests(), "saves/format-1.toml -g 0")["hash"],
        "ef2da8fda12c6749"
    );
    assert_eq!(
        summary(tests(), "saves/format-1.toml -g 200")["hash"],
        "ab08545ff65766aa"
    );
    let folder = tempfile::tempdir().unwrap();
    let save = fs::read_to_string(tests().join("saves/format-1.toml")).unwrap();
    fs::write(
        folder.path().join("script.toml"),
        save.split("[now]").next().unwrap(),
    )
    .unwrap();
    assert_eq!(
        summary(folder.path(), "script.toml -g 220")["hash"],
        "ab08545ff65766aa"
    );
}

#[test]
fn a_saved_run_goes_on_as_the_unbroken_one_and_flags_act_on_it() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    output(
        folder,
        "run --seed 5 --revolution 30,30,10,every=3 -g 40 --out save.toml",
    );
    assert_eq!(
        summary(folder, "save.toml -g 60"),
        summary(folder, "--seed 5 --revolution 30,30,10,every=3 -g 100")
    );
    let script = "seed = 5\nrevolutions = [{ x = 30, y = 30, strength = 10, every = 3 }]\n[[at]]\ngeneration = 40\npolarization = 0.1";
    fs::write(folder.join("script.toml"), script).unwrap();
    assert_eq!(
        summary(folder, "save.toml --polarization 0.1 -g 60"),
        summary(folder, "script.toml -g 100")
    );
}

#[test]
fn the_summary_has_its_documented_keys() {
    let mut glider = summary(tests(), "--pattern glider --seed 3 --until-stable -g 50");
    assert_eq!(glider["hash"].take().as_str().map(str::len), Some(16));
    let expected = json!({
        "generation": 4, "population": 5, "blue": 5, "red": 0, "seed": 3, "bounds": [-2, -2, 3, 3], "hash": null,
        "outcome": "periodic", "settled_at": 0, "period": 4, "displacement": [-1, -1],
    });
    assert_eq!(glider, expected);
    assert_eq!(summary(tests(), "-g 0")["bounds"], Value::Null);
}

#[test]
fn a_drawn_seed_is_reported_and_repeats_the_run() {
    let first = summary(tests(), "-g 30");
    assert_eq!(
        summary(
            tests(),
            &format!("-g 30 --threads 1 --seed {}", first["seed"])
        ),
        first
    );

    let folder = tempfile::tempdir().unwrap();
    for (script, is_drawn) in [
        ("preset = 'conway'\ndensity = 0.5", true),
        (
            "pattern = 'acorn'\n[[at]]\ngeneration = 1\npolarization = 0.5\n[[at]]\ngeneration = 3\npolarization = 0",
            true,
        ),
        ("pattern = 'acorn'", false),
        ("seed = 7", false),
    ] {
        fs::write(folder.path().join("script.toml"), script).unwrap();
        let (_, board, messages) = attempt(folder.path(), "run script.toml -g 5 --print");
        assert_eq!(messages.starts_with("seed "), is_drawn, "{script}");
        let seed = if is_drawn {
            format!("--{messages}")
        } else {
            String::new()
        };
        assert_eq!(
            output(
                folder.path(),
                &format!("run script.toml -g 5 --print {seed}")
            ),
            board
        );
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn the_gosper_gun_has_16713_cells_at_generation_100000() {
    assert_eq!(
        summary(tests(), "--pattern gosper-glider-gun -g 100000")["population"],
        16713
    );
}

#[test]
fn in_the_stats_births_and_deaths_account_for_every_change() {
    let folder = tempfile::tempdir().unwrap();
    output(folder.path(), "run --seed 1 -g 50 --stats stats.csv");
    let stats = fs::read_to_string(folder.path().join("stats.csv")).unwrap();
    assert!(stats.starts_with(
        "generation,population,blue,red,births,deaths,flips,conversions,segregation\n0,0,0,0,0,0,0,0,\n1,317,"
    ));
    let rows: Vec<Vec<i64>> = stats
        .lines()
        .skip(1)
        .map(|row| {
            row.split(',')
                .take(8)
                .map(|cell| cell.parse().unwrap())
                .collect()
        })
        .collect();
    assert_eq!(rows.len(), 51);
    assert!(
        rows.windows(2)
            .all(|pair| pair[1][1] == pair[0][1] + pair[1][4] - pair[1][5]
                && pair[1][1] == pair[1][2] + pair[1][3])
    );
}

#[test]
fn a_bad_value_gets_one_line_that_names_the_flag_and_what_it_accepts() {
    for (flag, value, accepted) in [
        ("--polarization", "-0.1", "0 to 1"),
        ("--polarization", "nan", "0 to 1"),
        ("--density", "2", "0 to 1"),
        ("--size", "0x5", "1 to 32768"),
        ("--size", "40000x5", "limit of 32768"),
        ("--edges", "round", "dead, wrap, infinite"),
        ("--rule", "B9", "B3/S23"),
        ("--persuasion", "29", "0 to 8"),
        ("--revolution", "1,2", "X,Y,STRENGTH"),
        ("--revolution", "1,2,99999", "limit of 10000"),
        ("--revolution", "1,2,3,every=0", "every"),
        ("--seed", "9223372036854775808", "9223372036854775807"),
        ("--threads", "0", "1 to 1024"),
        ("--pattern", "glidr", "'glider'"),
        ("--out", "board.bmp", ".rle"),
    ] {
        let (code, out, message) = attempt(tests(), &format!("run -g 1 {flag} {value}"));
        assert_eq!(
            (code, out.as_str(), message.lines().count()),
            (Some(2), "", 1),
            "{message}"
        );
        assert!(
            [flag, value, accepted]
                .iter()
                .all(|part| message.contains(part)),
            "{message}"
        );
    }
}

#[test]
fn what_cannot_be_run_is_refused_and_what_is_dropped_is_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("noisy.rle"),
        "x = 1, y = 1, rule = \x1b[2Jboo\no!",
    )
    .unwrap();
    fs::write(folder.path().join("empty.toml"), "\n").unwrap();
    for (arguments, status, expected) in [
        ("empty.toml", 1, "empty.toml: there is no scenario in it"),
        (
            "--pattern pulsar --size 5x5",
            1,
            "does not fit the 5x5 world",
        ),
        ("--preset conway --rule B0/S8/C3", 1, "B0"),
        ("missing.rle", 1, "missing.rle"),
        ("noisy.rle", 1, "'\u{fffd}[2Jboo'"),
        ("--out nowhere/board.rle", 1, "nowhere/board.rle"),
        ("--out board.cells", 0, "drops the colours, the rule"),
    ] {
        let (code, _, message) = attempt(folder.path(), &format!("run -g 1 {arguments}"));
        assert!(
            code == Some(status) && message.contains(expected),
            "{arguments}: {message}"
        );
    }
}

#[test]
fn a_pattern_comes_from_standard_input_and_keeps_its_place_through_rle() {
    let folder = tempfile::tempdir().unwrap();
    let mut convert = command(
        folder.path(),
        "run - -g 7 --size 11x8 --edges wrap --out board.rle",
    );
    assert!(
        convert
            .stdin(fs::File::open(tests().join("inputs/clean.rle.gz")).unwrap())
            .output()
            .unwrap()
            .status
            .success()
    );
    let unbroken = summary(
        tests(),
        "inputs/clean.rle --size 11x8 --edges wrap --seed 1 -g 30",
    );
    assert_eq!(summary(folder.path(), "board.rle --seed 1 -g 23"), unbroken);
}

#[test]
fn watch_prints_plain_frames_when_piped_and_stands_in_for_a_missing_window() {
    let world = "--preset conway --size 10x10 --edges wrap --seed 2";
    let frames = output(tests(), &format!("watch {world}"));
    assert_eq!(frames.matches("generation ").count(), 20);
    assert!(
        frames
            .trim_end()
            .ends_with(output(tests(), &format!("run {world} -g 20 --print")).trim_end())
    );
    if cfg!(any(target_os = "linux", not(feature = "window"))) {
        let (code, out, message) = attempt(tests(), world);
        assert!(
            code == Some(0) && out == frames && message.contains("uprising watch"),
            "{message}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = command(tests(), "watch --seed 1 -g 1000000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    let ending = child.wait_with_output().unwrap();
    assert!(ending.status.success() && ending.stderr.is_empty());
}

#[test]
fn record_gives_three_frames_a_generation_and_all_of_a_save() {
    let folder = tempfile::tempdir().unwrap();
    output(folder.path(), "run --seed 1 -g 6 --out save.toml");
    for (flags, name, frames) in [
        ("", "all", 18),
        ("--from 4", "end", 6),
        ("-g 1 --speed 2 --fps 10", "more", 5),
    ] {
        output(
            folder.path(),
            &format!("record save.toml --resolution 65x33 --out {name} {flags}"),
        );
        assert_eq!(
            fs::read_dir(folder.path().join(name)).unwrap().count(),
            frames,
            "{flags}"
        );
    }
}

#[test]
fn patterns_lists_explains_and_suggests() {
    assert!(output(tests(), "patterns").contains("gosper-glider-gun"));
    assert!(output(tests(), "patterns diehard").contains("vanishes at generation 130"));
    assert!(output(tests(), "patterns guns").contains("simkin-glider-gun"));
    assert!(attempt(tests(), "patterns beehve").2.contains("'beehive'"));
}

#[test]
fn each_row_of_a_sweep_can_be_repeated_with_run() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let table = output(
        folder,
        "sweep --vary polarization=0,0.3 --vary strength=4,9 --repeats 2 -g 40 --out runs.csv",
    );
    assert_eq!(table.lines().count(), 5);
    let rows = fs::read_to_string(folder.join("runs.csv")).unwrap();
    assert!(rows.starts_with(
        "polarization,strength,seed,generation,population,blue,red,outcome,settled_at,period\n"
    ));
    assert_eq!(rows.lines().count(), 9);
    for row in rows.lines().skip(1) {
        let [chance, strength, seed, _, _, blue, red, ..] = row.split(',').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let again = summary(
            folder,
            &format!("--polarization {chance} --revolution 30,30,{strength} --seed {seed} -g 40"),
        );
        assert_eq!(
            [again["blue"].to_string(), again["red"].to_string()],
            [blue, red]
        );
    }
}

#[test]
fn a_sweep_resumes_to_the_same_file_and_leaves_one_of_other_settings_alone() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let path = folder.join("runs.csv");
    let sweep = "sweep --vary polarization=0:0.4:0.1 --repeats 4 -g 30 --out runs.csv";
    let table = output(folder, &format!("{sweep} --threads 1"));
    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..whole.len() / 2]).unwrap();
    assert_eq!(
        output(folder, &format!("{sweep} --threads 3 --resume")),
        table
    );
    let (code, _, message) = attempt(folder, &format!("{sweep} --tie red --resume"));
    assert!(
        code == Some(1) && message.contains("other settings"),
        "{message}"
    );
    assert_eq!(fs::read(&path).unwrap(), whole);
}

#[test]
fn levels_verify_fails_on_a_solution_that_loses() {
    assert!(output(tests(), "levels").lines().count() >= 12);
    let folder = tempfile::tempdir().unwrap();
    let level = include_str!("../../assets/levels/flag.toml");
    fs::write(
        folder.path().join("late.toml"),
        level.replace("deadline = 86", "deadline = 20"),
    )
    .unwrap();
    let (code, out, message) = attempt(folder.path(), "levels --verify late.toml");
    assert!(
        code == Some(1) && out.contains("solution loses") && message.contains("late.toml"),
        "{out}{message}"
    );
}

#[test]
fn duel_counts_every_match_and_repeats_on_any_thread_count() {
    let score = |threads| {
        output(
            tests(),
            &format!(
                "duel --blue normal --red random --matches 12 --seed 4 --json --threads {threads}"
            ),
        )
    };
    assert_eq!(score(1), score(3));
    let score: Value = serde_json::from_str(&score(2)).unwrap();
    let [blue, red, draws] = ["blue", "red", "draws"].map(|key| score[key].as_u64().unwrap());
    assert!(blue + red + draws == 12 && blue > red, "{score}");
}

#[test]
fn every_listed_map_can_be_played_and_rules_2_count_wins() {
    let maps = output(tests(), "duel --map list");
    assert_eq!(maps.lines().count(), 8);
    for name in maps.lines().filter_map(|line| line.split(' ').next()) {
        let line =
            format!("duel --map {name} --blue random --red random --matches 3 --seed 1 --json");
        let score: Value = serde_json::from_str(&output(tests(), &line)).unwrap();
        let counts = ["blue", "red", "draws"].map(|key| score[key].as_u64().unwrap());
        assert_eq!(counts.iter().sum::<u64>(), 3, "{name}");
    }
    let (code, _, message) = attempt(tests(), "duel --map atlantis");
    assert!(
        code == Some(2) && message.contains("crossroads"),
        "{message}"
    );

    let wins = |flags: &str| {
        let report = output(
            tests(),
            &format!("tides --player none --seed 1 --json{flags}"),
        );
        serde_json::from_str::<Value>(&report).unwrap()["wins"].as_u64()
    };
    assert_eq!([wins(""), wins(" --rules 2")], [None, Some(0)]);
}

#[test]
fn a_scenario_pasted_from_a_web_page_reads_alike() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("pasted.toml"),
        "\u{feff}seed\u{a0}=\u{a0}5\r\npolarization =\u{a0}0.1\r\n",
    )
    .unwrap();
    assert_eq!(
        summary(folder.path(), "pasted.toml -g 20"),
        summary(tests(), "--seed 5 --polarization 0.1 -g 20")
    );
}

#[test]
fn an_output_never_destroys_what_it_cannot_hold() {
    let folder = tempfile::tempdir().unwrap();
    let level = include_str!("../../assets/levels/flag.toml");
    fs::write(folder.path().join("level.toml"), level).unwrap();
    for (arguments, expected) in [
        (
            "run level.toml --stats ./level.toml",
            "would replace the file that is read",
        ),
        (
            "sweep level.toml --out level.toml",
            "would replace the file that is read",
        ),
        (
            "run level.toml --out level.toml",
            "must not replace the level",
        ),
        ("run --stats both.rle --out both.rle", "another output"),
        (
            "sweep --vary tie=red,blue --out both.png --plot ./both.png",
            "another output",
        ),
        ("sweep --out -", "the name of a file"),
        ("record --out -", "the name of a file"),
    ] {
        let (code, _, message) = attempt(folder.path(), &format!("{arguments} -g 1"));
        assert!(
            code == Some(2) && message.contains(expected),
            "{arguments}: {message}"
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("level.toml")).unwrap(),
        level
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn what_is_probably_a_mistake_runs_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cut.rle"), "x = 3, y = 3\nbo$2bo").unwrap();
    fs::write(
        folder.path().join("unclosed.rle"),
        "x = 3, y = 3\nbo$2bo$3o",
    )
    .unwrap();
    fs::write(
        folder.path().join("level.toml"),
        include_str!("../../assets/levels/flag.toml"),
    )
    .unwrap();
    for (arguments, expected) in [
        ("run cut.rle", Some("2 of its 3 rows")),
        ("run unclosed.rle", None),
        (
            "run --size 20x20",
            Some("the revolution at 30,30 lies outside the 20x20 world"),
        ),
        ("run --size 20x20 --edges wrap", None),
        ("run --size 21x31", None),
        ("sweep --vary size=60,20", Some("outside the 20x20 world")),
        (
            "run --pattern glider --density 0.3",
            Some("the density does nothing"),
        ),
        ("run level.toml --size 900x900", None),
        ("run level.toml --out save.toml", Some("[level]")),
    ] {
        let (code, _, message) = attempt(folder.path(), &format!("{arguments} -g 1 --seed 1"));
        let is_right = expected.map_or(message.is_empty(), |part| {
            message.starts_with("warning") && message.contains(part)
        });
        assert!(code == Some(0) && is_right, "{arguments}: {message}");
    }
}

#[test]
fn every_command_stops_at_an_event_that_fails() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("bad.toml"),
        "seed = 1\n[[at]]\ngeneration = 2\nremove = 4",
    )
    .unwrap();
    for name in [
        "run",
        "sweep",
        "record --resolution 32x32 --out bad.gif",
        "record --out bad.png",
    ] {
        let (code, _, message) = attempt(folder.path(), &format!("{name} bad.toml -g 5"));
        let expected = "at generation 2: there is no revolution with index 4";
        assert!(
            code == Some(1) && message.contains(expected),
            "{name}: {message}"
        );
    }
}

#[test]
fn a_sweep_begins_with_the_seed_of_its_file_and_takes_rules_with_a_grid() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("script.toml"), "seed = 7").unwrap();
    output(folder, "run --seed 8 -g 20 --out save.toml");
    for file in ["script.toml", "save.toml"] {
        output(folder, &format!("sweep {file} -g 30 --out runs.csv"));
        let run = summary(folder, &format!("{file} -g 30"));
        let row = ["seed", "generation", "population", "blue", "red"]
            .map(|key| run[key].to_string())
            .join(",");
        assert!(
            fs::read_to_string(folder.join("runs.csv"))
                .unwrap()
                .contains(&row),
            "{file}"
        );
    }
    let table = output(
        folder,
        "sweep --preset conway --vary rule=B3/S23:T30,20,23/36 -g 5",
    );
    assert!(
        table.lines().count() == 3 && table.contains("B3/S23:T30,20"),
        "{table}"
    );
}

#[test]
fn a_slip_is_met_with_what_was_probably_meant() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("single.toml"), "[at]\ngeneration = 2").unwrap();
    fs::write(folder.path().join("short.toml"), "end = 30").unwrap();
    for (arguments, expected) in [
        ("swep", "the nearest command is 'sweep'"),
        ("run single.toml -g 1", "double brackets"),
        (
            "record short.toml --from 400 --out end.gif",
            "the file ends at generation 30",
        ),
    ] {
        let (code, _, message) = attempt(folder.path(), arguments);
        assert!(
            code != Some(0) && message.contains(expected),
            "{arguments}: {message}"
        );
    }
}
