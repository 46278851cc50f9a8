//! Listing the shelf, and opening what is on it.

use anyhow::Context;
use bevy::prelude::*;

use super::errands;
use crate::{
    app::{
        command::{Command, Pane, PaneCommand},
        dispatch,
        mode::Mode,
        runs::{self, Keeper, Kinds, Labels, Place, PlacedRun},
        toasts::{self, Toasts},
    },
    shelf::{Label, RunId, Shelf},
};

/// How the program was started.
#[derive(Clone)]
pub enum Start {
    /// With no file and no flags, so the last run is offered.
    Plain,
    WithWorld,
    /// A tab was loaded again. This is the text of its bookmark.
    #[cfg_attr(
        not(any(browser, test)),
        allow(dead_code, reason = "only a page is reloaded")
    )]
    Reloaded(String),
}

/// The faults that the player has been told of, so that each is told once.
#[derive(Resource, Default)]
struct ToldFaults(Vec<String>);

pub fn list(world: &mut World, then: impl FnOnce(&mut World) + Send + Sync + 'static) {
    errands::queue(
        world,
        |_, shelf, control| async move {
            shelf
                .list(&control)
                .await
                .context("My worlds cannot be read")
        },
        |world, listed| {
            let Some(listing) = toasts::report(world, listed) else {
                return;
            };
            world.resource_mut::<Labels>().replace_all(listing.labels);
            // A save may have landed since the shelf was read.
            let entries = world.resource::<Keeper>().open_entries();
            let saved: Vec<_> = entries.filter_map(|entry| entry.label.clone()).collect();
            for label in saved {
                let mut labels = world.resource_mut::<Labels>();
                if labels
                    .find(label.id)
                    .is_some_and(|listed| listed.changed < label.changed)
                {
                    labels.put(label);
                }
            }
            let told = std::mem::replace(
                &mut world.get_resource_or_init::<ToldFaults>().0,
                listing.faults.clone(),
            );
            for fault in listing.faults.iter().filter(|fault| !told.contains(fault)) {
                world.resource_mut::<Toasts>().complain(fault);
            }
            then(world);
        },
    );
}

pub async fn read_from(
    shelf: &Shelf,
    kinds: &Kinds,
    id: RunId,
) -> anyhow::Result<(Label, PlacedRun)> {
    let stored = shelf.read(id).await.context("cannot open that run")?;
    let label = stored.label;
    let placed = kinds
        .named(&label.mode)
        .and_then(|kind| (kind.read)(&stored.text, label.given_name.as_deref()));
    let placed = placed.with_context(|| format!("cannot open “{}”", label.name()))?;
    Ok((label, placed))
}

pub fn read(
    world: &mut World,
    id: RunId,
    then: impl FnOnce(&mut World, anyhow::Result<(Label, PlacedRun)>) + Send + Sync + 'static,
) {
    let work = move |world: &mut World, shelf, _| {
        let kinds = world.resource::<Kinds>().clone();
        async move { read_from(&shelf, &kinds, id).await }
    };
    errands::queue(world, work, then);
}

/// Puts a run on the board as it was left. `label` is its label, if it is on the shelf.
pub fn take_up(
    world: &mut World,
    label: Option<Label>,
    PlacedRun { run, place }: PlacedRun,
) -> Option<()> {
    let mode = run.mode();
    runs::open(world, run.as_ref())?;
    place.restore(world, mode);
    runs::show(world, mode);
    if let Some(label) = label {
        let place = Place::of(world, mode);
        world.resource_mut::<Keeper>().adopt(mode, label, place);
    }
    Some(())
}

/// If it cannot be opened, a new run of `otherwise` is begun.
pub fn open(world: &mut World, id: RunId, otherwise: Option<Mode>) {
    open_and_then(world, id, otherwise, None);
}

/// With no such run, `then` is sent at once. If the run cannot be opened, it is not sent.
pub fn open_titled(world: &mut World, title: String, then: Command) {
    list(world, move |world| {
        let found = world
            .resource::<Labels>()
            .iter()
            .find(|label| label.summary.title == title);
        match found.map(|label| label.id) {
            Some(id) => open_and_then(world, id, None, Some(then)),
            None => dispatch::send(world, then),
        }
    });
}

fn open_and_then(world: &mut World, id: RunId, otherwise: Option<Mode>, then: Option<Command>) {
    read(world, id, move |world, read| {
        // What is open already has more steps of undo than the shelf holds, and may have played on.
        let keeper = world.resource::<Keeper>();
        let revision = read.as_ref().ok().map(|(label, _)| label.revision);
        let is_same = |known: &Label| {
            known.id == id
                && (revision.is_none() || revision == Some(known.revision) || keeper.has_failed())
        };
        let open = keeper
            .open_entries()
            .find(|entry| entry.label.as_ref().is_some_and(is_same));
        let opened = match open.map(|entry| entry.mode) {
            Some(mode) => {
                runs::show(world, mode);
                Some(())
            }
            None => toasts::report(world, read)
                .and_then(|(label, placed)| take_up(world, Some(label), placed)),
        };
        match (opened, otherwise) {
            (Some(()), _) => {
                dispatch::send(world, PaneCommand::Close(Pane::Shelf));
                then.into_iter()
                    .for_each(|command| dispatch::send(world, command));
            }
            (None, Some(mode)) => (world.resource::<Kinds>().of(mode).begin)(world),
            (None, None) => {}
        }
    });
}
