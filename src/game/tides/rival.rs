//! A friend's game, to race against.

use super::{Record, Summary, Tides, record::Flaw, rules::SECOND};
use crate::game::Playthrough;

/// How a game stood after some second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stride {
    pub score: u64,
    pub blue_percent: u64,
}

#[derive(Debug)]
pub struct Rival {
    pub record: Record,
    pub summary: Summary,
    strides: Vec<Stride>,
}

impl Rival {
    pub fn of(record: Record) -> Result<Self, Flaw> {
        let played = Playthrough::<Tides>::of_record(&record)?;
        Ok(Self {
            summary: played.game().summary(),
            strides: played.game().strides().to_vec(),
            record,
        })
    }

    /// There is none once the friend's game was over.
    pub fn at(&self, generation: u64) -> Option<Stride> {
        self.strides.get((generation / SECOND) as usize).copied()
    }
}
