//! The board of a game: its first cells, and places on it.
//!
//! Every place is worked out on the wide board and then oriented, so that the tall game is the same one.

use std::{ops::Range, sync::Arc};

use super::{
    Options, Shape,
    draws::{Draws, Purpose},
    maps::{self, MapKind},
    rules::{BoardRules, Landscape},
};
use crate::sim::{
    Action, Cell, Cells, Edges, EvenBirth, Fill, Groundwork, Opening, Pattern, Point, Preset,
    Probability, Rect, Revolution, Settings, Size, Start, Tie, Unpersuaded, World,
};

/// The first front bends at every so many rows.
const BEND_ROWS: i64 = 18;
/// How many places are tried in a search for one side's land.
const TRIES: usize = 24;
/// How far round a place is looked to see whose land it is.
const SURROUNDINGS: i64 = 4;

/// Twelve directions, 30 degrees apart, as the cosine in thousandths.
const COSINES: [i64; 12] = [
    1000, 866, 500, 0, -500, -866, -1000, -866, -500, 0, 500, 866,
];
pub const DIRECTIONS: usize = COSINES.len();

/// The step of this length in one of the directions, which go round and round.
pub fn heading(direction: usize, length: i64) -> Point {
    let along = |turn: usize| COSINES[(direction + turn) % DIRECTIONS] * length / 1000;
    Point::new(along(0), along(9))
}

pub fn covers(disc: &Revolution, point: Point) -> bool {
    let Point { x, y } = point - disc.centre();
    x * x + y * y <= i64::from(disc.strength).pow(2)
}

pub fn blue_disc(centre: Point, strength: u32) -> Revolution {
    Revolution {
        blue_share: Probability::ALWAYS,
        ..Revolution::new(centre, strength)
    }
}

impl Shape {
    /// From the wide board to this one, or back.
    pub fn orient(self, point: Point) -> Point {
        match self {
            Self::Wide => point,
            Self::Tall => Point::new(point.y, point.x),
        }
    }
}

impl BoardRules {
    pub fn wide_area(&self) -> Rect {
        self.settings(Shape::Wide).size.rect()
    }

    /// With no tide.
    pub fn settings(&self, shape: Shape) -> Settings {
        let corner = shape.orient(Point::new(self.length.into(), self.breadth.into()));
        Settings {
            size: Size {
                width: corner.x as u32,
                height: corner.y as u32,
            },
            edges: Edges::Dead,
            rule: self.rule,
            persuasion: self.persuasion,
            tie: Tie::Stays,
            unpersuaded: Unpersuaded::Stays,
            even_birth: EvenBirth::Blue,
            polarization: Probability::NEVER,
        }
    }

    /// The cells at these distances from red's end of the board.
    pub fn strip(&self, depths: Range<i64>, shape: Shape) -> Rect {
        let wide = self.wide_area();
        let first = Point::new(wide.width - depths.end, 0);
        let last = Point::new(wide.width - 1 - depths.start, wide.height - 1);
        Rect::spanning(shape.orient(first), shape.orient(last))
    }

    pub fn opening(&self, options: Options) -> Opening {
        let wide = self.settings(Shape::Wide);
        let ground = |shape| match self.landscape {
            Landscape::Bare => Groundwork::default(),
            Landscape::Mapped => maps::oriented(
                &MapKind::of(options.seed).lays_on(&wide, options.seed),
                &wide,
                shape,
            ),
        };
        let soup = Opening {
            ground: ground(Shape::Wide),
            patrols: Vec::new(),
            settings: self.settings(Shape::Wide),
            revolutions: Vec::new(),
            seed: options.seed,
            generation: 0,
            start: Start::Soup(Preset::Conway.soup(Probability::HALF)),
        };
        let settled = self.settled(&soup).expect("the game's settings are valid");
        let mut cells = Pattern::default();
        for point in self.wide_area().points() {
            match settled.cell(point) {
                Cell::Dead => {}
                side => cells.add_cell(options.shape.orient(point), side),
            }
        }
        Opening {
            settings: self.settings(options.shape),
            ground: ground(options.shape),
            start: Start::Cells {
                pattern: Arc::new(cells),
                at: Point::default(),
            },
            ..soup
        }
    }

    /// The soup, red beyond a winding front, once it has grown into land.
    fn settled(&self, soup: &Opening) -> Result<World, crate::sim::Error> {
        let mut world = World::open(soup)?;
        let area = self.wide_area();
        let mut draws = Draws::new(soup.seed, Purpose::Front, 0);
        let bends: Vec<i64> = (0..=area.height / BEND_ROWS + 1)
            .map(|_| draws.offset(self.bays))
            .collect();
        let bend_at = |y: i64| {
            let above = bends[(y / BEND_ROWS) as usize];
            let below = bends[(y / BEND_ROWS) as usize + 1];
            above + (below - above) * (y % BEND_ROWS) / BEND_ROWS
        };
        // Every seed gives blue as much land.
        let mean_bend = (0..area.height).map(bend_at).sum::<i64>() / area.height;
        for y in 0..area.height {
            let front = self.blue_length + bend_at(y) - mean_bend;
            world.apply(&Action::Fill {
                area: Rect::new(front, y, area.width, 1),
                fill: Fill::Recolour(Cell::Red),
            })?;
        }
        for _ in 0..self.settling {
            world.step()?;
        }
        Ok(world)
    }
}

/// A world, seen as if it were wide.
#[derive(Clone, Copy)]
pub struct WideView<'a> {
    pub world: &'a World,
    pub shape: Shape,
}

impl WideView<'_> {
    pub fn area(self) -> Rect {
        let last = self.world.settings().size.rect().bottom_right();
        Rect::spanning(Point::default(), self.shape.orient(last))
    }

    pub fn cell(self, point: Point) -> Cell {
        self.world.cell(self.shape.orient(point))
    }

    fn is_wall(self, point: Point) -> bool {
        self.world
            .terrain()
            .ground_at(self.shape.orient(point))
            .fixed
            .is_some()
    }

    /// A random place in the land of `side`, at least `margin` from the edges. Failing that, the nearest thing to it.
    pub fn place_among(self, side: Cell, margin: i64, draws: &mut Draws) -> Point {
        let area = self.area().grown(-margin);
        let strangers = |&place: &Point| {
            let around = Rect::spanning(place, place).grown(SURROUNDINGS).points();
            around
                .filter(|&point| {
                    ![Cell::Dead, side].contains(&self.cell(point)) || self.is_wall(point)
                })
                .count()
        };
        (0..TRIES)
            .map(|_| draws.point(area))
            .min_by_key(strangers)
            .expect("some places are tried")
    }
}
