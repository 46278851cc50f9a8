//! The cells that a drawing covers, whether it paints them or lays ground under them.

use std::sync::Arc;

use super::{
    Cell, Cells, Edges, Error, Pattern, Point, Rect, Run, Settings, Tile, TileKey, Turn, brush,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Cover {
    Area(Rect),
    /// Every cell within `radius` of the path.
    Stroke {
        path: Vec<Point>,
        radius: u32,
    },
    /// The live cells of a pattern, with its origin at `at`. Their sides mean nothing.
    Shape {
        cells: Arc<Pattern>,
        at: Point,
    },
}

impl Cover {
    /// The live cells of a pattern, where they are.
    pub fn of(cells: Pattern) -> Self {
        match cells.bounds() {
            Some(area) if area.area() == cells.census().population().into() => Self::Area(area),
            _ => Self::Shape {
                cells: Arc::new(cells),
                at: Point::default(),
            },
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Area(area) => Some(*area),
            Self::Stroke { path, radius } => {
                let discs = path
                    .iter()
                    .map(|&at| Rect::spanning(at, at).grown((*radius).into()));
                discs.reduce(Rect::union)
            }
            Self::Shape { cells, at } => Some(cells.bounds()?.moved(*at)),
        }
    }

    pub fn moved(&self, by: Point) -> Self {
        match self {
            Self::Area(area) => Self::Area(area.moved(by)),
            Self::Stroke { path, radius } => Self::Stroke {
                path: path.iter().map(|&cell| cell + by).collect(),
                radius: *radius,
            },
            Self::Shape { cells, at } => Self::Shape {
                cells: cells.clone(),
                at: *at + by,
            },
        }
    }

    /// Like `moved`, but an area that crosses the seam of a plain torus comes round it, as a shape does.
    pub fn carried(&self, by: Point, settings: &Settings) -> Self {
        match self.moved(by) {
            Self::Area(area)
                if settings.edges == Edges::Wrap && settings.clip(area) != Some(area) =>
            {
                let mut cells = Pattern::default();
                for y in (area.y..).take(area.height.min(settings.size.height.into()) as usize) {
                    let run = Run::living(Point::new(area.x, y), area.width, Cell::Blue);
                    brush::add_within(settings, &mut cells, run);
                }
                Self::of(cells)
            }
            moved => moved,
        }
    }

    /// Turns it within `frame`, whose top left stays where it is.
    pub fn turned(&self, turn: Turn, frame: Rect) -> Result<Self, Error> {
        Ok(match self {
            Self::Area(area) => Self::Area(Rect::spanning(
                turn.of(area.top_left(), frame),
                turn.of(area.bottom_right(), frame),
            )),
            Self::Stroke { path, radius } => Self::Stroke {
                path: path.iter().map(|&cell| turn.of(cell, frame)).collect(),
                radius: *radius,
            },
            Self::Shape { cells, at } => Self::Shape {
                cells: Arc::new(cells.turned(turn, frame.moved(Point::default() - *at))?),
                at: *at,
            },
        })
    }

    pub fn check(&self) -> Result<(), Error> {
        match self {
            Self::Area(area) => area.top_left().within_reach().map(drop),
            Self::Stroke { path, radius } => brush::check(path, *radius),
            Self::Shape { cells, .. } => {
                cells.check_not_vast("a shape")?;
                let mut corners = self
                    .bounds()
                    .into_iter()
                    .flat_map(|area| [area.top_left(), area.bottom_right()]);
                corners.try_for_each(|corner| corner.within_reach().map(drop))
            }
        }
    }

    /// No more tiles than this lie under it.
    pub(super) fn most_tiles(&self, settings: &Settings) -> usize {
        match self {
            Self::Area(area) => {
                let tiles = settings
                    .clip(*area)
                    .map_or(0, |area| TileKey::extent(area).area());
                tiles.try_into().unwrap_or(usize::MAX)
            }
            Self::Stroke { path, radius } => brush::most_tiles(path, *radius),
            Self::Shape { cells, at } => cells.keys_when_moved(*at).len(),
        }
    }

    /// Its cells in a world. A stroke and a shape come round a plain torus, and any other edge clips them.
    pub fn footprint(&self, settings: &Settings) -> Pattern {
        match self {
            Self::Area(area) => {
                let filled = |area| {
                    TileKey::covering(area).map(move |key| {
                        (
                            key,
                            Tile {
                                alive: key.mask(area),
                                ..Tile::EMPTY
                            },
                        )
                    })
                };
                settings.clip(*area).into_iter().flat_map(filled).collect()
            }
            Self::Stroke { path, radius } => brush::footprint(settings, path, *radius),
            Self::Shape { cells, at }
                if self
                    .bounds()
                    .is_none_or(|area| settings.clip(area) == Some(area)) =>
            {
                cells.moved(*at)
            }
            Self::Shape { cells, at } => {
                let mut within = Pattern::default();
                cells.for_each_run(|run| {
                    let run = Run::living(run.start + *at, run.length, Cell::Blue);
                    brush::add_within(settings, &mut within, run);
                });
                within
            }
        }
    }
}
