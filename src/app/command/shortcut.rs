//! How a command is given without a button.

use bevy_egui::egui::{Key, Modifiers, os::OperatingSystem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keys {
    pub key: Key,
    pub shift: bool,
    /// Cmd on macOS, and Ctrl elsewhere.
    pub command: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Once(Keys),
    /// It acts again and again while it is held.
    Repeating(Keys),
    /// The system turns these keys into a copy, a cut or a paste.
    Clipboard(Keys),
    Pointer(&'static str),
}

impl Keys {
    pub const fn plain(key: Key) -> Self {
        Self {
            key,
            shift: false,
            command: false,
        }
    }

    pub const fn shift(key: Key) -> Self {
        Self {
            key,
            shift: true,
            command: false,
        }
    }

    pub const fn command(key: Key) -> Self {
        Self {
            key,
            shift: false,
            command: true,
        }
    }

    pub fn pressed(key: Key, modifiers: Modifiers) -> Self {
        Self {
            key,
            shift: modifiers.shift,
            command: modifiers.command,
        }
    }

    fn text(self, system: OperatingSystem) -> String {
        let command = match self.command {
            true if system.is_mac() => "Cmd+",
            true => "Ctrl+",
            false => "",
        };
        let shift = if self.shift { "Shift+" } else { "" };
        let key = match self.key {
            Key::OpenBracket => "[",
            Key::CloseBracket => "]",
            Key::Escape => "Esc",
            key => key.name(),
        };
        format!("{command}{shift}{key}")
    }
}

impl Shortcut {
    pub fn text(self, system: OperatingSystem) -> String {
        match self {
            Self::Once(keys) | Self::Repeating(keys) | Self::Clipboard(keys) => keys.text(system),
            Self::Pointer(gesture) => gesture.to_owned(),
        }
    }
}
