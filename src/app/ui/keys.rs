//! The keyboard.

use bevy_egui::egui::{self, Event, Key, Modifiers};

use super::{Play, files::Purpose, tools::Tool, view::Framing};
use crate::sim::{Cell, Fill, Point, Seed, Turn};

/// What the help page lists.
pub const KEYS: &[(&str, &str)] = &[
    ("Click, drag", "place and move the revolution"),
    ("Shift + click", "add another revolution"),
    ("Click on a centre", "pick that revolution"),
    ("Shift + arrows", "move the revolution, or a game's aim"),
    ("Shift + Enter", "in a game, strike there"),
    ("[  ]  or Shift + wheel", "strength, or brush size"),
    ("Wheel, pinch", "zoom at the pointer"),
    ("Right or middle drag", "pan"),
    ("Space, Enter", "play or pause"),
    ("Right, Left", "one generation forward, back"),
    ("Home, End", "the start, the end of the timeline"),
    ("+  -", "faster, slower"),
    ("R, Shift + R", "restart; restart with a new seed"),
    ("1 to 6, L", "tools; the pattern library"),
    (
        "T, M, Shift + M",
        "rotate, mirror, flip a stamp or selection",
    ),
    ("Delete", "clear the selection"),
    ("Esc", "back to the revolution tool"),
    ("F, F11, H", "fit the board; full screen; hide the overlay"),
    ("Ctrl + Z, Y", "undo, redo"),
    ("Ctrl + A, C, X, V", "select all, copy, cut, paste"),
    ("Ctrl + O, S", "open, save"),
    ("Ctrl + plus, minus", "a larger, smaller overlay"),
    ("F9, F10, F12", "record; save the last 10 seconds; picture"),
    ("F1, F3", "this page; timings"),
];

impl Play<'_> {
    pub(super) fn read_keys(&mut self, context: &egui::Context) {
        if context.egui_wants_keyboard_input() {
            return;
        }
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Key {
                    key,
                    pressed: true,
                    repeat,
                    modifiers,
                    ..
                } => {
                    if !repeat {
                        self.session.end_gesture();
                        self.switch_key(key, modifiers);
                    }
                    self.repeating_key(key, modifiers);
                }
                Event::Copy => self.copy(context),
                Event::Cut if self.tools.selection.is_some() => {
                    self.copy(context);
                    self.fill_selection(Fill::Solid(Cell::Dead));
                }
                Event::Paste(text) => self.paste(text),
                _ => {}
            }
        }
    }

    /// Keys that act again and again while they are held.
    fn repeating_key(&mut self, key: Key, Modifiers { shift, command, .. }: Modifiers) {
        match (key, shift, command) {
            (Key::Z, false, true) => self.undo(),
            (Key::Z | Key::Y, _, true) => self.redo(),
            (_, _, true) => {}
            (Key::ArrowRight, false, _) => self.transport.step(),
            (Key::ArrowLeft, false, _) => self.seek(self.session.cursor().saturating_sub(1)),
            (Key::ArrowRight, true, _) => self.nudge(1, 0),
            (Key::ArrowLeft, true, _) => self.nudge(-1, 0),
            (Key::ArrowDown, true, _) => self.nudge(0, 1),
            (Key::ArrowUp, true, _) => self.nudge(0, -1),
            (Key::OpenBracket, ..) => self.resize_tool(-1.0),
            (Key::CloseBracket, ..) => self.resize_tool(1.0),
            (Key::Plus | Key::Equals, ..) => self
                .state
                .transport
                .set_notch(self.state.transport.notch() + 1),
            (Key::Minus, ..) => self
                .state
                .transport
                .set_notch(self.state.transport.notch().saturating_sub(1)),
            _ => {}
        }
    }

    fn switch_key(&mut self, key: Key, Modifiers { shift, command, .. }: Modifiers) {
        let tool_keys = [
            Key::Num1,
            Key::Num2,
            Key::Num3,
            Key::Num4,
            Key::Num5,
            Key::Num6,
        ];
        match (key, command) {
            (Key::O, true) => self.files.ask(Purpose::Open),
            (Key::S, true) => self.files.ask(Purpose::Save),
            (Key::A, true) => self.select_all(),
            (_, true) => {}
            (Key::Enter, _) if shift && self.modes.is_game() => self
                .modes
                .aimed
                .into_iter()
                .for_each(|cell| self.make_move(cell)),
            (Key::Space | Key::Enter, _) => self.transport.toggle(),
            (Key::Home, _) => self.seek(0),
            (Key::End, _) => self.seek(u64::MAX),
            (Key::R, _) => {
                let end = self.session.end();
                self.restart(shift.then(Seed::random), None);
                // One stray key can do this, so say how to get the run back.
                if self.session.end() < end && !self.modes.is_game() {
                    self.toasts.tell("Restarted. Undo brings the run back.");
                }
            }
            (Key::F, _) => self.view.framing = Framing::Fit,
            (Key::H, _) => self.is_hidden ^= true,
            (Key::L, _) => self.gallery.is_open ^= true,
            (Key::T, _) => self.turn(Turn::Clockwise),
            (Key::M, _) => self.turn(if shift { Turn::UpDown } else { Turn::LeftRight }),
            (Key::Delete | Key::Backspace, _) => self.fill_selection(Fill::Solid(Cell::Dead)),
            (Key::Escape, _) => {
                self.tools.choose(Tool::Revolution);
                (self.is_hidden, self.gallery.is_open, self.studio.is_open) = (false, false, false);
                self.help.close();
            }
            (Key::F1, _) => self.help.toggle_keys(),
            (Key::F3, _) => self.timings.is_shown ^= true,
            (Key::F9, _) => self.toggle_recording(),
            (Key::F10, _) => self.save_last_seconds(),
            (Key::F11, _) => self.toggles_full_screen = true,
            (Key::F12, _) => self.save_picture(),
            _ => tool_keys
                .into_iter()
                .zip(Tool::ON_TOOLBAR)
                .filter(|&(own, _)| own == key)
                .for_each(|(_, tool)| self.tools.choose(tool)),
        }
    }

    fn nudge(&mut self, x: i64, y: i64) {
        if self.modes.is_game() {
            self.modes.aimed =
                Some(self.modes.aimed.unwrap_or(self.view.camera.centre.cell()) + Point::new(x, y));
            return;
        }
        let from = self
            .picked()
            .map_or(self.view.camera.centre.cell(), |(_, picked)| {
                picked.centre()
            });
        self.carry_revolution(from + Point::new(x, y));
    }
}
