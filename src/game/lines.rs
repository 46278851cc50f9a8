//! The straight lines of ground that a level lets the player lay.

use super::moves::Refusal;
use crate::{
    history::Replay,
    scenario::level::Lines,
    sim::{Action, Cell, Cells, Cover, Fixed, GroundName, Heading, Lay, Point, World, cells_along},
};

/// A line is three cells wide, so that it need not be placed to the cell.
const RADIUS: u32 = 1;

/// A level's door that changes the side of every spark. A line over it would undo the puzzle.
pub fn turncoat() -> GroundName {
    GroundName::known("turncoat")
}

/// The ends of a straight line that this action lays, if it is one.
pub fn ends_of(action: &Action) -> Option<[Point; 2]> {
    match action {
        Action::Lay(Lay {
            cover: Cover::Stroke { path, .. },
            ..
        }) => Some([*path.first()?, *path.last()?]),
        _ => None,
    }
}

/// In whole cells, as the eye measures it.
pub fn length_between([from, to]: [Point; 2]) -> u32 {
    let Point { x, y } = to - from;
    (x as f64).hypot(y as f64).round() as u32
}

impl Lines {
    /// What the player calls it.
    pub fn name(&self) -> String {
        if self.ground == GroundName::open() {
            "Dig".to_owned()
        } else {
            self.ground.title()
        }
    }

    pub fn between(&self, from: Point, to: Point) -> Action {
        Action::Lay(Lay {
            ground: self.ground,
            towards: Heading::of(to - from),
            cover: Cover::Stroke {
                path: vec![from, to],
                radius: RADIUS,
            },
        })
    }

    /// How many are left on this board.
    pub fn left_on(&self, board: &Replay) -> u32 {
        let made = board.script().events().take(board.moment().applied());
        let laid = made
            .filter(|event| matches!(&event.action, Action::Lay(lay) if lay.ground == self.ground));
        self.count.saturating_sub(laid.count() as u32)
    }

    /// No line covers a spring, ice or a turncoat door. Only a wall or a dig covers a wall.
    fn is_blocked(&self, world: &World, ends: [Point; 2]) -> bool {
        let covers_walls = [GroundName::open(), GroundName::known("wall")].contains(&self.ground);
        let cells = Cover::Stroke {
            path: ends.into(),
            radius: RADIUS,
        }
        .footprint(world.settings());
        let blocks = |cell: Point| match world.terrain().ground_at(cell).fixed {
            Some(Fixed::Dead) => !covers_walls,
            Some(_) => true,
            None => world.terrain().name_at(cell) == Some(turncoat()),
        };
        let mut area = cells
            .bounds()
            .into_iter()
            .flat_map(|bounds| bounds.points());
        area.any(|cell| cells.cell(cell) != Cell::Dead && blocks(cell))
    }

    pub(super) fn allows(&self, world: &World, action: &Action) -> Result<(), Refusal> {
        let is_on_board = |end: &Point| {
            world
                .settings()
                .area()
                .is_some_and(|area| area.contains(*end))
        };
        let ends = ends_of(action)
            .filter(|ends| ends.iter().all(is_on_board))
            .ok_or(Refusal::NotAllowed)?;
        // Only a ground that flows keeps its heading in a file.
        let as_laid = |action: &Action| match action {
            Action::Lay(lay)
                if !world
                    .terrain()
                    .find(lay.ground)
                    .is_ok_and(|ground| ground.flows) =>
            {
                Action::Lay(Lay::new(lay.ground, lay.cover.clone()))
            }
            other => other.clone(),
        };
        if as_laid(action) != as_laid(&self.between(ends[0], ends[1])) {
            Err(Refusal::NotAllowed)
        } else if length_between(ends) > self.length {
            Err(Refusal::TooLong(self.length))
        } else if self.is_blocked(world, ends) {
            Err(Refusal::Blocked)
        } else {
            Ok(())
        }
    }

    /// As `towards`, for a hand: a drag that begins on a spring or a wall makes a line that begins beside it.
    pub fn dragged(&self, world: &World, from: Point, to: Point) -> Option<Action> {
        let starts = cells_along(&[from, to]);
        starts
            .into_iter()
            .find_map(|start| self.towards(world, start, to))
    }

    /// As much of a line towards `to` as is allowed. There is none if it cannot even begin.
    pub fn towards(&self, world: &World, from: Point, to: Point) -> Option<Action> {
        let way = cells_along(&[from, to]);
        let lines = way.into_iter().map(|end| self.between(from, end));
        lines
            .take_while(|line| self.allows(world, line).is_ok())
            .last()
    }
}
