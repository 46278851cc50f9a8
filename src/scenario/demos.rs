//! The demo scripts that ship inside the program.

use std::sync::LazyLock;

use super::{Recipe, Scenario, Source};

/// Each script's name and text.
const DEMOS: &[(&str, &str)] = &[
    ("article", include_str!("../../assets/demos/article.toml")),
    ("argument", include_str!("../../assets/demos/argument.toml")),
    (
        "polarization",
        include_str!("../../assets/demos/polarization.toml"),
    ),
    ("maze", include_str!("../../assets/demos/maze.toml")),
    (
        "extinction",
        include_str!("../../assets/demos/extinction.toml"),
    ),
    ("gun", include_str!("../../assets/demos/gun.toml")),
];

/// Each demo with its name.
pub fn all() -> impl Iterator<Item = (&'static str, &'static Scenario)> {
    static READ: LazyLock<Vec<Scenario>> =
        LazyLock::new(|| DEMOS.iter().map(|(_, text)| built_in(text)).collect());
    DEMOS.iter().map(|&(name, _)| name).zip(READ.iter())
}

/// Reads a scenario that ships inside the program.
pub fn built_in(text: &str) -> Scenario {
    let source = Source::parse(text).expect("the tests read every built-in scenario");
    Recipe::default()
        .compose(&source)
        .expect("the tests open every built-in scenario")
}
