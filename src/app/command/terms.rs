//! The choices that commands carry.

use std::num::NonZeroU8;

use super::{Ink, Interior, Symmetry};
use crate::{
    history::Role,
    lab::{Finding, Measure, Varied},
    paint::{Split, Spot, Viewport},
    sim::{Point, Probability, Rect, Revolution},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Revolution,
    /// Draws the path that a revolution walks.
    Route,
    Strike,
    Brush,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Eyedropper,
    /// Lays words or a picture.
    Stencil,
    Select,
    /// Reached by picking or pasting a pattern.
    Stamp,
}

impl Tool {
    /// They share one place on the toolbar.
    pub const DRAWING: [Self; 6] = [
        Self::Brush,
        Self::Line,
        Self::Rectangle,
        Self::Ellipse,
        Self::Fill,
        Self::Eyedropper,
    ];

    /// Those that can be taken with nothing in hand, in the order of their keys.
    pub const WITH_KEYS: [Self; 10] = [
        Self::Revolution,
        Self::Strike,
        Self::Brush,
        Self::Line,
        Self::Rectangle,
        Self::Select,
        Self::Ellipse,
        Self::Fill,
        Self::Eyedropper,
        Self::Route,
    ];

    pub fn puts_down_ink(self) -> bool {
        matches!(
            self,
            Self::Brush | Self::Line | Self::Rectangle | Self::Ellipse | Self::Fill | Self::Stencil
        )
    }
}

/// The side that the dead take inside a disc.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rising {
    Both,
    Blue,
    Red,
}

impl Rising {
    pub fn blue_share(self) -> Probability {
        match self {
            Self::Both => Probability::HALF,
            Self::Blue => Probability::ALWAYS,
            Self::Red => Probability::NEVER,
        }
    }

    /// An uneven mix is none of the three.
    pub fn with_share(blue_share: Probability) -> Option<Self> {
        [Self::Both, Self::Blue, Self::Red]
            .into_iter()
            .find(|rising| rising.blue_share() == blue_share)
    }

    pub fn disc(self, centre: Point, strength: u32) -> Revolution {
        Revolution {
            blue_share: self.blue_share(),
            ..Revolution::new(centre, strength)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ToolOptions {
    /// In a strike, and in a board's first revolution.
    pub rising: Rising,
    pub strike_strength: u32,
    pub brush_radius: u32,
    pub ink: Ink,
    pub interior: Interior,
    pub symmetry: Symmetry,
    /// Of the next revolution that is set walking, in cells a generation.
    pub pace: NonZeroU8,
}

impl Default for ToolOptions {
    fn default() -> Self {
        Self {
            rising: Rising::Both,
            // A lone strike of the usual strength always dies out in the article's world. This one mostly catches.
            strike_strength: 19,
            brush_radius: 0,
            ink: Ink::Blue,
            interior: Interior::Hollow,
            symmetry: Symmetry::Single,
            pace: NonZeroU8::MIN,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pressing {
    Plain,
    WithShift,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nudge {
    Left,
    Right,
    Up,
    Down,
}

impl Nudge {
    pub fn step(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
            Self::Up => Point::new(0, -1),
            Self::Down => Point::new(0, 1),
        }
    }
}

/// What a zone of a level belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoneOf {
    /// The one with this index. Past the last, it is a new one.
    Goal(usize),
    Strikes,
}

/// Where a game of Tides gets its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    Random,
    Daily,
}

impl Draw {
    pub fn of(options: crate::game::tides::Options) -> Self {
        if options.daily.is_some() {
            Self::Daily
        } else {
            Self::Random
        }
    }
}

/// What moves the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// A finite world stays fitted as the window changes. The plane is fitted once.
    Fit,
    /// These cells stay fitted, until the player moves the camera.
    Area(Rect),
    Free,
    Follow,
    /// The script's camera moves.
    Script,
}

/// A rectangle of pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct Region {
    pub corner: Spot,
    pub size: Viewport,
}

/// What the window shows under its cards.
#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    Board,
    /// The panes of a comparison. The board's place is then that of the pane under the pointer.
    Split(Region, Split),
    /// The studio's clip.
    Preview(Region),
    /// A page of the overlay has its place.
    Nothing,
}

/// Which way up the board lies in the window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Posture {
    Level,
    /// A quarter turn clockwise, so that a wide world fills an upright phone.
    Turned,
}

impl Posture {
    /// A move on the screen, as a move on the board.
    pub fn on_board(self, by: Spot) -> Spot {
        match self {
            Self::Level => by,
            Self::Turned => Spot { x: by.y, y: -by.x },
        }
    }
}

/// What has taken room from the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beside {
    Cards,
    /// It gives the room back when it closes.
    Sheet,
}

/// Where the board lies. Its pixels are the window's, but turned with it.
#[derive(Clone, Copy, PartialEq)]
pub struct BoardPlace {
    pub showing: Showing,
    pub posture: Posture,
    pub corner: Spot,
    pub viewport: Viewport,
    /// The part of the viewport that the cards leave clear, where a fitted world stands.
    pub stage: Region,
    pub beside: Beside,
    pub pixels_per_point: f32,
    /// The overlay's scale, which a small window holds below the player's wish.
    pub zoom: f32,
}

impl BoardPlace {
    /// There is none while the board has all of the window, and so looks as a clip does.
    pub fn stage_among_cards(self) -> Option<Rect> {
        let stage = self.stage.size.rect().moved(self.stage.corner.cell());
        (stage != self.viewport.rect() || self.showing != Showing::Board).then_some(stage)
    }
}

/// A part of the overlay that comes and goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pane {
    /// All the bars and panels at once.
    Overlay,
    Library,
    /// The inks and the grounds.
    Palette,
    /// Words and pictures.
    Stencil,
    /// The worlds to choose from.
    Gallery,
    /// The runs that are kept.
    Shelf,
    /// Finds any command by its name.
    Search,
    /// It takes the place of the board and its cards.
    Studio,
    /// So does this.
    Story,
    Help,
    Keys,
    Timings,
    Menu,
    /// The modes, where there is no room for their tabs.
    Modes,
    /// What a mode's side card folds away.
    Details,
    /// A game's levels or maps.
    Lobby,
    /// The speeds, on a small screen.
    Speed,
    Share,
}

impl Pane {
    /// A sheet takes its room from the board, and only one is open at a time.
    pub const SHEETS: [Self; 9] = [
        Self::Palette,
        Self::Stencil,
        Self::Library,
        Self::Help,
        Self::Keys,
        Self::Menu,
        Self::Modes,
        Self::Speed,
        Self::Share,
    ];
    /// The sheets that belong to the tools of free play.
    pub const OF_TOOLS: [Self; 3] = [Self::Library, Self::Palette, Self::Stencil];

    /// Each of these covers the window.
    pub const SCREENS: [Self; 4] = [Self::Gallery, Self::Shelf, Self::Search, Self::Lobby];
}

/// A text that opens a shared run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handout {
    Link,
    /// The HTML of a frame for an article.
    Embed,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct ChartView {
    /// With none, both sides' counts are shown.
    pub measure: Option<Measure>,
    pub shows_whole_run: bool,
}

/// A sweep, as it is set in the lab.
#[derive(Clone, PartialEq)]
pub struct StudyPlan {
    /// Each with its values, as `--vary` takes them.
    pub axes: [Option<(Varied, String)>; 2],
    pub repeats: u64,
    pub generations: u64,
    pub finding: Finding,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StudyFile {
    Csv,
    Png,
    Svg,
    /// A page of HTML.
    Handout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Words(Role),
    Camera,
    Speed,
}

impl Lane {
    pub const ALL: [Self; 4] = [
        Self::Words(Role::Title),
        Self::Words(Role::Caption),
        Self::Camera,
        Self::Speed,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Words(Role::Title) => "Title",
            Self::Words(Role::Caption) => "Caption",
            Self::Camera => "Camera",
            Self::Speed => "Speed",
        }
    }
}

/// A block of the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Picked {
    pub lane: Lane,
    /// One that it covers.
    pub generation: u64,
}
