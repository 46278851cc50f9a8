//! How a run begins.

use std::sync::Arc;

use super::{
    Counts, Edges, EvenBirth, Groundwork, Patrol, Pattern, Point, Probability, Rect, Revolution,
    Rule, Seed, Settings, Size, Soup, Tie, Unpersuaded, named_values,
};

named_values! {
    /// A ready-made world.
    pub enum Preset {
        /// Two sides, polarization and a revolution on an empty 70x70 board.
        Article = "article",
        /// Conway's Life on the infinite plane.
        Conway = "conway",
        /// Conway's Life with two sides, which pass their colour to their young.
        Immigration = "immigration",
    }
}

impl Preset {
    pub(crate) fn settings(self) -> Settings {
        let article = Settings {
            size: Size {
                width: 70,
                height: 70,
            },
            edges: Edges::Dead,
            rule: Rule::ARTICLE,
            persuasion: Counts::of(&[2, 3]),
            tie: Tie::Blue,
            unpersuaded: Unpersuaded::Dies,
            even_birth: EvenBirth::Blue,
            polarization: Probability::clamped(0.3),
        };
        match self {
            Self::Article => article,
            Self::Conway | Self::Immigration => Settings {
                edges: Edges::Infinite,
                rule: Rule::LIFE,
                persuasion: Counts::NONE,
                unpersuaded: Unpersuaded::Stays,
                polarization: Probability::NEVER,
                ..article
            },
        }
    }

    pub(crate) fn soup(self, density: Probability) -> Soup {
        Soup {
            density,
            blue_share: if self == Self::Conway {
                Probability::ALWAYS
            } else {
                Probability::HALF
            },
        }
    }

    pub(crate) fn opening(self, seed: Seed) -> Opening {
        let revolutions = match self {
            Self::Article => vec![Revolution::new(
                Point::new(30, 30),
                Revolution::USUAL_STRENGTH,
            )],
            Self::Conway | Self::Immigration => Vec::new(),
        };
        let start = match self {
            Self::Article => Start::Empty,
            Self::Conway | Self::Immigration => Start::Soup(self.soup(Probability::HALF)),
        };
        Opening {
            settings: self.settings(),
            revolutions,
            seed,
            generation: 0,
            ground: Groundwork::default(),
            patrols: Vec::new(),
            start,
        }
    }
}

/// The first board.
#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Empty,
    Soup(Soup),
    /// Cells, with their origin moved to `at`.
    Cells {
        pattern: Arc<Pattern>,
        at: Point,
    },
}

/// With the player's actions, this decides the whole run.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub settings: Settings,
    pub revolutions: Vec<Revolution>,
    pub seed: Seed,
    pub generation: u64,
    pub ground: Groundwork,
    pub patrols: Vec<Patrol>,
    pub start: Start,
}

impl Opening {
    /// What a soup fills on the infinite plane.
    pub const SOUP_ON_PLANE: Rect = Rect::new(-32, -32, 64, 64);
}
