//! Finds the births that came of equally many neighbours of each side, and draws their sides.

use super::{
    Draws, LifeStep,
    adder::SlicedCount,
    neighbours::{along_row, count, neighbours_among},
    single::Nine,
};
use crate::sim::{Neighbourhood, Probability, Rows, TILE, Tile, TileKey};

/// One plane of a tile with the rows above and below it, as each cell's west neighbour, itself, and its east neighbour.
struct Shifted([[u64; TILE + 2]; 3]);

impl Shifted {
    #[inline(always)]
    fn of(tiles: &Nine<'_>, plane: impl Fn(&Tile) -> &Rows) -> Self {
        let mut planes = [[0; TILE + 2]; 3];
        let mut put = |row: usize, words: [u64; 3]| {
            let [west, east] = along_row::<_, false>(words);
            planes[0][row] = west;
            planes[1][row] = words[1];
            planes[2][row] = east;
        };
        put(0, [0, 1, 2].map(|place| plane(tiles[place])[TILE - 1]));
        put(TILE + 1, [6, 7, 8].map(|place| plane(tiles[place])[0]));
        let [west, centre, east] = [plane(tiles[3]), plane(tiles[4]), plane(tiles[5])];
        for row in 0..TILE {
            put(row + 1, [west[row], centre[row], east[row]]);
        }
        Self(planes)
    }

    /// `corners` is all ones for those that count, of the falling diagonal and of the rising one.
    #[inline(always)]
    fn count(&self, row: usize, [falling, rising]: [u64; 2]) -> SlicedCount<u64> {
        let [west, centre, east] = &self.0;
        count::<_, true>(neighbours_among([
            west[row] & falling,
            centre[row],
            east[row] & rising,
            west[row + 1],
            0,
            east[row + 1],
            west[row + 2] & rising,
            centre[row + 2],
            east[row + 2] & falling,
        ]))
    }
}

impl LifeStep {
    /// The cells `among` that were born of an even split, as the middle one of `tiles` became `next`.
    /// Those must hold only their living cells.
    pub fn even_births(&self, tiles: &Nine<'_>, next: &Rows, among: &Rows) -> Option<Rows> {
        let corners = match self.rule.neighbourhood {
            Neighbourhood::Moore => [u64::MAX; 2],
            Neighbourhood::Hexagonal => [u64::MAX, 0],
            Neighbourhood::VonNeumann => [0; 2],
        };
        self.vectors.run(
            #[inline(always)]
            || {
                let mut born = next.without(&tiles[4].alive).and(among);
                if born.is_clear() {
                    return None;
                }
                let living = Shifted::of(tiles, |tile| &tile.alive);
                let red = Shifted::of(tiles, |tile| &tile.red);
                for row in 0..TILE {
                    let SlicedCount(all) = living.count(row, corners);
                    let SlicedCount(red) = red.count(row, corners);
                    // The split is even where the whole count is the red one, doubled.
                    born[row] &=
                        !(all[0] | all[1] ^ red[0] | all[2] ^ red[1] | all[3] ^ red[2] | red[3]);
                }
                (!born.is_clear()).then_some(born)
            },
        )
    }
}

/// The life step has made them all blue.
pub fn draw_sides(draws: Draws, key: TileKey, born: &Rows, red: &mut Rows) {
    *red = red.or(born);
    draws.toggle(key, Probability::HALF, born, TILE, red);
}
