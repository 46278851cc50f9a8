//! The board: every tile of a finite world, with ground or without, the tiles that are in use, or a tree.

mod band;
mod batch;
mod field;
mod finite;
mod layout;
mod links;
mod patchwork;
mod plane;
mod seams;
mod slab;

use field::Field;
use finite::Finite;
use patchwork::Patchwork;
use plane::Plane;
use rayon::iter::Either;
pub use seams::cells_beyond;

use super::{
    Cells, Changes, Edges, Error, Probability, Rows, Settings, Tally, Terrain, TileKey, TileRef,
    Tree,
    kernel::{Draws, LifeStep, Vectors},
    tile::TileMut,
    tree::Leaper,
};

/// Below this many tiles, handing work to other threads costs more than it saves.
const TILES_FOR_THREADS: usize = 512;

fn worth_threads(tiles: usize) -> bool {
    tiles >= TILES_FOR_THREADS && rayon::current_num_threads() > 1
}

#[derive(Clone)]
pub enum Grid {
    Finite(Finite),
    Plane(Box<Plane>),
    /// A finite world with ground.
    Patchwork(Box<Patchwork>),
    /// Under a rule of a longer reach.
    Field(Box<Field>),
    /// Only ever the whole infinite plane.
    Tree(Leaper),
}

impl Grid {
    pub fn new(vectors: Vectors, settings: &Settings, terrain: &Terrain) -> Self {
        if let Some(reach) = settings.rule.reach() {
            return Self::Field(Box::new(Field::new(vectors, settings, reach)));
        }
        match settings.edges {
            _ if !terrain.is_bare() => {
                Self::Patchwork(Box::new(Patchwork::new(vectors, settings, terrain)))
            }
            edges @ (Edges::Dead | Edges::Wrap)
                if settings.rule.decay == 0 && !settings.draws_births() =>
            {
                Self::Finite(Finite::new(settings.size, edges))
            }
            _ => Self::Plane(Box::new(Plane::new(settings))),
        }
    }

    /// Whether the next step and `extra` new tiles stay within the board limit.
    pub fn check_room(&self, extra: usize) -> Result<(), Error> {
        match self {
            Self::Finite(_) | Self::Patchwork(_) => Ok(()),
            Self::Plane(plane) => plane.check_room(extra),
            Self::Field(field) => field.check_room(extra),
            Self::Tree(leaper) => leaper.check_room(extra),
        }
    }

    /// Changes one tile. `edit` must leave the cells beyond the edges dead.
    #[inline(always)]
    pub fn edit<R>(&mut self, key: TileKey, edit: impl FnOnce(TileMut<'_>) -> R) -> R {
        match self {
            Self::Finite(finite) => edit(finite.tile_mut(key)),
            Self::Plane(plane) => plane.edit(key, edit),
            Self::Field(field) => field.edit(key, edit),
            Self::Patchwork(patchwork) => patchwork.edit(key, edit),
            Self::Tree(leaper) => leaper.edit(key, edit),
        }
    }

    /// Puts the cells of `added` in the place of its own.
    pub fn overlay(&mut self, key: TileKey, added: TileRef<'_>) {
        match self {
            Self::Patchwork(patchwork) => patchwork.overlay(key, added),
            grid => grid.edit(key, |mut tile| tile.overlay(added)),
        }
    }

    /// Those of some cells that a revolution can change.
    pub fn unfixed(&self, key: TileKey, cells: &Rows) -> Rows {
        match self {
            Self::Patchwork(patchwork) => patchwork.unfixed(key, cells),
            _ => *cells,
        }
    }

    /// Forgets what was known of the future, which was that of another life step.
    pub fn adopt(&mut self, life: &LifeStep) {
        match self {
            Self::Finite(_) | Self::Patchwork(_) | Self::Field(_) => {}
            Self::Plane(plane) => plane.wake_all(),
            Self::Tree(leaper) => leaper.adopt(life),
        }
    }

    /// `draws` are for the sides of even births.
    /// Gives the changes, if they are to be counted. Only a tree and a field can fail, as they cannot tell their growth beforehand.
    pub fn life_step(
        &mut self,
        life: &LifeStep,
        settings: &Settings,
        draws: impl Fn() -> Draws,
        tally: Tally,
    ) -> Result<Option<Changes>, Error> {
        let changes = match self {
            Self::Finite(finite) => finite.life_step(life, tally),
            Self::Patchwork(patchwork) => patchwork.life_step(settings, draws(), tally),
            Self::Plane(plane) => {
                let beyond = cells_beyond(&**plane, settings);
                for (key, cells) in beyond.tiles() {
                    plane.edit(key, |mut tile| tile.overlay(cells));
                }
                plane.life_step(life);
                if settings.draws_births() {
                    plane.draw_even_births(life, draws());
                }
                (tally == Tally::Count).then(|| {
                    let changes = Changes::of_life_step(plane.before_and_after());
                    Changes {
                        deaths: changes.deaths - beyond.census().population(),
                        ..changes
                    }
                })
            }
            Self::Field(field) => field.life_step(settings, life.sides(), draws, tally)?,
            Self::Tree(leaper) => leaper.leap(life, 0, tally, &mut || true)?,
        };
        Ok(changes.filter(|_| tally == Tally::Count))
    }

    /// Gives the number of flips, or 0 if they are not to be counted. Each ground knows its own chance.
    pub fn polarize(&mut self, draws: Draws, chance: Probability, tally: Tally) -> u64 {
        let flip = |key, rows, tile: TileMut<'_>| {
            let living;
            let among = if tile.ages.is_empty() {
                &*tile.alive
            } else {
                living = tile.view().living();
                &living
            };
            if tally == Tally::Skip {
                draws.toggle(key, chance, among, rows, tile.red);
                return 0;
            }
            let before = *tile.red;
            draws.toggle(key, chance, among, rows, tile.red);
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
            Self::Field(field) => field.edit_all(flip),
            Self::Patchwork(patchwork) => patchwork.polarize(draws, tally),
            Self::Tree(_) => unreachable!("a polarized board is held as tiles"),
        }
    }
}

impl Cells for Grid {
    fn tree(&self) -> Option<&Tree> {
        match self {
            Self::Tree(leaper) => Some(leaper.tree()),
            _ => None,
        }
    }

    fn tile(&self, key: TileKey) -> Option<TileRef<'_>> {
        match self {
            Self::Finite(finite) => finite.tile(key),
            Self::Plane(plane) => plane.tile(key),
            Self::Field(field) => field.tile(key),
            Self::Patchwork(patchwork) => patchwork.tile(key),
            Self::Tree(leaper) => leaper.tree().tile(key),
        }
    }

    fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)> {
        match self {
            Self::Finite(finite) => Either::Left(Either::Left(finite.tiles())),
            Self::Patchwork(patchwork) => Either::Left(Either::Right(patchwork.tiles())),
            Self::Plane(plane) => Either::Right(Either::Left(Either::Left(plane.tiles()))),
            Self::Field(field) => Either::Right(Either::Left(Either::Right(field.tiles()))),
            Self::Tree(leaper) => Either::Right(Either::Right(leaper.tree().tiles())),
        }
    }

    fn tile_count(&self) -> usize {
        match self {
            Self::Finite(finite) => finite.tile_count(),
            Self::Plane(plane) => plane.tile_count(),
            Self::Field(field) => field.tile_count(),
            Self::Patchwork(patchwork) => patchwork.tile_count(),
            Self::Tree(leaper) => leaper.tree().tile_count(),
        }
    }
}
