//! A row of things that each last from their generation until the next, seen as blocks with gaps between them.

use std::{collections::BTreeMap, ops::Range};

/// What a track holds.
pub trait Part: Clone + PartialEq {
    /// Whether it only ends the one before.
    fn is_blank(&self) -> bool;

    /// The blank that ends it.
    fn ending(&self) -> Self;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block<T> {
    /// With nothing after it, it ends at `u64::MAX`.
    pub generations: Range<u64>,
    pub part: T,
}

pub trait Track<T: Part> {
    fn block_at(&self, generation: u64) -> Option<Block<&T>>;

    fn blocks(&self) -> Vec<Block<&T>>;

    /// It covers whatever was there.
    fn lay(&mut self, generations: Range<u64>, part: T);

    /// Takes out the block at a generation, and leaves a gap.
    fn lift(&mut self, generation: u64) -> Option<T>;
}

impl<T: Part> Track<T> for BTreeMap<u64, T> {
    fn block_at(&self, generation: u64) -> Option<Block<&T>> {
        let (&start, part) = self.range(..=generation).next_back()?;
        let end = self.range(start..).nth(1).map_or(u64::MAX, |(&end, _)| end);
        (!part.is_blank()).then_some(Block {
            generations: start..end,
            part,
        })
    }

    fn blocks(&self) -> Vec<Block<&T>> {
        self.keys()
            .filter_map(|&start| self.block_at(start))
            .collect()
    }

    fn lay(&mut self, generations: Range<u64>, part: T) {
        let Range { start, end } = generations;
        let after = match self.block_at(end) {
            Some(block) => block.part.clone(),
            None => part.ending(),
        };
        self.retain(|generation, _| !generations.contains(generation));
        self.insert(start, part);
        if end < u64::MAX {
            self.insert(end, after);
        }
    }

    fn lift(&mut self, generation: u64) -> Option<T> {
        let Range { start, end } = self.block_at(generation)?.generations;
        let part = self.remove(&start);
        if self.get(&end).is_some_and(T::is_blank) {
            self.remove(&end);
        }
        if let Some(before) = self.block_at(start).map(|block| block.part.ending()) {
            self.insert(start, before);
        }
        part
    }
}
