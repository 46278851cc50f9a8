//! Brings what earlier versions stored onto the shelf. They kept a few runs, each in a file with a fixed name.

use anyhow::Context;
use bevy::prelude::*;

use super::errands;
use crate::{
    app::{
        persistence::{Host, damaged_message, is_newer, newer_message},
        preferences::Preferences,
        runs::{self, Kind, Kinds, Place},
        toasts::Toasts,
    },
    formats,
    paint::Look,
    platform::Home,
    shelf::{Origin, RunId, Shelf, StoredRun},
};

/// Each window that was open at once had files of its own, up to so many.
const MAX_WINDOWS: u32 = 64;

/// The oldest come first, so that the first window's run ends up as the latest.
fn old_names(stem: &str) -> impl Iterator<Item = String> {
    let of_window = move |number| {
        [
            format!("{stem}-{number}.earlier.toml"),
            format!("{stem}-{number}.toml"),
        ]
    };
    (1..=MAX_WINDOWS)
        .rev()
        .flat_map(of_window)
        .chain([format!("{stem}.toml")])
}

fn run_in(bytes: Vec<u8>, kind: Kind, look: Look) -> anyhow::Result<Option<StoredRun>> {
    let id = RunId::of(&bytes);
    let Some(run) = (kind.of_old_file)(&formats::decode(bytes)?)? else {
        return Ok(None);
    };
    let place = Place::at(run.board().map_or(0, |board| board.generation));
    let mut stored = runs::stored(run.as_ref(), place, id, Origin::Own, Some(look))?;
    stored.label.revision = id;
    Ok(Some(stored))
}

/// Gives what the player should be told. The file is moved only once its run is on the shelf.
async fn migrate(
    name: &str,
    kind: Kind,
    home: &Home,
    shelf: &Shelf,
    look: Look,
) -> anyhow::Result<Option<String>> {
    let Some(bytes) = home.read(name)? else {
        return Ok(None);
    };
    if is_newer(&bytes) {
        return Ok(Some(newer_message(name)));
    }
    match run_in(bytes, kind, look) {
        Ok(run) => {
            shelf.add(Vec::from_iter(run)).await?;
        }
        Err(why) => return Ok(Some(damaged_message(name, &why, &home.set_aside(name)?))),
    }
    home.retire(name)?;
    Ok(None)
}

pub fn begin(world: &mut World) {
    let Some(home) = world.resource::<Host>().home.clone() else {
        return;
    };
    let kinds = world.resource::<Kinds>().clone();
    let look = world.resource::<Preferences>().look;
    let migrate_all = move |_: &mut World, shelf, _| async move {
        let mut messages = Vec::new();
        // The sandbox's kind is the first, and its run is the one to offer as the last.
        for &kind in kinds.all().iter().rev() {
            let names: Vec<_> = kind.old_file_stem.into_iter().flat_map(old_names).collect();
            for name in names {
                let told = migrate(&name, kind, &home, &shelf, look).await;
                let told = told.with_context(|| format!("{name} is not yet in My worlds"));
                messages.extend(told.unwrap_or_else(|why| Some(format!("{why:#}"))));
            }
        }
        Ok(messages)
    };
    errands::queue(world, migrate_all, |world, messages| {
        for message in messages.unwrap_or_default() {
            world.resource_mut::<Toasts>().complain(message);
        }
    });
}
