//! Uprising is a Game of Life sandbox with two sides, polarization and revolutions.
//!
//! The library runs the same worlds as the program, from the same text: a pattern file, a scenario or a save.
//!
//! ```
//! use uprising::{Cell, World};
//!
//! let mut world: World = "preset = 'article'\nseed = 7".parse()?;
//! world.run(1)?;
//! assert_eq!(world.census().population(), 317);
//! assert_ne!(world.cell(30, 30), Cell::Dead);
//!
//! world.strike(50, 50, 8)?;
//! let mut copy: World = world.to_save()?.parse()?;
//! world.run(100)?;
//! copy.run(100)?;
//! assert_eq!(copy.hash(), world.hash());
//! # Ok::<(), uprising::Error>(())
//! ```

#![cfg_attr(
    not(feature = "window"),
    allow(
        dead_code,
        unused_imports,
        reason = "parts of the core serve only the window"
    )
)]
#![cfg_attr(
    browser,
    allow(
        dead_code,
        unused_imports,
        reason = "parts of the core serve only the commands"
    )
)]

mod api;
#[cfg(feature = "window")]
mod app;
#[cfg(browser)]
mod browser;
#[cfg(not(browser))]
mod cli;
mod export;
mod formats;
mod game;
mod history;
mod jobs;
mod lab;
mod library;
mod link;
mod paint;
mod platform;
mod scenario;
mod shelf;
mod sim;
mod sound;
mod stencil;
mod story;
#[cfg(test)]
mod testing;
mod video;
mod words;

pub use api::{Error, World};
#[cfg(browser)]
pub use browser::main;
#[cfg(not(browser))]
pub use cli::main;
pub use sim::{Cell, Census};
