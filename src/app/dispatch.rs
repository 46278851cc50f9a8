//! Checks commands against the rules in force, and hands them one at a time to their handlers.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{
    activity::Activity,
    command::{AddHandler, Command, Effect, RunCommand, ToastCommand},
    frame::{Frame, Stage},
    mode::Mode,
    toasts::Toasts,
};

/// The two clicks of a double click, and a slow frame between them, lie within so long.
const DOUBLE_CLICK_SECONDS: f64 = 0.7;

/// Why a command is not carried out.
pub enum Denial {
    /// There is nothing to do, and nothing to say.
    Quiet,
    Because(String),
}

impl Denial {
    pub fn because(reason: impl ToString) -> Self {
        Self::Because(reason.to_string())
    }

    pub fn unless(is_allowed: bool) -> Result<(), Self> {
        is_allowed.then_some(()).ok_or(Self::Quiet)
    }
}

/// Says whether a command is allowed now.
pub type Rule = fn(&World, &Command) -> Result<(), Denial>;

#[derive(Resource, Default)]
struct RuleBook {
    always: Vec<Rule>,
    of_modes: Vec<(Mode, Rule)>,
}

/// The commands that wait. Those that a handler sends come before the rest, so it can build on other commands.
#[derive(Resource, Default)]
pub struct Requests(VecDeque<Command>);

impl Requests {
    pub fn send(&mut self, command: impl Into<Command>) {
        self.0.push_back(command.into());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// For a system that has the whole world.
pub fn send(world: &mut World, command: impl Into<Command>) {
    world.resource_mut::<Requests>().send(command);
}

pub trait AddRule {
    fn add_rule(&mut self, rule: Rule) -> &mut Self;
    fn add_mode_rule(&mut self, mode: Mode, rule: Rule) -> &mut Self;
}

impl AddRule for App {
    fn add_rule(&mut self, rule: Rule) -> &mut Self {
        self.world_mut()
            .resource_mut::<RuleBook>()
            .always
            .push(rule);
        self
    }

    fn add_mode_rule(&mut self, mode: Mode, rule: Rule) -> &mut Self {
        self.world_mut()
            .resource_mut::<RuleBook>()
            .of_modes
            .push((mode, rule));
        self
    }
}

pub fn plugin(app: &mut App) {
    app.init_state::<Mode>()
        .init_resource::<RuleBook>()
        .init_resource::<Requests>()
        .add_systems(
            Frame,
            (
                apply.in_set(Stage::Apply),
                wake_for_requests.after(Stage::Keep),
            ),
        )
        .add_handler(handle_toasts);
}

/// The overlay asks this too, to grey out what would be denied.
pub fn check(world: &World, command: &Command) -> Result<(), Denial> {
    let now = Mode::of(world);
    match command.effect() {
        Effect::OfMode(mode) => Denial::unless(mode == now)?,
        Effect::OfSandbox => Denial::unless(now.is_free_play())?,
        _ => {}
    }
    let rules = world.resource::<RuleBook>();
    let of_mode = rules.of_modes.iter().filter(|(mode, _)| *mode == now);
    for rule in of_mode.map(|(_, rule)| rule).chain(&rules.always) {
        rule(world, command)?;
    }
    Ok(())
}

fn apply(world: &mut World, mut last_weighty: Local<Option<f64>>) {
    let now = world.resource::<Time<Real>>().elapsed_secs_f64();
    let mut waiting = VecDeque::new();
    loop {
        let sent = std::mem::take(&mut world.resource_mut::<Requests>().0);
        for command in sent.into_iter().rev() {
            waiting.push_front(command);
        }
        let Some(command) = waiting.pop_front() else {
            return;
        };
        let mode = Mode::of(world);
        match check(world, &command) {
            Ok(()) if !mode.shows_board() && command.needs_board() => {
                let to_board = Command::from(RunCommand::SwitchTo(mode.run_owner()));
                if check(world, &to_board).is_ok() {
                    to_board.deliver(world);
                    waiting.push_front(command);
                }
            }
            Ok(()) if !command.is_weighty() => command.deliver(world),
            Ok(()) if last_weighty.is_some_and(|then| now < then + DOUBLE_CLICK_SECONDS) => {}
            Ok(()) => {
                *last_weighty = Some(now);
                command.deliver(world);
            }
            Err(Denial::Quiet) => {}
            Err(Denial::Because(reason)) => world.resource_mut::<Toasts>().tell(reason),
        }
        // The overlay was drawn before this, and has yet to show it.
        world.resource_mut::<Activity>().keep_awake();
    }
}

fn wake_for_requests(requests: Res<Requests>, mut activity: ResMut<Activity>) {
    if !requests.is_empty() {
        activity.keep_awake();
    }
}

fn handle_toasts(In(command): In<ToastCommand>, mut toasts: ResMut<Toasts>) {
    match command {
        ToastCommand::Dismiss(id) => toasts.dismiss(id),
        ToastCommand::Complain(text) => {
            toasts.complain(text);
        }
    }
}
