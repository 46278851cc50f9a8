//! Questions about runs: how they end, and how that depends on the settings.

mod axis;
mod cycle;
mod drift;
mod lettered;
mod measure;
mod outcome;
pub mod plot;
mod summary;
mod sweep;
pub mod table;
#[cfg(test)]
mod tests;

pub use axis::{Axis, Varied};
pub use cycle::leaves_sides_to_chance;
pub use measure::Measure;
pub use outcome::{Ending, Outcome, Watcher};
pub use summary::{Estimate, Finding, Summary};
pub use sweep::{Row, Sweep};
