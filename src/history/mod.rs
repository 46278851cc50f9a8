//! Time: a run is its opening plus a log of actions, so any moment of it can be had again.

mod direction;
mod keyframes;
mod replay;
mod script;
mod series;
mod session;
#[cfg(test)]
mod tests;

pub use direction::{Cue, Direction, Shot, Tint, Zone};
pub use keyframes::DEFAULT_BUDGET;
pub use replay::Replay;
pub use script::{Event, Moment, Script};
pub use series::{Sample, Series};
pub use session::{About, Recording, Session};
