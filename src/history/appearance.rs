//! The choices of how a run looks, as they are stored. `paint` gives them their meaning.

use serde::{Deserialize, Serialize};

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
}

named_values! {
    /// The kinds of marks, from the bottom up. A clip can leave any of them out.
    #[derive(PartialOrd, Ord)]
    pub enum Layer {
        Rings = "rings",
        Pointer = "pointer",
        Counts = "counts",
        Chart = "chart",
        Captions = "captions",
    }
}
