//! The label, tooltip and shortcuts of every command. Menus, buttons, keys and the F1 sheet all read them here.

use bevy_egui::egui::Key;

use super::{Command, Draw, Framing, Keys, Nudge, Pane, Pressing, Shortcut, StudyFile, Tool};
use crate::{
    app::mode::Mode,
    game::tides::Pace,
    paint::Spot,
    platform::dialog::Purpose,
    sim::{Cell, Fill, Turn},
};

#[derive(Default)]
pub struct Help {
    pub label: &'static str,
    pub tooltip: &'static str,
    /// The first is the one that is shown.
    pub shortcuts: Vec<Shortcut>,
}

pub(super) fn help(label: &'static str, tooltip: &'static str) -> Help {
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

impl Command {
    /// The commands that have shortcuts, in the order of the F1 sheet.
    pub fn with_shortcuts() -> Vec<Self> {
        use Command::*;
        let here = Spot::default();
        let mut commands = vec![
            Press(here, Pressing::Plain),
            Press(here, Pressing::WithShift),
        ];
        commands.extend([
            Zoom {
                factor: 1.0,
                at: here,
            },
            Pan(here),
            Resize(1),
            Resize(-1),
        ]);
        commands.extend([
            TogglePlay, Step, StepBack, GoToStart, GoToEnd, Faster, Slower,
        ]);
        commands.extend([Restart, RestartWithNewSeed, Undo, Redo]);
        commands.extend(Tool::ON_TOOLBAR.map(Choose));
        commands.extend([
            Toggle(Pane::Library),
            Toggle(Pane::Gallery),
            Toggle(Pane::Search),
            Escape,
        ]);
        commands.extend(
            [
                self::Nudge::Left,
                self::Nudge::Right,
                self::Nudge::Up,
                self::Nudge::Down,
            ]
            .map(Nudge),
        );
        commands.extend([Steer(here), StrikeAtAim]);
        commands.extend(
            [
                self::Turn::Clockwise,
                self::Turn::LeftRight,
                self::Turn::UpDown,
            ]
            .map(Turn),
        );
        commands.extend([SelectAll, ClearSelection, Copy, Cut, Paste(String::new())]);
        commands.extend([ChooseFile(Purpose::Open), ChooseFile(Purpose::Save), Share]);
        commands.extend([ToggleComparison, Toggle(Pane::Studio)]);
        commands.extend([ToggleRecording, SaveLastSeconds, SavePicture, ToggleMute]);
        commands.extend([Frame(Framing::Fit), ToggleFullScreen, Toggle(Pane::Overlay)]);
        commands.extend([
            LargerOverlay,
            SmallerOverlay,
            UsualOverlay,
            Toggle(Pane::Keys),
            Toggle(Pane::Timings),
        ]);
        commands
    }

    pub fn help(&self) -> Help {
        use Command::*;
        let clipboard = |key| Shortcut::Clipboard(Keys::command(key));
        match self {
            TogglePlay => help("Play or pause", "Play or pause")
                .key(Key::Space)
                .key(Key::Enter),
            Play => help("Play", "Let the world run"),
            Pause => help("Pause", "Stop the world"),
            Step => help("Step", "One generation forward").held(Keys::plain(Key::ArrowRight)),
            StepBack => help("Back", "One generation back").held(Keys::plain(Key::ArrowLeft)),
            GoToStart => help("To the start", "To the start of the timeline").key(Key::Home),
            GoToEnd => help("To the end", "To the end of the timeline").key(Key::End),
            Seek(_) => help(
                "Timeline",
                "Click or drag to rewind. Shift and drag takes a stretch to the studio.",
            ),
            Faster => help(
                "Faster",
                "More generations a second. With no polarization, it goes on in powers of two.",
            )
            .held(Keys::plain(Key::Plus))
            .held(Keys::plain(Key::Equals)),
            Slower => help("Slower", "Fewer generations a second").held(Keys::plain(Key::Minus)),
            SetSpeed(_) => help("Speed", "Generations a second"),
            TogglePauseWhenSettled => help(
                "Pause when it settles",
                "Pauses when the world is extinct, still, periodic or steady. On a large board, that slows play.",
            ),
            Undo => help("Undo", "Take back the last change").held(Keys::command(Key::Z)),
            Redo => help("Redo", "Make the change again")
                .held(Keys::command(Key::Y))
                .held(Keys {
                    shift: true,
                    ..Keys::command(Key::Z)
                }),

            Restart => help(
                "Restart",
                "From the start, with the settings as they are now",
            )
            .key(Key::R),
            RestartWithNewSeed => {
                help("New seed", "From the start, with a new seed").chord(Keys::shift(Key::R))
            }
            RestartFrom { start: None, .. } => help(
                "Seed",
                "All chance follows from this number. Changing it restarts.",
            ),
            RestartFrom { seed: Some(_), .. } => {
                help("Start from a soup", "Random cells, and a new seed")
            }
            RestartFrom { .. } => {
                help("Start empty", "No cells, with the settings as they are now")
            }
            OpenWorld(world) => help(world.title(), world.description()),
            OpenSurprise => help("Surprise me", "A random rule, random revolutions"),
            ToggleComparison => help(
                "Compare side by side",
                "The same seed and the same clicks, under several values of a setting",
            )
            .key(Key::C),
            ClearBoard => help("Clear the board", "Kill every cell"),
            UseClassicSettings(_) => help(
                "Use classic settings",
                "No polarization, persuasion or revolutions. Those tear the classic patterns apart.",
            ),

            Frame(Framing::Fit) => help("Fit the board", "Show all of the board").key(Key::F),
            Frame(Framing::Follow) => {
                help("Follow the live cells", "Keep them in view as they move")
            }
            Pan(_) => help("Pan", "Move the view").pointer("Right or middle drag"),
            Zoom { .. } => help("Zoom", "Zoom at the pointer").pointer("Wheel"),
            Press(_, Pressing::Plain) => {
                help("Board", "Use the tool, or pick a revolution by its centre")
                    .pointer("Click, drag")
            }
            Press(_, Pressing::WithShift) => {
                help("Add", "Add another revolution").pointer("Shift+click")
            }
            Nudge(nudge) => nudge_help(*nudge),
            StrikeAtAim => help(
                "Strike",
                "In a game, strike at the aim. In Tides, Enter alone does",
            )
            .chord(Keys::shift(Key::Enter)),
            Resize(1..) => help("Larger", "More strength, or a larger brush")
                .held(Keys::plain(Key::CloseBracket))
                .pointer("Shift+wheel"),
            Resize(_) => help("Smaller", "Less strength, or a smaller brush")
                .held(Keys::plain(Key::OpenBracket)),

            Choose(tool) => tool_help(*tool),
            AddRevolution => help("Add a revolution", "Or Shift and click on the board"),
            PickRevolution(_) => help("Pick", "Pick it: clicks then move this one"),
            RemoveRevolution(_) => help("Remove", "Take this revolution off the board"),
            ColourHeld(Cell::Red) => help("Red", "Stamp it in red"),
            ColourHeld(_) => help("Blue", "Stamp it in blue"),
            OpenHeld => help(
                "Open alone",
                "Open the pattern in a world of its own, under its own rule",
            ),
            Turn(self::Turn::Clockwise) => {
                help("Rotate", "Turn the stamp or selection clockwise").key(Key::T)
            }
            Turn(self::Turn::LeftRight) => help("Mirror", "Swap its left and right").key(Key::M),
            Turn(self::Turn::UpDown) => {
                help("Flip", "Swap its top and bottom").chord(Keys::shift(Key::M))
            }
            SelectAll => help("Select all", "Select the whole board").chord(Keys::command(Key::A)),
            ClearSelection => help("Clear", "Kill the selected cells")
                .key(Key::Delete)
                .key(Key::Backspace),
            FillSelection(Fill::Soup(..)) => help("Fill with soup", "Random cells of both sides"),
            FillSelection(Fill::Recolour(Cell::Red)) => {
                help("Turn red", "The selected cells all join red")
            }
            FillSelection(Fill::Recolour(_)) => {
                help("Turn blue", "The selected cells all join blue")
            }
            FillSelection(Fill::Swap) => help("Swap sides", "The selected cells all change sides"),
            FillSelection(Fill::Solid(_)) => help("Fill", "Give the whole selection one state"),
            Copy => help("Copy as RLE", "Copy the selection, or the whole board")
                .with(clipboard(Key::C)),
            Cut => help("Cut", "Copy the selection, and clear it").with(clipboard(Key::X)),
            Paste(_) => help("Paste", "Paste a pattern or a scenario").with(clipboard(Key::V)),

            ChooseFile(Purpose::Open) => {
                help("Open…", "Open a pattern or a scenario").chord(Keys::command(Key::O))
            }
            ChooseFile(Purpose::Save) => {
                help("Save or export as…", "Save the run, a pattern or a picture")
                    .chord(Keys::command(Key::S))
            }
            Share => help("Share a link", "Copy a link that opens this very moment")
                .chord(Keys::command(Key::I)),
            OpenLink(_) => help("Open a link", "Replay what was shared"),
            StopOpeningLink => help("Stop", "Leave the link unopened"),
            LeaveSharedRun => help("Back to my own run", "Leave the run that came by a link"),
            OpenInFull => help(
                "Open in full",
                "This moment in the whole game, in a new tab",
            ),
            Pinch { .. } => help("Pinch", "Zoom and pan with two fingers"),
            Resume => help("Resume", "Go on with the last session"),
            CopyText(_) => help("Copy path", "Put it on the clipboard"),
            ToggleRecording => help("Record", "Record what you see, as a video").key(Key::F9),
            SaveLastSeconds => help(
                "Save the last 10 seconds",
                "A clip of the last 10 seconds, as you saw them",
            )
            .key(Key::F10),
            SavePicture => help("Save a picture", "A picture of what you see").key(Key::F12),
            ExportStretch(_) => help(
                "Export this stretch",
                "A clip of these generations, at the current speed",
            ),
            ExportGame { .. } => help("Export a clip", "A clip of the whole game"),
            Studio(command) => command.help(),
            OpenFile(_) => help("Open", "Open it in the system's own program"),
            OpenFolderOf(_) => help("Folder", "Show the folder that it is in"),
            CancelExport(_) => help("Cancel", "Stop the export, and keep nothing of it"),
            ExportMeasures(_) => help(
                "Every measure, as CSV",
                "A row for each generation on the chart",
            ),
            ExportChart(_) => help("This chart, as PNG", "A picture of the chart"),

            SwitchTo(mode) => mode_help(*mode),
            StartLevel(_) => help("Next level", "Play it"),
            SetStrength(_) => help("Strength", "The radius of the next strike"),
            ToggleHint => help("Hint", "A push in the right direction"),
            TakeBackMove => help("Take back a move", "Go back to before your last move"),
            ExportWin => help("Export the win", "A clip of the whole attempt"),
            CloseResult => help("Close", "Look at the board"),
            MakeLevel => help(
                "Make a level from this",
                "Give this board goals and a budget, for others to play",
            ),
            OpenDraft(_) => help("Back to that level", "Go on making it"),
            DrawZone(_) => help("Draw", "Then drag on the board"),
            TryLevel => help("Try it", "Win it once, and it can be saved"),
            SaveLevel => help("Save the level", "A file that anyone can open and play"),
            NewMatch => help("New match", "Begin again on a new board"),
            ReturnToMatch(_) => help("Back to that match", "Go on where it was left"),
            WatchAgain => help("Watch it again", "Play the match back from its start"),
            SaveMatch => help("Save the match", "A save to watch or record later"),
            NewGame(Draw::Random) => help("New game", "A game of Tides on a new board"),
            NewGame(Draw::Daily) => {
                help("Daily game", "The game of Tides that everyone gets today")
            }
            ReturnToGame(_) => help("Back to that game", "Go on where it was left"),
            SetPace(Pace::Slow) => help(
                "Slower pace",
                "Two thirds of the speed. The score is marked as slow",
            ),
            SetPace(Pace::Normal) => help("Usual pace", "Play at the full speed"),
            TakeOffer(place) => help("Take a boon", "It lasts for the rest of the game")
                .key([Key::Num1, Key::Num2, Key::Num3][*place]),
            ExportHighlight => help("Highlight clip", "A clip of the game's best moments"),
            CopyResult => help("Copy the result", "A few lines to share"),
            SaveGame => help(
                "Save the game",
                "A save that replays it, and proves its score",
            ),
            Steer(_) => help("Aim", "In Tides, move the aim").pointer("Arrows, WASD"),
            LoseFocus => Help::default(),
            StartStudy => help("Run the sweep", "It runs beside play"),
            CancelStudy => help("Cancel", "Stop, and keep the runs so far"),
            ExportStudy(StudyFile::Csv) => help("The runs, as CSV", "A row for each run"),
            ExportStudy(StudyFile::Png) => help("The plot, as PNG", "A picture in pixels"),
            ExportStudy(StudyFile::Svg) => help("The plot, as SVG", "A picture that scales"),

            Toggle(pane) => pane_help(*pane),
            Close(Pane::Gallery) => help("Close the gallery", "Go back to the board"),
            Close(_) => help("Close", "Go back to the board"),
            SkipLessons => help("Skip", "Show no more of these prompts"),
            Escape => {
                help("Escape", "Close the panes, and take the revolution tool").key(Key::Escape)
            }
            ToggleMute => help(
                "Sound on or off",
                "Mute or unmute. The volumes are in the menu.",
            )
            .key(Key::S),
            ToggleFullScreen => help("Full screen", "Fill the screen").key(Key::F11),
            LargerOverlay => help("Larger", "A larger overlay")
                .held(Keys::command(Key::Plus))
                .held(Keys::command(Key::Equals)),
            SmallerOverlay => help("Smaller", "A smaller overlay").held(Keys::command(Key::Minus)),
            UsualOverlay => {
                help("Usual size", "The overlay at its usual size").chord(Keys::command(Key::Num0))
            }
            Dismiss(_) => help("Dismiss", "Take the message away"),

            // These carry what was typed, dragged or chosen, and their controls are labelled by that.
            EndGesture | Open(_) | Act(_) | ChangeSettings(_) | Compare(_) | PlaceBoard(_)
            | Frame(_) | Hover(_) | MoveTo(_) | Release | SetToolOptions(_) | Hold(_)
            | FileChosen(..) | OpenStudioOn(_) | PickRule(_) | Complain(_) | EditDraft(_)
            | PlayDraft(_) | SetChart(_) | SetPlayer(..) | PlanStudy(_) | LoadRun(_)
            | SetPreferences(_) => Help::default(),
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
        Tool::Brush => help("Brush", "Drag to draw").key(Key::Num3),
        Tool::Line => help("Line", "Drag to draw a line").key(Key::Num4),
        Tool::Rectangle => help("Rectangle", "Drag to draw a rectangle").key(Key::Num5),
        Tool::Select => help(
            "Select",
            "Drag to select, then drag the selection to move it",
        )
        .key(Key::Num6),
        Tool::Stamp => help("Stamp", "Click to stamp the pattern"),
    }
}

fn mode_help(mode: Mode) -> Help {
    let tooltip = match mode {
        Mode::Sandbox => "Play freely",
        Mode::Tides => "Hold your ground in real time, through ever harder nights",
        Mode::Campaign => "Puzzles, from a tutorial up",
        Mode::Duel => "Blue against red: two players, or one against the computer",
        Mode::Lab => "Vary a setting over many runs, and see what it does",
        Mode::Editor => "Go back to the level that you are making",
    };
    help(mode.word(), tooltip)
}

fn pane_help(pane: Pane) -> Help {
    match pane {
        Pane::Overlay => help("Hide the overlay", "Hide or show the overlay").key(Key::H),
        Pane::Library => help("Patterns", "Pick a classic pattern and stamp it").key(Key::L),
        Pane::Gallery => help("Worlds", "Pick a world from the gallery").key(Key::G),
        Pane::Search => help("Search", "Find any command by its name").chord(Keys::command(Key::K)),
        Pane::Studio => help(
            "Studio",
            "Make a clip of this run: trim it, title it, and export it",
        )
        .key(Key::V),
        Pane::Help => help("Help", "How it works, the keys and a glossary"),
        Pane::Keys => help("Keys", "This page").key(Key::F1),
        Pane::Timings => help("Timings", "The time that each frame takes").key(Key::F3),
    }
}
