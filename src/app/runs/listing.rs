//! What this window knows to be on the shelf.

use bevy::prelude::*;

use crate::{
    app::mode::Mode,
    shelf::{Label, RunId},
};

/// The latest comes first.
#[derive(Resource, Default, Deref)]
pub struct Labels(Vec<Label>);

impl Labels {
    pub fn of_mode(&self, mode: Mode) -> impl Iterator<Item = &Label> {
        self.0.iter().filter(move |label| label.mode == mode.word)
    }

    pub fn find(&self, id: RunId) -> Option<&Label> {
        self.0.iter().find(|label| label.id == id)
    }

    pub fn replace_all(&mut self, labels: Vec<Label>) {
        self.0 = labels;
    }

    pub fn put(&mut self, label: Label) {
        self.remove(label.id);
        let place = self
            .0
            .partition_point(|other| other.changed > label.changed);
        self.0.insert(place, label);
    }

    pub fn remove(&mut self, id: RunId) {
        self.0.retain(|label| label.id != id);
    }
}
