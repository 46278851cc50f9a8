//! Tides, the real-time game. `docs/tides.md` gives its rules.
//!
//! [`Tides`] holds no board. Whoever steps the board shows it each new generation, hands it the player's moves, and
//! applies the actions that it answers with. [`Playthrough`] does that where there is no window.

mod bests;
mod board;
mod boons;
mod charges;
mod cues;
mod daily;
mod draws;
mod effects;
mod highlight;
mod omens;
mod period;
mod players;
mod playthrough;
mod raids;
mod rules;
mod state;
mod summary;
#[cfg(test)]
mod tests;
pub mod trial;

pub use bests::{Bests, NewBests};
pub use boons::Boons;
pub use charges::Charges;
pub use effects::{Effects, Happening, OutOfStep, Refusal};
pub use highlight::highlight;
pub use period::{Light, Period};
pub use players::Player;
pub use playthrough::Playthrough;
pub use raids::{Raid, RaidKind, Ring};
pub use state::{Stage, Tides};
pub use summary::Summary;

pub use crate::scenario::tides::{Boon, Date, Move, Options, Pace, Record, Shape};
