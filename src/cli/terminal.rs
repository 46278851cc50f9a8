//! Takes over the terminal, and gives it back.

use std::io::{self, Write};

use crossterm::{cursor, event, execute, style::ResetColor, terminal};

/// Gives the terminal back when dropped, also on an error or a panic.
pub struct FullScreen<'a, W: Write>(pub &'a mut W);

impl<'a, W: Write> FullScreen<'a, W> {
    pub fn enter(out: &'a mut W) -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self(out);
        execute!(
            screen.0,
            terminal::EnterAlternateScreen,
            cursor::Hide,
            event::EnableMouseCapture
        )?;
        Ok(screen)
    }
}

impl<W: Write> Drop for FullScreen<'_, W> {
    fn drop(&mut self) {
        leave(self.0);
    }
}

fn leave(out: &mut impl Write) {
    // The terminal may be gone; then there is nothing to restore.
    execute!(
        out,
        event::DisableMouseCapture,
        ResetColor,
        cursor::Show,
        terminal::LeaveAlternateScreen
    )
    .ok();
    terminal::disable_raw_mode().ok();
}

/// For an exit that drops nothing.
pub fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(false) {
        leave(&mut io::stderr());
    }
}
