//! The board under a rule of a longer reach. It keeps the tiles that have cells, and steps only the areas round those.

use std::cell::RefCell;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::worth_threads;
use crate::sim::{
    Cells, Changes, Counts, Edges, Error, EvenBirth, Point, Reach, Rect, Rows, Settings, TILE,
    Tally, Tile, TileKey, TileRef,
    kernel::{Counter, Draws, Heard, Hearing, LANES, Leanings, Sides, Vectors, draw_sides},
    limits,
    tile::TileMut,
};

/// The board is stepped in blocks. A block reads a range beyond its edges, so its side is at least so many ranges.
const RANGES_IN_BLOCK: u32 = 8;
const SMALLEST_BLOCK: u32 = 2 * TILE as u32;
/// A tile takes so many times longer to step here than under a rule of nine cells.
const COST_OF_TILE: usize = 16;

/// Allocating takes a fifth of the time of a board of up to so many tiles, so their memory is used again.
const MOST_SPARE_TILES: usize = 32;

type Tiles = FxHashMap<TileKey, Box<Tile>>;

thread_local! {
    static HEARING: RefCell<Hearing> = RefCell::default();
    static SPARE_TILES: RefCell<Tiles> = RefCell::default();
}

#[derive(Clone)]
pub struct Field {
    tiles: Tiles,
    counter: Counter,
    vectors: Vectors,
    age_planes: usize,
    most_tiles: usize,
    /// How far beyond the bounds of all the living a cell can be born.
    growth: i64,
}

/// Where the copies of a world lie that can be in range of it. Only a torus has more than itself.
fn copies(settings: &Settings) -> impl Iterator<Item = Point> {
    let Rect { width, height, .. } = settings.size.rect();
    let around = i64::from(settings.edges == Edges::Wrap);
    Rect::new(0, 0, 1, 1)
        .grown(around)
        .points()
        .map(move |copy| Point::new(copy.x * width, copy.y * height))
}

/// Makes the cells of `old` that do not live on one generation older, and keeps those that are still dying.
#[inline(always)]
fn add_dying(next: &mut Tile, old: TileRef<'_>, decay: u8) {
    let mut expired = Rows::FULL;
    for (digit, plane) in old.ages.iter().enumerate() {
        expired = if decay >> digit & 1 == 1 {
            expired.and(plane)
        } else {
            expired.without(plane)
        };
    }
    let dying = old.alive.without(&next.alive).without(&expired);
    let mut carry = dying;
    for plane in old.ages {
        next.ages
            .push(carry.or(plane).without(&carry.and(plane)).and(&dying));
        carry = carry.and(plane);
    }
    next.alive = next.alive.or(&dying);
    next.red = next.red.or(&old.red.and(&dying));
}

impl Field {
    pub fn new(vectors: Vectors, settings: &Settings, reach: Reach) -> Self {
        let range = i64::from(reach.range);
        // A cell that lies further out has too few rows of the living in range.
        let rows_needed = reach.birth.least.div_ceil(2 * u32::from(reach.range) + 1);
        Self {
            tiles: Tiles::default(),
            counter: Counter::new(vectors, reach),
            vectors,
            age_planes: settings.rule.age_planes(),
            most_tiles: limits::tiles_under(settings.rule),
            growth: if rows_needed > 1 {
                range + 1 - i64::from(rows_needed)
            } else {
                range
            }
            .max(0),
        }
    }

    pub fn check_room(&self, extra: usize) -> Result<(), Error> {
        if extra.saturating_add(self.tiles.len()) > self.most_tiles {
            Err(Error::BoardLimit)
        } else {
            Ok(())
        }
    }

    pub fn edit<R>(&mut self, key: TileKey, edit: impl FnOnce(TileMut<'_>) -> R) -> R {
        let empty = || Box::new(Tile::with_age_planes(self.age_planes));
        edit(self.tiles.entry(key).or_insert_with(empty).view_mut())
    }

    pub fn edit_all(&mut self, edit: impl Fn(TileKey, usize, TileMut<'_>) -> u64) -> u64 {
        self.tiles
            .iter_mut()
            .map(|(&key, tile)| edit(key, TILE, tile.view_mut()))
            .sum()
    }

    /// All that can have cells in the next generation, as at most one area in each block.
    fn areas_to_step(&self, settings: &Settings) -> Vec<Rect> {
        let side = i64::from(
            (RANGES_IN_BLOCK * u32::from(self.counter.reach.range))
                .max(SMALLEST_BLOCK)
                .next_power_of_two(),
        );
        // Most patterns lie round the origin of the plane, so that is the middle of a block.
        let offset = if settings.edges == Edges::Infinite {
            side / 2
        } else {
            0
        };
        let block_of = |cell: Point| {
            Point::new(
                (cell.x + offset).div_euclid(side),
                (cell.y + offset).div_euclid(side),
            )
        };
        let mut areas: FxHashMap<Point, Rect> = FxHashMap::default();
        let mut add = |area: Rect| {
            for block in
                Rect::spanning(block_of(area.top_left()), block_of(area.bottom_right())).points()
            {
                let whole = Rect::new(block.x * side - offset, block.y * side - offset, side, side);
                if let Some(part) = whole.intersection(area) {
                    areas
                        .entry(block)
                        .and_modify(|known| *known = known.union(part))
                        .or_insert(part);
                }
            }
        };
        if settings.has_birth_from_nothing() {
            add(settings.size.rect());
        }
        let range = self.counter.reach.range.into();
        let mut bounds = Vec::with_capacity(self.tiles.len());
        self.vectors.run(
            #[inline(always)]
            || {
                for (key, tile) in self.tiles() {
                    bounds.extend(tile.bounds(key));
                }
            },
        );
        if let Some(all) = bounds.iter().copied().reduce(Rect::union) {
            let is_across_seam =
                settings.edges == Edges::Wrap && !settings.size.rect().encloses(all.grown(range));
            for near in bounds.iter().map(|bounds| bounds.grown(range)) {
                if is_across_seam {
                    copies(settings)
                        .filter_map(|copy| settings.clip(near.moved(copy)))
                        .for_each(&mut add);
                } else if let Some(near) = near
                    .intersection(all.grown(self.growth))
                    .and_then(|near| settings.clip(near))
                {
                    add(near);
                }
            }
        }
        let between_lanes = |area: Rect| {
            let left = area.x - area.x.rem_euclid(LANES as i64);
            let width = ((area.right() - left) as usize).next_multiple_of(LANES);
            Rect::new(left, area.y, width as i64, area.height)
        };
        areas.into_values().map(between_lanes).collect()
    }

    fn fill_windows(&self, area: Rect, settings: &Settings, sides: Sides, hearing: &mut Hearing) {
        let range = self.counter.reach.range;
        hearing.living.clear_for(area, range);
        if sides == Sides::Two {
            hearing.red.clear_for(area, range);
        }
        for copy in copies(settings) {
            let Some(seen) = settings.clip(area.grown(range.into()).moved(Point::default() - copy))
            else {
                continue;
            };
            self.visit(seen, |key, tile| {
                let corner = key.rect().top_left() + copy;
                let living = tile.living();
                hearing.living.add(&living, corner);
                if sides == Sides::Two {
                    hearing.red.add(&tile.red.and(&living), corner);
                }
            });
        }
    }

    #[inline(always)]
    fn next_tile(
        &self,
        key: TileKey,
        heard: &Heard,
        leanings: Option<&Leanings>,
        settings: &Settings,
        draws: Option<Draws>,
    ) -> Tile {
        let empty;
        let old = match self.tiles.get(&key) {
            Some(tile) => tile.view(),
            None if self.age_planes == 0 => TileRef::EMPTY,
            None => {
                empty = Tile::with_age_planes(self.age_planes);
                empty.view()
            }
        };
        let mut born = heard.birth.without(old.alive);
        if let Some(world) = settings.area().filter(|world| !world.encloses(key.rect())) {
            born = born.and(&key.mask(world));
        }
        let mut kept = heard.survival.and(&old.living());
        let (to_blue, to_red) = match leanings {
            _ if settings.persuasion == Counts::NONE => (&Rows::ZERO, &Rows::ZERO),
            Some(leanings) => (&leanings.blue_persuades, &leanings.red_persuades),
            None => (&Rows::FULL, &Rows::ZERO),
        };
        if !settings.ignores_sides() {
            kept = kept.and(&to_blue.or(to_red));
        }
        let mut next = Tile {
            alive: born.or(&kept),
            ..Tile::EMPTY
        };
        if let Some(leanings) = leanings {
            next.red = born
                .and(&leanings.red_leads)
                .or(&kept.and(&old.red.without(to_blue).or(to_red)));
            if let Some(draws) = draws {
                draw_sides(draws, key, &born.and(&leanings.is_even), &mut next.red);
            }
        }
        if settings.rule.decay > 0 {
            add_dying(&mut next, old, settings.rule.decay);
        }
        next
    }

    fn step_area(
        &self,
        area: Rect,
        settings: &Settings,
        sides: Sides,
        draws: Option<Draws>,
        spare: &mut Tiles,
        mut keep: impl FnMut(TileKey, Box<Tile>),
    ) {
        HEARING.with_borrow_mut(|hearing| {
            self.fill_windows(area, settings, sides, hearing);
            self.counter.hear(area, sides, hearing);
            self.vectors.run(
                #[inline(always)]
                || {
                    for (index, (key, heard)) in
                        TileKey::covering(area).zip(&hearing.heard).enumerate()
                    {
                        let next = self.next_tile(
                            key,
                            heard,
                            hearing.leanings.get(index),
                            settings,
                            draws,
                        );
                        if !next.alive.is_clear() {
                            let mut tile =
                                spare.remove(&key).unwrap_or_else(|| Box::new(Tile::EMPTY));
                            *tile = next;
                            keep(key, tile);
                        }
                    }
                },
            );
        });
    }

    /// `draws` are for the sides of even births.
    pub fn life_step(
        &mut self,
        settings: &Settings,
        sides: Sides,
        draws: impl Fn() -> Draws,
        tally: Tally,
    ) -> Result<Option<Changes>, Error> {
        let areas = self.areas_to_step(settings);
        let tiles: usize = areas
            .iter()
            .map(|&area| TileKey::extent(area).area() as usize)
            .sum();
        if tiles > self.most_tiles {
            return Err(Error::BoardLimit);
        }
        let draws = (settings.even_birth == EvenBirth::Fair).then(draws);
        let mut next = Tiles::with_capacity_and_hasher(self.tiles.len(), Default::default());
        if worth_threads(COST_OF_TILE * tiles) {
            next.par_extend(areas.par_iter().flat_map_iter(|&area| {
                let mut tiles = Vec::new();
                self.step_area(
                    area,
                    settings,
                    sides,
                    draws,
                    &mut Tiles::default(),
                    |key, tile| tiles.push((key, tile)),
                );
                tiles
            }));
        } else {
            let mut spare = SPARE_TILES.take();
            for &area in &areas {
                self.step_area(area, settings, sides, draws, &mut spare, |key, tile| {
                    drop(next.insert(key, tile))
                });
            }
        }
        let before = std::mem::replace(&mut self.tiles, next);
        let changes = (tally == Tally::Count).then(|| {
            let gone_on = before
                .iter()
                .map(|(&key, old)| (old.view(), self.tile(key).unwrap_or(TileRef::EMPTY)));
            let fresh = self.tiles().filter(|(key, _)| !before.contains_key(key));
            Changes::of_life_step(gone_on.chain(fresh.map(|(_, new)| (TileRef::EMPTY, new))))
        });
        if before.len() <= MOST_SPARE_TILES {
            SPARE_TILES.set(before);
        }
        Ok(changes)
    }
}

impl Cells for Field {
    fn tile(&self, key: TileKey) -> Option<TileRef<'_>> {
        self.tiles.get(&key).map(|tile| tile.view())
    }

    fn tiles(&self) -> impl Iterator<Item = (TileKey, TileRef<'_>)> {
        self.tiles.iter().map(|(&key, tile)| (key, tile.view()))
    }

    fn tile_count(&self) -> usize {
        self.tiles.len()
    }
}
