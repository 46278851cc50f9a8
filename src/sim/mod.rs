//! The model: cells, rules, the three phases, random draws and actions. No Bevy and no I/O.

mod action;
mod brush;
mod cells;
mod changes;
mod cover;
mod edges;
mod error;
mod fate;
mod geometry;
mod grid;
mod ground;
mod kernel;
mod laps;
mod leap;
pub mod limits;
mod opening;
mod pattern;
mod revolution;
mod route;
mod rule;
mod segregation;
mod settings;
#[cfg(test)]
mod tests;
mod tile;
mod tree;
mod value;
mod world;

pub use action::{Action, Fill, Soup};
pub use brush::cells_along;
pub use cells::{Cells, Census, Run};
pub use changes::{Changes, Tally};
pub use cover::Cover;
pub use edges::{BoundedGrid, Edges, Seam};
pub use error::Error;
pub use fate::{Fate, Reason};
pub use geometry::{Point, Rect, Size};
pub use ground::{
    BUILT_IN_GROUNDS, BuiltInGround, Fixed, Ground, GroundName, Groundwork, Heading, Laid, Lay,
    Masks, Terrain, Texture,
};
pub use kernel::Vectors;
pub use leap::{Algorithm, Leap};
pub use opening::{Opening, Preset, Start};
pub use pattern::{Pattern, Turn};
pub use revolution::{Placed, Revolution};
pub use route::{Patrol, Route, Walk};
pub use rule::{
    Arrangement, Arrangements, Band, Counts, Form, NAMED_RULES, NamedRule, Neighbourhood, Outline,
    Reach, Rule, RuleSpec,
};
pub use settings::{Change, EvenBirth, Settings, Tie, Unpersuaded};
pub use tile::{Cell, Rows, TILE, Tile, TileKey, TileRef, set_bits};
pub use tree::{BLOCKS, Id, Square, TILE_LEVEL, Tree, TreeBuilder};
pub use value::{BadValue, Probability, Seed, whole_number};
pub(crate) use value::{bounded_number, named_values, serde_as_text};
pub use world::{Snapshot, World};
