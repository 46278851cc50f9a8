//! "My worlds": what a player can do with the runs that are kept.

mod backup;
mod bookmark;
mod errands;
mod migration;
mod opening;
mod pictures;

use bevy::prelude::*;
#[cfg(any(browser, test))]
pub use bookmark::Bookmark;
pub use errands::Errands;
pub use opening::Start;
pub use pictures::Pictures;

use super::{
    command::{AddHandler, Command, Pane, PaneCommand, ShelfCommand},
    dispatch::{AddRule, Denial},
    files,
    mode::Mode,
    panes::Panes,
    runs::{Keeper, Labels},
    sharing,
    toasts::{self, Toasts},
};
use crate::{
    shelf::{Label, Origin, RunId, StoredRun},
    words::file_stem,
};

/// The runs that have been deleted in this window, the last at the end. Each can be put back until the window closes.
#[derive(Resource, Default, Deref)]
pub struct Deleted(Vec<StoredRun>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Deleted>()
        .add_plugins((errands::plugin, pictures::plugin, bookmark::plugin))
        .add_rule(allows)
        .add_handler(handle_shelf)
        .add_observer(list_on_opening);
}

/// Reads the shelf, takes in what earlier versions stored, and goes on as `start` says.
pub fn begin(world: &mut World, start: Start) {
    if world.resource::<Keeper>().shelf.is_none() {
        return;
    }
    if let Start::Reloaded(bookmark) = &start {
        bookmark::restore(world, bookmark);
    }
    migration::begin(world);
    opening::list(world, move |world| {
        if matches!(start, Start::Plain)
            && let Some(label) = last_run(world)
        {
            let news = format!("Your last run, “{}”, is kept in My worlds.", label.name());
            let open = ShelfCommand::OpenRun(label.id);
            world.resource_mut::<Toasts>().offer(news, open);
        }
    });
}

fn last_run(world: &World) -> Option<&Label> {
    let shown = world
        .resource::<Keeper>()
        .id_of(Mode::of(world).run_owner());
    world
        .resource::<Labels>()
        .iter()
        .find(|label| Some(label.id) != shown)
}

/// There is one only while a shared world is on the board.
fn own_world(world: &World) -> Option<&Label> {
    let keeper = world.resource::<Keeper>();
    let shown = keeper
        .entry(Mode::SANDBOX)
        .filter(|_| Mode::of(world).is_free_play())?;
    let mut worlds = world.resource::<Labels>().of_mode(Mode::SANDBOX);
    worlds.find(|label| shown.origin == Origin::Link && label.origin != Origin::Link)
}

fn allows(world: &World, command: &Command) -> Result<(), Denial> {
    let has_shelf = world.resource::<Keeper>().shelf.is_some();
    match command {
        Command::Shelf(_) | Command::Pane(PaneCommand::Toggle(Pane::Shelf)) if !has_shelf => Err(
            Denial::because("Nothing is kept here, so there is no shelf."),
        ),
        Command::Shelf(ShelfCommand::Resume) => Denial::unless(last_run(world).is_some()),
        Command::Shelf(ShelfCommand::LeaveSharedRun) => Denial::unless(own_world(world).is_some()),
        Command::Shelf(ShelfCommand::UndoDeletion) => {
            Denial::unless(!world.resource::<Deleted>().is_empty())
        }
        _ => Ok(()),
    }
}

/// Another window may have changed the shelf.
fn list_on_opening(command: On<PaneCommand>, panes: Res<Panes>, mut commands: Commands) {
    if matches!(*command, PaneCommand::Toggle(Pane::Shelf)) && panes.is_open(Pane::Shelf) {
        commands.queue(|world: &mut World| opening::list(world, |_| {}));
    }
}

fn handle_shelf(In(command): In<ShelfCommand>, world: &mut World) {
    let open_found = |world: &mut World, find: fn(&World) -> Option<&Label>| {
        if let Some(id) = find(world).map(|label| label.id) {
            opening::open(world, id, None);
        }
    };
    match command {
        ShelfCommand::OpenRun(id) => opening::open(world, id, None),
        ShelfCommand::GoOn(mode, id) => opening::open(world, id, Some(mode)),
        ShelfCommand::OpenTitled { title, then } => opening::open_titled(world, title, *then),
        ShelfCommand::Resume => open_found(world, last_run),
        ShelfCommand::LeaveSharedRun => open_found(world, own_world),
        ShelfCommand::RenameRun(id, name) => rename(world, id, name),
        ShelfCommand::CopyRun(id) => copy(world, id),
        ShelfCommand::ShareRun(id) => opening::read(world, id, |world, read| {
            if let Some((_, placed)) = toasts::report(world, read) {
                sharing::offer(world, placed.run, None);
            }
        }),
        ShelfCommand::DownloadRun(id) => opening::read(world, id, |world, read| {
            if let Some((label, placed)) = toasts::report(world, read) {
                files::write_run(world, &file_stem(label.name()), placed.run);
            }
        }),
        ShelfCommand::DeleteRun(id) => delete(world, id),
        ShelfCommand::UndoDeletion => undo_deletion(world),
        ShelfCommand::BackUp => backup::write(world),
        ShelfCommand::Restore(restored) => backup::restore(world, restored),
        ShelfCommand::LoadPictures(ids) => pictures::load(world, ids),
    }
}

fn rename(world: &mut World, id: RunId, name: String) {
    errands::queue(
        world,
        move |_, shelf, _| async move { shelf.rename(id, &name).await },
        |world, renamed| {
            if let Some(label) = toasts::report(
                world,
                renamed.map_err(|why| why.context("cannot rename it")),
            ) {
                world.resource_mut::<Keeper>().note_renaming(&label);
                world.resource_mut::<Labels>().put(label);
            }
        },
    );
}

fn copy(world: &mut World, id: RunId) {
    errands::queue(
        world,
        move |_, shelf, _| async move {
            let mut copy = shelf.read(id).await?.copied(RunId::random());
            let name = format!("Copy of {}", copy.label.name());
            copy.label = Label::new(
                copy.label.id,
                &copy.label.mode,
                copy.label.origin,
                copy.label.summary.clone(),
            );
            copy.label.rename(&name);
            shelf.add(vec![copy]).await
        },
        |world, copied| {
            toasts::report(world, copied.map_err(|why| why.context("cannot copy it")));
        },
    );
    opening::list(world, |_| {});
}

fn delete(world: &mut World, id: RunId) {
    errands::queue(
        world,
        move |world, shelf, _| {
            // Or the next save would put it back.
            world.resource_mut::<Keeper>().forget(id);
            async move { shelf.delete(id).await }
        },
        move |world, deleted| {
            if let Some(run) = toasts::report(
                world,
                deleted.map_err(|why| why.context("cannot delete it")),
            ) {
                world.resource_mut::<Labels>().remove(id);
                world.resource_mut::<Deleted>().0.extend(run);
            }
        },
    );
}

fn undo_deletion(world: &mut World) {
    let Some(run) = world.resource_mut::<Deleted>().0.pop() else {
        return;
    };
    let again = run.clone();
    errands::queue(
        world,
        |_, shelf, _| async move { shelf.add(vec![again]).await },
        |world, added| {
            if toasts::report(
                world,
                added.map_err(|why| why.context("cannot put it back")),
            )
            .is_none()
            {
                world.resource_mut::<Deleted>().0.push(run);
            }
        },
    );
    opening::list(world, |_| {});
}
