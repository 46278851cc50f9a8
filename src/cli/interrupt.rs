//! Ctrl-C and its kin.

use std::sync::{
    Once,
    atomic::{AtomicBool, Ordering},
};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From here on an interrupt only raises a flag, so that work can be left in good order. A second one ends the program.
pub fn catch() -> impl Fn() -> bool + Copy + Send + Sync {
    static LISTEN: Once = Once::new();
    LISTEN.call_once(listen);
    || IS_INTERRUPTED.load(Ordering::Relaxed)
}

fn raise() {
    if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
        super::terminal::restore();
        std::process::exit(130);
    }
}

/// Where a handler cannot be set, an interrupt ends the program, and no file is the worse for it.
#[cfg(unix)]
fn listen() {
    use std::io::{self, IsTerminal};

    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM},
        iterator::Signals,
    };

    let mut wanted = vec![SIGINT, SIGTERM];
    // `nohup` ignores hang-ups and sends the output away from the terminal. A handler would undo the first.
    if io::stdout().is_terminal() || io::stderr().is_terminal() {
        wanted.push(SIGHUP);
    }
    if let Ok(mut signals) = Signals::new(wanted) {
        std::thread::spawn(move || {
            for _ in signals.forever() {
                raise();
            }
        });
    }
}

#[cfg(not(unix))]
fn listen() {
    ctrlc::set_handler(raise).ok();
}
