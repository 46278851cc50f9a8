//! The duel's maps, and the board on which each game begins.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::{
    game::Side,
    history::{Tint, Zone},
    paint::{Art, Country, Landscape, Life, Walls},
    scenario,
    sim::{
        Action, BadValue, Cell, Cells, Counts, Cover, Edges, EvenBirth, Fill, Ground, GroundName,
        Groundwork, Lay, Opening, Pattern, Point, Preset, Probability, Rect, Rule, Seed, Settings,
        Size, Start, Texture, Tie, Unpersuaded, World,
    },
};

/// It is odd, so that there is a middle cell.
const SIDE: u32 = 63;
pub const BOARD: Rect = Rect::new(0, 0, SIDE as i64, SIDE as i64);
/// From the middle of a place to its edge.
const PLACE_REACH: i64 = 4;
/// A place with fewer cells of its leading side is nobody's.
pub const LEAST_GARRISON: u64 = 10;
/// A home's soup grows into land for so long, unseen.
const SETTLING: u64 = 10;

/// Land spreads at about half a cell a generation. Births need an odd count, so nothing is left to chance.
const SETTINGS: Settings = Settings {
    size: Size {
        width: SIDE,
        height: SIDE,
    },
    edges: Edges::Dead,
    rule: Rule {
        birth: Counts::of(&[3, 5, 7]),
        survival: Counts::of(&[2, 3, 4, 5, 6]),
        ..Rule::LIFE
    },
    persuasion: Counts::of(&[2, 3, 4, 5, 6, 7, 8]),
    tie: Tie::Stays,
    unpersuaded: Unpersuaded::Stays,
    even_birth: EvenBirth::Blue,
    polarization: Probability::NEVER,
};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Place {
    pub at: Point,
    /// The points that it gives after each turn.
    pub worth: u32,
    pub building: Art,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Wall {
    path: Vec<Point>,
    radius: u32,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Map {
    pub name: String,
    pub title: String,
    pub about: String,
    landscape: Landscape,
    /// Blue's.
    home: Rect,
    /// With their worths in the first game.
    pub places: Vec<Place>,
    walls: Vec<Wall>,
}

/// The same cell in the other side's half.
fn opposite(cell: Point) -> Point {
    BOARD.bottom_right() - cell
}

/// Where a side wins every tie.
pub fn rally_of(side: Side) -> GroundName {
    GroundName::known(match side {
        Side::Blue => "blue-rally",
        Side::Red => "red-rally",
    })
}

impl Place {
    pub fn area(self) -> Rect {
        Rect::spanning(self.at, self.at).grown(PLACE_REACH)
    }

    pub fn holder(self, world: &World) -> Option<Side> {
        let census = world.cropped(self.area()).census();
        let holds =
            |&&side: &&Side| side.lead(census) > 0 && census.blue.max(census.red) >= LEAST_GARRISON;
        Side::ALL.iter().find(holds).copied()
    }
}

impl Map {
    pub fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct File {
            maps: Vec<Map>,
        }
        static READ: LazyLock<Vec<Map>> = LazyLock::new(|| {
            let File { mut maps } =
                scenario::table_of(include_str!("../../../assets/duel-maps.toml"))
                    .expect("the tests play every map");
            for map in &mut maps {
                let twin = |place: &Place| Place {
                    at: opposite(place.at),
                    ..*place
                };
                let twins: Vec<_> = map
                    .places
                    .iter()
                    .map(twin)
                    .filter(|twin| !map.places.contains(twin))
                    .collect();
                map.places.extend(twins);
            }
            maps
        });
        &READ
    }

    pub fn find(typed: &str) -> Result<&'static Self, BadValue> {
        let found = Self::all()
            .iter()
            .find(|map| map.name.eq_ignore_ascii_case(typed.trim()));
        found.ok_or_else(|| {
            let names: Vec<_> = Self::all().iter().map(|map| map.name.as_str()).collect();
            BadValue::expected(format_args!("one of {}", names.join(", ")))
        })
    }

    /// The prize moves: in each further game, a place has the worth of the one before it in the file.
    pub(super) fn places_in(&self, game: usize) -> Vec<Place> {
        let given = &self.places[..self.places.len().div_ceil(2)];
        let moved = |&Place { at, building, .. }: &Place| {
            let is_own_or_twin = |place: &Place| [at, opposite(at)].contains(&place.at);
            let index = given.iter().position(is_own_or_twin).expect("it is given");
            let worth = given[(index + given.len() - game % given.len()) % given.len()].worth;
            Place {
                at,
                worth,
                building,
            }
        };
        self.places.iter().map(moved).collect()
    }

    pub fn country(&self) -> Country {
        let squares: Vec<Rect> = self.places.iter().map(|place| place.area()).collect();
        Country {
            walls: match self.landscape {
                Landscape::Marsh => Walls::Water,
                _ => Walls::Stone,
            },
            squares,
            ..Country::new(self.landscape, Life::Realms, 0)
        }
    }

    /// What the stars that are won on it are stored under, beside the campaign's.
    pub fn stars_name(&self) -> String {
        format!("duel-{}", self.name)
    }

    #[cfg(test)]
    pub fn home_of(&self, side: Side) -> Point {
        match side {
            Side::Blue => self.home.centre(),
            Side::Red => opposite(self.home.centre()),
        }
    }

    /// Its places, as a save keeps them. Their worths differ from game to game, so none is named.
    pub(super) fn zones(&self) -> Vec<Zone> {
        let zone = |place: &Place| Zone {
            area: place.area(),
            label: String::new(),
            tint: Tint::Gold,
        };
        self.places.iter().map(zone).collect()
    }

    fn groundwork(&self) -> Groundwork {
        let mut walls = Pattern::default();
        for Wall { path, radius } in &self.walls {
            let stroke = Cover::Stroke {
                path: path.clone(),
                radius: *radius,
            }
            .footprint(&SETTINGS);
            for cell in BOARD
                .points()
                .filter(|&cell| stroke.cell(cell) != Cell::Dead)
            {
                walls.add_cell(cell, Cell::Blue);
                walls.add_cell(opposite(cell), Cell::Blue);
            }
        }
        let rally = |side, tie, texture| {
            (
                rally_of(side),
                Ground {
                    tie: Some(tie),
                    texture,
                    ..Ground::default()
                },
            )
        };
        Groundwork {
            defined: [
                rally(Side::Blue, Tie::Blue, Texture::Squares),
                rally(Side::Red, Tie::Red, Texture::Rings),
            ]
            .into(),
            lays: vec![Lay::new(GroundName::known("wall"), Cover::of(walls))],
        }
    }

    /// The first board of a match's game with this number, from 0.
    pub fn opening(&self, seed: Seed, game: usize) -> Opening {
        let empty = Opening {
            settings: SETTINGS,
            revolutions: Vec::new(),
            seed,
            generation: 0,
            ground: self.groundwork(),
            patrols: Vec::new(),
            start: Start::Empty,
        };
        let grow = || {
            let mut world = World::open(&empty)?;
            let fill = Fill::Soup(
                Preset::Conway.soup(Probability::HALF),
                seed.plus(game as u64),
            );
            world.apply(&Action::Fill {
                area: self.home,
                fill,
            })?;
            (0..SETTLING).try_for_each(|_| world.step()).map(|()| world)
        };
        let land = grow().expect("the tests set up every map");
        let mut cells = Pattern::default();
        for cell in BOARD.points().filter(|&cell| land.cell(cell) != Cell::Dead) {
            cells.add_cell(cell, Cell::Blue);
            cells.add_cell(opposite(cell), Cell::Red);
        }
        Opening {
            start: Start::Cells {
                pattern: cells.into(),
                at: Point::default(),
            },
            ..empty
        }
    }

    /// What turns any board of this map into the first one of a game.
    pub(super) fn actions_to_set_up(&self, seed: Seed, game: usize) -> Vec<Action> {
        let Opening { ground, start, .. } = self.opening(seed, game);
        let mut actions = vec![
            Action::Lay(Lay::new(GroundName::open(), Cover::Area(BOARD))),
            Action::Clear,
        ];
        actions.extend(ground.lays.into_iter().map(Action::Lay));
        if let Start::Cells { pattern, at } = start {
            actions.push(Action::Stamp { pattern, at });
        }
        actions
    }
}

/// Stores a map as its name.
pub mod by_name {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use super::Map;

    pub fn serialize<S: Serializer>(map: &&'static Map, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&map.name)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<&'static Map, D::Error> {
        let name = String::deserialize(deserializer)?;
        Map::find(&name).map_err(|why| {
            D::Error::custom(format_args!("its map is unknown to this version: {why}"))
        })
    }
}
