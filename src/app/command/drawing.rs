//! The choices that the drawing tools carry.

use crate::{sim::GroundName, stencil::Tracing};

/// What a drawing tool puts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ink {
    Blue,
    Red,
    /// It takes away both cells and ground.
    Eraser,
    Ground(GroundName),
}

impl Ink {
    pub fn title(self) -> String {
        match self {
            Self::Blue => "Blue".to_owned(),
            Self::Red => "Red".to_owned(),
            Self::Eraser => "Eraser".to_owned(),
            Self::Ground(name) if name == GroundName::open() => "No ground".to_owned(),
            Self::Ground(name) => name.title(),
        }
    }
}

/// Whether a rectangle or an ellipse is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interior {
    Hollow,
    Solid,
}

/// How a drawing is repeated about the middle of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    Single,
    Mirror,
    FourWays,
    Kaleidoscope,
}

impl Symmetry {
    pub const ALL: [Self; 4] = [
        Self::Single,
        Self::Mirror,
        Self::FourWays,
        Self::Kaleidoscope,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Single => "No symmetry",
            Self::Mirror => "Mirror image",
            Self::FourWays => "Four ways",
            Self::Kaleidoscope => "Kaleidoscope",
        }
    }
}

/// How words or a picture become cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cutting {
    /// Of the largest size that fits in view.
    pub percent: u32,
    pub tracing: Tracing,
}

impl Cutting {
    pub const LARGEST_PERCENT: u32 = 200;
}

impl Default for Cutting {
    fn default() -> Self {
        Self {
            percent: 85,
            tracing: Tracing::default(),
        }
    }
}
