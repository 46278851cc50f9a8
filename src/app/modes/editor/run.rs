//! A draft of a level as a run.

use std::sync::Arc;

use anyhow::Context;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::workbench::Workbench;
use crate::{
    app::{
        command::HistoryCommand,
        dispatch::{self},
        mode::Mode,
        modes::campaign::LEVEL_SPEED,
        runs::{self, BoardCopy, ModeRun, Place, Seeding},
        simulation::Playback,
    },
    game::authoring::{Draft, StoredDraft},
    history::{Recording, Script},
    jobs::{Control, block_on},
    scenario::{self, Scenario},
    shelf::Summary,
    sim::Snapshot,
};

pub struct DraftRun {
    pub draft: Draft,
    last_win: Option<Script>,
    /// Its board, played with no move.
    preview: Recording,
}

#[derive(Serialize, Deserialize)]
pub struct StoredDraftRun {
    /// A scenario that holds what was made of it in the studio.
    direction: String,
    draft: StoredDraft,
}

impl DraftRun {
    pub fn new(draft: Draft) -> Self {
        Self {
            preview: draft.preview(),
            draft,
            last_win: None,
        }
    }

    /// The level with its solution, if its author's last win still wins it.
    fn finished(&self) -> Option<Scenario> {
        let win = self.last_win.as_ref()?;
        block_on(self.draft.finish(win, &Control::unstoppable()))
            .ok()?
            .ok()
    }
}

impl ModeRun for DraftRun {
    const MODE: Mode = Mode::EDITOR;
    type Stored = StoredDraftRun;

    fn capture(world: &World, _: BoardCopy) -> Self {
        let bench = world.resource::<Workbench>();
        Self {
            draft: bench.draft.clone(),
            last_win: bench.last_win.clone(),
            preview: runs::grid_of(world, Self::MODE).recording_from_keyframe(),
        }
    }

    fn open(&self, world: &mut World) -> anyhow::Result<()> {
        let mut session = runs::session_of(world, self.preview.clone())?;
        session.notes.name = Some(self.draft.title.clone());
        let mut playback = Playback::default();
        playback.set_speed(LEVEL_SPEED);
        runs::put_on_board(world, Self::MODE, session, playback);
        world.insert_resource(Workbench::new(self.draft.clone(), self.last_win.clone()));
        Ok(())
    }

    fn summary(&self) -> Summary {
        let title = Some(self.draft.title.trim()).filter(|title| !title.is_empty());
        Summary {
            title: title.unwrap_or(Mode::EDITOR.label).to_owned(),
            progress: if self.last_win.is_some() {
                "Won"
            } else {
                "Not won yet"
            }
            .to_owned(),
            is_finished: false,
        }
    }

    fn board(&self) -> Option<Arc<Snapshot>> {
        Some(Arc::new(self.draft.first_board().snapshot()))
    }

    fn to_stored(&self) -> anyhow::Result<StoredDraftRun> {
        Ok(StoredDraftRun {
            direction: scenario::direction_to_toml(&self.preview.direction)?,
            draft: StoredDraft::new(&self.draft, self.last_win.as_ref())?,
        })
    }

    fn from_stored(stored: StoredDraftRun, place: Place) -> anyhow::Result<Self> {
        let (draft, last_win) = stored.draft.open()?;
        let mut run = Self {
            last_win,
            ..Self::new(draft)
        };
        run.preview.direction = scenario::direction_from_toml(&stored.direction)?;
        place.extend(&mut run.preview);
        Ok(run)
    }

    /// A level that has yet to be won is written with no solution.
    fn to_file(&self) -> anyhow::Result<String> {
        let level = self.finished().map_or_else(|| self.draft.playable(), Ok);
        scenario::to_toml(&level.context("The level cannot be written yet")?)
    }

    fn to_link(&self) -> anyhow::Result<Scenario> {
        self.finished()
            .context("Win your level once, and then it can be shared.")
    }

    fn restart(world: &mut World, _: Seeding) {
        dispatch::send(world, HistoryCommand::GoToStart);
    }
}
