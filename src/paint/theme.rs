//! The themes: each has its colours, a shape of cell, and a way with light.

use super::{Colours, Life, Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellShape {
    Pebble,
    /// An outline round a dot.
    Tube,
    /// A soft ball with a pale heart.
    Orb,
    /// A bevelled square.
    Tile,
    Dot,
}

/// Each is a share, from 0 to about 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    pub shape: CellShape,
    /// The light that a cell sheds close by.
    pub glow: f32,
    /// The light that a crowd sheds far, also past the edge of the world.
    pub haze: f32,
    /// The tint of ground that one side holds.
    pub wash: f32,
    /// How far the cells on that ground step back, so that the front stands out.
    pub depth: f32,
}

impl Lighting {
    /// On painted country, realms have their own colour and borders, which this light would blur.
    pub(super) fn for_life(self, life: Option<Life>) -> Self {
        match life {
            Some(Life::Realms) => Self {
                glow: 0.15 * self.glow,
                wash: 0.0,
                depth: 0.0,
                ..self
            },
            Some(Life::Sparks) | None => self,
        }
    }
}

impl Theme {
    /// With none, it is flat.
    pub(super) fn lighting(self) -> Option<Lighting> {
        let (shape, [glow, haze, wash, depth]) = match self {
            Self::Glow => (CellShape::Pebble, [0.3, 0.2, 0.1, 0.6]),
            Self::Neon => (CellShape::Tube, [0.42, 0.16, 0.03, 0.55]),
            Self::Stars => (CellShape::Orb, [0.3, 0.27, 0.08, 0.6]),
            Self::Glass => (CellShape::Tile, [0.1, 0.16, 0.12, 0.42]),
            Self::Atlas => (CellShape::Dot, [0.0, 0.08, 0.36, 0.66]),
            Self::Flat => return None,
        };
        Some(Lighting {
            shape,
            glow,
            haze,
            wash,
            depth,
        })
    }

    /// The two sides are about equally bright, so that a change of sides is not a flash. The ground is dark, since
    /// against a light one the faintest cell would be.
    pub(super) fn colours(self) -> Colours {
        Colours::from_hex(match self {
            Self::Glow => [
                0x05070d, 0x0a0e18, 0x0a0e18, 0x42a2ff, 0xff6473, 0xffcb5c, 0xe6ebf5, 0x10141f,
            ],
            Self::Neon => [
                0x040208, 0x0a0514, 0x0a0514, 0x10b0f0, 0xff58a8, 0xffe14d, 0xf1e9ff, 0x140d22,
            ],
            Self::Stars => [
                0x02040e, 0x04081a, 0x04081a, 0x6c9cff, 0xff7862, 0xffdf8a, 0xe8eeff, 0x0c1228,
            ],
            Self::Glass => [
                0x090807, 0x12100e, 0x12100e, 0x2f8fe8, 0xe85c68, 0xffc247, 0xf3ece2, 0x1a1714,
            ],
            Self::Atlas => [
                0x0c1414, 0x15201f, 0x15201f, 0x62aad4, 0xec8070, 0xf2cf72, 0xeef0e4, 0x131c1c,
            ],
            Self::Flat => [
                0x07090f, 0x0c101a, 0x121826, 0x4aa8ff, 0xff6473, 0xffd166, 0xe6ebf5, 0x11151f,
            ],
        })
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Glow => "Glow",
            Self::Neon => "Neon",
            Self::Stars => "Stars",
            Self::Glass => "Glass",
            Self::Atlas => "Atlas",
            Self::Flat => "Flat",
        }
    }
}
