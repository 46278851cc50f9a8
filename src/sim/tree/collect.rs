//! Garbage collection: squares that are still wanted slide down over those that are not.

use super::{
    Id,
    hashlife::{Memory, ShortLeap},
    store::Branch,
};

/// Whether the remembered futures of the squares that are kept are kept too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Futures {
    Kept,
    Forgotten,
}

/// A bit for each leaf or branch.
struct Marks {
    words: Vec<u64>,
    /// For each word, how many marks come before it.
    before: Vec<u32>,
}

impl Marks {
    /// The empty square is always kept.
    fn new(count: usize) -> Self {
        let mut words = vec![0; count.div_ceil(64)];
        words[0] = 1;
        Self {
            words,
            before: Vec::new(),
        }
    }

    fn has(&self, place: usize) -> bool {
        self.words[place / 64] >> (place % 64) & 1 == 1
    }

    /// Tells whether the mark is new.
    fn add(&mut self, place: usize) -> bool {
        let is_new = !self.has(place);
        self.words[place / 64] |= 1 << (place % 64);
        is_new
    }

    fn count_up(&mut self) {
        let mut count = 0;
        for word in &self.words {
            self.before.push(count);
            count += word.count_ones();
        }
    }

    fn new_place(&self, place: usize) -> u32 {
        self.before[place / 64]
            + (self.words[place / 64] & !(u64::MAX << (place % 64))).count_ones()
    }
}

struct Survivors {
    branches: Marks,
    leaves: Marks,
}

impl Survivors {
    /// Where a square has gone, if it was kept.
    fn new_id(&self, id: Id) -> Option<Id> {
        let marks = if id.is_leaf() {
            &self.leaves
        } else {
            &self.branches
        };
        let is_kept = id != Branch::UNKNOWN && marks.has(id.index());
        is_kept.then(|| Id(id.0 & Id::LEAF_FLAG | marks.new_place(id.index())))
    }

    fn moved(&self, id: Id) -> Id {
        self.new_id(id).expect("the parts of a survivor survive")
    }
}

impl Memory {
    fn survivors(&self, root: Id, futures: Futures) -> Survivors {
        let store = &self.store;
        let mut branches = Marks::new(store.branches.len());
        let mut leaves = Marks::new(store.leaves.len() / store.planes);
        let mut waiting = vec![root];
        for &square in &self.pinned {
            waiting.extend([square, store.branches[square.index()].future]);
            let leaps = (0..u64::BITS).map(|exponent| ShortLeap { square, exponent });
            waiting.extend(leaps.filter_map(|leap| self.short_futures.get(&leap)));
        }
        while let Some(id) = waiting.pop() {
            if id == Branch::UNKNOWN {
                continue;
            }
            if id.is_leaf() {
                leaves.add(id.index());
            } else if branches.add(id.index()) {
                let branch = store.branches[id.index()];
                waiting.extend(branch.quarters);
                if futures == Futures::Kept {
                    waiting.push(branch.future);
                }
            }
        }
        branches.count_up();
        leaves.count_up();
        Survivors { branches, leaves }
    }

    /// Keeps `root` and what is pinned, and gives the root's new id. All other ids are then void.
    pub fn collect(&mut self, root: Id, futures: Futures) -> Id {
        let survivors = self.survivors(root, futures);
        let store = &mut self.store;
        let mut places = 0..;
        store.branches.retain_mut(|branch| {
            let is_kept = places
                .next()
                .is_some_and(|place| survivors.branches.has(place));
            if is_kept {
                branch.quarters = branch.quarters.map(|id| survivors.moved(id));
                branch.future = survivors.new_id(branch.future).unwrap_or(Branch::UNKNOWN);
            }
            is_kept
        });
        let planes = store.planes;
        let mut places = 0..;
        store.leaves.retain(|_| {
            places
                .next()
                .is_some_and(|place| survivors.leaves.has(place / planes))
        });
        // What one kind no longer needs must be free for the other.
        store.branches.shrink_to_fit();
        store.leaves.shrink_to_fit();
        store.reindex_branches();
        store.reindex_leaves();
        let kept = std::mem::take(&mut self.short_futures)
            .into_iter()
            .filter_map(|(leap, future)| {
                let square = survivors.new_id(leap.square)?;
                Some((ShortLeap { square, ..leap }, survivors.new_id(future)?))
            });
        self.short_futures = kept.collect();
        for square in &mut self.pinned {
            *square = survivors.moved(*square);
        }
        survivors.moved(root)
    }
}
