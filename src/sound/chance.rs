//! Choices that seem free, and are the same in every performance of a run.

use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance(pub u64);

impl Chance {
    /// Another, which has nothing to do with this one or with that of any other number.
    pub fn with(self, number: u64) -> Self {
        Self(xxh3_64_with_seed(&number.to_le_bytes(), self.0))
    }

    pub fn below(&mut self, count: u64) -> u64 {
        *self = self.with(count);
        self.0 % count
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        const STEPS: u64 = 1 << 16;
        self.below(STEPS) as f32 / STEPS as f32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }
}
