//! The keys of the format. `docs/scenarios.md` explains them. Released keys keep their meaning for ever.

use serde::{Deserialize, Serialize};

use super::{
    cells::{Drawn, Named},
    ground::{GroundTables, LayTable, PaintTable, PatrolTable, lays_within_limit},
    level::Rules,
    tides::Record,
};
use crate::{
    history::{ClipPlan, Lettering, Pause, Shot, Sides, SpeedFactor, Zone},
    sim::{
        Cell, Change, Counts, Edges, EvenBirth, Placed, Point, Preset, Probability, Rect,
        Revolution, RuleSpec, Seed, Size, Tie, Unpersuaded, limits, named_values,
    },
};

/// Declares a table that also has the keys of the settings. Serde's `flatten` would lose the lines of errors.
macro_rules! table_with_settings {
    ($(#[$meta:meta])* pub struct $name:ident { $($before:tt)* } .. { $($after:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($before)*
            pub size: Option<Size>,
            pub edges: Option<Edges>,
            pub rule: Option<RuleSpec>,
            pub persuasion: Option<Counts>,
            pub tie: Option<Tie>,
            pub unpersuaded: Option<Unpersuaded>,
            pub even_birth: Option<EvenBirth>,
            pub polarization: Option<Probability>,
            $($after)*
        }

        impl $name {
            pub fn change(&self) -> Change {
                let Self { size, edges, rule, persuasion, tie, unpersuaded, even_birth, polarization, .. } = *self;
                Change { size, edges, rule, reach: None, persuasion, tie, unpersuaded, even_birth, polarization }
            }

            pub fn changing(Change { size, edges, rule, persuasion, tie, unpersuaded, even_birth, polarization, .. }: Change) -> Self {
                Self { size, edges, rule, persuasion, tie, unpersuaded, even_birth, polarization, ..Self::default() }
            }
        }
    };
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Generation(pub u64);

impl TryFrom<i64> for Generation {
    type Error = crate::sim::BadValue;

    fn try_from(number: i64) -> Result<Self, Self::Error> {
        crate::sim::whole_number(&number.to_string(), 0..=limits::GENERATION).map(Self)
    }
}

table_with_settings! {
    pub struct ScenarioFile {
        pub format: Option<i64>,
        pub title: Option<String>,
        pub description: Option<String>,
        pub preset: Option<Preset>,
        pub seed: Option<Seed>,
    } .. {
        pub revolutions: Option<Vec<Revolution>>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub patrols: Vec<PatrolTable>,
        #[serde(default, skip_serializing_if = "GroundTables::is_empty")]
        pub grounds: GroundTables,
        #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "lays_within_limit")]
        pub lay: Vec<LayTable>,
        pub density: Option<Probability>,
        pub blue_share: Option<Probability>,
        pub pattern: Option<Named>,
        pub position: Option<Point>,
        pub cells: Option<Drawn>,
        /// The generation of the first board.
        pub start: Option<Generation>,
        pub end: Option<Generation>,
        pub speed: Option<f64>,
        pub view: Option<Rect>,
        pub upright: Option<bool>,
        pub sides: Option<Sides>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub zones: Vec<Zone>,
        #[serde(default, skip_serializing_if = "ClipPlan::is_empty")]
        pub clip: ClipPlan,
        pub level: Option<Rules>,
        pub tides: Option<Record>,
        /// These two are written apart, a table at a time.
        #[serde(default, skip_serializing)]
        pub at: Vec<At>,
        #[serde(skip_serializing)]
        pub now: Option<Now>,
    }
}

table_with_settings! {
    /// What happens at one generation, in the order of these keys.
    pub struct At {
        pub generation: Option<Generation>,
        pub shift: Option<Point>,
    } .. {
        pub seed: Option<Seed>,
        pub clear: Option<bool>,
        #[serde(default, skip_serializing_if = "GroundTables::is_empty")]
        pub grounds: GroundTables,
        pub lay: Option<LayTable>,
        pub fill: Option<FillTable>,
        pub paint: Option<PaintTable>,
        pub stamp: Option<StampTable>,
        pub revolutions: Option<Vec<Revolution>>,
        pub place: Option<PlaceTable>,
        pub drag: Option<DragTable>,
        pub patrol: Option<PatrolTable>,
        pub remove: Option<usize>,
        pub strike: Option<Revolution>,
        pub title: Option<String>,
        pub caption: Option<String>,
        /// Of the table's title and caption.
        pub lettering: Option<Lettering>,
        pub speed_factor: Option<SpeedFactor>,
        pub hold: Option<Pause>,
        pub cut: Option<bool>,
        pub camera: Option<Shot>,
    }
}

table_with_settings! {
    /// The world at the moment of saving, so that it opens without a replay.
    pub struct Now {
        pub generation: Generation,
        pub seed: Seed,
        pub hash: String,
    } .. {
        pub revolutions: Vec<Placed>,
        pub strikes: Vec<Placed>,
        #[serde(default, skip_serializing_if = "GroundTables::is_empty")]
        pub grounds: GroundTables,
        #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "lays_within_limit")]
        pub lay: Vec<LayTable>,
        /// Cells can have moved past where anything may be put, so this is no `Point`.
        pub position: [i64; 2],
        pub cells: Drawn,
        /// Generation, blue and red, for the timeline's chart.
        pub counts: Vec<[u64; 3]>,
    }
}

named_values! {
    pub enum FillWith {
        Dead = "dead",
        Blue = "blue",
        Red = "red",
        TurnBlue = "turn-blue",
        TurnRed = "turn-red",
        Swap = "swap",
        Soup = "soup",
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FillTable {
    pub area: Rect,
    pub with: FillWith,
    pub density: Option<Probability>,
    pub blue_share: Option<Probability>,
    pub seed: Option<Seed>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StampTable {
    pub position: Point,
    pub pattern: Option<Named>,
    pub cells: Option<Drawn>,
    pub side: Option<Cell>,
    /// Mirrors left and right, before the turns.
    pub flip: Option<bool>,
    /// Quarter turns clockwise.
    pub turns: Option<u8>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceTable {
    pub index: usize,
    pub revolution: Revolution,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DragTable {
    #[serde(default)]
    pub index: usize,
    pub to: Point,
}
