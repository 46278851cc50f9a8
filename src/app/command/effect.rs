//! What each command does to the run. A mode's rules are about that, so no command is allowed by being forgotten.

use super::{Command, Framing, Pane, groups::*};
use crate::app::mode::Mode;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It leaves the run on the board as it is, or only plays or pauses it.
    None,
    /// It steps the world by hand, or changes its speed.
    Paces,
    MovesCamera,
    /// It changes cells, settings or revolutions.
    Edits,
    Rewinds,
    Undoes,
    Restarts,
    /// It means something only in free play, as a tool does.
    OfSandbox,
    /// It means something only in a game.
    OfGame,
    OfMode(Mode),
}

impl Command {
    pub fn effect(&self) -> Effect {
        match self {
            Self::Playback(command) => {
                use PlaybackCommand::*;
                match command {
                    TogglePlay | Play | Pause | LookAway => Effect::None,
                    Step | Faster | Slower | SetSpeed(_) => Effect::Paces,
                }
            }
            Self::History(command) => {
                use HistoryCommand::*;
                match command {
                    StepBack | GoToStart | GoToEnd | Seek(_) => Effect::Rewinds,
                    Undo | Redo => Effect::Undoes,
                    EndGesture => Effect::None,
                }
            }
            Self::Run(RunCommand::SwitchTo(_) | RunCommand::Open(_)) => Effect::None,
            Self::Run(RunCommand::Restart | RunCommand::RestartWithNewSeed) => Effect::Restarts,
            Self::Sandbox(SandboxCommand::RestartFrom { .. }) => Effect::OfSandbox,
            Self::Sandbox(
                SandboxCommand::OpenWorld(_)
                | SandboxCommand::OpenSurprise
                | SandboxCommand::NewWorld,
            ) => Effect::None,
            Self::Edit(_) => Effect::Edits,
            Self::View(command) => {
                use ViewCommand::*;
                match command {
                    PlaceBoard(_) | Frame(Framing::Fit) => Effect::None,
                    Frame(_) | Pan(_) | Zoom { .. } | Pinch { .. } => Effect::MovesCamera,
                }
            }
            Self::Selection(command) => {
                use SelectionCommand::*;
                match command {
                    Hold(_) | HoldPasted(_) | HoldPiece(_) | Turn(_) | ClearSelection
                    | FillSelection(_) | Cut => Effect::Edits,
                    ColourHeld(_) | OpenHeld | SelectAll => Effect::OfSandbox,
                    Copy | AskForPaste | Paste(_) | CopyText(_) => Effect::None,
                }
            }
            // It brings the sandbox to the board.
            Self::Stencil(StencilCommand::TakePicture(_)) => Effect::None,
            Self::Ground(_) | Self::Stencil(_) | Self::Stamp(_) => Effect::OfSandbox,
            Self::Outcome(_) | Self::Compare(_) | Self::Tool(_) | Self::Revolution(_) => {
                Effect::OfSandbox
            }
            Self::Pane(PaneCommand::Toggle(pane) | PaneCommand::Open(pane))
                if Pane::OF_TOOLS.contains(pane) =>
            {
                Effect::OfSandbox
            }
            Self::Game(_) => Effect::OfGame,
            Self::Level(LevelCommand::StartLevel(_)) | Self::Tides(TidesCommand::NewGame(_)) => {
                Effect::None
            }
            Self::Level(_) => Effect::OfMode(Mode::CAMPAIGN),
            Self::Tides(_) => Effect::OfMode(Mode::TIDES),
            Self::Duel(DuelCommand::SetPlayer(..)) => Effect::None,
            Self::MapDuel(
                MapDuelCommand::Pick(_)
                | MapDuelCommand::FinishGame
                | MapDuelCommand::WatchDecider
                | MapDuelCommand::RetryTurn,
            ) => Effect::OfMode(Mode::MAP_DUEL),
            Self::MapDuel(_) => Effect::None,
            Self::Duel(_) => Effect::OfMode(Mode::DUEL),
            Self::Lab(LabCommand::Open(_)) => Effect::None,
            Self::Lab(_) => Effect::OfMode(Mode::LAB),
            Self::Draft(DraftCommand::MakeLevel) => Effect::OfSandbox,
            // It is also offered on the card of a trial that has been won.
            Self::Draft(DraftCommand::SaveLevel) => Effect::None,
            Self::Draft(_) => Effect::OfMode(Mode::EDITOR),
            // The pointer does nothing until a mode gives it a meaning.
            Self::Pointer(_) => Effect::None,
            Self::File(_)
            | Self::Link(_)
            | Self::Clip(_)
            | Self::Studio(_)
            | Self::Story(_)
            | Self::Chart(_)
            | Self::Shelf(_)
            | Self::Pane(_)
            | Self::Preference(_)
            | Self::Toast(_) => Effect::None,
        }
    }

    /// Whether the player must see the board to make sense of it.
    pub fn needs_board(&self) -> bool {
        match self {
            // Escape takes a tool too.
            Self::Tool(_) => false,
            Self::Playback(PlaybackCommand::TogglePlay)
            | Self::Pointer(PointerCommand::Nudge(_) | PointerCommand::Resize(_))
            | Self::Clip(_) => true,
            _ => !matches!(self.effect(), Effect::None | Effect::OfMode(_)),
        }
    }

    /// Whether it begins or ends an export. The second click of a double click must do neither.
    pub fn is_weighty(&self) -> bool {
        matches!(
            self,
            Self::Clip(
                ClipCommand::ToggleRecording
                    | ClipCommand::SaveLastSeconds
                    | ClipCommand::ExportStretch(_)
                    | ClipCommand::ExportToResult { .. }
            ) | Self::Studio(StudioCommand::Export)
                | Self::File(FileCommand::CancelExport(_))
                | Self::Game(GameCommand::SaveGame)
                | Self::Draft(DraftCommand::SaveLevel)
                | Self::Shelf(ShelfCommand::BackUp)
                | Self::Lab(LabCommand::ExportStudy(super::StudyFile::Handout))
        )
    }
}
