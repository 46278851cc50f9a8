//! Finds the births that came of equally many neighbours of each side, and draws their sides.

use super::{
    Draws, LifeStep,
    adder::SlicedCount,
    neighbours::{along_row, count, neighbours_among},
    single::Nine,
};
use crate::sim::{Neighbourhood, Probability, Rows, TILE, TileKey};

/// One plane of a tile with the rows above and below it, as each cell's west neighbour, itself, and its east neighbour.
struct Shifted([[u64; TILE + 2]; 3]);

impl Shifted {
    /// `beside` is the tile's own row of three, and `word` reads a row of any of the nine.
    #[inline(always)]
    fn of(beside: &[Rows; 3], word: impl Fn(usize, usize) -> u64) -> Self {
        let mut planes = [[0; TILE + 2]; 3];
        let mut put = |row: usize, words: [u64; 3]| {
            let [west, east] = along_row::<_, false>(words);
            planes[0][row] = west;
            planes[1][row] = words[1];
            planes[2][row] = east;
        };
        put(0, [0, 1, 2].map(|place| word(place, TILE - 1)));
        put(TILE + 1, [6, 7, 8].map(|place| word(place, 0)));
        let [west, centre, east] = beside;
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
                let living = [
                    tiles[3].view().living(),
                    tiles[4].view().living(),
                    tiles[5].view().living(),
                ];
                let red = [
                    living[0].and(&tiles[3].red),
                    living[1].and(&tiles[4].red),
                    living[2].and(&tiles[5].red),
                ];
                let living_in = |place: usize, row: usize| {
                    tiles[place].alive[row] & !tiles[place].view().dying_in(row)
                };
                let living = Shifted::of(&living, living_in);
                let red = Shifted::of(&red, |place, row| {
                    living_in(place, row) & tiles[place].red[row]
                });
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
