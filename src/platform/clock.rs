//! The clock that measures work against a budget. The time of play is the engine's, which tests set by hand.

pub use std::time::Instant;
