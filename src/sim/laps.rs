//! A world that has no tree can still leap. Once it has come back to a board, whole laps of its cycle can be skipped.

use super::{Cells, Edges, Pattern, Point, limits};

/// The board is looked at every so many generations, so a lap is a multiple of this.
const BETWEEN_LOOKS: u64 = 240;

/// Brent's search for a cycle: a mark is left behind, twice as long each time.
#[derive(Clone, Default)]
pub enum Laps {
    #[default]
    Unmarked,
    Marked {
        generation: u64,
        hash: u64,
        patience: u64,
    },
    /// The hash came back. The cells must now do so too.
    Proving {
        generation: u64,
        shape: Shape,
        length: u64,
    },
    Proven(Lap),
}

/// Some generations after which the board is as it was, but for its place.
#[derive(Clone, Copy)]
pub struct Lap {
    pub length: u64,
    pub drift: Point,
}

impl Lap {
    fn times(self, count: u64) -> Self {
        // A drift beyond the plane's reach is refused, so it need not be exact.
        let most = 2 * i128::from(limits::REACH);
        let along = |drift: i64| (i128::from(drift) * i128::from(count)).clamp(-most, most) as i64;
        Self {
            length: self.length * count,
            drift: Point::new(along(self.drift.x), along(self.drift.y)),
        }
    }
}

/// A board, apart from where it lies. Only on the plane is every place alike.
#[derive(Clone)]
pub struct Shape {
    cells: Pattern,
    corner: Point,
}

impl Shape {
    fn of(board: &impl Cells, edges: Edges) -> Self {
        let cells = board.to_pattern();
        match cells.bounds().filter(|_| edges == Edges::Infinite) {
            Some(bounds) => Self {
                cells: cells.moved(Point::default() - bounds.top_left()),
                corner: bounds.top_left(),
            },
            None => Self {
                cells,
                corner: Point::default(),
            },
        }
    }

    fn hash_of(board: &impl Cells, edges: Edges) -> u64 {
        match edges {
            Edges::Infinite => Self::of(board, edges).cells.hash(),
            _ => board.hash(),
        }
    }
}

impl Laps {
    /// All the laps that fit in `most` generations, as one. Nothing but life steps may have happened since the last call.
    pub fn leap(&mut self, board: &impl Cells, edges: Edges, now: u64, most: u64) -> Option<Lap> {
        let mark = |hash, patience| Self::Marked {
            generation: now,
            hash,
            patience,
        };
        match *self {
            Self::Proven(lap) => return (most >= lap.length).then(|| lap.times(most / lap.length)),
            _ if !now.is_multiple_of(BETWEEN_LOOKS) || most < BETWEEN_LOOKS => {}
            Self::Unmarked => *self = mark(Shape::hash_of(board, edges), BETWEEN_LOOKS),
            Self::Marked {
                generation,
                hash,
                patience,
            } => match Shape::hash_of(board, edges) {
                same if same == hash && now > generation => {
                    *self = Self::Proving {
                        generation: now,
                        shape: Shape::of(board, edges),
                        length: now - generation,
                    };
                }
                other if now - generation >= patience => *self = mark(other, 2 * patience),
                _ => {}
            },
            Self::Proving {
                generation, length, ..
            } if now - generation < length => {}
            Self::Proving {
                generation,
                ref shape,
                ..
            } => {
                let latest = Shape::of(board, edges);
                *self = if latest.cells == shape.cells {
                    Self::Proven(Lap {
                        length: now - generation,
                        drift: latest.corner - shape.corner,
                    })
                } else {
                    Self::Unmarked
                };
            }
        }
        None
    }
}
