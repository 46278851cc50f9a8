//! Tides, the real-time game. `docs/tides.md` gives its rules.

mod bests;
mod board;
mod boons;
mod camps;
mod charges;
mod daily;
mod draws;
mod effects;
mod highlight;
mod history;
mod maps;
mod marking;
mod marks;
mod period;
mod players;
mod raids;
mod record;
mod rival;
mod rules;
mod state;
mod summary;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_rules_2;
pub mod trial;
mod works;

pub use bests::{Bests, NewBests};
pub use boons::Boons;
pub use camps::Camp;
pub use charges::Charges;
pub use effects::{Effects, Happening, Refusal};
pub use highlight::highlight;
pub use history::{Gains, History, NIGHTS_FOR_STARS, stars_for};
pub use maps::MapKind;
pub use marks::Shore;
pub use period::{Light, Period};
pub use players::Player;
pub use raids::{Raid, RaidKind, Ring};
pub use rival::{Rival, Stride};
pub use rules::Rules;
pub use state::{NightReport, Setup, Status, Tides};
pub use summary::Summary;
pub use works::{Work, WorkKind};

pub use crate::scenario::tides::{Boon, Calling, Date, Move, Options, Pace, Record, Shape};
