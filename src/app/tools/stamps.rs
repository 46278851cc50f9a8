//! The selections that the player has kept as stamps.

use std::sync::Arc;

use anyhow::{bail, ensure};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::state::Tools;
use crate::{
    app::{
        command::{AddHandler, Pane, PaneCommand, SelectionCommand, StampCommand},
        persistence::{BackedUp, Host, Stored},
        simulation::Editor,
        toasts::Toasts,
    },
    scenario::Piece,
};

const FILE: &str = "stamps.toml";
/// A browser keeps all the small files in a few megabytes.
const MAX_STAMPS: usize = 40;
const MAX_STAMP_BYTES: usize = 32 << 10;
const LONGEST_SIDE: i64 = 1024;

/// The newest comes first.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct StampsFile {
    stamps: Vec<Arc<Piece>>,
}

#[derive(Resource)]
pub struct Stamps {
    kept: StampsFile,
    file: Stored,
}

/// Pieces that look alike may be held differently, but are written alike.
fn spelled(piece: &Piece) -> String {
    toml::to_string(piece).unwrap_or_default()
}

impl Stamps {
    pub fn all(&self) -> &[Arc<Piece>] {
        &self.kept.stamps
    }

    /// Another window may have added to the file.
    fn reload(&mut self, toasts: &mut Toasts) {
        if self.file.is_writable() {
            self.kept = self.file.load(toasts);
        }
    }

    /// Tells whether the change was made and stored.
    fn change(
        &mut self,
        toasts: &mut Toasts,
        change: impl FnOnce(&mut Vec<Arc<Piece>>) -> anyhow::Result<()>,
    ) -> bool {
        self.reload(toasts);
        let changed = change(&mut self.kept.stamps).and_then(|()| self.file.save(&self.kept));
        toasts.report(changed).is_some()
    }
}

fn keep(stamps: &mut Vec<Arc<Piece>>, piece: Arc<Piece>) -> anyhow::Result<()> {
    let Some(bounds) = piece.bounds() else {
        bail!("The selection has no cells or ground to keep.");
    };
    ensure!(
        bounds.width.max(bounds.height) <= LONGEST_SIDE,
        "A stamp has a limit of {LONGEST_SIDE} cells each way."
    );
    let text = spelled(&piece);
    ensure!(
        text.len() <= MAX_STAMP_BYTES,
        "A stamp has a limit of {} KiB. Select less.",
        MAX_STAMP_BYTES >> 10
    );
    stamps.retain(|kept| spelled(kept) != text);
    ensure!(
        stamps.len() < MAX_STAMPS,
        "You have the limit of {MAX_STAMPS} stamps. Remove one in Patterns first."
    );
    stamps.insert(0, piece);
    Ok(())
}

pub fn plugin(app: &mut App) {
    let file = app.world().resource::<Host>().stored(FILE);
    app.insert_resource(Stamps {
        kept: StampsFile::default(),
        file,
    })
    .add_handler(handle_stamps)
    .add_observer(reload_for_library);
    BackedUp::add(
        app,
        FILE,
        |world| merge(world, StampsFile::default()),
        |world, restored| drop(merge(world, restored)),
    );
}

/// Gives this window's stamps and those that are stored, with any others added.
fn merge(world: &mut World, others: StampsFile) -> StampsFile {
    world.resource_scope(|world, mut stamps: Mut<Stamps>| {
        let toasts = &mut world.resource_mut::<Toasts>();
        stamps.reload(toasts);
        let known: Vec<String> = stamps.all().iter().map(|piece| spelled(piece)).collect();
        let new: Vec<_> = others
            .stamps
            .into_iter()
            .filter(|piece| !known.contains(&spelled(piece)))
            .collect();
        if !new.is_empty() {
            stamps.change(toasts, |kept| {
                kept.extend(new);
                Ok(())
            });
        }
        stamps.kept.clone()
    })
}

fn reload_for_library(
    command: On<PaneCommand>,
    mut stamps: ResMut<Stamps>,
    mut toasts: ResMut<Toasts>,
) {
    if matches!(*command, PaneCommand::Toggle(Pane::Library)) {
        stamps.reload(&mut toasts);
    }
}

fn handle_stamps(
    In(command): In<StampCommand>,
    mut stamps: ResMut<Stamps>,
    tools: Res<Tools>,
    mut editor: Editor,
) {
    match command {
        StampCommand::KeepSelection => {
            let Some(area) = tools.selection else {
                return editor
                    .toasts
                    .tell("Select the cells and ground to keep first.");
            };
            let piece = Arc::new(Piece::of(editor.world(), Some(area)));
            if stamps.change(&mut editor.toasts, |kept| keep(kept, piece.clone())) {
                editor.toasts.offer_as(
                    "Kept in Patterns, under my stamps.",
                    "Stamp it",
                    SelectionCommand::HoldPiece(piece),
                );
            }
        }
        StampCommand::Keep(piece) => {
            stamps.change(&mut editor.toasts, |kept| keep(kept, piece));
        }
        StampCommand::Remove(piece) => {
            let is_removed = stamps.change(&mut editor.toasts, |kept| {
                kept.retain(|other| spelled(other) != spelled(&piece));
                Ok(())
            });
            if is_removed {
                editor
                    .toasts
                    .offer("The stamp is removed.", StampCommand::Keep(piece));
            }
        }
    }
}
