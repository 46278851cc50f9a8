//! The action log. Its branches share their common past, so holding on to any moment is cheap.

use std::sync::Arc;

use crate::sim::{Action, Opening};

/// An action, applied to the board of `generation` before that is stepped.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub generation: u64,
    pub action: Action,
}

struct LogEntry {
    event: Event,
    earlier: Option<Arc<LogEntry>>,
    /// How many events there are, up to and with this one.
    count: usize,
}

impl Drop for LogEntry {
    /// Frees a long log in a loop, where the default would overflow the stack.
    fn drop(&mut self) {
        let mut earlier = self.earlier.take();
        while let Some(mut entry) = earlier.and_then(Arc::into_inner) {
            earlier = entry.earlier.take();
        }
    }
}

/// All that is needed to get one board back.
#[derive(Clone)]
pub struct Moment {
    opening: Arc<Opening>,
    last: Option<Arc<LogEntry>>,
    pub generation: u64,
}

impl Moment {
    /// How many events have been applied.
    pub fn applied(&self) -> usize {
        self.last.as_ref().map_or(0, |entry| entry.count)
    }

    pub fn has_same_opening(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.opening, &other.opening)
    }

    /// Whether both follow from the same opening and the same events.
    pub fn has_same_past(&self, other: &Self) -> bool {
        self.has_same_opening(other)
            && self.last.as_ref().map(Arc::as_ptr) == other.last.as_ref().map(Arc::as_ptr)
    }
}

impl PartialEq for Moment {
    fn eq(&self, other: &Self) -> bool {
        self.generation == other.generation && self.has_same_past(other)
    }
}

/// An opening and its events, in order.
#[derive(Clone)]
pub struct Script {
    opening: Arc<Opening>,
    entries: Vec<Arc<LogEntry>>,
}

impl Script {
    pub fn new(opening: Opening, events: impl IntoIterator<Item = Event>) -> Self {
        let mut script = Self {
            opening: Arc::new(opening),
            entries: Vec::new(),
        };
        for event in events {
            script.push(event);
        }
        script
    }

    /// The script that leads to `moment`, and has nothing after it.
    pub fn up_to(moment: &Moment) -> Self {
        let mut entries: Vec<_> =
            std::iter::successors(moment.last.clone(), |entry| entry.earlier.clone()).collect();
        entries.reverse();
        Self {
            opening: moment.opening.clone(),
            entries,
        }
    }

    pub fn opening(&self) -> &Opening {
        &self.opening
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> + ExactSizeIterator {
        self.entries.iter().map(|entry| &entry.event)
    }

    pub fn event(&self, index: usize) -> Option<&Event> {
        self.entries.get(index).map(|entry| &entry.event)
    }

    pub(super) fn push(&mut self, event: Event) {
        self.entries.push(Arc::new(LogEntry {
            event,
            earlier: self.entries.last().cloned(),
            count: self.entries.len() + 1,
        }));
    }

    /// A script that shares so many first events with this one, and goes on with others.
    pub fn branch(&self, shared: usize, events: impl IntoIterator<Item = Event>) -> Self {
        let mut script = self.clone();
        script.truncate(shared);
        for event in events {
            script.push(event);
        }
        script
    }

    pub(super) fn truncate(&mut self, events: usize) {
        self.entries.truncate(events);
    }

    /// How many events both begin with.
    pub fn events_shared_with(&self, other: &Self) -> usize {
        // An entry holds its whole past, so the last that both have settles it.
        let mut pairs = self.entries.iter().zip(&other.entries);
        pairs
            .rposition(|(own, others)| Arc::ptr_eq(own, others))
            .map_or(0, |last| last + 1)
    }

    /// The board of `generation`, after that generation's own events.
    pub fn moment(&self, generation: u64) -> Moment {
        self.moment_after(
            self.entries
                .partition_point(|entry| entry.event.generation <= generation),
            generation,
        )
    }

    pub(super) fn moment_after(&self, events: usize, generation: u64) -> Moment {
        Moment {
            opening: self.opening.clone(),
            last: self.entries[..events].last().cloned(),
            generation,
        }
    }

    /// Whether playing this script passes through `moment`.
    pub fn leads_through(&self, moment: &Moment) -> bool {
        let applied = moment.applied();
        applied <= self.entries.len()
            && self.moment_after(applied, 0).has_same_past(moment)
            && self
                .event(applied)
                .is_none_or(|next| next.generation >= moment.generation)
    }
}
