//! A game's board as painted country. The picture lies under the cells, in the place of the grounds' textures.

mod easel;
mod grounds;
mod holdings;
mod landscape;
mod plane;
mod plants;
mod slopes;
mod soil;
mod survey;
#[cfg(test)]
mod tests;
mod underlay;

pub use landscape::Landscape;
pub use underlay::{Atlas, Underlay};

use crate::sim::Rect;

/// What a board's walls are shown as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Walls {
    Stone,
    Water,
}

/// What the living cells stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    /// Each one counts, and is shown at its brightest.
    Sparks,
    /// Crowds of them hold land, which takes their colour and has a border.
    Realms,
}

/// How the board will lie on the screen. Trees must stand upright there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lie {
    Level,
    /// A quarter turn clockwise.
    Turned,
}

/// It changes no rule, and suits only a small board with edges.
#[derive(Clone, Debug, PartialEq)]
pub struct Country {
    pub landscape: Landscape,
    /// The same one always gives the same fields and trees.
    pub seed: u64,
    pub walls: Walls,
    pub life: Life,
    pub lie: Lie,
    /// They are paved, as a town is.
    pub squares: Vec<Rect>,
    /// Nothing is planted in them.
    pub clearings: Vec<Rect>,
}

impl Country {
    pub fn new(landscape: Landscape, life: Life, seed: u64) -> Self {
        Self {
            landscape,
            seed,
            walls: Walls::Stone,
            life,
            lie: Lie::Level,
            squares: Vec::new(),
            clearings: Vec::new(),
        }
    }
}
