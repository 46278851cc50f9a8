//! The choices of how a run looks, as they are stored. `paint` gives them their meaning.

use serde::{Deserialize, Serialize};

use super::{SideColour, Sides, sides::USUAL_LUMINANCE};
use crate::sim::named_values;

named_values! {
    #[derive(Default)]
    pub enum Theme {
        #[default]
        Glow = "glow",
        Neon = "neon",
        Stars = "stars",
        Glass = "glass",
        Atlas = "atlas",
        /// Plain squares and no light, for exact work.
        Flat = "flat",
    }
}

named_values! {
    #[derive(Default)]
    pub enum Palette {
        #[default]
        Night = "night",
        /// Blue and orange, which all common kinds of colour blindness tell apart.
        ColourBlind = "colour-blind",
        /// Light, and always flat.
        Paper = "paper",
    }
}

/// `cli/look.rs` explains each, as a flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    pub theme: Theme,
    pub palette: Palette,
    pub trails: bool,
    pub shapes: bool,
    pub calm: bool,
    pub flicker: bool,
    pub reduced_motion: bool,
    /// Blue's and red's, where a run has its own. They are stored with its `Sides`.
    #[serde(skip)]
    pub side_colours: [Option<SideColour>; 2],
}

impl Look {
    /// How many times as much light as usual the brighter side gives, and at least 1.
    pub fn extra_brightness(&self) -> f64 {
        let own = self.side_colours.into_iter().flatten();
        own.map(|colour| colour.luminance() / USUAL_LUMINANCE)
            .fold(1.0, f64::max)
    }

    pub fn with_sides(self, sides: &Sides) -> Self {
        Self {
            side_colours: sides.colours(),
            ..self
        }
    }
}

named_values! {
    /// The kinds of marks, from the bottom up. A clip can leave any of them out.
    #[derive(PartialOrd, Ord)]
    pub enum Layer {
        Rings = "rings",
        Pointer = "pointer",
        Counts = "counts",
        Chart = "chart",
        Score = "score",
        Captions = "captions",
    }
}
