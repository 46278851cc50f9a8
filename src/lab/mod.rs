//! Questions about runs: how they end, and how that depends on the settings.

mod answer;
mod axis;
mod cycle;
mod drift;
mod ensemble;
mod experiment;
mod handout;
mod lettered;
mod measure;
mod outcome;
pub mod plot;
#[cfg(test)]
mod question_tests;
mod summary;
mod sweep;
pub mod table;
#[cfg(test)]
mod tests;
mod trial;
mod why;

pub use answer::{answer, provenance};
pub use axis::{Axis, Varied};
pub use cycle::leaves_sides_to_chance;
pub use ensemble::{Ensemble, Member};
pub use experiment::{Experiment, Question};
pub use handout::{Handout, WayBack};
pub use measure::Measure;
pub use outcome::{Ending, Outcome, Watcher};
pub use summary::{Estimate, Finding, Summary};
pub use sweep::{Row, Sweep};
pub use trial::Trial;
pub use why::why;
