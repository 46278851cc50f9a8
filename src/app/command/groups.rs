//! The commands, in groups. Each group has one handler, which matches all of it.

use std::{ops::Range, path::PathBuf, sync::Arc};

use bevy::prelude::Event;

use super::{
    Cutting, Ink,
    terms::{
        BoardPlace, ChartView, Draw, Framing, Handout, Lane, Nudge, Pane, Picked, Pressing,
        StudyFile, StudyPlan, Tool, ToolOptions, ZoneOf,
    },
};
use crate::{
    app::{mode::Mode, preferences::Preferences},
    formats::PatternFile,
    game::{
        Side, Skill,
        authoring::Draft,
        map_duel::{Map, Record},
        tides::{Calling, MapKind, Pace},
    },
    history::{Comparison, Direction},
    lab::{Experiment, Question, Row},
    link::Code,
    paint::Spot,
    platform::dialog::Purpose,
    scenario::{Piece, Scenario, worlds},
    shelf::{RunId, backup::Backup},
    sim::{Action, Cell, Fill, Ground, GroundName, Point, Rule, Seed, Settings, Start, Turn},
    sound::Music,
    stencil::{Bitmap, Stencil},
    story::{Move, Story},
    video::{self, Template},
};

/// Playing, pausing and speed.
#[derive(Event, Clone)]
pub enum PlaybackCommand {
    TogglePlay,
    Play,
    Pause,
    Step,
    Faster,
    Slower,
    SetSpeed(f64),
    /// The player has turned to something else, so a level or a game in real time pauses.
    LookAway,
}

/// The watch for a world that settles.
#[derive(Event, Clone)]
pub enum OutcomeCommand {
    TogglePauseWhenSettled,
}

/// Moving along the timeline, and undo.
#[derive(Event, Clone)]
pub enum HistoryCommand {
    StepBack,
    GoToStart,
    GoToEnd,
    Seek(u64),
    Undo,
    Redo,
    /// The next action begins a new step of undo.
    EndGesture,
}

/// Which run has the board. Every mode answers these in its own way.
#[derive(Event, Clone)]
pub enum RunCommand {
    SwitchTo(Mode),
    Open(Arc<Scenario>),
    Restart,
    RestartWithNewSeed,
}

/// Other worlds for the sandbox.
#[derive(Event, Clone)]
pub enum SandboxCommand {
    RestartFrom {
        seed: Option<Seed>,
        start: Option<Start>,
    },
    OpenWorld(&'static worlds::Entry),
    OpenSurprise,
    /// A blank world that fills the screen, with a brush in hand.
    NewWorld,
}

/// Changes to the cells and the settings.
#[derive(Event, Clone)]
pub enum EditCommand {
    Act(Action),
    ClearBoard,
    ChangeSettings(Settings),
    PickRule(Rule),
    UseClassicSettings(Option<Rule>),
}

/// The same run under several settings, side by side.
#[derive(Event, Clone)]
pub enum CompareCommand {
    Compare(Option<Comparison>),
    ToggleComparison,
}

/// The board's place in the window, and its camera.
#[derive(Event, Clone)]
pub enum ViewCommand {
    PlaceBoard(BoardPlace),
    Frame(Framing),
    /// Moves the view by so many pixels.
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
}

/// What the pointer and the keys do on the board. The mode in charge listens, and gives each its meaning.
#[derive(Event, Clone)]
pub enum PointerCommand {
    Hover(Option<Spot>),
    Press(Spot, Pressing),
    MoveTo(Point),
    Release,
    Nudge(Nudge),
    /// Moves a game's aim by so many cells.
    Steer(Spot),
    StrikeAtAim,
    /// Changes the strength or the brush, by notches of a wheel.
    Resize(i32),
}

/// The tool in hand.
#[derive(Event, Clone)]
pub enum ToolCommand {
    Choose(Tool),
    SetToolOptions(ToolOptions),
    /// It also takes a drawing tool, if none is in hand.
    Pick(Ink),
}

/// The grounds of the world on the board.
#[derive(Event, Clone)]
pub enum GroundCommand {
    /// Adds a ground of the player's own, named after another ground or a world, and takes it in hand.
    Adopt {
        after: GroundName,
        ground: Ground,
    },
    ClearGround,
    /// Changes the world's own rule to one under which nothing lives, or back.
    ToggleConfinement,
}

/// The words or the picture that is about to be laid.
#[derive(Event, Clone)]
pub enum StencilCommand {
    Write(String),
    TakePicture(Arc<Stencil>),
    SetCutting(Cutting),
    LayInMiddle,
}

/// The player's own stamps.
#[derive(Event, Clone)]
pub enum StampCommand {
    KeepSelection,
    Keep(Arc<Piece>),
    Remove(Arc<Piece>),
}

/// The list of revolutions.
#[derive(Event, Clone)]
pub enum RevolutionCommand {
    Add,
    Pick(usize),
    Remove(usize),
    StopWalking(usize),
}

/// The selection, the clipboard, and the pattern that is held for stamping.
#[derive(Event, Clone)]
pub enum SelectionCommand {
    Hold(Box<PatternFile>),
    HoldPasted(Box<PatternFile>),
    /// Cells with their ground.
    HoldPiece(Arc<Piece>),
    ColourHeld(Cell),
    OpenHeld,
    Turn(Turn),
    SelectAll,
    ClearSelection,
    FillSelection(Fill),
    Copy,
    Cut,
    /// Reads the clipboard, for a player who has no keys.
    AskForPaste,
    Paste(String),
    CopyText(String),
}

/// Opening and writing files.
#[derive(Event, Clone)]
pub enum FileCommand {
    ChooseFile(Purpose),
    /// With no path, the player has cancelled.
    FileChosen(Purpose, Option<PathBuf>),
    CancelExport(PathBuf),
    OpenFile(PathBuf),
    OpenFolderOf(PathBuf),
}

/// Sharing, and opening what was shared.
#[derive(Event, Clone)]
pub enum LinkCommand {
    /// Copies a link.
    Share,
    /// Opens the sheet with every way to share.
    OfferWays,
    Copy(Handout),
    /// Hands the link to the system's own share sheet.
    SendLink,
    /// Hands a finished file to it.
    SendFile(PathBuf),
    /// Writes what a link would hold, for when that is too long.
    ShareAsFile,
    OpenLink(Code),
    StopOpeningLink,
    /// Leaves an article's frame for the whole game.
    OpenInFull,
}

/// Clips and pictures.
#[derive(Event, Clone)]
pub enum ClipCommand {
    ToggleRecording,
    SaveLastSeconds,
    SavePicture,
    ExportStretch(Range<u64>),
    /// A clip from the start to a generation, which then rests on the result.
    ExportToResult {
        end: u64,
        caption: Option<String>,
    },
}

/// The live chart.
#[derive(Event, Clone)]
pub enum ChartCommand {
    SetChart(ChartView),
    ExportMeasures(Range<u64>),
    ExportChart(Range<u64>),
}

/// The runs that are kept.
#[derive(Event, Clone)]
pub enum ShelfCommand {
    OpenRun(RunId),
    /// Opens a mode's latest run, or begins a new one if that fails.
    GoOn(Mode, RunId),
    /// Opens the latest run with this title, if there is one, and then sends a command.
    OpenTitled {
        title: String,
        then: Box<super::Command>,
    },
    /// Opens the latest run that is not on the board.
    Resume,
    /// Opens the latest world that did not come by a link.
    LeaveSharedRun,
    RenameRun(RunId, String),
    CopyRun(RunId),
    ShareRun(RunId),
    DownloadRun(RunId),
    DeleteRun(RunId),
    UndoDeletion,
    BackUp,
    Restore(Arc<Backup>),
    /// These cards are in view.
    LoadPictures(Vec<RunId>),
}

/// What every game offers.
#[derive(Event, Clone)]
pub enum GameCommand {
    TakeBackMove,
    WatchAgain,
    CloseResult,
    SaveGame,
    ExportGame,
}

/// The campaign.
#[derive(Event, Clone)]
pub enum LevelCommand {
    StartLevel(usize),
    SetStrength(u32),
    /// Takes the lines with this place among the level's in hand, or else its strikes.
    TakeInHand(Option<usize>),
    ToggleHint,
    SkipToEnd,
}

/// Making a level.
#[derive(Event, Clone)]
pub enum DraftCommand {
    MakeLevel,
    EditDraft(Box<Draft>),
    /// Says which zone the next drag on the board draws.
    DrawZone(ZoneOf),
    TryLevel,
    SaveLevel,
}

/// The duel.
#[derive(Event, Clone)]
pub enum DuelCommand {
    NewMatch,
    /// With no skill, a person plays that side.
    SetPlayer(Side, Option<Skill>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// The computer, or a person at the same screen.
    AtHand,
    ByLink,
}

/// The duel on a map.
#[derive(Event, Clone)]
pub enum MapDuelCommand {
    NewMatch(&'static Map, Opponent),
    /// The card with this place in the hand.
    Pick(usize),
    PlayDaily,
    /// Has the computer make the moves that are left in a game whose winner is sure.
    FinishGame,
    WatchDecider,
    /// Takes a lost game back to the turn of its better move.
    RetryTurn,
    /// A link has come. The player's copy of its match is looked for.
    Receive(Arc<Record>),
    /// That has been done.
    TakeIn(Arc<Record>),
}

/// Tides.
#[derive(Event, Clone)]
pub enum TidesCommand {
    NewGame(Draw),
    SetPace(Pace),
    /// Takes the boon, or builds the work, at this place among those on offer.
    TakeOffer(usize),
    /// Begins again with this calling, or with none.
    Follow(Option<Calling>),
    /// Begins again on a map of this kind.
    ChooseMap(MapKind),
    /// Ends a game that has been won.
    Retire,
    /// Plays the finished game on the board again, against its ghost.
    Race,
    ExportHighlight,
    CopyResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabPage {
    Questions,
    Study,
}

/// The lab's sweeps.
#[derive(Event, Clone)]
pub enum LabCommand {
    Show(LabPage),
    Ask(&'static Question),
    /// Sweeps the world that is on the board.
    AskOwn,
    /// Runs the sweep of a link or a file.
    Open(Arc<Experiment>),
    PlanStudy(StudyPlan),
    /// Runs the plan on the open study's world, with new seeds.
    StartStudy,
    ResumeStudy,
    CancelStudy,
    LoadRun(Row),
    ExportStudy(StudyFile),
}

/// The parts of the overlay, and its size.
#[derive(Event, Clone)]
pub enum PaneCommand {
    Toggle(Pane),
    Open(Pane),
    Close(Pane),
    Escape,
    /// Opens the studio with its clip trimmed to these generations.
    OpenStudioOn(Range<u64>),
    ToggleFullScreen,
    LargerOverlay,
    SmallerOverlay,
    UsualOverlay,
}

/// What is remembered of the player's choices.
#[derive(Event, Clone)]
pub enum PreferenceCommand {
    SetPreferences(Preferences),
    ToggleMute,
    SkipLessons,
}

/// Messages.
#[derive(Event, Clone)]
pub enum ToastCommand {
    /// What was typed is not understood.
    Complain(String),
    Dismiss(u64),
}

/// What the studio shows beside its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StudioPage {
    Templates,
    /// What one template asks for.
    Brief(Template),
    Timeline,
}

/// All that a player tells a template.
#[derive(Clone)]
pub struct Order {
    pub template: Template,
    /// A battle's two names, the words to reveal, or else a title.
    pub line: String,
    pub stage: video::Stage,
    pub compare: Option<Comparison>,
}

/// The maker's own music.
#[derive(Clone)]
pub struct Song {
    pub name: String,
    pub music: Music,
}

/// The clip that is being shaped.
#[derive(Event, Clone)]
pub enum StudioCommand {
    /// Until `EndEdit`, all edits are one step of undo.
    Edit(Box<Direction>),
    EndEdit,
    Undo,
    Redo,
    TogglePlay,
    /// To this second of the clip.
    Scrub(f64),
    /// By so many frames.
    Nudge(i64),
    Pick(Option<Picked>),
    /// At the playhead.
    Add(Lane),
    RemovePicked,
    Direct,
    Show(StudioPage),
    MakeFromTemplate(Order),
    /// A picture to reveal, or else a logo.
    TakePicture(Arc<Bitmap>),
    TakeMusic(Option<Song>),
    Export,
}

/// The story that is being read.
#[derive(Event, Clone)]
pub enum StoryCommand {
    Open(Arc<Story>),
    NextPage,
    PreviousPage,
    FirstPage,
    Make(Move),
    CopyLink,
}
