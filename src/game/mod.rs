//! What a game is, the referee that runs any of them, and the three that there are. No Bevy.

mod attempt;
pub mod authoring;
pub mod campaign;
mod computer;
pub mod duel;
mod encore;
pub mod lines;
pub mod map_duel;
mod moves;
mod obvious;
mod outlook;
mod playthrough;
mod referee;
mod rules;
pub mod saves;
mod standing;
#[cfg(test)]
mod tests;
pub mod tides;
mod towns;
mod verify;

pub use attempt::{Attempt, AttemptNews, ChosenLevel, LevelOrigin};
pub use computer::Skill;
pub use moves::Spent;
pub use outlook::{Foresight, Outlook};
pub use playthrough::Playthrough;
pub use referee::{Foul, Logged, Referee};
pub use rules::{Effects, Game, Side, Turn};
pub use standing::{GoalStanding, Standing, Verdict};
pub use towns::Town;
pub use verify::Report;
