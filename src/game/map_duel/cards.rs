//! The moves that a hand can hold. Links replay them, so a released one never changes.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::maps::{BOARD, rally_of};
use crate::{
    game::{Side, duel},
    sim::{
        Action, Cell, Cells, Cover, GroundName, Lay, Pattern, Point, Rect, Revolution, Seed, World,
        named_values,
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
        Freeze = "Freeze",
        Blast = "Blast",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Play {
    pub card: Card,
    pub at: Point,
}

impl Card {
    /// Both sides get the same hand. Each game of a match lacks another of three moves.
    pub(super) fn hand(seed: Seed, game: usize) -> Vec<Self> {
        let mut spared = [Self::Raid, Self::Spring, Self::Freeze];
        spared.sort_by_key(|&card| xxh3_64_with_seed(&[card as u8], seed.get()));
        let lacking = spared[game % spared.len()];
        let cards = Self::ALL.iter().copied();
        cards.filter(|&card| card != lacking).collect()
    }

    /// What it does, to follow its name.
    pub fn line(self) -> &'static str {
        match self {
            Self::Strike => "take a wide circle, near your land",
            Self::Rally => "keep pushing the front, near your land",
            Self::Raid => "take a small circle, anywhere",
            Self::Spring => "a lasting foothold, near your land",
            Self::Freeze => "lock a place for its holder, until a blast",
            Self::Blast => "clear enemies, walls and lakes, anywhere",
        }
    }

    /// Of its circle.
    pub fn radius(self) -> u32 {
        match self {
            Self::Strike | Self::Rally => 8,
            Self::Raid | Self::Spring => 5,
            Self::Freeze => 4,
            Self::Blast => 10,
        }
    }

    /// The ground that it leaves, which works on until a blast ends it.
    fn lasting_ground(self, side: Side) -> Option<GroundName> {
        match self {
            Self::Rally => Some(rally_of(side)),
            Self::Spring => Some(spring_of(side)),
            Self::Freeze => Some(ice()),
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

fn ice() -> GroundName {
    GroundName::known("ice")
}

fn spring_of(side: Side) -> GroundName {
    GroundName::known(match side {
        Side::Blue => "blue-spring",
        Side::Red => "red-spring",
    })
}

/// Those cells of a circle that `takes` allows, if there are any.
fn part_of(world: &World, circle: Cover, takes: impl Fn(Point) -> bool) -> Option<Cover> {
    let footprint = circle.footprint(world.settings());
    let mut cells = Pattern::default();
    for cell in footprint.bounds()?.points() {
        if BOARD.contains(cell) && footprint.cell(cell) != Cell::Dead && takes(cell) {
            cells.add_cell(cell, Cell::Blue);
        }
    }
    (cells.tile_count() > 0).then(|| Cover::of(cells))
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

    /// Whether it has left ground whose middle is still on the board.
    pub fn is_at_work(self, world: &World, side: Side) -> bool {
        let Some(ground) = self.card.lasting_ground(side) else {
            return false;
        };
        let laid = |cell| world.terrain().name_at(cell);
        let mut middle = Rect::spanning(self.at, self.at).grown(2).points();
        middle.any(|cell| laid(cell) == Some(ground))
    }

    /// The square round its circle.
    pub fn area(self) -> Rect {
        Rect::spanning(self.at, self.at).grown(self.card.radius().into())
    }

    pub fn disc(self, side: Side) -> Revolution {
        Revolution {
            strength: self.card.radius(),
            ..duel::strike(side, self.at)
        }
    }

    pub fn actions(self, world: &World, side: Side) -> Vec<Action> {
        let radius = self.card.radius();
        let part = |radius, takes: &dyn Fn(Point) -> bool| {
            let path = vec![self.at];
            part_of(world, Cover::Stroke { path, radius }, takes)
        };
        let lay = |ground, cover: Option<Cover>| Some(Action::Lay(Lay::new(ground, cover?)));
        let is_loose = |cell| world.terrain().ground_at(cell).fixed.is_none();
        let strike = Some(Action::Strike(self.disc(side)));
        let actions = match self.card {
            Card::Strike | Card::Raid => [strike, None],
            Card::Rally => [lay(rally_of(side), part(radius, &is_loose)), None],
            Card::Spring => [lay(spring_of(side), part(SPRING_RADIUS, &is_loose)), strike],
            Card::Freeze => [lay(ice(), part(radius, &is_loose)), None],
            Card::Blast => {
                let own = [rally_of(side), spring_of(side)];
                let is_in_the_way = |cell| {
                    let laid = world.terrain().at(cell);
                    laid.is_some_and(|laid| !own.contains(&laid.name))
                };
                let is_rivals = |cell| world.cell(cell) == cell_of(side.other());
                let state = Cell::Dead;
                [
                    lay(GroundName::open(), part(radius, &is_in_the_way)),
                    part(radius, &is_rivals).map(|cover| Action::Paint { cover, state }),
                ]
            }
        };
        actions.into_iter().flatten().collect()
    }
}
