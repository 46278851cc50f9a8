//! Links: the ways to share one, and opening one.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{
    activity::Activity,
    board::View,
    command::{AddHandler, Handout, LinkCommand, Pane, PaneCommand, PlaybackCommand},
    dispatch, files,
    frame::{Frame, Stage},
    mode::Mode,
    persistence::Host,
    runs::{self, AnyRun},
    toasts::{self, Toasts},
    tools::Clipboard,
};
use crate::{
    export,
    jobs::Job,
    link::{self, Code, Document, Site, TooLong},
    platform::Venue,
    scenario::Scenario,
    shelf::Summary,
    sim::Rect,
    words::{file_stem, grouped},
};

/// Discord takes the shortest messages of the common chats.
const LONGEST_CHAT_MESSAGE: usize = 2000;

#[derive(Resource)]
pub struct Sharing {
    /// Without one, a code is shared in place of a link.
    pub site: Option<Site>,
    opening: Option<Job<Scenario>>,
    /// The run that a link was last asked for.
    last_shared: Option<Arc<dyn AnyRun>>,
    /// What the sheet of ways to share is about.
    pub offered: Option<Offered>,
    /// Whether the system has a share sheet of its own.
    pub can_send: bool,
}

pub struct Offered {
    pub mode: Mode,
    pub summary: Summary,
    pub code: Code,
}

/// A page observes this, since only it can reach the system's share sheet.
#[derive(Event)]
#[cfg_attr(not(browser), allow(dead_code, reason = "only a page can send"))]
pub enum SendingWanted {
    Link { title: String, address: String },
    File(PathBuf),
}

impl Sharing {
    /// Without a site it is the bare code, which opens when it is pasted.
    pub fn link_to(&self, code: &Code) -> String {
        self.site
            .as_ref()
            .map_or_else(|| code.to_string(), |site| site.link_to(code))
    }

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
        last_shared: None,
        offered: None,
        can_send: false,
    })
    .add_systems(Frame, collect.in_set(Stage::Collect))
    .add_handler(handle_links);
}

fn code_of(run: &dyn AnyRun, view: Option<Rect>) -> anyhow::Result<Code> {
    if let Some(document) = run.to_document() {
        return document.code();
    }
    let mut scenario = run.to_link()?;
    scenario.recording.direction.view = view;
    link::code_of(&scenario)
}

/// What the sender is looking at. A game always opens on its whole board.
fn view_of(world: &World) -> Option<Rect> {
    world
        .resource::<View>()
        .chosen_area()
        .filter(|_| Mode::of(world).is_free_play())
}

/// Tells the player why, if the run cannot be a link.
fn checked_code(world: &mut World, run: Arc<dyn AnyRun>, view: Option<Rect>) -> Option<Code> {
    world.resource_mut::<Sharing>().last_shared = Some(run.clone());
    match code_of(run.as_ref(), view) {
        Err(why) if why.is::<TooLong>() => {
            let news = format_args!("It cannot be a link: {why}.");
            world
                .resource_mut::<Toasts>()
                .offer(news, LinkCommand::ShareAsFile);
            None
        }
        code => toasts::report(world, code),
    }
}

/// Opens the sheet with every way to share a run.
pub fn offer(world: &mut World, run: Arc<dyn AnyRun>, view: Option<Rect>) {
    let (mode, summary) = (run.mode(), run.summary());
    if let Some(code) = checked_code(world, run, view) {
        world.resource_mut::<Sharing>().offered = Some(Offered {
            mode,
            summary,
            code,
        });
        dispatch::send(world, PaneCommand::Close(Pane::Share));
        dispatch::send(world, PaneCommand::Toggle(Pane::Share));
    }
}

/// A warning, if a link is too long for a chat.
pub fn length_warning(link: &str) -> Option<String> {
    (link.len() > LONGEST_CHAT_MESSAGE).then(|| {
        let length = grouped(link.len() as u64);
        let most = grouped(LONGEST_CHAT_MESSAGE as u64);
        format!("At {length} characters it is too long for some chats: Discord takes {most}.")
    })
}

pub fn copy_link(world: &mut World, link: String) {
    let news = match world.resource::<Sharing>().site {
        Some(_) => "Copied a link. It holds all of this, so nothing was uploaded.",
        None => "Copied a code. Send it to a friend, who pastes it into Uprising.",
    };
    let news = length_warning(&link).map_or(news.to_owned(), |warning| format!("{news} {warning}"));
    world.resource_mut::<Toasts>().tell(news);
    world.resource_mut::<Clipboard>().0 = Some(link);
}

fn copy(world: &mut World, code: &Code, handout: Handout) {
    let sharing = world.resource::<Sharing>();
    let (Some(site), Handout::Embed) = (&sharing.site, handout) else {
        let link = sharing.link_to(code);
        let message = match Document::of_link(code) {
            Some(Ok(Document::Duel(record))) => format!("{} {link}", record.covering_words()),
            _ => link,
        };
        return copy_link(world, message);
    };
    world.resource_mut::<Clipboard>().0 = Some(site.frame_for(code));
    world
        .resource_mut::<Toasts>()
        .tell("Copied the embed code. Paste it into your page’s HTML.");
}

fn handle_links(In(command): In<LinkCommand>, world: &mut World) {
    match command {
        LinkCommand::Share => {
            if let Some(code) = checked_code(world, runs::capture_shared(world), view_of(world)) {
                copy(world, &code, Handout::Link);
            }
        }
        LinkCommand::OfferWays => offer(world, runs::capture_shared(world), view_of(world)),
        LinkCommand::Copy(handout) => {
            if let Some(offered) = &world.resource::<Sharing>().offered {
                copy(world, &offered.code.clone(), handout);
            }
        }
        LinkCommand::SendLink => {
            let sharing = world.resource::<Sharing>();
            if let Some(Offered { summary, code, .. }) = &sharing.offered {
                world.trigger(SendingWanted::Link {
                    title: summary.title.clone(),
                    address: sharing.link_to(code),
                });
            }
        }
        LinkCommand::SendFile(path) => world.trigger(SendingWanted::File(path)),
        LinkCommand::ShareAsFile => {
            let shared = world.resource::<Sharing>().last_shared.clone();
            let run = shared.unwrap_or_else(|| runs::capture_shown(world));
            let stem = file_stem(&run.summary().title);
            files::write_new(world, &stem, "toml", move |path| match run.to_document() {
                Some(document) => export::write_text(path, &document.to_text()?),
                None => export::write_save(path, &run.to_link()?),
            });
        }
        LinkCommand::OpenLink(code) => {
            if let Some(document) = Document::of_link(&code) {
                if let Some(document) = toasts::report(world, document) {
                    dispatch::send(world, document);
                }
                return;
            }
            dispatch::send(world, PaneCommand::Close(Pane::Story));
            let open = |control| async move { link::open(&code, &control).await };
            let job = Job::start(world.resource::<Host>().runner, open);
            world.resource_mut::<Sharing>().opening = Some(job);
        }
        LinkCommand::StopOpeningLink => world.resource_mut::<Sharing>().opening = None,
        LinkCommand::OpenInFull => {
            let code = code_of(runs::capture_shown(world).as_ref(), view_of(world));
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
