//! Questions about runs: how they end, and how that depends on the settings.

mod cycle;
mod drift;
mod outcome;

pub use outcome::{Outcome, Watcher};
