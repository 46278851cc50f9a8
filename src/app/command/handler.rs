//! The one system that carries out each group of commands.

use bevy::{ecs::system::SystemId, prelude::*};

#[derive(Resource)]
struct Handler<Group: 'static>(SystemId<In<Group>>);

pub trait AddHandler {
    /// The system should match its group with no wildcard, so that the compiler asks it about every new command.
    fn add_handler<Group: 'static, Marker>(
        &mut self,
        system: impl IntoSystem<In<Group>, (), Marker> + 'static,
    ) -> &mut Self;
}

impl AddHandler for App {
    fn add_handler<Group: 'static, Marker>(
        &mut self,
        system: impl IntoSystem<In<Group>, (), Marker> + 'static,
    ) -> &mut Self {
        assert!(
            !is_handled::<Group>(self.world()),
            "a group of commands has one handler"
        );
        let handler = Handler(self.register_system(system));
        self.insert_resource(handler)
    }
}

pub fn is_handled<Group: 'static>(world: &World) -> bool {
    world.contains_resource::<Handler<Group>>()
}

pub fn deliver<Group>(world: &mut World, command: Group)
where
    Group: for<'a> Event<Trigger<'a>: Default> + Clone,
{
    let handler = world.resource::<Handler<Group>>().0;
    let ran = world.run_system_with(handler, command.clone());
    ran.expect("the rules allow a command only where its handler has all that it needs");
    world.trigger(command);
    world.flush();
}
