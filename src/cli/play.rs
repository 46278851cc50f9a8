//! `uprising [FILE]`: the window, or the terminal where there can be none.

use super::{WorldArguments, tell, watch};

pub fn main(world: WorldArguments) -> anyhow::Result<()> {
    let scenario = world.scenario()?;
    #[cfg(feature = "window")]
    let obstacle = match crate::app::obstacle() {
        Some(obstacle) => obstacle,
        None => {
            let is_plain_start = std::env::args_os().len() == 1;
            return world.blame(crate::app::run(
                scenario,
                is_plain_start,
                super::interrupt::catch(),
            ));
        }
    };
    #[cfg(not(feature = "window"))]
    let obstacle = "This build has no window. For one, build it with its default features.";
    tell(format_args!(
        "{obstacle}\nRunning `uprising watch` instead."
    ));
    watch::show(&world, &scenario, None, None)
}
