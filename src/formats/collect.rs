//! Gathers the cells that a reader finds, within the limits.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Line, ReadError};
use crate::sim::{Cell, Error, Pattern, Point, Rect, Rule, Run, TileKey, limits};

pub enum Collector {
    /// Notes which tiles the cells need, without making them.
    Measuring {
        keys: FxHashSet<TileKey>,
        greatest_age: u8,
    },
    Filling(Pattern),
}

impl Collector {
    /// Runs `read` twice, so that a refusal comes before the memory is taken.
    pub fn gather(
        read: impl Fn(&mut Self) -> Result<(), ReadError>,
    ) -> Result<Arc<Pattern>, ReadError> {
        read(&mut Self::Measuring {
            keys: FxHashSet::default(),
            greatest_age: 0,
        })?;
        let mut filling = Self::Filling(Pattern::default());
        read(&mut filling)?;
        let Self::Filling(pattern) = filling else {
            unreachable!("readers only add")
        };
        Ok(Arc::new(pattern))
    }

    pub fn add(&mut self, line: Line<'_>, run: Run) -> Result<(), ReadError> {
        match self {
            Self::Filling(pattern) => pattern.add(run),
            Self::Measuring { keys, greatest_age } => {
                *greatest_age = run.age.max(*greatest_age);
                let most = limits::tiles_under(Rule {
                    decay: *greatest_age,
                    ..Rule::LIFE
                });
                let last = Point::new(run.start.x.saturating_add(run.length - 1), run.start.y);
                for end in [run.start, last] {
                    end.within_span().map_err(|why| line.error(why))?;
                }
                for key in TileKey::covering(Rect::spanning(run.start, last)) {
                    if keys.insert(key) && keys.len() > most {
                        return Err(line.error(Error::BoardLimit));
                    }
                }
            }
        }
        Ok(())
    }

    pub fn add_cell(&mut self, line: Line<'_>, start: Point) -> Result<(), ReadError> {
        self.add(line, Run::living(start, 1, Cell::Blue))
    }
}
