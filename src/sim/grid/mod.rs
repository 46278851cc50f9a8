//! The board: every tile of a finite world, or the tiles of the infinite plane that are in use.

mod band;
mod finite;
mod layout;
mod plane;
mod slab;

use finite::Finite;
use plane::Plane;
use rayon::iter::Either;

use super::{
    Cells, Changes, Edges, Error, Probability, Settings, Tally, TileKey, TileRef,
    kernel::{Draws, LifeStep, Vectors},
    tile::TileMut,
};

/// Below this many tiles, handing work to other threads costs more than it saves.
const TILES_FOR_THREADS: usize = 512;

fn worth_threads(tiles: usize) -> bool {
    tiles >= TILES_FOR_THREADS && rayon::current_num_threads() > 1
}

#[derive(Clone)]
pub enum Grid {
    Finite(Finite),
    Plane(Plane),
}

impl Grid {
    pub fn new(settings: &Settings) -> Self {
        match settings.edges {
            Edges::Infinite => Self::Plane(Plane::default()),
            edges => Self::Finite(Finite::new(settings.size, edges)),
        }
    }

    /// Whether the next step and `extra` new tiles stay within the board limit.
    pub fn check_room(&self, extra: usize) -> Result<(), Error> {
        match self {
            Self::Finite(_) => Ok(()),
            Self::Plane(plane) => plane.check_room(extra),
        }
    }

    /// Changes one tile. On a finite world, `edit` must leave the cells beyond the edges dead.
    #[inline(always)]
    pub fn edit<R>(&mut self, key: TileKey, edit: impl FnOnce(TileMut<'_>) -> R) -> R {
        match self {
            Self::Finite(finite) => edit(finite.tile_mut(key)),
            Self::Plane(plane) => plane.edit(key, edit),
        }
    }

    /// Forgets which tiles were known not to change.
    pub fn rule_changed(&mut self) {
        if let Self::Plane(plane) = self {
            plane.wake_all();
        }
    }

    /// Gives the changes, if they are to be counted.
    pub fn life_step(&mut self, life: &LifeStep, tally: Tally) -> Option<Changes> {
        match self {
            Self::Finite(finite) => finite.life_step(life, tally),
            Self::Plane(plane) => {
                plane.life_step(life);
                (tally == Tally::Count).then(|| Changes::of_life_step(plane.before_and_after()))
            }
        }
    }

    /// Gives the number of flips, or 0 if they are not to be counted.
    pub fn polarize(&mut self, draws: Draws, chance: Probability, tally: Tally) -> u64 {
        let flip = |key, rows, tile: TileMut<'_>| {
            if tally == Tally::Skip {
                draws.toggle(key, chance, tile.alive, rows, tile.red);
                return 0;
            }
            let before = *tile.red;
            draws.toggle(key, chance, tile.alive, rows, tile.red);
            Vectors::best().run(
                #[inline(always)]
                || {
                    before
                        .iter()
                        .zip(tile.red.iter())
                        .map(|(old, new)| u64::from((old ^ new).count_ones()))
                        .sum()
                },
            )
        };
        match self {
            Self::Finite(finite) => finite.edit_all(flip),
            Self::Plane(plane) => plane.edit_all(flip),
        }
    }
}

impl Cells for Grid {
    fn tile(&self, key: TileKey) -> Option<TileRef<'_>> {
        match self {
            Self::Finite(finite) => finite.tile(key),
            Self::Plane(plane) => plane.tile(key),
        }
    }

    fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)> {
        match self {
            Self::Finite(finite) => Either::Left(finite.tiles()),
            Self::Plane(plane) => Either::Right(plane.tiles()),
        }
    }

    fn tile_count(&self) -> usize {
        match self {
            Self::Finite(finite) => finite.tile_count(),
            Self::Plane(plane) => plane.tile_count(),
        }
    }
}
