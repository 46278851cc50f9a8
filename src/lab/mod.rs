//! Questions about runs: how they end, and how that depends on the settings.

mod cycle;
mod drift;
mod measure;
mod outcome;

pub use measure::Measure;
pub use outcome::{Outcome, Watcher};
