//! The kinds of open land: the colours and the grain of each one's soil, and what grows on it.

use serde::Deserialize;

use super::plane::{draws, share};
use crate::{
    paint::{Art, Rgb},
    sim::Point,
};

/// A grove is so many plots wide.
const GROVE: i64 = 3;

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
    /// Dark and bare, so that single cells stand out.
    Night,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grain {
    Grass,
    Fields,
    Dunes,
    Stones,
}

pub(super) struct Soil {
    pub low: Rgb,
    pub high: Rgb,
    pub grain: Grain,
}

struct Flora {
    /// Each grove is of one of them.
    tall: [Art; 2],
    /// They are strewn between the groves.
    low: [Art; 2],
}

pub struct Plant {
    pub art: Art,
    /// Where it stands in its plot, from 0 to 1.
    pub across: f32,
    pub down: f32,
    /// As a share of the largest.
    pub size: f32,
}

impl Landscape {
    pub(super) fn soil(self) -> Soil {
        let (low, high, grain) = match self {
            Self::Meadow => (0x356630, 0x528a3c, Grain::Grass),
            Self::Farmland => (0x426e2c, 0x8a8c38, Grain::Fields),
            Self::Crags => (0x38504c, 0x586e62, Grain::Stones),
            Self::Desert => (0x8c6840, 0xb28c58, Grain::Dunes),
            Self::Marsh => (0x28543e, 0x467446, Grain::Grass),
            Self::Woods => (0x22492c, 0x3c6a34, Grain::Grass),
            Self::Snow => (0x7890b0, 0xa4b8d0, Grain::Dunes),
            Self::Moor => (0x443e60, 0x5a6658, Grain::Grass),
            Self::Orchard => (0x3c7040, 0x6c9a4c, Grain::Fields),
            Self::Badlands => (0x603c34, 0x86583e, Grain::Stones),
            Self::Night => (0x0a1a20, 0x162c2e, Grain::Grass),
        };
        Soil {
            low: Rgb::hex(low),
            high: Rgb::hex(high),
            grain,
        }
    }

    /// Its soil's, as seen from afar.
    pub fn colour(self) -> Rgb {
        let Soil { low, high, .. } = self.soil();
        low.towards(high, 0.5)
    }

    fn flora(self) -> Option<Flora> {
        use Art::{
            Blossom, Cactus, DeadTree, Flowers, Hay, Heather, Mesa, Mountain, Pine, Reeds, Rock,
            Sheep, SnowyPine, Tree,
        };
        let (tall, low) = match self {
            Self::Meadow => ([Tree, Tree], [Flowers, Sheep]),
            Self::Farmland => ([Tree, Hay], [Sheep, Flowers]),
            Self::Crags => ([Pine, Pine], [Rock, Mountain]),
            Self::Desert => ([Cactus, Cactus], [Rock, Cactus]),
            Self::Marsh => ([Reeds, Tree], [Reeds, Flowers]),
            Self::Woods => ([Pine, Tree], [Rock, Flowers]),
            Self::Snow => ([SnowyPine, SnowyPine], [Rock, Mountain]),
            Self::Moor => ([Heather, DeadTree], [Heather, Sheep]),
            Self::Orchard => ([Blossom, Blossom], [Flowers, Hay]),
            Self::Badlands => ([Mesa, DeadTree], [Rock, Rock]),
            Self::Night => return None,
        };
        Some(Flora { tall, low })
    }

    /// What grows on a plot. The same `seed` always gives the same.
    pub fn plant_on(self, plot: Point, seed: u64) -> Option<Plant> {
        let Flora { tall, low } = self.flora()?;
        let [luck, kind, across, down, growth, ..] = draws(plot, seed);
        let [wooded, grove_kind, ..] = draws(Point::new(plot.x / GROVE, plot.y / GROVE), !seed);
        let (art, size, chance) = if share(wooded) < 0.5 {
            (tall[usize::from(grove_kind % 2)], 0.8, 0.8)
        } else {
            (low[usize::from(kind % 2)], 0.45, 0.22)
        };
        (share(luck) < chance).then(|| Plant {
            art,
            across: share(across),
            down: share(down),
            size: size + 0.2 * share(growth),
        })
    }
}
