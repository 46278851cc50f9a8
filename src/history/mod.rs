//! Time: a run is its opening plus a log of actions, so any moment of it can be had again.

mod appearance;
mod comparison;
mod direction;
mod keyframes;
mod plan;
mod replay;
mod script;
mod series;
mod session;
mod sides;
#[cfg(test)]
mod tests;
mod track;

pub use appearance::{Layer, Look, Palette, Theme};
pub use comparison::{Compared, Comparison, Twin, Variant};
pub use direction::{
    Cue, Direction, Entrance, Lettering, Role, Share, Shot, SpeedFactor, TextSize, Timing, Tint,
    Words, Zone,
};
pub use keyframes::DEFAULT_BUDGET;
pub use plan::{ClipPlan, Fit, Length, Loudness, MAX_FPS, MaxSize, Pause, Speed};
pub use replay::Replay;
pub use script::{Event, Moment, Script};
pub use series::{Sample, Series};
pub use session::{Edits, Recording, Session, Version};
pub use sides::{MAX_NAME_LETTERS, Side, SideColour, Sides};
pub use track::{Block, Part, Track};
