//! A list of moves inside another table, spelled as `[[at]]` tables are.

use serde::{Deserialize, Serialize};

use super::{file::At, timeline::Timeline, write::at_table};
use crate::history::Event;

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

/// By what they do, however that is spelled.
impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        self.events().ok() == other.events().ok()
    }
}
