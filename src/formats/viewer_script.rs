//! LifeViewer's scripts, which stand between `[[` and `]]` in a pattern's comments. They are never run.

/// The commands that put cells on the board or take them off, and what each would have done.
const CHANGES: [[&str; 2]; 5] = [
    ["PASTE", "adds cells"],
    ["RANDOMIZE", "makes a soup"],
    ["RANDOMIZE2", "makes a soup"],
    ["RANDCELLS", "makes a soup"],
    ["KILLGLIDERS", "removes gliders"],
];

/// What to say of a script that would have made another board.
pub fn warning(text: &str) -> Option<String> {
    let scripts = text
        .split("[[")
        .skip(1)
        .filter_map(|rest| rest.split("]]").next());
    // The words of a label stand in quotes.
    let unquoted = scripts.flat_map(|script| script.split('"').step_by(2));
    let [command, effect] = unquoted.flat_map(str::split_whitespace).find_map(|word| {
        CHANGES
            .into_iter()
            .find(|[command, _]| word.eq_ignore_ascii_case(command))
    })?;
    Some(format!(
        "its LifeViewer script {effect} with {command}, and scripts are not run"
    ))
}
