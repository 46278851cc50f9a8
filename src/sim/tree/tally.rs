//! Counts the changes between two boards, once for each distinct pair of squares.

use rustc_hash::FxHashMap;

use super::{Id, Root, TILE_LEVEL, store::Store};
use crate::sim::Changes;

impl Store {
    pub fn changes(&mut self, old: Root, new: Root) -> Changes {
        let old = self.grown(old, new.level);
        let new = self.grown(new, old.level);
        self.changes_in([old.id, new.id], new.level, &mut FxHashMap::default())
    }

    fn changes_in(
        &self,
        pair @ [old, new]: [Id; 2],
        level: u32,
        known: &mut FxHashMap<[Id; 2], Changes>,
    ) -> Changes {
        if old == new {
            return Changes::default();
        }
        if let Some(&changes) = known.get(&pair) {
            return changes;
        }
        let changes = if level == TILE_LEVEL {
            Changes::of_life_step([(self.tile(old).view(), self.tile(new).view())].into_iter())
        } else {
            let pairs = self.quarters(old).into_iter().zip(self.quarters(new));
            pairs
                .map(|(old, new)| self.changes_in([old, new], level - 1, known))
                .sum()
        };
        known.insert(pair, changes);
        changes
    }
}
