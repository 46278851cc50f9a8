//! The figures of raids while they move: as they arrive, fall or land. They change no rule.

use crate::{
    game::tides::{Happening, RaidKind},
    sim::Revolution,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Arrives,
    Falls,
    Lands,
}

impl Deed {
    fn seconds(self) -> f64 {
        match self {
            // It must be in its ring by the time that a player has aimed there.
            Self::Arrives => 0.45,
            Self::Falls => 0.8,
            Self::Lands => 1.0,
        }
    }
}

pub struct Raider {
    pub kind: RaidKind,
    pub disc: Revolution,
    pub deed: Deed,
    second: f64,
}

impl Raider {
    pub(super) fn all_of(happening: &Happening, second: f64) -> Vec<Self> {
        let raider = |kind, disc, deed| Self {
            kind,
            disc,
            deed,
            second,
        };
        match *happening {
            Happening::RaidWarned(ref raid) => (raid.rings.iter())
                .map(|ring| raider(raid.kind, ring.disc, Deed::Arrives))
                .collect(),
            Happening::RaidBroken { kind, disc } => vec![raider(kind, disc, Deed::Falls)],
            Happening::RaidLanded { kind, disc } => vec![raider(kind, disc, Deed::Lands)],
            _ => Vec::new(),
        }
    }

    /// From 0 to 1.
    pub fn progress(&self, now: f64) -> f32 {
        ((now - self.second) / self.deed.seconds()).min(1.0) as f32
    }
}
