//! Backing up everything, and restoring it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{errands, opening};
use crate::{
    app::{
        command::{Pane, PaneCommand},
        files,
        panes::Panes,
        persistence::BackedUp,
        toasts::{self, Toasts},
    },
    platform::{clock, files::write_atomically},
    shelf::backup::{Backup, EXTENSION},
};

pub fn write(world: &mut World) {
    let read_all = |_: &mut World, shelf: crate::shelf::Shelf, control| async move {
        shelf.read_all(&control).await
    };
    errands::queue(world, read_all, |world, read| {
        let gathered = read.and_then(|read| Ok((read, BackedUp::texts(world)?)));
        let Some(((runs, faults), files)) =
            toasts::report(world, gathered.map_err(|why| why.context("cannot back up")))
        else {
            return;
        };
        world.resource_mut::<Toasts>().warn_of(&faults);
        let stem = format!("uprising-backup-{}", clock::today());
        files::write_new(world, &stem, EXTENSION, |path| {
            write_atomically(path, |out| Backup { runs, files }.write(out))?;
            Ok(())
        });
    });
}

pub fn restore(world: &mut World, backup: Arc<Backup>) {
    let runs = backup.runs.clone();
    let add = |_: &mut World, shelf: crate::shelf::Shelf, _| async move { shelf.add(runs).await };
    errands::queue(world, add, move |world, added| {
        let restored =
            added.and_then(|added| BackedUp::merge(world, &backup.files).map(|()| added));
        let Some(added) = toasts::report(
            world,
            restored.map_err(|why| why.context("cannot restore the backup")),
        ) else {
            return;
        };
        let news = match added {
            0 => "The backup is restored. All its runs were already in My worlds.".to_owned(),
            1 => "The backup is restored, with 1 run that was not here.".to_owned(),
            _ => format!("The backup is restored, with {added} runs that were not here."),
        };
        let is_in_view = world.resource::<Panes>().is_open(Pane::Shelf);
        let mut toasts = world.resource_mut::<Toasts>();
        if is_in_view {
            toasts.tell(news);
        } else {
            toasts.offer(news, PaneCommand::Toggle(Pane::Shelf));
        }
    });
    opening::list(world, |_| {});
}
