//! A board that is held as a tree, and stepped by HashLife.

use std::sync::OnceLock;

use super::{
    Root, Tree,
    collect::Futures,
    hashlife::{Attempt, Memory, Stop},
    reshape::Part,
    store::Store,
};
use crate::sim::{
    Changes, Error, Rect, Rows, Tally, TileKey, kernel::LifeStep, limits, tile::TileMut,
};

/// Garbage is first collected at this size. A run that needs no more stays small.
const FIRST_BUDGET: usize = 24 << 20;
/// Each collection forgets some futures that will be needed again, so the budget grows by half each time, up to this.
/// From there it grows, up to the board limit, only when a collection frees too little.
const USUAL_BUDGET: usize = 192 << 20;

struct Workshop {
    memory: Memory,
    root: Root,
}

/// At least one of `tree` and `workshop` holds the board.
pub struct Leaper {
    tree: OnceLock<Tree>,
    workshop: Option<Box<Workshop>>,
    planes: usize,
    budget: usize,
    /// The futures that it has worked out, and the squares that it has copied.
    work: u64,
}

impl Clone for Leaper {
    /// A copy shares the board, and remembers no futures.
    fn clone(&self) -> Self {
        Self {
            tree: self.tree().clone().into(),
            workshop: None,
            ..*self
        }
    }
}

impl Leaper {
    pub fn new(tree: Tree, life: &LifeStep) -> Self {
        Self {
            tree: tree.into(),
            workshop: None,
            planes: life.planes(),
            budget: FIRST_BUDGET,
            work: 0,
        }
    }

    #[cfg(test)]
    pub fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.workshop
            .as_ref()
            .map_or(0, |workshop| workshop.memory.bytes())
    }

    pub fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| {
            let workshop = self
                .workshop
                .as_ref()
                .expect("one of the two holds the board");
            workshop.memory.store.freeze(workshop.root)
        })
    }

    /// The work done since this was last asked.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Forgets all futures, which were those of another life step.
    pub fn adopt(&mut self, life: &LifeStep) {
        *self = Self::new(self.tree().clone(), life);
    }

    fn workshop(&mut self) -> &mut Workshop {
        self.workshop.get_or_insert_with(|| {
            let mut store = Store::new(self.planes);
            let root = store.thaw(self.tree.get().expect("one of the two holds the board"));
            Box::new(Workshop {
                memory: Memory::new(store),
                root,
            })
        })
    }

    fn change<R>(&mut self, change: impl FnOnce(&mut Store, &mut Root) -> R) -> R {
        let Workshop { memory, root } = self.workshop();
        let result = change(&mut memory.store, root);
        *root = memory.store.shrunk(*root);
        self.tree.take();
        result
    }

    /// Whether so many tiles can be edited.
    pub fn check_room(&self, tiles: usize) -> Result<(), Error> {
        let bytes = self
            .workshop
            .as_ref()
            .map_or(0, |workshop| workshop.memory.bytes());
        let needed = tiles.saturating_mul((self.planes + 1) * size_of::<Rows>());
        if needed > limits::BOARD_BYTES - bytes.min(self.budget / 2) {
            Err(Error::BoardLimit)
        } else {
            Ok(())
        }
    }

    pub fn edit<R>(&mut self, key: TileKey, edit: impl FnOnce(TileMut<'_>) -> R) -> R {
        self.change(|store, root| store.edit_tile(root, key, edit))
    }

    /// `edit` is given each distinct tile once, with the cells of it that lie in the area. It must leave an empty one so.
    pub fn edit_area(&mut self, area: Rect, edit: &dyn Fn(TileMut<'_>, &Rows)) {
        self.change(|store, root| *root = store.edited(*root, Part::Inside(area), edit));
    }

    pub fn overlay(&mut self, added: &Tree) -> Result<(), Error> {
        if self.tree.get().is_some_and(|tree| tree.tile_count() == 0) {
            self.tree = added.clone().into();
            self.workshop = None;
            return Ok(());
        }
        let before = self.tree().census().population();
        if before + added.census().population() > limits::POPULATION {
            return Err(Error::PopulationLimit);
        }
        self.change(|store, root| {
            let added = store.thaw(added);
            *root = store.overlaid(*root, added)?;
            Ok(())
        })
    }

    fn collect_garbage(&mut self) -> Result<(), Error> {
        let mut budget = (self.budget / 2 * 3).min(USUAL_BUDGET).max(self.budget);
        let Workshop { memory, root } = self.workshop();
        let is_crowded = |memory: &Memory, budget: usize| memory.bytes() > budget / 4 * 3;
        root.id = memory.collect(root.id, Futures::Kept);
        while is_crowded(memory, budget) && budget < limits::BOARD_BYTES {
            budget = (2 * budget).min(limits::BOARD_BYTES);
        }
        if is_crowded(memory, budget) {
            root.id = memory.collect(root.id, Futures::Forgotten);
        }
        let result = if is_crowded(memory, budget) {
            // The leap is given up, so its work can go too.
            memory.pinned.clear();
            Err(Error::BoardLimit)
        } else {
            Ok(())
        };
        self.budget = budget;
        result
    }

    /// Runs 2^`exponent` life steps, unless `go_on` says no first. The work so far is then kept for the next try.
    /// With `Tally::Skip`, the changes are all 0.
    pub fn leap(
        &mut self,
        life: &LifeStep,
        exponent: u32,
        tally: Tally,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Changes>, Error> {
        let next = loop {
            // Many short leaps can fill the memory without one of them looking at it.
            if self.workshop().memory.bytes() > self.budget {
                self.collect_garbage()?;
            }
            let budget = self.budget;
            let Workshop { memory, root } = self.workshop();
            let mut attempt = Attempt::new(memory, life, exponent, budget, go_on);
            let result = attempt.leap(*root);
            self.work += attempt.work;
            match result {
                Ok(next) => break next,
                Err(Stop::Interrupted) => return Ok(None),
                Err(Stop::MemoryFull) => {}
            }
        };
        let Workshop { memory, root } = self.workshop();
        let tree = memory.store.checked(next)?;
        let changes = match tally {
            Tally::Count => memory.store.changes(*root, next),
            Tally::Skip => Changes::default(),
        };
        *root = next;
        self.work += tree.square_count() as u64 / 4;
        self.tree = tree.into();
        Ok(Some(changes))
    }
}
