//! The gallery's worlds, from the command line.

use std::fs;

use serde_json::Value;

use super::{attempt, output, summary, tests};

fn names() -> Vec<String> {
    let listed: Vec<Value> = serde_json::from_str(&output(tests(), "worlds --json")).unwrap();
    listed
        .iter()
        .map(|world| world["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn every_file_of_the_gallery_is_listed_and_opens_by_its_name() {
    let names = names();
    let files = fs::read_dir(tests().join("../assets/worlds")).unwrap();
    assert_eq!(names.len(), files.count());
    for (name, line) in names.iter().zip(output(tests(), "worlds").lines()) {
        assert!(line.starts_with(&format!("{name} ")), "{line}");
        assert_eq!(
            summary(tests(), &format!("--world {name} -g 20")),
            summary(tests(), &format!("../assets/worlds/{name}.toml -g 20"))
        );
    }
}

#[test]
fn a_world_opens_in_every_command_and_flags_beat_it() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert_eq!(summary(folder, "--world lichen --seed 99 -g 0")["seed"], 99);
    assert_eq!(
        summary(folder, "--world lava --size 20x10 -g 0")["population"],
        200
    );
    let board = output(folder, "run --world lava --size 20x10 -g 0 --print");
    assert!(output(folder, "watch --world lava --size 20x10 -g 0").contains(&board));
    output(folder, "record --world guns -g 1 --out guns.png");
    assert!(folder.join("guns.png").exists());
    output(
        folder,
        "sweep --world maze --vary polarization=0 -g 30 --out runs.csv",
    );
    let population = &summary(folder, "--world maze -g 30")["population"];
    let rows = fs::read_to_string(folder.join("runs.csv")).unwrap();
    assert!(rows.contains(&format!(",30,{population},")), "{rows}");
}

#[test]
fn a_wrong_name_gets_the_list_and_a_file_as_well_is_refused() {
    let (code, _, messages) = attempt(tests(), "run --world atlantis -g 1");
    assert_eq!(code, Some(2));
    assert!(messages.contains("'atlantis'"), "{messages}");
    assert!(messages.contains(&names().join(", ")), "{messages}");
    let (code, _, messages) = attempt(tests(), "run inputs/clean.rle --world coral -g 1");
    assert_eq!(code, Some(2));
    assert!(messages.contains("--world"), "{messages}");
}
