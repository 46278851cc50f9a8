//! A list of moves inside another table, spelled as `[[at]]` tables are.

use serde::{Deserialize, Serialize};

use super::{file::At, timeline::Timeline, write::at_table};
use crate::{history::Event, sim::Action};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Moves(Vec<At>);

impl Moves {
    pub fn events(&self) -> anyhow::Result<Vec<Event>> {
        let mut timeline = Timeline::default();
        for table in &self.0 {
            timeline.add(table.clone())?;
        }
        Ok(timeline.events())
    }
}

impl<'a> FromIterator<&'a Event> for Moves {
    fn from_iter<I: IntoIterator<Item = &'a Event>>(events: I) -> Self {
        Self(events.into_iter().map(at_table).collect())
    }
}

/// A move in a level. It is spelled as an `[[at]]` table with one action and no generation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "At", into = "At")]
pub struct LevelMove(pub Action);

impl From<LevelMove> for At {
    fn from(LevelMove(action): LevelMove) -> Self {
        Self {
            generation: None,
            ..at_table(&Event {
                generation: 0,
                action,
            })
        }
    }
}

impl TryFrom<At> for LevelMove {
    type Error = anyhow::Error;

    fn try_from(table: At) -> anyhow::Result<Self> {
        // A change of no setting is written as an empty table.
        Ok(Self(
            table
                .actions()?
                .next()
                .unwrap_or(Action::Set(table.change())),
        ))
    }
}
