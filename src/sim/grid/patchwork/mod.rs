//! A finite world with ground. Each tile is stepped once for each ground that lies in it, by the one kernel.

mod flow;
mod plot;
mod sight;

use flow::Afloat;
use plot::{Laws, Plot};
use rayon::prelude::*;
use sight::{Sight, Surroundings};

use super::{cells_beyond, worth_threads};
use crate::sim::{
    Cell, Cells, Changes, Point, Rect, Rows, Settings, Tally, Terrain, Tile, TileKey, TileRef,
    Vectors,
    kernel::{Draws, Scratch},
    tile::TileMut,
};

/// Its tiles lie in reading order, inside a rim of empty ones that stand for what is beyond the edges.
#[derive(Clone)]
pub struct Patchwork {
    area: Rect,
    /// The keys of all the tiles, with the rim.
    keys: Rect,
    present: Vec<Tile>,
    /// The generation before, whose memory the next one takes. Each tile has as many planes as its present one.
    spare: Vec<Tile>,
    plots: Vec<Plot>,
    /// They mean something only during a life step.
    sights: Vec<Sight>,
    laws: Laws,
    /// It is empty between steps, and kept for its memory.
    afloat: Vec<Afloat>,
}

/// Sums `work` over the rows of tiles, given each one's number.
fn for_rows<T: Send>(
    tiles: &mut [T],
    across: usize,
    work: impl Fn(usize, &mut [T]) -> u64 + Sync,
) -> u64 {
    let work = |(row, tiles)| work(row, tiles);
    if worth_threads(tiles.len()) {
        tiles.par_chunks_mut(across).enumerate().map(work).sum()
    } else {
        tiles.chunks_mut(across).enumerate().map(work).sum()
    }
}

impl Patchwork {
    pub fn new(vectors: Vectors, settings: &Settings, terrain: &Terrain) -> Self {
        let area = settings.size.rect();
        let keys = TileKey::extent(area).grown(1);
        let plot = |key: Point| {
            Plot::empty(TileKey {
                column: key.x,
                row: key.y,
            })
        };
        let mut patchwork = Self {
            area,
            keys,
            present: vec![Tile::EMPTY; keys.area() as usize],
            spare: vec![Tile::EMPTY; keys.area() as usize],
            plots: keys.points().map(plot).collect(),
            sights: vec![Sight::default(); keys.area() as usize],
            laws: Laws::new(vectors),
            afloat: Vec::new(),
        };
        patchwork.survey(terrain, settings, None);
        patchwork
    }

    fn index(&self, key: TileKey) -> Option<usize> {
        let key = Point::new(key.column, key.row);
        let Point { x, y } = key - self.keys.top_left();
        self.keys
            .contains(key)
            .then(|| (y * self.keys.width + x) as usize)
    }

    fn index_within(&self, key: TileKey) -> usize {
        self.index(key).expect("edits are clipped to the world")
    }

    /// Learns anew which ground lies in these tiles, or in all, and holds their cells to it.
    pub fn survey(
        &mut self,
        terrain: &Terrain,
        settings: &Settings,
        changed: Option<Vec<TileKey>>,
    ) {
        let survey = self.laws.survey(terrain, settings);
        for key in changed.unwrap_or_else(|| TileKey::covering(self.area).collect()) {
            let index = self.index_within(key);
            let plot = survey.plot(key, self.area);
            let tile = &mut self.present[index];
            if !self.plots[index].ages_alike(&plot) {
                plot.expire(&mut tile.view_mut());
            }
            plot.pin(&mut tile.view_mut());
            tile.ages.resize(plot.age_planes(), Rows::ZERO);
            // A step writes only the planes that each ground uses, so the others must be clear.
            self.spare[index] = Tile::with_age_planes(plot.age_planes());
            self.plots[index] = plot;
        }
    }

    /// What a wall or a spring does not allow is undone.
    pub fn edit<R>(&mut self, key: TileKey, edit: impl FnOnce(TileMut<'_>) -> R) -> R {
        let index = self.index_within(key);
        let result = edit(self.present[index].view_mut());
        self.plots[index].pin(&mut self.present[index].view_mut());
        result
    }

    /// Adds cells, but for those that have been dying for longer than their ground allows.
    pub fn overlay(&mut self, key: TileKey, added: TileRef<'_>) {
        let mut added = added.to_tile();
        self.plots[self.index_within(key)].expire(&mut added.view_mut());
        self.edit(key, |mut tile| tile.overlay(added.view()));
    }

    /// Those of some cells that no ground holds fixed.
    pub fn unfixed(&self, key: TileKey, cells: &Rows) -> Rows {
        self.plots[self.index_within(key)].unfixed(cells)
    }

    /// `draws` are for the sides of even births.
    pub fn life_step(
        &mut self,
        settings: &Settings,
        draws: Draws,
        tally: Tally,
    ) -> Option<Changes> {
        let beyond = cells_beyond(self, settings);
        for (key, cells) in beyond.tiles() {
            let index = self.index_within(key);
            self.present[index].view_mut().overlay(cells);
        }
        let across = self.keys.width as usize;
        let Self {
            present,
            plots,
            sights,
            spare,
            ..
        } = self;
        for_rows(sights, across, |row, sights| {
            for (sight, tile) in sights.iter_mut().zip(&present[row * across..]) {
                sight.look_at(tile);
            }
            0
        });
        let step_row = |row: usize, next: &mut [Tile]| {
            let mut aside = Tile::with_age_planes(u8::BITS as usize);
            Scratch::with(|scratch| {
                for (index, next) in (row * across..).zip(next) {
                    if plots[index].is_in_world() {
                        let around = Surroundings::of(index, across, present, sights);
                        plots[index].step(&around, draws, next, &mut aside, scratch);
                    }
                }
            });
            0
        };
        for_rows(spare, across, step_row);
        std::mem::swap(present, spare);
        for (key, cells) in beyond.tiles() {
            let index = self.index_within(key);
            self.spare[index]
                .view_mut()
                .set_all(cells.alive, Cell::Dead);
        }
        self.flow(settings);
        let before = self.spare.iter().map(Tile::view);
        (tally == Tally::Count)
            .then(|| Changes::of_life_step(before.zip(self.present.iter().map(Tile::view))))
    }

    /// Gives the number of flips, or 0 if they are not to be counted.
    pub fn polarize(&mut self, draws: Draws, tally: Tally) -> u64 {
        let across = self.keys.width as usize;
        for_rows(&mut self.present, across, |row, tiles| {
            let plots = self.plots[row * across..].iter();
            plots
                .zip(tiles)
                .map(|(plot, tile)| plot.polarize(draws, tile, tally))
                .sum()
        })
    }
}

impl Cells for Patchwork {
    fn tile(&self, key: TileKey) -> Option<TileRef<'_>> {
        let index = self.index(key)?;
        self.plots[index]
            .is_in_world()
            .then(|| self.present[index].view())
    }

    fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)> {
        let tiles = self.plots.iter().zip(&self.present);
        tiles
            .filter(|(plot, _)| plot.is_in_world())
            .map(|(plot, tile)| (plot.key, tile.view()))
    }

    fn tile_count(&self) -> usize {
        TileKey::extent(self.area).area() as usize
    }
}
