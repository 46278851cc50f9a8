//! Which commands can be asked for by name.

use super::{Command, Draw, Framing, Pane};
use crate::app::mode::Mode;

impl Command {
    /// Those that mean something in this mode with no pointer or value to go with them.
    pub fn searchable(mode: Mode) -> Vec<Self> {
        use Command::*;
        let mut commands = vec![Toggle(Pane::Gallery), OpenSurprise, NewGame(Draw::Daily)];
        commands.extend(
            Self::with_shortcuts()
                .into_iter()
                .filter(|command| match command {
                    Press(..)
                    | Zoom { .. }
                    | Pan(_)
                    | Nudge(_)
                    | Steer(_)
                    | Paste(_)
                    | StrikeAtAim
                    | Escape => false,
                    Resize(_) | Toggle(Pane::Gallery | Pane::Search) => false,
                    Toggle(Pane::Library) | ToggleComparison => mode.is_free_play(),
                    _ => true,
                }),
        );
        commands.extend([
            Resize(1),
            Resize(-1),
            Frame(Framing::Follow),
            Resume,
            LeaveSharedRun,
            Toggle(Pane::Help),
        ]);
        if mode.is_free_play() {
            commands.extend([
                MakeLevel,
                AddRevolution,
                ClearBoard,
                UseClassicSettings(None),
                TogglePauseWhenSettled,
            ]);
        }
        match mode {
            Mode::Sandbox => {}
            Mode::Tides => {
                commands.extend([NewGame(Draw::Random), ExportHighlight, CopyResult, SaveGame])
            }
            Mode::Campaign => commands.extend([ToggleHint, TakeBackMove]),
            Mode::Duel => commands.push(NewMatch),
            Mode::Editor => commands.extend([TryLevel, SaveLevel]),
            Mode::Lab => commands.push(StartStudy),
        }
        commands
    }
}
