//! The choices that commands carry.

use crate::{
    history::Role,
    lab::{Finding, Measure, Varied},
    paint::{Split, Spot, Viewport},
    sim::{Cell, Point, Probability, Revolution},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Revolution,
    Strike,
    Brush,
    Line,
    Rectangle,
    Select,
    /// Reached by picking or pasting a pattern.
    Stamp,
}

impl Tool {
    pub const ON_TOOLBAR: [Self; 6] = [
        Self::Revolution,
        Self::Strike,
        Self::Brush,
        Self::Line,
        Self::Rectangle,
        Self::Select,
    ];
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
    pub ink: Cell,
}

impl Default for ToolOptions {
    fn default() -> Self {
        Self {
            rising: Rising::Both,
            // A lone strike of the usual strength always dies out in the article's world. This one mostly catches.
            strike_strength: 19,
            brush_radius: 0,
            ink: Cell::Blue,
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
}

/// Where the board lies, in the window's pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct BoardPlace {
    pub showing: Showing,
    pub corner: Spot,
    pub viewport: Viewport,
    /// The part of the viewport that the cards leave clear, where a fitted world stands.
    pub stage: Region,
    /// So many pixels at its foot lie under cards.
    pub covered_foot: u32,
    pub pixels_per_point: f32,
    /// The overlay's scale, which a small window holds below the player's wish.
    pub zoom: f32,
}

/// A part of the overlay that comes and goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    /// All the bars and panels at once.
    Overlay,
    Library,
    /// The worlds to choose from.
    Gallery,
    /// The runs that are kept.
    Shelf,
    /// The command palette.
    Search,
    /// It takes the place of the board and its cards.
    Studio,
    Help,
    Keys,
    Timings,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct ChartView {
    /// With none, both sides' counts are shown.
    pub measure: Option<Measure>,
    pub shows_whole_run: bool,
}

/// A sweep, as it is typed in the lab.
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
