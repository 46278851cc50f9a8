//! The demo scripts that ship inside the program.

use super::{Recipe, Scenario, Source};

/// Each script's name and text.
pub const DEMOS: &[(&str, &str)] = &[
    ("article", include_str!("../../assets/demos/article.toml")),
    ("polarization", include_str!("../../assets/demos/polarization.toml")),
    ("maze", include_str!("../../assets/demos/maze.toml")),
    ("extinction", include_str!("../../assets/demos/extinction.toml")),
    ("gun", include_str!("../../assets/demos/gun.toml")),
];

/// Reads a scenario that ships inside the program.
pub fn built_in(text: &str) -> Scenario {
    let source = Source::parse(text).expect("the tests read every built-in scenario");
    Recipe::default().compose(&source).expect("the tests open every built-in scenario")
}
