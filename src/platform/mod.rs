//! All that differs from one kind of machine to another: the clock, threads, files, sound, and where things are stored.

pub mod clock;
#[cfg(feature = "window")]
pub mod dialog;
pub mod files;
#[cfg_attr(browser, path = "browser/home.rs")]
mod home;
#[cfg(browser)]
#[path = "browser/page.rs"]
pub mod page;
#[cfg(feature = "window")]
#[cfg_attr(browser, path = "browser/speaker.rs")]
pub mod speaker;
pub mod store;

pub use home::Home;

/// Play changes what is stored in every frame. A desktop's window saves once more as it closes, and a tab cannot.
pub const SECONDS_BETWEEN_SAVES: f64 = if cfg!(browser) { 0.4 } else { 1.0 };

/// How long work is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runner {
    Threads,
    /// A little in each frame, for where there are no threads.
    #[cfg_attr(
        not(browser),
        allow(
            dead_code,
            reason = "every desktop has threads; the tests run in slices"
        )
    )]
    Slices,
}

/// Of the loudspeaker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connection {
    Opening,
    Playing,
    /// None was found at the start.
    Missing,
    Lost,
}

/// What the window is a part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(browser),
    allow(dead_code, reason = "only a browser and the tests have pages")
)]
pub enum Venue {
    Desktop,
    /// A browser's tab. It can be closed with no last word, and what it writes is a download.
    Page,
    /// A frame in somebody's article. It stores nothing.
    Embed,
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
    pub venue: Venue,
    pub runner: Runner,
    pub dialogs: Dialogs,
    /// Without one, nothing is remembered between runs.
    pub home: Option<Home>,
}

impl Platform {
    #[cfg(browser)]
    pub fn find() -> Self {
        let venue = if page::is_embedded() {
            Venue::Embed
        } else {
            Venue::Page
        };
        Self {
            venue,
            runner: Runner::Slices,
            dialogs: Dialogs::Native,
            home: Home::find().filter(|_| venue == Venue::Page),
        }
    }

    #[cfg(not(browser))]
    pub fn find() -> Self {
        let dialogs = if cfg!(any(unix, windows)) {
            Dialogs::Native
        } else {
            Dialogs::Typed
        };
        Self {
            venue: Venue::Desktop,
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
