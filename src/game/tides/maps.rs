//! The maps of rules 2, each made from a game's seed. Saves replay on them, so what a seed gives never changes.

use super::{
    Shape,
    draws::{Draws, Purpose},
};
use crate::paint::{Country, Landscape, Life, Walls};
use crate::sim::{
    Cell, Cells, Cover, Ground, GroundName, Groundwork, Lay, Pattern, Point, Rect, Seed, Settings,
    Texture, Tie, named_values,
};

const GAP: i64 = 14;

named_values! {
    #[derive(PartialOrd, Ord)]
    pub enum MapKind {
        Passes = "Passes",
        Lakes = "Lakes",
        Valleys = "Valleys",
        Highlands = "Highlands",
        Citadel = "Citadel",
    }
}

/// Blue wins every tie in it.
pub fn fort() -> GroundName {
    GroundName::known("fort")
}

/// No tide pulls on it.
fn highland() -> GroundName {
    GroundName::known("highland")
}

fn line(from: Point, to: Point, radius: u32) -> Cover {
    Cover::Stroke {
        path: vec![from, to],
        radius,
    }
}

fn disc(centre: Point, radius: u32) -> Cover {
    Cover::Stroke {
        path: vec![centre],
        radius,
    }
}

impl MapKind {
    pub fn of(seed: Seed) -> Self {
        Self::ALL[Draws::new(seed, Purpose::Map, 0).index(Self::ALL.len())]
    }

    /// The first seed, from this one on, that gives a map of this kind.
    pub fn seed_from(self, first: Seed) -> Seed {
        let mut seeds = (0..).map(|step| first.plus(step));
        seeds
            .find(|&seed| Self::of(seed) == self)
            .expect("every kind comes")
    }

    /// What a player needs to know of it, in one plain line.
    pub fn line(self) -> &'static str {
        match self {
            Self::Passes => "Red spreads only through the gaps, but raids land anywhere.",
            Self::Lakes => "Pockets of red hide behind the lakes.",
            Self::Valleys => "Each valley is a front of its own.",
            Self::Highlands => "No tide pulls on the hills, so land there is easier to keep.",
            Self::Citadel => "Neither side spreads inside the walls. Keep raids out.",
        }
    }

    pub fn country(self, seed: Seed) -> Country {
        let (landscape, walls) = match self {
            Self::Passes => (Landscape::Crags, Walls::Stone),
            Self::Lakes => (Landscape::Marsh, Walls::Water),
            Self::Valleys => (Landscape::Farmland, Walls::Stone),
            Self::Highlands => (Landscape::Meadow, Walls::Stone),
            Self::Citadel => (Landscape::Desert, Walls::Stone),
        };
        Country {
            walls,
            ..Country::new(landscape, Life::Realms, seed.get())
        }
    }

    /// On the wide board, in the order in which they are laid.
    fn lays(self, board: Rect, draws: &mut Draws) -> Vec<Lay> {
        let wall = |cover| Lay::new(GroundName::known("wall"), cover);
        let open = |cover| Lay::new(GroundName::open(), cover);
        let mut near = |x: i64, y: i64, reach: i64| {
            Point::new(x + draws.offset(reach), y + draws.offset(reach))
        };
        let mut lays = Vec::new();
        match self {
            Self::Passes => {
                for x in [44, 86] {
                    let [top, foot] = [-8, board.height + 8].map(|y| near(x, y, 7));
                    lays.push(wall(line(top, foot, 2)));
                    for y in [16, 55] {
                        let gap = near(x, y, 7);
                        lays.push(open(Cover::Area(Rect::new(
                            x - 14,
                            gap.y - GAP / 2,
                            28,
                            GAP,
                        ))));
                    }
                }
            }
            Self::Lakes => {
                for (x, y, radius) in [
                    (26, 20, 7),
                    (42, 54, 9),
                    (64, 18, 10),
                    (84, 52, 8),
                    (100, 20, 6),
                ] {
                    lays.push(wall(line(near(x, y, 7), near(x, y, 7), radius)));
                }
            }
            Self::Valleys => {
                for y in [23, 48] {
                    let path = [22, 50, 78, 106].map(|x| near(x, y, 5)).into();
                    lays.push(wall(Cover::Stroke { path, radius: 2 }));
                }
            }
            Self::Highlands => {
                for (x, y) in [(58, 16), (66, 56), (92, 34)] {
                    lays.push(Lay::new(highland(), line(near(x, y, 6), near(x, y, 6), 11)));
                }
            }
            Self::Citadel => {
                let centre = near(64, 36, 8);
                lays.push(wall(disc(centre, 21)));
                lays.push(Lay::new(highland(), disc(centre, 18)));
                lays.push(Lay::new(
                    highland(),
                    line(centre - Point::new(17, 0), centre + Point::new(17, 0), 5),
                ));
            }
        }
        lays
    }

    pub fn lays_on(self, wide: &Settings, seed: Seed) -> Vec<Lay> {
        self.lays(wide.size.rect(), &mut Draws::new(seed, Purpose::Map, 1))
    }
}

/// Cell by cell, so that the tall board is exactly the wide one.
pub fn oriented(lays: &[Lay], wide: &Settings, shape: Shape) -> Groundwork {
    let orient = |lay: &Lay| {
        let footprint = lay.cover.footprint(wide);
        let mut cells = Pattern::default();
        for cell in wide
            .size
            .rect()
            .points()
            .filter(|&cell| footprint.cell(cell) != Cell::Dead)
        {
            cells.add_cell(shape.orient(cell), Cell::Blue);
        }
        Lay::new(lay.ground, Cover::of(cells))
    };
    let with_tie = |tie, texture| Ground {
        tie: Some(tie),
        texture,
        ..Ground::default()
    };
    Groundwork {
        defined: [
            (highland(), with_tie(Tie::Stays, Texture::Trees)),
            (fort(), with_tie(Tie::Blue, Texture::Squares)),
        ]
        .into(),
        lays: lays.iter().map(orient).collect(),
    }
}
