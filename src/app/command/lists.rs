//! Which commands have shortcuts, and which can be asked for by name.

use super::{Command, Draw, Framing, Nudge, Pane, Pressing, Tool, groups::*};
use crate::{
    paint::Spot,
    platform::dialog::Purpose,
    sim::{Cell, Fill, Preset, Probability, Seed, Turn},
};

fn add<Group: Into<Command>>(commands: &mut Vec<Command>, more: impl IntoIterator<Item = Group>) {
    commands.extend(more.into_iter().map(Into::into));
}

impl SelectionCommand {
    /// The ways to fill a selection that a player is offered.
    pub fn fills() -> [Self; 4] {
        let soup = Fill::Soup(Preset::Article.soup(Probability::HALF), Seed::random());
        [
            soup,
            Fill::Recolour(Cell::Blue),
            Fill::Recolour(Cell::Red),
            Fill::Swap,
        ]
        .map(Self::FillSelection)
    }
}

impl Command {
    /// The commands that have shortcuts, in the order of the F1 sheet.
    pub fn with_shortcuts() -> Vec<Self> {
        let here = Spot::default();
        let mut commands = Vec::new();
        let list = &mut commands;
        add(
            list,
            [Pressing::Plain, Pressing::WithShift]
                .map(|pressing| PointerCommand::Press(here, pressing)),
        );
        add(
            list,
            [
                ViewCommand::Zoom {
                    factor: 1.0,
                    at: here,
                },
                ViewCommand::Pan(here),
            ],
        );
        add(list, [1, -1].map(PointerCommand::Resize));
        add(list, [PlaybackCommand::TogglePlay, PlaybackCommand::Step]);
        add(
            list,
            [
                HistoryCommand::StepBack,
                HistoryCommand::GoToStart,
                HistoryCommand::GoToEnd,
            ],
        );
        add(list, [PlaybackCommand::Faster, PlaybackCommand::Slower]);
        add(list, [RunCommand::Restart, RunCommand::RestartWithNewSeed]);
        add(list, [HistoryCommand::Undo, HistoryCommand::Redo]);
        add(list, Tool::WITH_KEYS.map(ToolCommand::Choose));
        add(
            list,
            [Pane::Palette, Pane::Stencil].map(PaneCommand::Toggle),
        );
        add(list, [SandboxCommand::NewWorld]);
        add(
            list,
            [Pane::Library, Pane::Gallery, Pane::Shelf, Pane::Search].map(PaneCommand::Toggle),
        );
        add(list, [PaneCommand::Escape]);
        add(
            list,
            [Nudge::Left, Nudge::Right, Nudge::Up, Nudge::Down].map(PointerCommand::Nudge),
        );
        add(
            list,
            [PointerCommand::Steer(here), PointerCommand::StrikeAtAim],
        );
        add(
            list,
            [Turn::Clockwise, Turn::LeftRight, Turn::UpDown].map(SelectionCommand::Turn),
        );
        add(
            list,
            [
                SelectionCommand::SelectAll,
                SelectionCommand::ClearSelection,
            ],
        );
        add(list, [SelectionCommand::Copy, SelectionCommand::Cut]);
        add(list, [SelectionCommand::Paste(String::new())]);
        add(
            list,
            [Purpose::Open, Purpose::Save].map(FileCommand::ChooseFile),
        );
        add(list, [LinkCommand::Share]);
        add(list, [CompareCommand::ToggleComparison]);
        add(list, [PaneCommand::Toggle(Pane::Studio)]);
        add(
            list,
            [
                ClipCommand::ToggleRecording,
                ClipCommand::SaveLastSeconds,
                ClipCommand::SavePicture,
            ],
        );
        add(list, [PreferenceCommand::ToggleMute]);
        add(list, [ViewCommand::Frame(Framing::Fit)]);
        add(
            list,
            [
                PaneCommand::ToggleFullScreen,
                PaneCommand::Toggle(Pane::Overlay),
            ],
        );
        add(
            list,
            [
                PaneCommand::LargerOverlay,
                PaneCommand::SmallerOverlay,
                PaneCommand::UsualOverlay,
            ],
        );
        add(list, [Pane::Keys, Pane::Timings].map(PaneCommand::Toggle));
        commands
    }

    /// Those that need no pointer or value to go with them. The search shows the ones that are allowed now.
    pub fn searchable() -> Vec<Self> {
        let mut commands = Vec::new();
        let list = &mut commands;
        add(list, [Pane::Gallery, Pane::Shelf].map(PaneCommand::Toggle));
        add(list, [SandboxCommand::OpenSurprise]);
        add(list, [TidesCommand::NewGame(Draw::Daily)]);
        let stands_alone = |command: &Self| {
            !matches!(
                command,
                Self::Pointer(_)
                    | Self::View(ViewCommand::Zoom { .. } | ViewCommand::Pan(_))
                    | Self::Selection(SelectionCommand::Paste(_))
                    | Self::Pane(
                        PaneCommand::Escape
                            | PaneCommand::Toggle(Pane::Gallery | Pane::Shelf | Pane::Search)
                    )
            )
        };
        add(
            list,
            Self::with_shortcuts().into_iter().filter(stands_alone),
        );
        add(list, [LinkCommand::OfferWays]);
        add(list, [SelectionCommand::AskForPaste]);
        add(list, SelectionCommand::fills());
        add(list, [1, -1].map(PointerCommand::Resize));
        add(list, [ViewCommand::Frame(Framing::Follow)]);
        add(
            list,
            [
                ShelfCommand::Resume,
                ShelfCommand::LeaveSharedRun,
                ShelfCommand::BackUp,
            ],
        );
        add(list, [Pane::Help, Pane::Story].map(PaneCommand::Toggle));
        add(
            list,
            [
                DraftCommand::MakeLevel,
                DraftCommand::TryLevel,
                DraftCommand::SaveLevel,
            ],
        );
        add(list, [RevolutionCommand::Add]);
        add(list, [StampCommand::KeepSelection]);
        add(
            list,
            [GroundCommand::ClearGround, GroundCommand::ToggleConfinement],
        );
        add(
            list,
            [
                EditCommand::ClearBoard,
                EditCommand::UseClassicSettings(None),
            ],
        );
        add(list, [OutcomeCommand::TogglePauseWhenSettled]);
        add(list, [GameCommand::TakeBackMove, GameCommand::SaveGame]);
        add(
            list,
            [
                TidesCommand::NewGame(Draw::Random),
                TidesCommand::ExportHighlight,
                TidesCommand::CopyResult,
            ],
        );
        add(list, [LevelCommand::ToggleHint]);
        add(
            list,
            [Opponent::AtHand, Opponent::ByLink].map(|opponent| {
                MapDuelCommand::NewMatch(&crate::game::map_duel::Map::all()[0], opponent)
            }),
        );
        add(list, [LabCommand::AskOwn]);
        commands
    }
}
