//! Shades the blocks of a board that is a tree. Equal squares are shaded once, so the time follows the screen and not the board.

use rustc_hash::FxHashMap;

use super::levels::{Levels, Shading};
use crate::sim::{BLOCKS, Census, Point, Rect, Square, Tree};

/// The levels of the blocks of one square, row by row.
struct Swatch {
    blue: [[u8; BLOCKS]; BLOCKS],
    red: [[u8; BLOCKS]; BLOCKS],
}

impl Swatch {
    /// `first` is the block at its top left.
    fn of(square: Square<'_>, first: Point, shading: Shading) -> Box<Self> {
        let mut counts = [[Census::default(); BLOCKS]; BLOCKS];
        square.count_blocks(shading.zoom, &mut |block, census| {
            let sum = &mut counts[(block.y - first.y) as usize][(block.x - first.x) as usize];
            sum.blue += census.blue;
            sum.red += census.red;
        });
        let mut swatch = Box::new(Self {
            blue: Default::default(),
            red: Default::default(),
        });
        for (y, row) in counts.iter().enumerate() {
            for (x, &census) in row
                .iter()
                .enumerate()
                .filter(|(_, census)| census.population() > 0)
            {
                [swatch.blue[y][x], swatch.red[y][x]] = shading.of_block(census);
            }
        }
        swatch
    }
}

/// `area` is `cells`, counted in blocks.
pub fn sample(tree: &Tree, cells: Rect, area: Rect, shading: Shading, levels: &mut Levels) {
    let zoom = shading.zoom;
    let mut swatches = FxHashMap::default();
    tree.visit(cells, zoom + BLOCKS.ilog2(), |square| {
        let first = Point::new(square.corner.x >> zoom, square.corner.y >> zoom);
        let side = 1 << square.level.saturating_sub(zoom);
        let swatch = swatches
            .entry(square.id)
            .or_insert_with(|| Swatch::of(square, first, shading));
        for y in 0..side {
            levels.put(
                area,
                first + Point::new(0, y as i64),
                &swatch.blue[y][..side],
                &swatch.red[y][..side],
            );
        }
    });
}
