//! What lies on the open ground of a game's map. It changes no rule.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Landscape {
    Meadow,
    Farmland,
    Crags,
    Desert,
    Marsh,
    Woods,
    Snow,
    Moor,
    Orchard,
    Badlands,
}
