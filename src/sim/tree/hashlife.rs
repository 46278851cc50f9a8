//! Gosper's algorithm: the future of a square is made from those of smaller ones, and is remembered.
//!
//! At the bottom a tile is stepped by the same kernel as everywhere else, so it runs every rule, and both sides.

use rustc_hash::FxHashMap;

use super::{
    Id, LEAF, Quarters, Root, TILE_LEVEL,
    store::{Branch, Sixteen, Store},
};
use crate::sim::{Point, Tile, Vectors, kernel::LifeStep};

/// So many futures are worked out between two looks at the memory and the caller.
const WORK_BETWEEN_CHECKS: u64 = 512;
const MIDDLE_OF_TILE: Point = Point::new(LEAF as i64 / 2, LEAF as i64 / 2);

/// A square, and the exponent of a number of generations that is less than it could leap.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShortLeap {
    pub square: Id,
    pub exponent: u32,
}

/// The squares, and all that is known of their futures.
pub struct Memory {
    pub store: Store,
    pub short_futures: FxHashMap<ShortLeap, Id>,
    /// The squares whose futures a leap was gathering when it stopped. While they are kept, it loses no work.
    pub pinned: Vec<Id>,
}

impl Memory {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            short_futures: FxHashMap::default(),
            pinned: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        // A map that grows holds its old entries and twice as many new ones.
        self.store.bytes() + 3 * self.short_futures.len() * size_of::<(ShortLeap, Id)>()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Interrupted,
    MemoryFull,
}

/// One try at a leap.
pub struct Attempt<'a> {
    memory: &'a mut Memory,
    life: &'a LifeStep,
    most_bytes: usize,
    go_on: &'a mut dyn FnMut() -> bool,
    /// The leap is of 2^this generations.
    exponent: u32,
    /// How many futures it has worked out.
    pub work: u64,
    tiles: Box<[Tile; 2]>,
    vectors: Vectors,
}

impl<'a> Attempt<'a> {
    pub fn new(
        memory: &'a mut Memory,
        life: &'a LifeStep,
        exponent: u32,
        most_bytes: usize,
        go_on: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        memory.pinned.clear();
        let tiles = Box::new([memory.store.blank_tile(), memory.store.blank_tile()]);
        Self {
            memory,
            life,
            most_bytes,
            go_on,
            exponent,
            work: 0,
            tiles,
            vectors: Vectors::best(),
        }
    }

    pub fn leap(&mut self, root: Root) -> Result<Root, Stop> {
        // A future is half as wide as its square, and must hold all that can be reached at a cell a generation.
        let level = root.level.max(self.exponent + 1) + 2;
        let padded = self.memory.store.grown(root, level);
        let id = self
            .future(padded.id, level)
            .inspect_err(|_| self.memory.pinned.push(padded.id))?;
        Ok(self.memory.store.shrunk(Root {
            id,
            level: level - 1,
        }))
    }

    /// The middle half of a square, after the leap or as much of it as the square decides.
    fn future(&mut self, square: Id, level: u32) -> Result<Id, Stop> {
        if level <= self.exponent + 2 || square == Id::EMPTY {
            return self.full_future(square, level);
        }
        let leap = ShortLeap {
            square,
            exponent: self.exponent,
        };
        if let Some(&future) = self.memory.short_futures.get(&leap) {
            return Ok(future);
        }
        let future = self.work_out_short_future(square, level)?;
        self.memory.short_futures.insert(leap, future);
        Ok(future)
    }

    #[inline(always)]
    fn full_future(&mut self, square: Id, level: u32) -> Result<Id, Stop> {
        match self.memory.store.branches[square.0 as usize].future {
            Branch::UNKNOWN => self.work_out_full_future(square, level),
            future => Ok(future),
        }
    }

    #[inline(always)]
    fn count_work(&mut self) -> Result<(), Stop> {
        self.work += 1;
        if !self.work.is_multiple_of(WORK_BETWEEN_CHECKS) {
            Ok(())
        } else if self.memory.bytes() > self.most_bytes {
            Err(Stop::MemoryFull)
        } else if (self.go_on)() {
            Ok(())
        } else {
            Err(Stop::Interrupted)
        }
    }

    /// The nine overlapping squares of half its side go half of the way, and four made of their futures go the rest.
    fn work_out_full_future(&mut self, square: Id, level: u32) -> Result<Id, Stop> {
        self.count_work()?;
        let store = &mut self.memory.store;
        let quarters = store.quarters(square);
        let future = if level == TILE_LEVEL {
            self.step_leaves(quarters, LEAF / 2)
        } else {
            let parts = Sixteen::of(store, quarters);
            let nine = [
                quarters[0],
                store.join(parts.four_at(1, 0)),
                quarters[1],
                store.join(parts.four_at(0, 1)),
                store.join(parts.four_at(1, 1)),
                store.join(parts.four_at(2, 1)),
                quarters[2],
                store.join(parts.four_at(1, 2)),
                quarters[3],
            ];
            let mut half_way = [Id::EMPTY; 9];
            for (future, part) in half_way.iter_mut().zip(nine) {
                *future = self
                    .full_future(part, level - 1)
                    .inspect_err(|_| self.memory.pinned.extend(nine))?;
            }
            let four = self.join_overlapping(half_way);
            let mut futures = [Id::EMPTY; 4];
            for (future, part) in futures.iter_mut().zip(four) {
                *future = self
                    .full_future(part, level - 1)
                    .inspect_err(|_| self.memory.pinned.extend(nine.iter().chain(&four)))?;
            }
            self.memory.store.join(futures)
        };
        self.memory.store.branches[square.0 as usize].future = future;
        Ok(future)
    }

    /// The same, but no time passes in the first half.
    fn work_out_short_future(&mut self, square: Id, level: u32) -> Result<Id, Stop> {
        self.count_work()?;
        let quarters = self.memory.store.quarters(square);
        if level == TILE_LEVEL {
            return Ok(self.step_leaves(quarters, 1 << self.exponent));
        }
        let parts = Sixteen::of(&self.memory.store, quarters);
        let middles = std::array::from_fn(|index| {
            let four = parts.four_at(index % 3, index / 3);
            if level == TILE_LEVEL + 1 {
                self.step_leaves(four, 0)
            } else {
                let inner = self.memory.store.innermost(four);
                self.memory.store.join(inner)
            }
        });
        let four = self.join_overlapping(middles);
        let mut futures = [Id::EMPTY; 4];
        for (future, part) in futures.iter_mut().zip(four) {
            *future = self
                .future(part, level - 1)
                .inspect_err(|_| self.memory.pinned.extend(four))?;
        }
        Ok(self.memory.store.join(futures))
    }

    /// The four squares that three by three make.
    #[inline(always)]
    fn join_overlapping(&mut self, [a, b, c, d, e, f, g, h, i]: [Id; 9]) -> Quarters {
        let store = &mut self.memory.store;
        [
            store.join([a, b, d, e]),
            store.join([b, c, e, f]),
            store.join([d, e, g, h]),
            store.join([e, f, h, i]),
        ]
    }

    /// The leaf in the middle of four, some generations later.
    fn step_leaves(&mut self, leaves: Quarters, generations: usize) -> Id {
        if leaves == [Id::EMPTY; 4] {
            return Id::EMPTY;
        }
        let [tile, spare] = &mut *self.tiles;
        let store = &mut self.memory.store;
        self.vectors.run(
            #[inline(always)]
            || {
                store.fill_tile(leaves, tile);
                self.life.step_alone(tile, generations, spare);
                store.leaf_from(tile.view(), MIDDLE_OF_TILE)
            },
        )
    }
}
