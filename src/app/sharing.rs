//! Links: copying one, and opening one beside the player's own run.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    activity::Activity,
    command::Command,
    dispatch::{self, AddRule, Refusal, Requests},
    frame::{Frame, Stage},
    mode::Mode,
    modes::{campaign::Attempt, editor::Workbench, tides::Contest, usual_world},
    persistence::{Autosave, Host},
    runs::Runs,
    simulation::{Grid, Playback},
    toasts::Toasts,
};
use crate::{
    game::authoring::Review,
    history::{Owner, Replay},
    jobs::Job,
    link::{self, Code, Site, TooLong},
    platform::{Venue, dialog::Purpose},
    scenario::Scenario,
    words::grouped,
};

#[derive(Resource)]
pub struct Sharing {
    /// Without one, a code is shared in place of a link.
    pub site: Option<Site>,
    opening: Option<Job<Scenario>>,
    /// What the sandbox held before the link came, if it had been played.
    own_run: Option<Arc<Scenario>>,
}

impl Sharing {
    /// Of the replay of a link, while one is being opened.
    pub fn share_opened(&self) -> Option<f64> {
        self.opening.as_ref().map(|job| job.control().share_done())
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Sharing {
        site: Site::published(),
        opening: None,
        own_run: None,
    })
    .add_rule(allows)
    .add_systems(Frame, collect.in_set(Stage::Collect))
    .add_observer(obey);
}

fn allows(world: &World, command: &Command) -> Result<(), Refusal> {
    let mode = **world.resource::<State<Mode>>();
    let is_shared = || world.resource::<Grid>().about.owner == Owner::Sender;
    match command {
        Command::LeaveSharedRun if !(mode.is_free_play() && is_shared()) => Err(Refusal::Quiet),
        _ => Ok(()),
    }
}

fn finished_level(world: &World) -> Option<Scenario> {
    match &world.get_resource::<Workbench>()?.review {
        Review::Finished(level) => Some(Scenario::clone(level)),
        _ => None,
    }
}

/// The window plays on past an action that fails, but a link that holds one is refused.
fn check_replays(replay: &Replay) -> anyhow::Result<()> {
    match replay.failure() {
        Some((generation, error)) => {
            let place = format!("A link to this run would not open: at generation {generation}");
            Err(anyhow::Error::new(error.clone()).context(place))
        }
        None => Ok(()),
    }
}

/// The level, the game or the moment that is on the board, as a code.
pub fn code_on_board(world: &World) -> anyhow::Result<Code> {
    let grid = world.resource::<Grid>();
    let scenario = match **world.resource::<State<Mode>>() {
        Mode::Tides => world.resource::<Contest>().game.save(grid.recording()),
        Mode::Campaign if !world.resource::<Attempt>().is_trial() => {
            world.resource::<Attempt>().scenario.clone()
        }
        Mode::Campaign | Mode::Editor => finished_level(world)
            .ok_or_else(|| anyhow::anyhow!("Win your level once, and then it can be shared."))?,
        Mode::Sandbox | Mode::Lab | Mode::Duel => {
            check_replays(grid.replay())?;
            let mut run = grid.scenario();
            let speed = world.resource::<Playback>().speed();
            run.recording.direction.speed = Some(speed).filter(|speed| speed.is_finite());
            run
        }
    };
    link::code_of(&scenario)
}

fn share(world: &mut World) {
    let code = code_on_board(world);
    let site = world.resource::<Sharing>().site.clone();
    let mut toasts = world.resource_mut::<Toasts>();
    let text = match (code, site) {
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
                format_args!("Send a file instead: {why}."),
                Command::ChooseFile(Purpose::Save),
            );
            return;
        }
        (Err(why), _) => {
            toasts.complain(why);
            return;
        }
    };
    world
        .resource_mut::<Requests>()
        .send(Command::CopyText(text));
}

fn leave(world: &mut World) {
    let back = match world.resource_mut::<Sharing>().own_run.take() {
        Some(run) => Command::Open(run),
        None if dispatch::check(world, &Command::Resume).is_ok() => Command::Resume,
        None => Command::Open(usual_world().into()),
    };
    world.resource_mut::<Requests>().send(back);
}

fn obey(
    command: On<Command>,
    mut sharing: ResMut<Sharing>,
    autosave: Option<ResMut<Autosave>>,
    host: Res<Host>,
    mut commands: Commands,
) {
    match &*command {
        Command::Share => commands.queue(share),
        Command::LeaveSharedRun => commands.queue(leave),
        Command::StopOpeningLink => sharing.opening = None,
        Command::OpenLink(code) => {
            let code = code.clone();
            let open = |control| async move { link::open(&code, &control).await };
            sharing.opening = Some(Job::start(host.runner, open));
            if let Some(mut autosave) = autosave {
                autosave.make_due();
            }
        }
        _ => {}
    }
}

fn collect(
    mut sharing: ResMut<Sharing>,
    mut runs: Runs,
    mut requests: ResMut<Requests>,
    mut activity: ResMut<Activity>,
    host: Res<Host>,
) {
    if sharing.opening.is_some() {
        activity.keep_awake();
    }
    let Some(shared) =
        Job::take_result(&mut sharing.opening).and_then(|opened| runs.toasts.report(opened))
    else {
        return;
    };
    let own = runs.sandbox();
    if own.about.owner == Owner::Player && own.can_undo() {
        sharing.own_run = Some(own.scenario().into());
    }
    let moment = shared
        .recording
        .now
        .as_ref()
        .filter(|_| shared.tides.is_none())
        .map(|now| now.generation);
    requests.send(Command::Open(shared.into()));
    if let Some(generation) = moment
        && host.venue != Venue::Embed
    {
        requests.send(Command::Pause);
        let news = format!(
            "A shared run, at generation {}. Play on, or rewind it. Your own is kept.",
            grouped(generation)
        );
        runs.toasts.offer(news, Command::Play);
    }
}
