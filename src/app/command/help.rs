//! The label, tooltip and shortcuts of every command. Menus, buttons, keys and the F1 sheet all read them here.
//!
//! A command that carries what was typed, dragged or chosen has no help, since its control is labelled by that.

use bevy_egui::egui::Key;

use super::{
    Draw, Framing, Handout, Keys, Lane, Nudge, Pane, Pressing, Shortcut, StudyFile, Tool, groups::*,
};
use crate::{
    game::tides::Pace,
    history::Role,
    platform::dialog::Purpose,
    sim::{Cell, Fill, Turn},
    story::Move,
};

#[derive(Default)]
pub struct Help {
    pub label: &'static str,
    pub tooltip: &'static str,
    /// The first is the one that is shown.
    pub shortcuts: Vec<Shortcut>,
}

fn help(label: &'static str, tooltip: &'static str) -> Help {
    Help {
        label,
        tooltip,
        shortcuts: Vec::new(),
    }
}

impl Help {
    fn with(mut self, shortcut: Shortcut) -> Self {
        self.shortcuts.push(shortcut);
        self
    }

    fn key(self, key: Key) -> Self {
        self.with(Shortcut::Once(Keys::plain(key)))
    }

    fn chord(self, keys: Keys) -> Self {
        self.with(Shortcut::Once(keys))
    }

    fn held(self, keys: Keys) -> Self {
        self.with(Shortcut::Repeating(keys))
    }

    fn pointer(self, gesture: &'static str) -> Self {
        self.with(Shortcut::Pointer(gesture))
    }
}

fn clipboard(key: Key) -> Shortcut {
    Shortcut::Clipboard(Keys::command(key))
}

impl PlaybackCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::TogglePlay => help("Play or pause", "Play or pause")
                .key(Key::Space)
                .key(Key::Enter),
            Self::Play => help("Play", "Let the world run"),
            Self::Pause => help("Pause", "Stop the world"),
            Self::Step => help("Step", "One generation forward").held(Keys::plain(Key::ArrowRight)),
            Self::Faster => help(
                "Faster",
                "More generations a second. With no polarization, it goes on in powers of two.",
            )
            .held(Keys::plain(Key::Plus))
            .held(Keys::plain(Key::Equals)),
            Self::Slower => {
                help("Slower", "Fewer generations a second").held(Keys::plain(Key::Minus))
            }
            Self::SetSpeed(_) => help("Speed", "Generations a second"),
            Self::LookAway => Help::default(),
        }
    }
}

impl OutcomeCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::TogglePauseWhenSettled => help(
                "Pause when it settles",
                "Pauses when the world is extinct, still, periodic or steady. On a large board, that slows play.",
            ),
        }
    }
}

impl HistoryCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::StepBack => help("Back", "One generation back").held(Keys::plain(Key::ArrowLeft)),
            Self::GoToStart => help("To the start", "To the start of the timeline").key(Key::Home),
            Self::GoToEnd => help("To the end", "To the end of the timeline").key(Key::End),
            Self::Seek(_) => help(
                "Timeline",
                "Click or drag to rewind. Shift and drag takes a stretch to the studio.",
            ),
            Self::Undo => help("Undo", "Take back the last change").held(Keys::command(Key::Z)),
            Self::Redo => help("Redo", "Make the change again")
                .held(Keys::command(Key::Y))
                .held(Keys {
                    shift: true,
                    ..Keys::command(Key::Z)
                }),
            Self::EndGesture => Help::default(),
        }
    }
}

impl RunCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::RestartWithNewSeed => {
                help("New seed", "From the start, with a new seed").chord(Keys::shift(Key::R))
            }
            Self::SwitchTo(mode) => help(mode.label, mode.tooltip),
            Self::Restart => help(
                "Restart",
                "Back to the start, or to what you drew, with the settings as they are now",
            )
            .key(Key::R),
            Self::Open(..) => Help::default(),
        }
    }
}

impl SandboxCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::RestartFrom { start: None, .. } => help(
                "Seed",
                "All chance follows from this number. Changing it restarts.",
            ),
            Self::RestartFrom { seed: Some(_), .. } => {
                help("Start from a soup", "Random cells, and a new seed")
            }
            Self::RestartFrom { .. } => {
                help("Start empty", "No cells, with the settings as they are now")
            }
            Self::OpenWorld(world) => help(world.title(), world.description()),
            Self::NewWorld => help(
                "New",
                "A blank world to draw in. This one stays in My worlds.",
            )
            .key(Key::N),
            Self::OpenSurprise => help("Surprise me", "A random rule, random revolutions"),
        }
    }
}

impl EditCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::ClearBoard => help("Clear the board", "Kill every cell. The ground stays."),
            Self::UseClassicSettings(_) => help(
                "Use classic settings",
                "No polarization, persuasion or revolutions. Those tear the classic patterns apart.",
            ),
            Self::Act(..) | Self::ChangeSettings(..) | Self::PickRule(..) => Help::default(),
        }
    }
}

impl CompareCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::ToggleComparison => help(
                "Compare side by side",
                "The same seed and the same moves, under several values of a setting",
            )
            .key(Key::C),
            Self::Compare(..) => Help::default(),
        }
    }
}

impl ViewCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::Frame(Framing::Fit) => help("Fit the board", "Show all of the board").key(Key::F),
            Self::Frame(Framing::Follow) => {
                help("Follow the live cells", "Keep them in view as they move")
            }
            Self::Pan(_) => help("Pan", "Move the view").pointer("Right or middle drag"),
            Self::Zoom { .. } => help("Zoom", "Zoom at the pointer").pointer("Wheel"),
            Self::Pinch { .. } => help("Pinch", "Zoom and pan with two fingers"),
            Self::PlaceBoard(..) | Self::Frame(..) => Help::default(),
        }
    }
}

impl PointerCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::Press(_, Pressing::Plain) => {
                help("Board", "Use the tool, or pick a revolution by its centre")
                    .pointer("Click, drag")
            }
            Self::Press(_, Pressing::WithShift) => {
                help("Add", "Add another revolution").pointer("Shift+click")
            }
            Self::Nudge(nudge) => nudge_help(*nudge),
            Self::StrikeAtAim => help(
                "Strike",
                "In a game, strike at the aim. In Tides, Enter alone does",
            )
            .chord(Keys::shift(Key::Enter)),
            Self::Resize(1..) => help("Larger", "More strength, or a larger brush")
                .held(Keys::plain(Key::CloseBracket))
                .pointer("Shift+wheel"),
            Self::Resize(_) => help("Smaller", "Less strength, or a smaller brush")
                .held(Keys::plain(Key::OpenBracket)),
            Self::Steer(_) => help("Aim", "In Tides, move the aim").pointer("Arrows, WASD"),
            Self::Hover(..) | Self::MoveTo(..) | Self::Release => Help::default(),
        }
    }
}

impl ToolCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::Choose(tool) => tool_help(*tool),
            Self::SetToolOptions(..) | Self::Pick(_) => Help::default(),
        }
    }
}

impl GroundCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::ClearGround => help(
                "Clear the ground",
                "Take away all the ground. The cells stay.",
            ),
            Self::ToggleConfinement => help(
                "Life only on ground",
                "Cells die where no ground is laid, so that shapes stay clean",
            ),
            Self::Adopt { .. } => Help::default(),
        }
    }
}

impl StencilCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::LayInMiddle => help("Lay it", "Lay it in the middle of the view"),
            Self::Write(_) | Self::TakePicture(_) | Self::SetCutting(_) => Help::default(),
        }
    }
}

impl StampCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::KeepSelection => help(
                "Keep as my stamp",
                "Keep the selected cells and ground in Patterns, for any world",
            ),
            Self::Keep(_) => help("Keep it after all", "Put the stamp back"),
            Self::Remove(_) => help(
                "Remove this stamp",
                "Take the stamp in your hand out of Patterns",
            ),
        }
    }
}

impl RevolutionCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::Add => help(
                "Add a revolution",
                "Puts another ring on the board. Shift and a click does too.",
            ),
            Self::Pick(_) => help("Pick", "Pick it: clicks then move this one"),
            Self::StopWalking(_) => help("Stop walking", "Leave the revolution where it is now"),
            Self::Remove(_) => help("Remove", "Take this revolution off the board"),
        }
    }
}

impl SelectionCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::ColourHeld(Cell::Red) => help("Red", "Stamp it in red"),
            Self::ColourHeld(_) => help("Blue", "Stamp it in blue"),
            Self::OpenHeld => help(
                "Open alone",
                "Open the pattern in a world of its own, under its own rule",
            ),
            Self::Turn(Turn::Clockwise) => {
                help("Rotate", "Turn the stamp or selection clockwise").key(Key::T)
            }
            Self::Turn(Turn::LeftRight) => help("Mirror", "Swap its left and right").key(Key::M),
            Self::Turn(Turn::UpDown) => {
                help("Flip", "Swap its top and bottom").chord(Keys::shift(Key::M))
            }
            Self::SelectAll => {
                help("Select all", "Select the whole board").chord(Keys::command(Key::A))
            }
            Self::ClearSelection => help("Clear", "Take away the selected cells and ground")
                .key(Key::Delete)
                .key(Key::Backspace),
            Self::FillSelection(Fill::Soup(..)) => {
                help("Fill with soup", "Random cells of both sides")
            }
            Self::FillSelection(Fill::Recolour(Cell::Red)) => {
                help("Turn red", "Colour the selected cells red")
            }
            Self::FillSelection(Fill::Recolour(_)) => {
                help("Turn blue", "Colour the selected cells blue")
            }
            Self::FillSelection(Fill::Swap) => {
                help("Swap sides", "The selected cells all change sides")
            }
            Self::FillSelection(Fill::Solid(_)) => {
                help("Fill", "Give the whole selection one state")
            }
            Self::Copy => help("Copy as RLE", "Copy the selection, or the whole board")
                .with(clipboard(Key::C)),
            Self::Cut => help("Cut", "Copy the selection, and clear it").with(clipboard(Key::X)),
            Self::AskForPaste | Self::Paste(_) => {
                help("Paste", "Paste a pattern, a scenario, a link or a picture")
                    .with(clipboard(Key::V))
            }
            Self::CopyText(_) => help("Copy path", "Put it on the clipboard"),
            Self::Hold(..) | Self::HoldPasted(..) | Self::HoldPiece(_) => Help::default(),
        }
    }
}

impl FileCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::ChooseFile(Purpose::Open) => {
                help("Open…", "Open a pattern, a scenario or a picture")
                    .chord(Keys::command(Key::O))
            }
            Self::ChooseFile(Purpose::Save) => {
                help("Save or export as…", "Save the run, a pattern or a picture")
                    .chord(Keys::command(Key::S))
            }
            Self::OpenFile(_) => help("Open", "Open it in the system's own program"),
            Self::OpenFolderOf(_) => help("Folder", "Show the folder that it is in"),
            Self::CancelExport(_) => help("Cancel", "Stop the export, and keep nothing of it"),
            Self::FileChosen(..) => Help::default(),
        }
    }
}

impl LinkCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::Share => help("Copy a link", "Copy a link that opens this very moment")
                .chord(Keys::command(Key::I)),
            Self::OfferWays => help(
                "Share",
                "A link to this very moment, its QR code, and the code to embed it",
            ),
            Self::Copy(Handout::Link) => help("Copy the link", "To paste into a message"),
            Self::Copy(Handout::Embed) => {
                help("Copy the embed code", "An iframe, to paste into a web page")
            }
            Self::SendLink => help("Send…", "Choose an app to send the link with"),
            Self::SendFile(_) => help("Send…", "Choose an app to send the file with"),
            Self::OpenLink(_) => help("Open a link", "Replay what was shared"),
            Self::StopOpeningLink => help("Stop", "Leave the link unopened"),
            Self::OpenInFull => help(
                "Open in full",
                "This moment in the whole game, in a new tab",
            ),
            Self::ShareAsFile => help(
                "Send a file instead",
                "A file that opens as the link would have",
            ),
        }
    }
}

impl ClipCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::ToggleRecording => help("Record", "Record what you see, as a video").key(Key::F9),
            Self::SaveLastSeconds => help(
                "Save the last 10 seconds",
                "A clip of the last 10 seconds, as you saw them",
            )
            .key(Key::F10),
            Self::SavePicture => help("Save a picture", "A picture of what you see").key(Key::F12),
            Self::ExportStretch(_) => help(
                "Export this stretch",
                "A clip of these generations, at the current speed",
            ),
            Self::ExportToResult { .. } => Help::default(),
        }
    }
}

impl ChartCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::ExportMeasures(_) => help(
                "Every measure, as CSV",
                "A row for each generation on the chart",
            ),
            Self::ExportChart(_) => help("This chart, as PNG", "A picture of the chart"),
            Self::SetChart(..) => Help::default(),
        }
    }
}

impl ShelfCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::OpenTitled { .. } => Help::default(),
            Self::OpenRun(_) => help("Open it", "Go on where it was left"),
            Self::Resume => help(
                "Open the last run",
                "Go on with the run that you changed last",
            ),
            Self::LeaveSharedRun => help("Back to my own run", "Leave the run that came by a link"),
            Self::RenameRun(..) => help("Rename", "Give it a name of your own"),
            Self::CopyRun(_) => help(
                "Make a copy",
                "A second one, to change while this one stays as it is",
            ),
            Self::ShareRun(_) => help("Share it", "A link that opens it as it was left"),
            Self::DownloadRun(_) => help("Download", "Write it to a file of its own"),
            Self::DeleteRun(_) => help("Delete", "Take it off the shelf"),
            Self::UndoDeletion => help("Undo the deletion", "Put it back on the shelf"),
            Self::BackUp => help(
                "Back up everything",
                "One file with all your worlds, stars, best scores, stamps and preferences",
            ),
            Self::GoOn(..) | Self::Restore(..) | Self::LoadPictures(..) => Help::default(),
        }
    }
}

impl GameCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::CloseResult => help("Close", "Look at the board"),
            Self::WatchAgain => help("Watch it again", "Play the game back from its start"),
            Self::TakeBackMove => help("Take back a move", "Go back to before your last move"),
            Self::SaveGame => help("Save the game", "A save that replays it"),
            Self::ExportGame => help("Export a clip", "A clip of the whole game"),
        }
    }
}

impl LevelCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::StartLevel(_) => help("Next level", "Play it"),
            Self::SetStrength(_) => help("Strength", "The radius of the next strike"),
            Self::TakeInHand(None) => help("Strike", "Click the board to strike"),
            Self::TakeInHand(Some(_)) => help("Line", "Drag on the board to draw it"),
            Self::SkipToEnd => help("Skip", "Make no more moves, and see the result now"),
            Self::ToggleHint => help("Hint", "A push in the right direction"),
        }
    }
}

impl DraftCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::MakeLevel => help(
                "Make a level from this",
                "Give this board goals and a budget, for others to play",
            ),
            Self::DrawZone(_) => help("Draw", "Then drag on the board"),
            Self::TryLevel => help("Try it", "Win it once, and it can be saved"),
            Self::SaveLevel => help("Save the level", "A file that anyone can open and play"),
            Self::EditDraft(..) => Help::default(),
        }
    }
}

impl DuelCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::NewMatch => help("New match", "Begin again on a new board"),
            Self::SetPlayer(..) => Help::default(),
        }
    }
}

impl MapDuelCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::NewMatch(_, Opponent::AtHand) => {
                help("New match", "Against the computer, or a person beside you")
            }
            Self::NewMatch(_, Opponent::ByLink) => help(
                "Play a friend by link",
                "Make your move, and send it as a link",
            ),
            Self::PlayDaily => help("Daily duel", "Everyone gets the same match today"),
            Self::FinishGame => help(
                "Skip to the result",
                "Nothing can change who wins this game, so the last moves are made for you",
            ),
            Self::WatchDecider => help(
                "Watch the deciding move",
                "Play the match again from the move that decided it",
            ),
            Self::RetryTurn => help(
                "Go back and try it",
                "Take the game back to the turn in which you had a better move. The match can then earn only one star",
            ),
            Self::Pick(_) | Self::Receive(_) | Self::TakeIn(_) => Help::default(),
        }
    }
}

impl TidesCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::NewGame(Draw::Random) => help("New game", "A game of Tides on a new board"),
            Self::NewGame(Draw::Daily) => {
                help("Daily game", "The game of Tides that everyone gets today")
            }
            Self::SetPace(Pace::Slow) => help(
                "Slower pace",
                "Two thirds of the speed. The score is marked as slow",
            ),
            Self::SetPace(Pace::Normal) => help("Usual pace", "Play at the full speed"),
            Self::TakeOffer(place) => help("Take this", "It lasts for the rest of the game")
                .key([Key::Num1, Key::Num2, Key::Num3][*place]),
            Self::Follow(_) => Help::default(),
            Self::ChooseMap(map) => help(map.word(), map.line()),
            Self::Race => help(
                "Race this game",
                "Play the same game, with this score running beside yours",
            ),
            Self::Retire => help("End the game here", "Keep this score, and see the result"),
            Self::ExportHighlight => help("Highlight clip", "A clip of the game's best moments"),
            Self::CopyResult => help("Copy the result", "A few lines to share"),
        }
    }
}

impl LabCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::Show(LabPage::Questions) => help("Questions", "Ask another question"),
            Self::Show(LabPage::Study) => help("Last answer", "Go back to the plot"),
            Self::AskOwn => help(
                "Ask your own",
                "Run many copies of the world that is on your board.",
            ),
            Self::StartStudy => help("Run the sweep", "With these settings, and new luck"),
            Self::ResumeStudy => help("Go on", "Run the worlds that are left"),
            Self::ExportStudy(StudyFile::Handout) => help(
                "Page to hand out",
                "One HTML file with the question, the plot, the numbers, and a link that runs it again",
            ),
            Self::CancelStudy => help("Cancel", "Stop, and keep the runs so far"),
            Self::ExportStudy(StudyFile::Csv) => help("The runs, as CSV", "A row for each run"),
            Self::ExportStudy(StudyFile::Png) => help("The plot, as PNG", "A picture in pixels"),
            Self::ExportStudy(StudyFile::Svg) => help("The plot, as SVG", "A picture that scales"),
            Self::Ask(_) | Self::Open(_) | Self::PlanStudy(..) | Self::LoadRun(..) => {
                Help::default()
            }
        }
    }
}

impl StoryCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::NextPage => help("Next", "The next page"),
            Self::PreviousPage => help("Back", "The page before"),
            Self::FirstPage => help("Start over", "The first page"),
            Self::CopyLink => help("Copy a link", "It opens this story"),
            Self::Make(Move::Step) => help("Step", "Run one generation"),
            Self::Make(Move::Again) => help("Again", "Begin this page again"),
            Self::Make(Move::Run) => help("Run", "Run all these worlds at once"),
            Self::Open(_) | Self::Make(_) => Help::default(),
        }
    }
}

impl PaneCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::Toggle(pane) => pane_help(*pane),
            Self::Close(Pane::Gallery) => help("Close the gallery", "Go back to the board"),
            Self::Close(Pane::Shelf) => help("Close my worlds", "Go back to the board"),
            Self::Close(Pane::Story) => help("Leave the story", "It will open on this page again"),
            Self::Close(_) => help("Close the sheet", "Go back to the board"),
            Self::Escape => {
                help("Escape", "Close the panes, and take the revolution tool").key(Key::Escape)
            }
            Self::ToggleFullScreen => help("Full screen", "Fill the screen").key(Key::F11),
            Self::LargerOverlay => help("Larger", "A larger overlay")
                .held(Keys::command(Key::Plus))
                .held(Keys::command(Key::Equals)),
            Self::SmallerOverlay => {
                help("Smaller", "A smaller overlay").held(Keys::command(Key::Minus))
            }
            Self::UsualOverlay => {
                help("Usual size", "The overlay at its usual size").chord(Keys::command(Key::Num0))
            }
            Self::Open(_) | Self::OpenStudioOn(..) => Help::default(),
        }
    }
}

impl PreferenceCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::SkipLessons => help("Skip", "Put this away. The story stays in the menu."),
            Self::ToggleMute => help(
                "Sound on or off",
                "Mute or unmute. The volumes are in the menu.",
            )
            .key(Key::S),
            Self::SetPreferences(..) => Help::default(),
        }
    }
}

impl ToastCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::Dismiss(_) => help("Dismiss", "Take the message away"),
            Self::Complain(..) => Help::default(),
        }
    }
}

impl StudioCommand {
    pub fn help(&self) -> Help {
        match self {
            Self::Undo => help("Undo", "Take back the last edit"),
            Self::Redo => help("Redo", "Make the edit again"),
            Self::TogglePlay => help("Play or pause", "Watch the clip"),
            Self::Add(Lane::Words(Role::Title)) => {
                help("Add a title", "Large words, from the playhead on")
            }
            Self::Add(Lane::Words(Role::Caption)) => {
                help("Add a caption", "A line of text, from the playhead on")
            }
            Self::Add(Lane::Camera) => help(
                "Add a camera move",
                "Then drag the picture, and turn the wheel over it",
            ),
            Self::Add(Lane::Speed) => help(
                "Add a speed change",
                "Slow down or hurry, from the playhead on",
            ),
            Self::RemovePicked => help("Remove", "Take this block off the timeline"),
            Self::Direct => help(
                "Direct it for me",
                "Frames the action, moves in on strikes, slows for turning points and hurries through the rest",
            ),
            Self::Export => help("Export", "Write the clip to a new file"),
            Self::Show(StudioPage::Templates) => help("Templates", "Start from a finished clip"),
            Self::Show(StudioPage::Timeline) => {
                help("No template", "Shape the clip yourself, on its timeline")
            }
            Self::MakeFromTemplate(_) => help(
                "Make it",
                "It takes the place of the clip's words, camera moves and speeds",
            ),
            Self::TakeMusic(None) => help("Remove the music", "The world plays its own again"),
            Self::Show(StudioPage::Brief(_))
            | Self::TakePicture(_)
            | Self::TakeMusic(Some(_))
            | Self::Edit(_)
            | Self::EndEdit
            | Self::Scrub(_)
            | Self::Nudge(_)
            | Self::Pick(_) => Help::default(),
        }
    }
}

fn nudge_help(nudge: Nudge) -> Help {
    let (key, tooltip) = match nudge {
        Nudge::Left => (Key::ArrowLeft, "Move the revolution, or a game's aim, left"),
        Nudge::Right => (Key::ArrowRight, "Move it right"),
        Nudge::Up => (Key::ArrowUp, "Move it up"),
        Nudge::Down => (Key::ArrowDown, "Move it down"),
    };
    help("Nudge", tooltip).held(Keys::shift(key))
}

fn tool_help(tool: Tool) -> Help {
    match tool {
        Tool::Revolution => {
            help("Revolution", "Click or drag to move the revolution").key(Key::Num1)
        }
        Tool::Strike => help("Strike", "Click to strike once").key(Key::Num2),
        Tool::Brush => help(
            "Brush",
            "Drag to draw cells, or grounds such as walls and fuses",
        )
        .key(Key::Num3),
        Tool::Line => help("Line", "Drag to draw a line").key(Key::Num4),
        Tool::Rectangle => help("Rectangle", "Drag to draw a rectangle").key(Key::Num5),
        Tool::Select => help(
            "Select",
            "Drag to select, then drag the selection to move it",
        )
        .key(Key::Num6),
        Tool::Ellipse => help("Ellipse", "Drag to draw an ellipse").key(Key::Num7),
        Tool::Fill => help(
            "Bucket",
            "Click to fill all that is joined to a cell and like it",
        )
        .key(Key::Num8),
        Tool::Eyedropper => {
            help("Eyedropper", "Click to take up a ground or a side").key(Key::Num9)
        }
        Tool::Route => help(
            "Walk a path",
            "Drag a path, and the revolution walks it again and again",
        )
        .key(Key::Num0),
        Tool::Stencil => pane_help(Pane::Stencil),
        Tool::Stamp => help("Stamp", "Click to stamp the pattern"),
    }
}

fn pane_help(pane: Pane) -> Help {
    match pane {
        Pane::Overlay => help("Hide the overlay", "Hide or show the overlay").key(Key::H),
        Pane::Library => help("Patterns", "Pick a classic pattern and stamp it").key(Key::L),
        Pane::Palette => help(
            "Palette",
            "Blue, red, the eraser, and grounds that change the rules",
        )
        .key(Key::P),
        Pane::Stencil => help(
            "Words and pictures",
            "Lay a word or a picture, as cells or as ground",
        )
        .key(Key::W),
        Pane::Gallery => help("Worlds", "Pick a world from the gallery").key(Key::G),
        Pane::Shelf => help("My worlds", "Everything that you have made or played").key(Key::O),
        Pane::Search => help(
            "Search",
            "Find any command, setting, world or pattern by its name",
        )
        .chord(Keys::command(Key::K)),
        Pane::Studio => help(
            "Studio",
            "Make a clip of this run: trim it, title it, and export it",
        )
        .key(Key::V),
        Pane::Story => help(
            "The story",
            "Find out by play when polarization kills, in five minutes",
        ),
        Pane::Help => help("Help", "The story, the controls and a glossary"),
        Pane::Keys => help("Keys", "This page").key(Key::F1),
        Pane::Menu => help("Menu", "Files, themes, sound, the view and demos"),
        Pane::Modes => help("Modes", "The sandbox, the games and the lab"),
        Pane::Details => help("Settings", "More than there is room for beside the board"),
        Pane::Lobby => help("Levels and maps", "Choose what to play, and see your stars"),
        Pane::Speed => help("Speed", "Generations a second"),
        Pane::Share => LinkCommand::OfferWays.help(),
        Pane::Timings => help("Timings", "The time that each frame takes").key(Key::F3),
    }
}
