//! The moves that a hand can hold. Links replay them, so a released one never changes.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::maps::{BOARD, Map, rally_of};
use crate::{
    game::{Side, duel},
    sim::{
        Action, Cell, Cells, Cover, GroundName, Heading, Lay, Pattern, Point, Rect, Revolution,
        Seed, World, named_values,
    },
};

/// A move that needs land is played no farther than this from a cell of its side.
const REACH: i64 = 7;
const SPRING_RADIUS: u32 = 2;

named_values! {
    #[derive(PartialOrd, Ord)]
    pub enum Card {
        Strike = "Strike",
        Rally = "Rally",
        Raid = "Raid",
        Spring = "Spring",
        Wall = "Wall",
        Blast = "Blast",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Play {
    pub card: Card,
    pub at: Point,
}

impl Card {
    /// Both sides get the same hand: a strike, a rally, and three more.
    pub(super) fn hand(seed: Seed, game: usize) -> Vec<Self> {
        let mut others = [
            Self::Strike,
            Self::Raid,
            Self::Spring,
            Self::Wall,
            Self::Blast,
        ];
        others.sort_by_key(|&card| xxh3_64_with_seed(&[game as u8, card as u8], seed.get()));
        let mut hand = [&[Self::Strike, Self::Rally], &others[..3]].concat();
        hand.sort();
        hand
    }

    /// What it does, to follow its name.
    pub fn line(self) -> &'static str {
        match self {
            Self::Strike => "take a wide circle, near your land",
            Self::Rally => "keep pushing here. A newer rally ends it",
            Self::Raid => "land in a small circle, anywhere",
            Self::Spring => "plant a foothold. Only a blast ends it",
            Self::Wall => "stop a front from spreading",
            Self::Blast => "wipe out all in a wide circle",
        }
    }

    /// Of its circle, or half the length of its wall.
    pub fn radius(self) -> u32 {
        match self {
            Self::Strike | Self::Rally => 8,
            Self::Raid | Self::Spring => 5,
            Self::Wall | Self::Blast => 10,
        }
    }

    /// The ground that it leaves of a side's own, which works on until a blast ends it.
    fn lasting_ground(self, side: Side) -> Option<GroundName> {
        match (self, side) {
            (Self::Rally, _) => Some(rally_of(side)),
            (Self::Spring, _) => Some(spring_of(side)),
            _ => None,
        }
    }

    pub fn needs_land(self) -> bool {
        matches!(self, Self::Strike | Self::Rally | Self::Spring)
    }
}

pub(super) fn cell_of(side: Side) -> Cell {
    match side {
        Side::Blue => Cell::Blue,
        Side::Red => Cell::Red,
    }
}

fn spring_of(side: Side) -> GroundName {
    GroundName::known(match side {
        Side::Blue => "blue-spring",
        Side::Red => "red-spring",
    })
}

/// Lays a ground on those cells of a stroke that `takes` allows. It does nothing if there are none.
fn lay(
    world: &World,
    ground: GroundName,
    stroke: Cover,
    takes: impl Fn(Point) -> bool,
) -> Option<Action> {
    let footprint = stroke.footprint(world.settings());
    let mut cells = Pattern::default();
    for cell in footprint.bounds()?.points() {
        if footprint.cell(cell) != Cell::Dead && takes(cell) {
            cells.add_cell(cell, Cell::Blue);
        }
    }
    (cells.tile_count() > 0).then(|| Action::Lay(Lay::new(ground, Cover::of(cells))))
}

impl Play {
    /// A side with no land left can play anywhere.
    pub fn is_in_reach(self, world: &World, side: Side) -> bool {
        let is_own_and_near = |cell: Point| {
            let Point { x, y } = cell - self.at;
            x * x + y * y <= REACH * REACH && world.cell(cell) == cell_of(side)
        };
        let has_land = || {
            let census = world.census();
            0 < if side == Side::Blue {
                census.blue
            } else {
                census.red
            }
        };
        let mut nearby = Rect::spanning(self.at, self.at).grown(REACH).points();
        !self.card.needs_land() || nearby.any(is_own_and_near) || !has_land()
    }

    /// Whether it is a rally or a spring whose middle is still on the board.
    pub fn is_at_work(self, world: &World, side: Side) -> bool {
        let Some(ground) = self.card.lasting_ground(side) else {
            return false;
        };
        let laid = |cell| world.terrain().at(cell).map(|laid| laid.name);
        let mut middle = Rect::spanning(self.at, self.at).grown(2).points();
        middle.any(|cell| laid(cell) == Some(ground))
    }

    pub fn disc(self, side: Side) -> Revolution {
        Revolution {
            strength: self.card.radius(),
            ..duel::strike(side, self.at)
        }
    }

    /// The ends of its wall.
    pub fn wall_ends(self, map: &Map, side: Side) -> [Point; 2] {
        let half = i64::from(self.card.radius());
        let along = match Heading::of(self.at - map.home_of(side)) {
            Heading::East | Heading::West => Point::new(0, half),
            Heading::North | Heading::South => Point::new(half, 0),
        };
        [self.at - along, self.at + along]
    }

    pub fn actions(self, world: &World, map: &Map, side: Side) -> Vec<Action> {
        let circle = |radius| Cover::Stroke {
            path: vec![self.at],
            radius,
        };
        let is_loose = |cell| world.terrain().ground_at(cell).fixed.is_none();
        let strike = Action::Strike(self.disc(side));
        match self.card {
            Card::Strike | Card::Raid => vec![strike],
            Card::Rally => Vec::from_iter(lay(
                world,
                rally_of(side),
                circle(self.card.radius()),
                is_loose,
            )),
            Card::Spring => lay(world, spring_of(side), circle(SPRING_RADIUS), is_loose)
                .into_iter()
                .chain([strike])
                .collect(),
            Card::Wall => {
                let line = Cover::Stroke {
                    path: self.wall_ends(map, side).into(),
                    radius: 1,
                };
                let is_free = |cell| {
                    is_loose(cell) && map.places.iter().all(|place| !place.area().contains(cell))
                };
                Vec::from_iter(lay(world, GroundName::known("wall"), line, is_free))
            }
            Card::Blast => {
                let cover = circle(self.card.radius());
                let cleared = lay(world, GroundName::open(), cover.clone(), |cell| {
                    BOARD.contains(cell)
                });
                cleared
                    .into_iter()
                    .chain([Action::Paint {
                        cover,
                        state: Cell::Dead,
                    }])
                    .collect()
            }
        }
    }
}
