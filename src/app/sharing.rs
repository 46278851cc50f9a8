//! Links: copying one, and opening one.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    activity::Activity,
    command::{AddHandler, LinkCommand, PlaybackCommand, SelectionCommand},
    dispatch, files,
    frame::{Frame, Stage},
    persistence::Host,
    runs::{self, AnyRun},
    toasts::{self, Toasts},
};
use crate::{
    export,
    jobs::Job,
    link::{self, Code, Site, TooLong},
    platform::Venue,
    scenario::Scenario,
    words::{file_stem, grouped},
};

#[derive(Resource)]
pub struct Sharing {
    /// Without one, a code is shared in place of a link.
    pub site: Option<Site>,
    opening: Option<Job<Scenario>>,
    /// What was last found too long for a link.
    too_long: Option<Arc<dyn AnyRun>>,
}

impl Sharing {
    /// How much of a link has been replayed, while one is being opened.
    pub fn share_opened(&self) -> Option<f64> {
        self.opening.as_ref().map(|job| job.control().share_done())
    }
}

/// A page observes this, since only it can open a tab. There is no code if the run cannot be shared.
#[derive(Event)]
#[cfg_attr(not(browser), allow(dead_code, reason = "only a page is embedded"))]
pub struct FullGameWanted(pub Option<Code>);

pub fn plugin(app: &mut App) {
    app.insert_resource(Sharing {
        site: Site::published(),
        opening: None,
        too_long: None,
    })
    .add_systems(Frame, collect.in_set(Stage::Collect))
    .add_handler(handle_links);
}

fn code_of(run: &dyn AnyRun) -> anyhow::Result<Code> {
    link::code_of(&run.to_link()?)
}

/// Copies a link to a run.
pub fn share(world: &mut World, run: Arc<dyn AnyRun>) {
    let site = world.resource::<Sharing>().site.clone();
    let mut toasts = world.resource_mut::<Toasts>();
    let text = match (code_of(run.as_ref()), site) {
        (Ok(code), Some(site)) => {
            toasts.tell("Copied a link. It holds all of this, so nothing was uploaded.");
            site.link_to(&code)
        }
        (Ok(code), None) => {
            toasts.tell("This build knows no site's address, so a code was copied. Paste it into Uprising to open it.");
            code.to_string()
        }
        (Err(why), _) if why.is::<TooLong>() => {
            toasts.offer(
                format_args!("It cannot be a link: {why}."),
                LinkCommand::ShareAsFile,
            );
            world.resource_mut::<Sharing>().too_long = Some(run);
            return;
        }
        (Err(why), _) => {
            toasts.complain(why);
            return;
        }
    };
    dispatch::send(world, SelectionCommand::CopyText(text));
}

fn handle_links(In(command): In<LinkCommand>, world: &mut World) {
    match command {
        LinkCommand::Share => {
            let run = runs::capture_shown(world);
            share(world, run);
        }
        LinkCommand::ShareAsFile => {
            let refused = world.resource_mut::<Sharing>().too_long.take();
            let run = refused.unwrap_or_else(|| runs::capture_shown(world));
            let stem = file_stem(&run.summary().title);
            files::write_new(world, &stem, "toml", move |path| {
                export::write_save(path, &run.to_link()?)
            });
        }
        LinkCommand::OpenLink(code) => {
            let open = |control| async move { link::open(&code, &control).await };
            let job = Job::start(world.resource::<Host>().runner, open);
            world.resource_mut::<Sharing>().opening = Some(job);
        }
        LinkCommand::StopOpeningLink => world.resource_mut::<Sharing>().opening = None,
        LinkCommand::OpenInFull => {
            let code = code_of(runs::capture_shown(world).as_ref());
            world.trigger(FullGameWanted(code.ok()));
        }
    }
}

fn collect(world: &mut World) {
    if world.resource::<Sharing>().opening.is_some() {
        world.resource_mut::<Activity>().keep_awake();
    }
    let opened = Job::take_result(&mut world.resource_mut::<Sharing>().opening);
    let Some(shared) = opened.and_then(|opened| toasts::report(world, opened)) else {
        return;
    };
    if runs::open_scenario(world, &shared).is_some_and(|mode| mode.is_free_play())
        && let Some(now) = &shared.recording.now
        && world.resource::<Host>().venue != Venue::Embed
    {
        dispatch::send(world, PlaybackCommand::Pause);
        let news = format!(
            "A shared run, at generation {}. Play on, or rewind it.",
            grouped(now.generation)
        );
        world
            .resource_mut::<Toasts>()
            .offer(news, PlaybackCommand::Play);
    }
}
