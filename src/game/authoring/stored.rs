//! A draft as it is stored. Unlike a level's file, it can hold whatever is still wrong with it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Draft, FirstBoard};
use crate::{
    history::Script,
    scenario::{
        self, Moves,
        level::{Dial, Goal, Lines, Strikes},
    },
    sim::World,
};

#[derive(Serialize, Deserialize)]
pub struct StoredDraft {
    title: String,
    description: String,
    hint: String,
    deadline: u64,
    settings: Vec<Dial>,
    /// The first board and the speed, as a scenario.
    board: String,
    strikes: Strikes,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Lines>,
    goals: Vec<Goal>,
    /// The moves of its author's last win.
    win: Option<Moves>,
}

impl StoredDraft {
    pub fn new(draft: &Draft, win: Option<&Script>) -> anyhow::Result<Self> {
        Ok(Self {
            title: draft.title.clone(),
            description: draft.description.clone(),
            hint: draft.hint.clone(),
            deadline: draft.deadline,
            settings: draft.settings.clone(),
            board: scenario::to_toml(&draft.start().into())?,
            strikes: draft.strikes,
            lines: draft.lines.clone(),
            goals: draft.goals.clone(),
            win: win.map(|script| script.events().collect()),
        })
    }

    /// The draft, and its author's last win.
    pub fn open(self) -> anyhow::Result<(Draft, Option<Script>)> {
        let start = scenario::from_toml(&self.board)?.recording;
        let opening = start.script.opening();
        let win = self.win.map(|moves| moves.events()).transpose()?;
        let draft = Draft {
            title: self.title,
            description: self.description,
            hint: self.hint,
            goals: self.goals,
            strikes: self.strikes,
            lines: self.lines,
            settings: self.settings,
            deadline: self.deadline,
            speed: start.direction.speed,
            opening: Arc::new(opening.clone()),
            first_board: FirstBoard(Arc::new(World::open(opening)?)),
        };
        Ok((draft, win.map(|moves| Script::new(opening.clone(), moves))))
    }
}
