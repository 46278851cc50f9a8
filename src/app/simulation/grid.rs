//! The grid resource.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    history::Session,
    paint::Omens,
    scenario::{Scenario, tides},
};

type LastSave = Box<dyn FnOnce(&Session) + Send + Sync>;

/// The cells on the board, with their history.
#[derive(Resource, Deref, DerefMut)]
pub struct Grid {
    #[deref]
    session: Session,
    /// The game that the run is, if it is one of Tides.
    pub tides: Option<Arc<tides::Record>>,
    /// What that game puts on its board, and in its clips.
    pub omens: Option<Arc<Omens>>,
    last_save: Option<LastSave>,
}

impl Grid {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            tides: None,
            omens: None,
            last_save: None,
        }
    }

    /// The run as it would be saved.
    pub fn scenario(&self) -> Scenario {
        Scenario {
            tides: self.tides.clone(),
            ..Scenario::of(self)
        }
    }

    /// `save` gets the run when the grid is dropped, however the program ends.
    pub fn save_on_drop(&mut self, save: impl FnOnce(&Session) + Send + Sync + 'static) {
        self.last_save = Some(Box::new(save));
    }
}

impl Drop for Grid {
    fn drop(&mut self) {
        // A panic can have left the board between two phases.
        let is_whole = self.world().generation() == self.replay().moment().generation;
        if is_whole && let Some(save) = self.last_save.take() {
            save(&self.session);
        }
    }
}
