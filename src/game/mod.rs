//! The campaign and the duel: their rules, their checks and the computer player. No Bevy.

pub mod campaign;
mod computer;
pub mod duel;
mod moves;
mod referee;
#[cfg(test)]
mod tests;
mod verify;

pub use computer::Skill;
pub use moves::Spent;
pub use referee::{GoalStanding, Referee, Standing, Verdict};
pub use verify::Report;
