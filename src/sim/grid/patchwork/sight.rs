//! A tile as its neighbours see it, which is without its dying cells. That is worked out once in each generation.

use crate::sim::{Tile, Vectors, kernel::Nine};

#[derive(Clone, Default)]
pub struct Sight {
    /// There is none for a tile in which no cell can be dying.
    living: Option<Box<Tile>>,
    /// It is known only where there is `living`.
    is_lifeless: bool,
}

impl Sight {
    pub fn look_at(&mut self, tile: &Tile) {
        if tile.ages.is_empty() {
            *self = Self::default();
            return;
        }
        let living = self.living.get_or_insert_with(|| Box::new(Tile::EMPTY));
        Vectors::best().run(
            #[inline(always)]
            || {
                if !(self.is_lifeless && tile.alive.is_clear()) {
                    **living = tile.view().without_dying();
                    self.is_lifeless = living.alive.is_clear();
                }
            },
        );
    }
}

/// All that the life step of one tile reads.
pub struct Surroundings<'a> {
    pub present: &'a Tile,
    pub living: Nine<'a>,
    /// Whether all nine are known to have no living cell.
    pub is_lifeless: bool,
}

impl<'a> Surroundings<'a> {
    /// The tiles lie in rows of `across`, and this one has neighbours on all sides.
    pub fn of(index: usize, across: usize, tiles: &'a [Tile], sights: &'a [Sight]) -> Self {
        let indices: [usize; 9] =
            std::array::from_fn(|place| index + place / 3 * across + place % 3 - across - 1);
        Self {
            present: &tiles[index],
            living: indices.map(|index| sights[index].living.as_deref().unwrap_or(&tiles[index])),
            is_lifeless: indices.iter().all(|&index| sights[index].is_lifeless),
        }
    }
}
