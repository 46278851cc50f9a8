//! All that differs from one kind of machine to another: the clock, threads, files, sound, and where things are stored.

pub mod clock;
#[cfg(feature = "window")]
pub mod dialog;
pub mod files;
mod home;
#[cfg(feature = "window")]
pub mod speaker;

pub use home::{Home, Lock};

/// How long work is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runner {
    Threads,
    /// A little in each frame, for where there are no threads.
    #[allow(
        dead_code,
        reason = "every desktop has threads; the tests run in slices"
    )]
    Slices,
}

/// How the player names a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialogs {
    Native,
    /// By typing its path.
    Typed,
}

#[derive(Clone)]
pub struct Platform {
    pub runner: Runner,
    pub dialogs: Dialogs,
    /// Without one, nothing is remembered between runs.
    pub home: Option<Home>,
}

impl Platform {
    pub fn native() -> Self {
        let dialogs = if cfg!(any(unix, windows)) {
            Dialogs::Native
        } else {
            Dialogs::Typed
        };
        Self {
            runner: Runner::Threads,
            dialogs,
            home: Home::find(),
        }
    }
}

/// Windows opens a console beside a program that is started from the desktop. Closing that would end the program at
/// once, with its work unsaved, so it is let go. A console that a shell shares is kept.
pub fn release_own_console() {
    #[cfg(windows)]
    {
        use win32console::console::WinConsole;

        if WinConsole::get_process_list().is_ok_and(|processes| processes.len() == 1) {
            WinConsole::free_console().ok();
        }
    }
}
