//! Work on the shelf is done one errand at a time, and each sees all that the player did before asking for it.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    app::{
        activity::Activity,
        frame::{Frame, Stage},
        persistence::Host,
        runs::{self, Keeper},
        timings, toasts,
    },
    jobs::{Control, Job},
    shelf::Shelf,
};

/// What is done in the window once an errand's work is over.
type Sequel = Box<dyn FnOnce(&mut World) + Send>;
type Errand = Box<dyn FnOnce(&mut World, Shelf) -> Job<Sequel> + Send + Sync>;

#[derive(Resource, Default)]
pub struct Errands {
    waiting: VecDeque<Errand>,
    running: Option<Job<Sequel>>,
}

impl Errands {
    pub fn is_busy(&self) -> bool {
        self.running.is_some() || !self.waiting.is_empty()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Errands>().add_systems(
        Frame,
        run.before(Stage::Collect).after(timings::begin_stages),
    );
}

/// `begin` gives the work, which runs in the background, and `then` is handed its result.
pub fn queue<Work, T>(
    world: &mut World,
    begin: impl FnOnce(&mut World, Shelf, Control) -> Work + Send + Sync + 'static,
    then: impl FnOnce(&mut World, anyhow::Result<T>) + Send + Sync + 'static,
) where
    Work: Future<Output = anyhow::Result<T>> + Send + 'static,
    T: Send + 'static,
{
    runs::catch_up(world);
    world.resource_mut::<Keeper>().hurry();
    let errand: Errand = Box::new(|world, shelf| {
        Job::start(world.resource::<Host>().runner, |control| {
            let work = begin(world, shelf, control);
            async move {
                let result = work.await;
                Ok(Box::new(|world: &mut World| then(world, result)) as Sequel)
            }
        })
    });
    world.resource_mut::<Errands>().waiting.push_back(errand);
}

fn run(world: &mut World) {
    while world.resource::<Errands>().is_busy() {
        world.resource_mut::<Activity>().keep_awake();
        if world.resource::<Errands>().running.is_none() {
            let keeper = world.resource::<Keeper>();
            let Some(shelf) = keeper.shelf.clone().filter(|_| !keeper.is_busy()) else {
                return;
            };
            let errand = world.resource_mut::<Errands>().waiting.pop_front();
            let job = errand.map(|errand| errand(world, shelf));
            world.resource_mut::<Errands>().running = job;
        }
        let Some(result) = Job::take_result(&mut world.resource_mut::<Errands>().running) else {
            return;
        };
        if let Some(sequel) = toasts::report(world, result) {
            sequel(world);
        }
    }
}
