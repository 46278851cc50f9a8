//! Checks commands against the rules in force, and hands them one at a time to the plugins that observe them.

use std::collections::VecDeque;

use bevy::{prelude::*, state::state::StateTransition};

use super::{
    activity::Activity,
    command::Command,
    frame::{Frame, Stage},
    mode::Mode,
    toasts::Toasts,
};

pub enum Refusal {
    /// There is nothing to do, and nothing to say.
    Quiet,
    Because(String),
}

impl Refusal {
    pub fn because(reason: impl ToString) -> Self {
        Self::Because(reason.to_string())
    }
}

/// Says whether a command is allowed now.
pub type Rule = fn(&World, &Command) -> Result<(), Refusal>;

#[derive(Resource, Default)]
struct Rules {
    always: Vec<Rule>,
    of_modes: Vec<(Mode, Rule)>,
}

/// The commands that wait. Those that an observer sends come before the rest, so it can build on other commands.
#[derive(Resource, Default)]
pub struct Requests(VecDeque<Command>);

impl Requests {
    pub fn send(&mut self, command: Command) {
        self.0.push_back(command);
    }
}

pub trait AddRule {
    fn add_rule(&mut self, rule: Rule) -> &mut Self;
    fn add_mode_rule(&mut self, mode: Mode, rule: Rule) -> &mut Self;
}

impl AddRule for App {
    fn add_rule(&mut self, rule: Rule) -> &mut Self {
        self.world_mut().resource_mut::<Rules>().always.push(rule);
        self
    }

    fn add_mode_rule(&mut self, mode: Mode, rule: Rule) -> &mut Self {
        self.world_mut()
            .resource_mut::<Rules>()
            .of_modes
            .push((mode, rule));
        self
    }
}

pub fn plugin(app: &mut App) {
    app.init_state::<Mode>()
        .init_resource::<Rules>()
        .init_resource::<Requests>()
        .add_systems(
            Frame,
            (
                apply.in_set(Stage::Apply),
                wake_for_requests.in_set(Stage::Present),
            ),
        )
        .add_observer(follow_toasts);
}

/// The overlay asks this too, to grey out what would be refused.
pub fn check(world: &World, command: &Command) -> Result<(), Refusal> {
    let rules = world.resource::<Rules>();
    let now = *world.resource::<State<Mode>>().get();
    let of_mode = rules.of_modes.iter().filter(|(mode, _)| *mode == now);
    for rule in of_mode.map(|(_, rule)| rule).chain(&rules.always) {
        rule(world, command)?;
    }
    Ok(())
}

fn apply(world: &mut World) {
    let mut waiting = VecDeque::new();
    loop {
        let sent = std::mem::take(&mut world.resource_mut::<Requests>().0);
        for command in sent.into_iter().rev() {
            waiting.push_front(command);
        }
        let Some(command) = waiting.pop_front() else {
            return;
        };
        match check(world, &command) {
            Ok(()) => world.trigger(command),
            Err(Refusal::Quiet) => {}
            Err(Refusal::Because(reason)) => world.resource_mut::<Toasts>().tell(reason),
        }
        world.flush();
        // The next command must meet the rules of the new mode.
        if !matches!(world.resource::<NextState<Mode>>(), NextState::Unchanged) {
            world.run_schedule(StateTransition);
        }
        // The overlay was drawn before this, and has yet to show it.
        world.resource_mut::<Activity>().keep_awake();
    }
}

fn wake_for_requests(requests: Res<Requests>, mut activity: ResMut<Activity>) {
    if !requests.0.is_empty() {
        activity.keep_awake();
    }
}

fn follow_toasts(command: On<Command>, mut toasts: ResMut<Toasts>) {
    match &*command {
        Command::Dismiss(id) => toasts.dismiss(*id),
        Command::Complain(text) => {
            toasts.complain(text);
        }
        _ => {}
    }
}
