//! The campaign, the duel and Tides: their rules, their checks and the computer players. No Bevy.

mod attempt;
pub mod authoring;
pub mod campaign;
mod computer;
pub mod duel;
mod moves;
mod outlook;
mod referee;
#[cfg(test)]
mod tests;
pub mod tides;

mod verify;

pub use attempt::{ResumedAttempt, SavedAttempt};
pub use computer::Skill;
pub use moves::Spent;
pub use outlook::{Foresight, Outlook};
pub use referee::{GoalStanding, Referee, Standing, Verdict};

pub use verify::Report;
