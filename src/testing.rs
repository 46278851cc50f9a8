//! What the tests share.

use proptest::test_runner::{Config, RngSeed};

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The live cells as rows of `.`, `B` and `R`, joined by `/`.
pub fn drawn(cells: &impl crate::sim::Cells) -> String {
    let Some(bounds) = cells.bounds() else {
        return String::new();
    };
    (bounds.y..bounds.bottom())
        .map(|y| cells.row_text(bounds, y))
        .collect::<Vec<_>>()
        .join("/")
}

/// The run of a scenario's text, with seed 1 unless it names its own.
pub fn recording(text: &str) -> crate::history::Recording {
    let text = if text.contains("seed") {
        text.to_owned()
    } else {
        format!("seed = 1\n{text}")
    };
    crate::scenario::demos::built_in(&text).recording
}

/// The first board of a scenario's text.
pub fn world(text: &str) -> crate::sim::World {
    recording(text).replay(0).unwrap().world().clone()
}
