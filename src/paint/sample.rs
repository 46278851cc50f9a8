//! How blue and how red each block of cells in view is.

use crate::sim::{Cells, Point, Rect, TILE, TileKey, TileRef, World};

/// A brightness from 0 to 255 for each side, for each block of a rectangle of blocks, row by row.
#[derive(Clone, Default)]
pub struct Levels {
    pub blue: Vec<u8>,
    pub red: Vec<u8>,
}

impl Levels {
    pub fn clear(&mut self, blocks: usize) {
        for side in [&mut self.blue, &mut self.red] {
            side.clear();
            side.resize(blocks, 0);
        }
    }

    /// Copies in a row of blocks that starts at `start`, as far as it lies in `area`.
    #[inline(always)]
    pub fn put(&mut self, area: Rect, start: Point, blue: &[u8], red: &[u8]) {
        let Some(part) = area.intersection(Rect::new(start.x, start.y, blue.len() as i64, 1)) else { return };
        let (to, from, length) = (index(area, part.top_left()), (part.x - start.x) as usize, part.width as usize);
        self.blue[to..][..length].copy_from_slice(&blue[from..][..length]);
        self.red[to..][..length].copy_from_slice(&red[from..][..length]);
    }
}

pub fn index(area: Rect, block: Point) -> usize {
    ((block.y - area.y) * area.width + block.x - area.x) as usize
}

/// The brightness that each live cell adds to its block, times 2^16. Even a lone glider in a vast block shows.
fn weight(alive: u64, cells: f64) -> u64 {
    let brightness = 0.3 + 0.7 * (alive as f64 / cells * 2.0).min(1.0).powf(0.8);
    (brightness * 255.5 * 65536.0 / alive.max(1) as f64) as u64
}

/// Fills `levels` for `area`, which is counted in blocks of 2^`zoom` cells.
pub fn sample(world: &World, area: Rect, zoom: u32, levels: &mut Levels) {
    levels.clear(area.area() as usize);
    let cells = Rect::new(area.x << zoom, area.y << zoom, area.width << zoom, area.height << zoom);
    match zoom {
        0 => world.visit(cells, |key, tile| single_cells(key, tile, area, levels)),
        1 => within_tiles::<1>(world, cells, area, levels),
        2 => within_tiles::<2>(world, cells, area, levels),
        3 => within_tiles::<3>(world, cells, area, levels),
        4 => within_tiles::<4>(world, cells, area, levels),
        5 => within_tiles::<5>(world, cells, area, levels),
        _ => whole_tiles(world, cells, area, zoom, levels),
    }
}

fn single_cells(key: TileKey, tile: TileRef<'_>, area: Rect, levels: &mut Levels) {
    // Each bit of a byte becomes a byte of all ones or all zeros.
    let spread = |byte: u8| {
        let picked = (u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        ((((picked + 0x7f7f_7f7f_7f7f_7f7f) >> 7) & 0x0101_0101_0101_0101) * 0xff).to_le_bytes()
    };
    for row in (0..TILE).filter(|&row| tile.alive[row] != 0) {
        let [blue, red] = [tile.alive[row] & !tile.red[row], tile.red[row]].map(|word| word.to_le_bytes().map(spread));
        levels.put(area, key.rect().top_left() + Point::new(0, row as i64), blue.as_flattened(), red.as_flattened());
    }
}

/// The low half of every field of 2^(`level` + 1) bits.
const fn low_halves(level: u32) -> u64 {
    u64::MAX / ((1 << (1 << level)) + 1)
}

/// Counts a band of rows in blocks, many to a word: the even blocks, and the odd ones, in fields of twice their width.
#[inline(always)]
fn count_blocks<const ZOOM: u32>(rows: &[u64]) -> [u64; 2] {
    rows.iter().fold([0; 2], |[even, odd], &row| {
        let counts = (0..ZOOM)
            .fold(row, |counts, level| (counts & low_halves(level)) + (counts >> (1 << level) & low_halves(level)));
        [even + (counts & low_halves(ZOOM)), odd + (counts >> (1 << ZOOM) & low_halves(ZOOM))]
    })
}

fn within_tiles<const ZOOM: u32>(world: &World, cells: Rect, area: Rect, levels: &mut Levels) {
    let (side, across) = (1usize << ZOOM, TILE >> ZOOM);
    let weights: Vec<u32> = (0..=side * side).map(|alive| weight(alive as u64, (side * side) as f64) as u32).collect();
    world.visit(cells, |key, tile| {
        for (band, (alive, red)) in (0..).zip(tile.alive.chunks_exact(side).zip(tile.red.chunks_exact(side))) {
            let alive = count_blocks::<ZOOM>(alive);
            if alive == [0; 2] {
                continue;
            }
            let red = count_blocks::<ZOOM>(red);
            let (mut blues, mut reds) = ([0; TILE / 2], [0; TILE / 2]);
            for block in 0..across {
                let field = |counts: [u64; 2]| {
                    (counts[block % 2] >> (block / 2 * 2 * side) & u64::MAX >> (64 - 2 * side)) as u32
                };
                let weight = weights[field(alive) as usize];
                blues[block] = (((field(alive) - field(red)) * weight) >> 16) as u8;
                reds[block] = ((field(red) * weight) >> 16) as u8;
            }
            let start = Point::new(key.rect().x >> ZOOM, (key.rect().y >> ZOOM) + band);
            levels.put(area, start, &blues[..across], &reds[..across]);
        }
    });
}

fn whole_tiles(world: &World, cells: Rect, area: Rect, zoom: u32, levels: &mut Levels) {
    let mut counts = rustc_hash::FxHashMap::<Point, [u64; 2]>::default();
    world.visit(cells, |key, tile| {
        let [alive, red] = counts.entry(Point::new(key.rect().x >> zoom, key.rect().y >> zoom)).or_default();
        *alive += tile.alive.count();
        *red += tile.red.count();
    });
    for (block, [alive, red]) in counts.into_iter().filter(|(_, [alive, _])| *alive > 0) {
        let brightness = weight(1, 4f64.powi(zoom as i32) / alive as f64) >> 16;
        let [blue, red] = [alive - red, red].map(|count| (count * brightness / alive) as u8);
        levels.put(area, block, &[blue], &[red]);
    }
}
