//! A path that a revolution walks again and again.

use std::{num::NonZeroU8, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Error, Point, brush};

/// Sets a revolution walking from the start of a route.
#[derive(Clone, Debug, PartialEq)]
pub struct Patrol {
    pub index: usize,
    pub route: Route,
}

/// One that ends where it began is walked round and round, and any other there and back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Corners", into = "Corners")]
pub struct Route {
    path: Arc<[Point]>,
    /// Cells a generation.
    pub pace: NonZeroU8,
    /// How many moves lead to each corner.
    moves: Arc<[u64]>,
}

/// A route as a file holds it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Corners {
    path: Vec<Point>,
    pace: NonZeroU8,
}

impl Route {
    pub fn new(path: Vec<Point>, pace: NonZeroU8) -> Result<Self, Error> {
        brush::check(&path, 0)?;
        let mut moves = vec![0];
        let mut so_far = 0;
        for ends in path.windows(2) {
            so_far += ends[0].moves_to(ends[1]);
            moves.push(so_far);
        }
        if so_far == 0 {
            return Err(Error::RouteTooShort);
        }
        Ok(Self {
            path: path.into(),
            pace,
            moves: moves.into(),
        })
    }

    fn length(&self) -> u64 {
        self.moves[self.moves.len() - 1]
    }

    fn lap(&self) -> u64 {
        if self.path.first() == self.path.last() {
            self.length()
        } else {
            2 * self.length()
        }
    }

    pub fn path(&self) -> &[Point] {
        &self.path
    }

    /// How far into its lap a walker is, after so many generations.
    pub fn progress(&self, generations: u64) -> u64 {
        generations % self.lap() * u64::from(self.pace.get()) % self.lap()
    }

    pub fn cell_after(&self, generations: u64) -> Point {
        let progress = self.progress(generations);
        let from_start = progress.min(2 * self.length() - progress);
        let next = self
            .moves
            .partition_point(|&moves| moves < from_start)
            .max(1);
        let [from, to] = [self.path[next - 1], self.path[next]];
        brush::part_way(
            from,
            to,
            from_start - self.moves[next - 1],
            from.moves_to(to).max(1),
        )
    }

    pub(super) fn moved(&self, by: Point) -> Result<Self, Error> {
        Self::new(self.path.iter().map(|&cell| cell + by).collect(), self.pace)
    }
}

impl TryFrom<Corners> for Route {
    type Error = Error;

    fn try_from(corners: Corners) -> Result<Self, Error> {
        Self::new(corners.path, corners.pace)
    }
}

impl From<Route> for Corners {
    fn from(route: Route) -> Self {
        Self {
            path: route.path.to_vec(),
            pace: route.pace,
        }
    }
}

/// A revolution's way along its route.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walk {
    /// The generation at which it stood at the start.
    pub since: u64,
    pub route: Route,
}

impl Walk {
    pub fn progress_at(&self, generation: u64) -> u64 {
        self.route.progress(generation.saturating_sub(self.since))
    }

    pub(super) fn cell_at(&self, generation: u64) -> Point {
        self.route.cell_after(generation.saturating_sub(self.since))
    }
}
