//! What a tab has open, so that a reload comes back to it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{errands, opening};
use crate::{
    app::{
        frame::{Frame, Stage},
        mode::Mode,
        persistence::Host,
        runs::{self, Keeper, Kinds},
        toasts,
    },
    platform::Venue,
    shelf::{Origin, RunId},
};

/// A tab has only a few megabytes for this. A larger run that was only looked at is not come back to.
const MAX_TEXT_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Whereabouts {
    Shelf(RunId),
    Text(String),
}

#[derive(Serialize, Deserialize)]
struct OpenRun {
    mode: String,
    origin: Origin,
    whereabouts: Whereabouts,
}

#[derive(Serialize, Deserialize)]
struct Tab {
    mode: String,
    runs: Vec<OpenRun>,
}

/// The page keeps this text for the tab.
#[derive(Resource, Default)]
pub struct Bookmark {
    #[cfg_attr(
        not(any(browser, test)),
        allow(dead_code, reason = "only a page is reloaded")
    )]
    pub text: String,
    /// Whether the runs of the last bookmark are still on their way to the board.
    pub is_restoring: bool,
    /// The mode and the keeper's revision that it was written for.
    written_for: Option<(Mode, u64)>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Bookmark>();
    if app.world().resource::<Host>().venue == Venue::Page {
        app.add_systems(Frame, write.after(Stage::Keep));
    }
}

fn write(mut bookmark: ResMut<Bookmark>, keeper: Res<Keeper>, mode: Res<State<Mode>>) {
    let mode = **mode;
    let state = Some((mode, keeper.revision()));
    if bookmark.written_for == state || bookmark.is_restoring || keeper.is_busy() {
        return;
    }
    let runs = keeper.open_entries().filter_map(|entry| {
        let text = entry
            .text
            .as_ref()
            .filter(|text| text.len() <= MAX_TEXT_BYTES);
        let on_shelf = entry
            .label
            .as_ref()
            .map(|label| Whereabouts::Shelf(label.id));
        Some(OpenRun {
            mode: entry.mode.word.to_owned(),
            origin: entry.origin,
            whereabouts: on_shelf.or_else(|| text.cloned().map(Whereabouts::Text))?,
        })
    });
    let tab = Tab {
        mode: mode.word.to_owned(),
        runs: runs.collect(),
    };
    // With no bookmark, a reload opens the address's link again.
    let has_board = tab.runs.iter().any(|run| run.mode == mode.run_owner().word);
    let text = serde_json::to_string(&tab).ok().filter(|_| has_board);
    bookmark.text = text.unwrap_or_default();
    bookmark.written_for = state;
}

pub fn restore(world: &mut World, text: &str) {
    let Ok(Tab { mode, runs }) = serde_json::from_str(text) else {
        return;
    };
    let kinds = world.resource::<Kinds>().clone();
    let shown = kinds.named(&mode).map(|kind| kind.mode).unwrap_or_default();
    let read_all = |_: &mut World, shelf, _| async move {
        let mut read = Vec::new();
        for run in runs {
            let found = match run.whereabouts {
                Whereabouts::Shelf(id) => opening::read_from(&shelf, &kinds, id)
                    .await
                    .map(|(label, placed)| (Some(label), placed)),
                Whereabouts::Text(text) => kinds
                    .named(&run.mode)
                    .and_then(|kind| Ok((None, (kind.read)(&text, None)?))),
            };
            read.push((run.origin, found));
        }
        Ok(read)
    };
    world.resource_mut::<Bookmark>().is_restoring = true;
    errands::queue(world, read_all, move |world, read| {
        world.resource_mut::<Bookmark>().is_restoring = false;
        for (origin, found) in read.unwrap_or_default() {
            if let Some((label, placed)) = toasts::report(world, found) {
                let mode = placed.run.mode();
                opening::take_up(world, label, placed);
                world.resource_mut::<Keeper>().set_origin(mode, origin);
            }
        }
        let is_open = world.resource::<Keeper>().is_open(shown.run_owner());
        runs::show(world, if is_open { shown } else { Mode::SANDBOX });
    });
}
