//! Tides, the real-time game. `docs/tides.md` gives its rules.

mod bests;
mod board;
mod boons;
mod charges;
mod daily;
mod draws;
mod effects;
mod highlight;
mod marking;
mod marks;
mod period;
mod players;
mod raids;
mod record;
mod rules;
mod state;
mod summary;
#[cfg(test)]
mod tests;
pub mod trial;

pub use bests::{Bests, NewBests};
pub use boons::Boons;
pub use charges::Charges;
pub use effects::{Effects, Happening, Refusal};
pub use highlight::highlight;
pub use period::{Light, Period};
pub use players::Player;
pub use raids::{Raid, RaidKind, Ring};
pub use state::{Setup, Status, Tides};
pub use summary::Summary;

pub use crate::scenario::tides::{Boon, Date, Move, Options, Pace, Record, Shape};
