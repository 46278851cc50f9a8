//! Everything that a player can ask for. Panels, keys and the pointer send these, and change nothing themselves.

mod help;
mod search;
mod shortcut;
mod studio;
mod terms;

use std::{ops::Range, path::PathBuf, sync::Arc};

use bevy::prelude::Event;
pub use shortcut::{Keys, Shortcut};
pub use studio::{Lane, Picked, StudioCommand};
pub use terms::{
    BoardPlace, ChartView, Draw, Framing, Nudge, Pane, Pressing, Region, Rising, Showing,
    StudyFile, StudyPlan, Tool, ToolOptions, ZoneOf,
};

use super::{mode::Mode, preferences::Preferences};
use crate::{
    formats::PatternFile,
    game::{
        Skill,
        authoring::Draft,
        duel::{Moves, Side},
        tides::Pace,
    },
    history::Comparison,
    lab::Row,
    link::Code,
    paint::Spot,
    platform::dialog::Purpose,
    scenario::{Scenario, worlds},
    sim::{Action, Cell, Fill, Point, Rule, Seed, Settings, Start, Turn},
};

/// `help` says what each one does, and has its label and shortcut.
#[derive(Event, Clone)]
pub enum Command {
    // Time.
    TogglePlay,
    Play,
    Pause,
    Step,
    StepBack,
    GoToStart,
    GoToEnd,
    Seek(u64),
    Faster,
    Slower,
    SetSpeed(f64),
    TogglePauseWhenSettled,
    Undo,
    Redo,
    EndGesture,

    // The run.
    Restart,
    RestartWithNewSeed,
    RestartFrom {
        seed: Option<Seed>,
        start: Option<Start>,
    },
    Open(Arc<Scenario>),
    OpenWorld(&'static worlds::Entry),
    OpenSurprise,
    Act(Action),
    ClearBoard,
    ChangeSettings(Settings),
    PickRule(Rule),
    UseClassicSettings(Option<Rule>),
    Compare(Option<Comparison>),
    ToggleComparison,

    // The board and the pointer.
    PlaceBoard(BoardPlace),
    Frame(Framing),
    /// By so many pixels.
    Pan(Spot),
    Zoom {
        factor: f64,
        at: Spot,
    },
    /// The board stays under two fingers, so it does not glide.
    Pinch {
        factor: f64,
        at: Spot,
        by: Spot,
    },
    Hover(Option<Spot>),
    Press(Spot, Pressing),
    MoveTo(Point),
    Release,
    Nudge(Nudge),
    /// Moves a game's aim by so many cells.
    Steer(Spot),
    StrikeAtAim,
    /// The strength or the brush, by notches of a wheel.
    Resize(i32),

    // Tools.
    Choose(Tool),
    SetToolOptions(ToolOptions),
    AddRevolution,
    PickRevolution(usize),
    RemoveRevolution(usize),
    Hold(Box<PatternFile>),
    ColourHeld(Cell),
    OpenHeld,
    Turn(Turn),
    SelectAll,
    ClearSelection,
    FillSelection(Fill),
    Copy,
    Cut,
    Paste(String),

    // Files and clips.
    ChooseFile(Purpose),
    /// With none, the player has cancelled.
    FileChosen(Purpose, Option<PathBuf>),
    Resume,
    CopyText(String),
    Share,
    OpenLink(Code),
    StopOpeningLink,
    LeaveSharedRun,
    /// From an article's frame.
    OpenInFull,
    ToggleRecording,
    SaveLastSeconds,
    SavePicture,
    /// With its clip trimmed to these generations.
    OpenStudioOn(Range<u64>),
    Studio(StudioCommand),
    ExportStretch(Range<u64>),
    /// From the start to a generation, and then a rest on the result.
    ExportGame {
        end: u64,
        caption: Option<String>,
    },
    CancelExport(PathBuf),
    OpenFile(PathBuf),
    OpenFolderOf(PathBuf),
    SetChart(ChartView),
    ExportMeasures(Range<u64>),
    ExportChart(Range<u64>),

    // Modes.
    SwitchTo(Mode),
    StartLevel(usize),
    SetStrength(u32),
    ToggleHint,
    TakeBackMove,
    ExportWin,
    CloseResult,
    MakeLevel,
    OpenDraft(Arc<Draft>),
    EditDraft(Box<Draft>),
    /// Which zone the next drag on the board draws.
    DrawZone(ZoneOf),
    TryLevel,
    PlayDraft(Arc<Scenario>),
    SaveLevel,
    NewMatch,
    ReturnToMatch(Moves),
    SetPlayer(Side, Option<Skill>),
    WatchAgain,
    SaveMatch,
    NewGame(Draw),
    ReturnToGame(Arc<Scenario>),
    SetPace(Pace),
    /// The boon at this place among those on offer.
    TakeOffer(usize),
    ExportHighlight,
    CopyResult,
    SaveGame,
    PlanStudy(StudyPlan),
    StartStudy,
    CancelStudy,
    LoadRun(Row),
    ExportStudy(StudyFile),

    // The window.
    Toggle(Pane),
    Close(Pane),
    SkipLessons,
    Escape,
    ToggleMute,
    LoseFocus,
    ToggleFullScreen,
    LargerOverlay,
    SmallerOverlay,
    UsualOverlay,
    SetPreferences(Preferences),
    /// What was typed is not understood.
    Complain(String),
    Dismiss(u64),
}

/// What a command does to the run, which is what a mode's rules are about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It changes cells, settings or revolutions, or takes up a tool that would.
    Edits,
    Rewinds,
    Undoes,
    Restarts,
    None,
}

impl Command {
    pub fn effect(&self) -> Effect {
        use Command::*;
        match self {
            Act(_)
            | ClearBoard
            | ChangeSettings(_)
            | UseClassicSettings(_)
            | RestartFrom { .. } => Effect::Edits,
            Choose(_) | AddRevolution | RemoveRevolution(_) | Hold(_) | Turn(_) => Effect::Edits,
            SelectAll | ClearSelection | FillSelection(_) | Cut => Effect::Edits,
            StepBack | GoToStart | GoToEnd | Seek(_) => Effect::Rewinds,
            Undo | Redo => Effect::Undoes,
            Restart | RestartWithNewSeed => Effect::Restarts,
            _ => Effect::None,
        }
    }
}
