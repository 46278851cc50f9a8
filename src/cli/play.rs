//! `uprising [FILE]`: the window, or the terminal where there can be none.

use super::{
    WorldArguments,
    link::{Given, Opened},
    tell, watch,
};

pub fn main(world: WorldArguments) -> anyhow::Result<()> {
    let (opened, document) = match world.open_any()? {
        Given::World(opened) => (*opened, None),
        Given::Document(document) => (Opened::default(), Some(document)),
    };
    let scenario = world.scenario_of(opened)?;
    #[cfg(feature = "window")]
    let obstacle = match crate::app::obstacle() {
        Some(obstacle) => obstacle,
        None => {
            use crate::app::{self, Start};
            let has_arguments = std::env::args_os().len() > 1;
            let start = if has_arguments {
                Start::WithWorld
            } else {
                Start::Plain
            };
            return world.blame(app::run(
                scenario,
                document,
                start,
                super::interrupt::catch(),
            ));
        }
    };
    #[cfg(not(feature = "window"))]
    let obstacle = "This build has no window. For one, build it with its default features.";
    anyhow::ensure!(document.is_none(), "{obstacle}");
    tell(format_args!(
        "{obstacle}\nRunning `uprising watch` instead."
    ));
    watch::show(&world, &scenario, None, None)
}
