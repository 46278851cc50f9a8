//! Listens to a world, at a cost that hardly grows with its size or speed.

use xxhash_rust::xxh3::xxh3_64;

use super::{
    chance::Chance,
    score::{Beat, Place, Side, Sound},
};
use crate::sim::{Cells, Point, Preset, Rect, Rows, TILE, TileKey, TileRef, World};

pub(super) const MOST_BEATS_A_SECOND: f64 = 6.5;
/// A larger world is judged by a sample of its tiles.
const MOST_TILES: usize = 64;
/// Looking for live tiles reads them all, so it waits a beat longer for each so many.
const TILES_A_BEAT: usize = 4096;
const MOST_BEATS_BETWEEN_SURVEYS: usize = 16;
const SQUARE: usize = u16::BITS as usize;
const SQUARES_ACROSS: usize = TILE / SQUARE;
const BUSTLE_RENEWAL: f32 = 0.15;
/// The ear stays with a square until another is so many times as busy.
const LOYALTY: f32 = 2.5;

/// Which generations are beats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tempo {
    /// A power of two, so that a gun's odd cycle is heard at any speed.
    generations: u64,
    seconds: f32,
}

impl Tempo {
    /// Each generation that the player steps to is heard.
    pub const BY_HAND: Self = Self {
        generations: 1,
        seconds: 0.2,
    };

    /// For so many generations a second.
    pub fn of(speed: f64) -> Self {
        let generations = ((speed / MOST_BEATS_A_SECOND).ceil() as u64).next_power_of_two();
        Self {
            generations,
            seconds: (generations as f64 / speed) as f32,
        }
    }

    pub fn has_beat_at(self, generation: u64) -> bool {
        generation.is_multiple_of(self.generations)
    }

    pub fn beat_after(self, generation: u64) -> u64 {
        (generation + 1).next_multiple_of(self.generations)
    }
}

#[derive(Clone)]
struct Watched {
    key: TileKey,
    /// Its live cells at the last beat, and at the one before.
    past: [Rows; 2],
    /// For each of its squares, how many cells have lately been born in a beat.
    bustle: [f32; SQUARES_ACROSS * SQUARES_ACROSS],
}

/// A part of a tile.
#[derive(Clone, Copy, PartialEq)]
struct Square {
    key: TileKey,
    /// In reading order.
    index: usize,
}

impl Square {
    fn cut_from(self, rows: &Rows) -> [u16; SQUARE] {
        let top = self.index / SQUARES_ACROSS * SQUARE;
        let left = self.index % SQUARES_ACROSS * SQUARE;
        std::array::from_fn(|row| (rows[top + row] >> left) as u16)
    }
}

/// Some of the cells of a tile.
struct Group {
    key: TileKey,
    cells: Rows,
    count: u64,
}

impl Group {
    fn new(key: TileKey, row: impl Fn(usize) -> u64) -> Self {
        let cells = Rows(std::array::from_fn(row));
        Self {
            key,
            cells,
            count: cells.count(),
        }
    }

    /// In reading order.
    fn points(&self) -> impl Iterator<Item = Point> {
        let tile = self.key.rect();
        tile.points().filter(move |point| {
            self.cells[(point.y - tile.y) as usize] >> (point.x - tile.x) & 1 == 1
        })
    }
}

fn character_of(world: &World) -> Option<Chance> {
    let rules: String = world
        .settings_in_force()
        .map(|settings| settings.rule.to_string())
        .collect();
    (rules != Preset::Article.settings().rule.to_string())
        .then(|| Chance(xxh3_64(rules.as_bytes())))
}

fn total(groups: &[Group]) -> u64 {
    groups.iter().map(|group| group.count).sum()
}

fn any_cell(groups: &[Group], chance: &mut Chance) -> Option<Point> {
    let mut to_skip = chance.below(total(groups).max(1));
    for group in groups {
        if to_skip < group.count {
            return group.points().nth(to_skip as usize);
        }
        to_skip -= group.count;
    }
    None
}

/// Of a vast board, only what lies within so many cells of the middle of the view is heard.
const EARSHOT: i64 = 2048;

#[derive(Default)]
pub struct Ear {
    /// In reading order.
    watched: Vec<Watched>,
    /// How many live tiles each of them stands for.
    weight: f32,
    beats_since_survey: usize,
    focus: Option<Square>,
}

impl Ear {
    /// The beat of this board. `view` is the cells that are on the screen.
    pub fn listen(&mut self, world: &World, tempo: Tempo, view: Rect) -> Sound {
        let wait = (world.tile_count() / TILES_A_BEAT).min(MOST_BEATS_BETWEEN_SURVEYS);
        self.beats_since_survey += 1;
        if self.beats_since_survey > wait || self.weight == 0.0 {
            self.survey(world, view);
        }
        let seed = Chance(world.seed().get());
        let chance = seed.with(world.generation());
        let beat = Beat {
            number: world.generation() / tempo.generations,
            seconds: tempo.seconds,
            seed,
            character: character_of(world),
            build: None,
            polarization: world.settings().polarization.get() as f32,
            fingerprint: self.fingerprint(world),
            blue: self.side(world, view, chance, |tile, row| {
                tile.alive[row] & !tile.red[row]
            }),
            red: self.side(world, view, chance.with(1), |tile, row| tile.red[row]),
        };
        for watched in &mut self.watched {
            watched.past = [*tile_at(world, watched.key).alive, watched.past[0]];
        }
        Sound::Beat(beat)
    }

    /// Chooses tiles by their keys' hashes, so that the choice is fair and mostly stays the same.
    fn survey(&mut self, world: &World, view: Rect) {
        let rank = |key: TileKey| Chance(key.row as u64).with(key.column as u64).0;
        let mut live = Vec::new();
        let mut add = |key: TileKey, tile: TileRef<'_>| {
            if !tile.alive.is_clear() {
                live.push((rank(key), key));
            }
        };
        if world.is_vast() {
            world.visit(view.centre().with_neighbours().grown(EARSHOT), add);
        } else {
            world.tiles().for_each(|(key, tile)| add(key, tile));
        }
        self.weight = (live.len() as f32 / MOST_TILES as f32).max(1.0);
        if live.len() > MOST_TILES {
            live.select_nth_unstable(MOST_TILES);
            live.truncate(MOST_TILES);
        }
        live.sort_unstable_by_key(|&(_, key)| key);
        let watch = |(_, key)| {
            let known = self.watched.iter().find(|watched| watched.key == key);
            known.cloned().unwrap_or(Watched {
                key,
                past: [Rows::ZERO; 2],
                bustle: Default::default(),
            })
        };
        self.watched = live.into_iter().map(watch).collect();
        self.beats_since_survey = 0;
    }

    fn side(
        &self,
        world: &World,
        view: Rect,
        mut chance: Chance,
        members: fn(TileRef, usize) -> u64,
    ) -> Side {
        let mut living = Vec::new();
        let mut newborn = Vec::new();
        for &Watched { key, ref past, .. } in &self.watched {
            let tile = tile_at(world, key);
            living.push(Group::new(key, |row| members(tile, row)));
            newborn.push(Group::new(key, |row| members(tile, row) & !past[1][row]));
        }
        let cell = any_cell(&newborn, &mut chance).or_else(|| any_cell(&living, &mut chance));
        Side {
            population: total(&living) as f32 * self.weight,
            newborn: total(&newborn) as f32 * self.weight,
            place: cell.map(|cell| Place::of(cell, view)).unwrap_or_default(),
        }
    }

    /// Of the square where most has lately been born. A whole tile would hold a gun's growing stream too.
    fn fingerprint(&mut self, world: &World) -> Chance {
        let mut busiest = None;
        let mut most = 0.0;
        for watched in &mut self.watched {
            let alive = tile_at(world, watched.key).alive;
            let newborn = Rows(std::array::from_fn(|row| {
                alive[row] & !watched.past[1][row]
            }));
            for (index, bustle) in watched.bustle.iter_mut().enumerate() {
                let square = Square {
                    key: watched.key,
                    index,
                };
                let count: u32 = square
                    .cut_from(&newborn)
                    .iter()
                    .map(|row| row.count_ones())
                    .sum();
                *bustle += BUSTLE_RENEWAL * (count as f32 - *bustle);
                let claim = *bustle
                    * if self.focus == Some(square) {
                        LOYALTY
                    } else {
                        1.0
                    };
                if claim > most {
                    most = claim;
                    busiest = Some(square);
                }
            }
        }
        self.focus = busiest;
        let rows = busiest.map(|square| square.cut_from(tile_at(world, square.key).alive));
        Chance(xxh3_64(
            rows.unwrap_or_default()
                .map(u16::to_le_bytes)
                .as_flattened(),
        ))
    }
}

fn tile_at(world: &World, key: TileKey) -> TileRef<'_> {
    world.tile(key).unwrap_or(TileRef::EMPTY)
}
