//! Ground: what lies under a cell, and rules its life step and polarization.

mod built_in;
mod laying;
mod name;
mod terrain;
use std::str::FromStr;

pub use built_in::{BUILT_IN_GROUNDS, BuiltInGround};
pub use name::GroundName;
use serde::{Deserialize, Serialize};
pub use terrain::{Groundwork, Laid, Lay, Masks, Terrain};

use super::{
    BadValue, Cell, Change, Counts, EvenBirth, Point, Preset, Probability, Rect, Rule, RuleSpec,
    Settings, Tie, Turn, Unpersuaded, named_values, serde_as_text,
};

named_values! {
    /// What a ground holds its cells to, through all three phases.
    pub enum Fixed {
        Dead = "dead",
        Blue = "blue",
        Red = "red",
        /// Each stays what it was, until it is drawn over.
        Frozen = "frozen",
    }
}

impl Fixed {
    /// The state that not even a drawing can change.
    pub fn state(self) -> Option<Cell> {
        match self {
            Self::Dead => Some(Cell::Dead),
            Self::Blue => Some(Cell::Blue),
            Self::Red => Some(Cell::Red),
            Self::Frozen => None,
        }
    }
}

named_values! {
    /// Which way a ground flows. Cells land in this order.
    #[derive(Default, PartialOrd, Ord)]
    pub enum Heading {
        #[default]
        East = "east",
        South = "south",
        West = "west",
        North = "north",
    }
}

impl Heading {
    pub fn step(self) -> Point {
        match self {
            Self::East => Point::new(1, 0),
            Self::South => Point::new(0, 1),
            Self::West => Point::new(-1, 0),
            Self::North => Point::new(0, -1),
        }
    }

    /// The nearest to the direction of a move.
    pub fn of(by: Point) -> Self {
        match by {
            Point { x, y } if x >= y.abs() => Self::East,
            Point { x, y } if -x >= y.abs() => Self::West,
            Point { y: 1.., .. } => Self::South,
            _ => Self::North,
        }
    }

    pub fn turned(self, turn: Turn) -> Self {
        let one_cell = Rect::new(0, 0, 1, 1);
        Self::of(turn.of(self.step(), one_cell))
    }
}

named_values! {
    /// How a ground is drawn. It changes no cell.
    #[derive(Default)]
    pub enum Texture {
        #[default]
        Hatching = "hatching",
        Checks = "checks",
        Diamonds = "diamonds",
        Bricks = "bricks",
        Windows = "windows",
        Cord = "cord",
        Grains = "grains",
        Arrows = "arrows",
        Frost = "frost",
        Squares = "squares",
        Rings = "rings",
        Lines = "lines",
        Zigzags = "zigzags",
        Trees = "trees",
        Corridors = "corridors",
        Scales = "scales",
        Waves = "waves",
        Stars = "stars",
    }
}

/// A setting that it leaves out is the world's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ground {
    pub rule: Option<Rule>,
    pub persuasion: Option<Counts>,
    pub tie: Option<Tie>,
    pub unpersuaded: Option<Unpersuaded>,
    pub even_birth: Option<EvenBirth>,
    pub polarization: Option<Probability>,
    /// With this, the settings above mean nothing.
    pub fixed: Option<Fixed>,
    /// After the life step, its living cells move one along.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub flows: bool,
    pub texture: Texture,
}

impl Ground {
    /// The settings that rule its cells, in a world with these.
    pub fn settings_in(&self, world: &Settings) -> Settings {
        if self.fixed.is_some() {
            // Its cells are never stepped. These settings leave nothing to chance, and have no dying cells.
            return Settings {
                size: world.size,
                edges: world.edges,
                ..Preset::Conway.settings()
            };
        }
        world.changed(&Change {
            rule: self.rule.map(Into::into),
            persuasion: self.persuasion,
            tie: self.tie,
            unpersuaded: self.unpersuaded,
            even_birth: self.even_birth,
            polarization: self.polarization,
            ..Change::default()
        })
    }

    /// The same ground, with all of these settings as its own.
    pub fn ruled_by(self, settings: &Settings) -> Self {
        self.changed(&Change::from(*settings))
    }

    /// A size and edges are passed over.
    pub fn changed(self, change: &Change) -> Self {
        Self {
            rule: change.rule.map(|spec| spec.rule).or(self.rule),
            persuasion: change.persuasion.or(self.persuasion),
            tie: change.tie.or(self.tie),
            unpersuaded: change.unpersuaded.or(self.unpersuaded),
            even_birth: change.even_birth.or(self.even_birth),
            polarization: change.polarization.or(self.polarization),
            ..self
        }
    }
}

/// A ground's rule cannot bring a grid with it.
impl FromStr for Rule {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        match text.parse()? {
            RuleSpec { rule, grid: None } => Ok(rule),
            _ => Err(BadValue::expected("a rule with no grid after a colon")),
        }
    }
}

serde_as_text!(Rule);
