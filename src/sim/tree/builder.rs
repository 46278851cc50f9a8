//! Makes a tree from the bottom up.

use rustc_hash::FxHashMap;

use super::{Id, Quarters, Root, Tree, store::Store};
use crate::sim::{Cells, Error, TileKey, TileRef};

pub struct TreeBuilder(Store);

impl TreeBuilder {
    /// For tiles that use so many of their planes.
    pub fn new(planes: usize) -> Self {
        Self(Store::new(planes))
    }

    pub fn tile(&mut self, tile: TileRef<'_>) -> Result<Id, Error> {
        self.0.check_room()?;
        Ok(self.0.add_tile(tile))
    }

    /// The four must be of one level.
    pub fn join(&mut self, quarters: Quarters) -> Result<Id, Error> {
        self.0.check_room()?;
        Ok(self.0.join(quarters))
    }

    /// The root is larger than a tile. Its middle becomes the origin.
    pub fn finish(mut self, id: Id, level: u32) -> Result<Tree, Error> {
        let root = self.0.shrunk(Root { id, level });
        self.0.checked(root)
    }
}

impl Tree {
    /// The same cells, where they are.
    pub fn of_cells(cells: &impl Cells) -> Self {
        if let Some(tree) = cells.tree() {
            return tree.clone();
        }
        let has_red = cells.census().red > 0;
        let planes = match cells.age_planes() {
            0 if !has_red => 1,
            ages => 2 + ages,
        };
        let mut store = Store::new(planes);
        let mut squares: Vec<(TileKey, Id)> = cells
            .tiles()
            .map(|(key, tile)| (key, store.add_tile(tile)))
            .collect();
        let mut root = Root::EMPTY;
        let is_at_origin = |(key, _): &(TileKey, Id)| {
            [key.row, key.column]
                .iter()
                .all(|place| (-1..1).contains(place))
        };
        while !squares.iter().all(is_at_origin) {
            let mut parents = FxHashMap::<TileKey, Quarters>::default();
            for (TileKey { row, column }, id) in squares {
                let parent = TileKey {
                    row: row >> 1,
                    column: column >> 1,
                };
                parents.entry(parent).or_default()[(2 * (row & 1) + (column & 1)) as usize] = id;
            }
            squares = parents
                .into_iter()
                .map(|(key, quarters)| (key, store.join(quarters)))
                .collect();
            root.level += 1;
        }
        let mut quarters = Quarters::default();
        for (key, id) in squares {
            quarters[(2 * key.row + key.column + 3) as usize] = id;
        }
        root.id = store.join(quarters);
        let root = store.shrunk(root);
        store.freeze(root)
    }
}
