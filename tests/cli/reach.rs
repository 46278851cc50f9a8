//! Rules of a longer reach on the command line.

use super::*;

#[test]
fn the_first_save_and_link_with_a_longer_reach_replay_to_their_boards() {
    let folder = tempfile::tempdir().unwrap();
    let save = fs::read_to_string(tests().join("saves/reach-1.toml")).unwrap();
    let script = save.split("[now]").next().unwrap();
    fs::write(folder.path().join("script.toml"), script).unwrap();
    for run in [
        summary(tests(), "saves/reach-1.toml -g 40"),
        summary(tests(), "saves/reach-1-link.txt -g 40"),
        summary(folder.path(), "script.toml -g 60"),
    ] {
        assert_eq!(run["hash"], "eac6d974d9ca1c2e");
    }
}

#[test]
fn the_flag_runs_the_scaled_rule() {
    let hash = |flags: &str| {
        let soup = "--seed 1 --density 0.4 -g 20";
        summary(tests(), &format!("{soup} {flags}"))["hash"].clone()
    };
    let scaled = hash("--rule B3/S23 --reach 5");
    assert_eq!(scaled, hash("--rule R5,C0,M1,S34..60,B34..47,NM"));
    assert_ne!(scaled, hash("--rule B3/S23"));
}
