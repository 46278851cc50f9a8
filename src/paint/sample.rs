//! How blue and how red each block of cells in view is.

use std::ops::Range;

use bytemuck::{Pod, cast_slice};

use super::{
    ground::GroundInView,
    levels::{Levels, Shading, shade},
    tree_blocks,
};
use crate::sim::{
    Cells, Census, Point, Rect, Rows, TILE, TileKey, TileRef, Vectors, World, set_bits,
};

const NEARLY_DEAD_LEVEL: u8 = 48;

/// Fills `levels` for `area`, which is counted in blocks.
pub fn sample(
    world: &World,
    ground: &GroundInView,
    area: Rect,
    shading: Shading,
    levels: &mut Levels,
) {
    let Shading { zoom, exposure } = shading;
    levels.clear(area.area() as usize);
    let cells = Rect::new(
        area.x << zoom,
        area.y << zoom,
        area.width << zoom,
        area.height << zoom,
    );
    if zoom > 0
        && let Some(tree) = world.tree()
    {
        return tree_blocks::sample(tree, cells, area, shading, levels);
    }
    match zoom {
        0 => world.visit(cells, |key, tile| {
            single_cells(key, tile, ground, area, levels)
        }),
        1 => within_tiles::<1>(world, cells, area, exposure, levels),
        2 => within_tiles::<2>(world, cells, area, exposure, levels),
        3 => within_tiles::<3>(world, cells, area, exposure, levels),
        4 => within_tiles::<4>(world, cells, area, exposure, levels),
        5 => within_tiles::<5>(world, cells, area, exposure, levels),
        _ => whole_tiles(world, cells, area, shading, levels),
    }
}

/// A dying cell is dimmer with each generation.
fn level_of_dying(age: u8, decay: u8) -> u8 {
    let left = f32::from(decay - age.min(decay) + 1) / (f32::from(decay) + 1.0);
    NEARLY_DEAD_LEVEL + (f32::from(u8::MAX - NEARLY_DEAD_LEVEL) * left * (0.4 + 0.5 * left)) as u8
}

fn single_cells(
    key: TileKey,
    tile: TileRef<'_>,
    ground: &GroundInView,
    area: Rect,
    levels: &mut Levels,
) {
    // Each bit of a byte becomes a byte of all ones or all zeros.
    let spread = |byte: u8| {
        let picked = (u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        ((((picked + 0x7f7f_7f7f_7f7f_7f7f) >> 7) & 0x0101_0101_0101_0101) * 0xff).to_le_bytes()
    };
    for row in (0..TILE).filter(|&row| tile.alive[row] != 0) {
        let mut blue = (tile.alive[row] & !tile.red[row]).to_le_bytes().map(spread);
        let mut red = tile.red[row].to_le_bytes().map(spread);
        for column in set_bits(tile.dying_in(row)) {
            let decay =
                ground.decay_at(key.rect().top_left() + Point::new(column.into(), row as i64));
            let level = level_of_dying(tile.age(row, column), decay);
            blue.as_flattened_mut()[column as usize] &= level;
            red.as_flattened_mut()[column as usize] &= level;
        }
        levels.put(
            area,
            key.rect().top_left() + Point::new(0, row as i64),
            blue.as_flattened(),
            red.as_flattened(),
        );
    }
}

/// The low half of every field of 2^(`level` + 1) bits.
const fn low_halves(level: u32) -> u64 {
    u64::MAX / ((1 << (1 << level)) + 1)
}

/// Counts a line of blocks in two little-endian words: the even blocks, and the odd ones, in fields of twice their width.
#[inline(always)]
fn count_blocks<const ZOOM: u32>(rows: &[u64]) -> [u64; 2] {
    let mut even = 0;
    let mut odd = 0;
    for &row in rows {
        let mut counts = row;
        for level in 0..ZOOM {
            counts = (counts & low_halves(level)) + (counts >> (1 << level) & low_halves(level));
        }
        even += counts & low_halves(ZOOM);
        odd += counts >> (1 << ZOOM) & low_halves(ZOOM);
    }
    [even.to_le(), odd.to_le()]
}

/// One plane's counts for the lines of blocks in a row of tiles: the even blocks and the odd ones, a word a tile.
struct BlockCounts {
    even: Vec<u64>,
    odd: Vec<u64>,
}

impl BlockCounts {
    fn new(words: usize) -> Self {
        Self {
            even: vec![0; words],
            odd: vec![0; words],
        }
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.even.fill(0);
        self.odd.fill(0);
    }

    #[inline(always)]
    fn add_tile<const ZOOM: u32>(&mut self, plane: &Rows, column: usize, width: usize) {
        for (line, rows) in plane.chunks_exact(1 << ZOOM).enumerate() {
            let [even, odd] = count_blocks::<ZOOM>(rows);
            self.even[line * width + column] = even;
            self.odd[line * width + column] = odd;
        }
    }

    /// Gives each block of some words a number of its own. The lanes are the narrowest that hold a field.
    #[inline(always)]
    fn unpack<const ZOOM: u32>(&self, words: Range<usize>, blocks: &mut [u16]) {
        let even = &self.even[words.clone()];
        let odd = &self.odd[words];
        match ZOOM {
            1 => interleave(even, odd, blocks, |even: u8, odd| {
                [even & 15, odd & 15, even >> 4, odd >> 4].map(u16::from)
            }),
            2 => interleave(even, odd, blocks, |even: u8, odd| [even.into(), odd.into()]),
            3 => interleave(even, odd, blocks, |even, odd| {
                [u16::from_le(even), u16::from_le(odd)]
            }),
            4 => interleave(even, odd, blocks, |even, odd| {
                [u32::from_le(even) as u16, u32::from_le(odd) as u16]
            }),
            _ => interleave(even, odd, blocks, |even, odd| {
                [u64::from_le(even) as u16, u64::from_le(odd) as u16]
            }),
        }
    }
}

#[inline(always)]
fn interleave<Lane: Pod, const COUNT: usize>(
    even: &[u64],
    odd: &[u64],
    blocks: &mut [u16],
    split: impl Fn(Lane, Lane) -> [u16; COUNT],
) {
    let lanes = cast_slice::<_, Lane>(even).iter().zip(cast_slice(odd));
    for (blocks, (&even, &odd)) in blocks.as_chunks_mut().0.iter_mut().zip(lanes) {
        *blocks = split(even, odd);
    }
}

/// Counts a row of tiles at a time, and then shades its lines of blocks in long runs.
fn within_tiles<const ZOOM: u32>(
    world: &World,
    cells: Rect,
    area: Rect,
    exposure: f32,
    levels: &mut Levels,
) {
    let across = TILE >> ZOOM;
    let tiles = TileKey::extent(cells);
    let width = tiles.width as usize;
    let share = 1.0 / (1 << (2 * ZOOM)) as f32;
    let blocks = width * across;
    let mut alive_counts = BlockCounts::new(blocks);
    let mut red_counts = BlockCounts::new(blocks);
    let mut alive = vec![0u16; blocks];
    let mut red = vec![0u16; blocks];
    let mut blues = vec![0; blocks];
    let mut reds = vec![0; blocks];
    let mut keys = Vec::new();
    world.visit(cells, |key, _| keys.push(key));
    keys.sort_unstable();
    Vectors::best().run(
        #[inline(always)]
        || {
            for row in keys.chunk_by(|a, b| a.row == b.row) {
                for &key in row {
                    let tile = world.tile(key).unwrap_or(TileRef::EMPTY);
                    let column = (key.column - tiles.x) as usize;
                    alive_counts.add_tile::<ZOOM>(tile.alive, column, width);
                    red_counts.add_tile::<ZOOM>(tile.red, column, width);
                }
                for line in 0..across {
                    alive_counts.unpack::<ZOOM>(line * width..(line + 1) * width, &mut alive);
                    red_counts.unpack::<ZOOM>(line * width..(line + 1) * width, &mut red);
                    for ((blue_level, red_level), (&alive, &red)) in
                        blues.iter_mut().zip(&mut reds).zip(alive.iter().zip(&red))
                    {
                        let [blue, red] =
                            shade(f32::from(alive) * share, f32::from(red) * share, exposure);
                        *blue_level = blue;
                        *red_level = red;
                    }
                    levels.put(
                        area,
                        Point::new(
                            tiles.x * across as i64,
                            row[0].row * across as i64 + line as i64,
                        ),
                        &blues,
                        &reds,
                    );
                }
                alive_counts.clear();
                red_counts.clear();
            }
        },
    );
}

fn whole_tiles(world: &World, cells: Rect, area: Rect, shading: Shading, levels: &mut Levels) {
    let zoom = shading.zoom;
    let mut counts = rustc_hash::FxHashMap::<Point, Census>::default();
    world.visit(cells, |key, tile| {
        let census = counts
            .entry(Point::new(key.rect().x >> zoom, key.rect().y >> zoom))
            .or_default();
        census.blue += tile.alive.count() - tile.red.count();
        census.red += tile.red.count();
    });
    for (block, census) in counts {
        let [blue, red] = shading.of_block(census);
        levels.put(area, block, &[blue], &[red]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        paint::{Look, levels::index},
        testing::world,
    };

    fn ground(world: &World, area: Rect, zoom: u32) -> GroundInView {
        let mut ground = GroundInView::default();
        ground.read(world, area, zoom);
        ground
    }

    fn lit(world: &World, zoom: u32) -> Shading {
        Shading::of(world, zoom, &Look::default())
    }

    #[test]
    fn each_block_is_shaded_by_its_own_cells() {
        for start in ["size = '200x150'\ndensity = 0.3", "preset = 'immigration'"] {
            let world = world(start);
            let mut levels = Levels::default();
            for zoom in 1..8 {
                let area = Rect::new(
                    -21 >> zoom,
                    -30 >> zoom,
                    (170 >> zoom) + 1,
                    (190 >> zoom) + 1,
                );
                sample(
                    &world,
                    &ground(&world, area, zoom),
                    area,
                    lit(&world, zoom),
                    &mut levels,
                );
                for block in area.points() {
                    let cells = Rect::new(block.x << zoom, block.y << zoom, 1 << zoom, 1 << zoom);
                    let census = world.cropped(cells).census();
                    let at = index(area, block);
                    let alive = census.population() as f32 / cells.area() as f32;
                    let red = census.red as f32 / cells.area() as f32;
                    assert_eq!(
                        [levels.blue[at], levels.red[at]],
                        shade(alive, red, lit(&world, zoom).exposure),
                        "{zoom} {block:?}"
                    );
                }
            }
        }
        assert_eq!(
            [
                shade(0.0, 0.0, 2.0),
                shade(0.5, 0.0, 2.0),
                shade(1.0, 1.0, 2.0)
            ],
            [[0, 0], [255, 0], [0, 255]]
        );
    }

    #[test]
    fn a_tree_is_shaded_as_its_tiles_are_at_every_zoom() {
        let mut tiles = world("preset = 'immigration'\nrule = '345/2/4'");
        (0..300).for_each(|_| tiles.step().unwrap());
        let mut tree = tiles
            .clone()
            .with_algorithm(crate::sim::Algorithm::HashLife);
        tiles.step().unwrap();
        tree.step().unwrap();
        assert!(tree.tree().is_some() && tiles.tree().is_none());
        for zoom in 0..14 {
            let area = Rect::new(
                -201 >> zoom,
                -130 >> zoom,
                (470 >> zoom) + 2,
                (390 >> zoom) + 2,
            );
            let [of_tiles, of_tree] = [&tiles, &tree].map(|world| {
                let mut levels = Levels::default();
                sample(
                    world,
                    &ground(world, area, zoom),
                    area,
                    lit(world, zoom),
                    &mut levels,
                );
                [levels.blue, levels.red]
            });
            assert!(
                of_tiles[0].iter().any(|&level| level > 0) && of_tree == of_tiles,
                "{zoom}"
            );
        }
    }

    #[test]
    fn a_dying_cell_fades_with_its_age() {
        let world = world(
            "preset = 'conway'\nrule = '/2/5'\nposition = [0, 0]\ncells = 'x = 5, y = 1, rule = /2/5 ABCD!'",
        );
        let mut levels = Levels::default();
        sample(
            &world,
            &ground(&world, Rect::new(0, 0, 5, 1), 0),
            Rect::new(0, 0, 5, 1),
            lit(&world, 0),
            &mut levels,
        );
        assert!(levels.blue.is_sorted_by(|a, b| a > b), "{:?}", levels.blue);
    }
}
