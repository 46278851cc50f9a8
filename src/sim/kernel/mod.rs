//! The work on one tile, on vectors. A vector holds consecutive rows, so narrow worlds fill it too.

mod adder;
mod around;
mod circuit;
mod diagram;
mod draw;
mod even;
mod features;
mod life;
mod neighbours;
mod one_pass;
mod range;
mod single;
mod sparse;

pub use around::{Around, ITSELF, SparseTile};
pub use draw::{Draws, Phase};
pub use even::draw_sides;
use fearless_simd::{Level, Simd, SimdBase, dispatch};
pub use life::{LifeStep, Sides};
pub use neighbours::{STACK, Scratch, Stack, StackSource};
pub use range::{Counter, Heard, Hearing, LANES, Leanings};
pub use single::{Difference, Nine};
pub use sparse::{Batch, Update};

use super::tile::Span;

/// A set of vector instructions that this machine has.
#[derive(Clone, Copy, Debug)]
pub struct Vectors(Level);

impl Vectors {
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Every set that this machine has, and none at all.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        let best = Level::new();
        let mut levels = vec![Level::fallback()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend(
            [
                best.as_sse2().map(Level::Sse2),
                best.as_sse4_2().map(Level::Sse4_2),
                best.as_avx2().map(Level::Avx2),
                best.as_avx512().map(Level::Avx512),
            ]
            .into_iter()
            .flatten(),
        );
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        levels.push(best);
        levels.into_iter().map(Self).collect()
    }

    /// Runs plain code compiled for these instructions. Only what is inlined into `work` gains.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        dispatch!(self.0, _ => work())
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64], at: usize) -> S::u64s {
    S::u64s::from_slice(simd, &words[at..at + S::u64s::LEN])
}

#[inline(always)]
fn store<S: Simd>(vector: S::u64s, words: &mut [u64], at: usize) {
    vector.store_slice(&mut words[at..at + S::u64s::LEN]);
}

/// The first row of each vector that covers some rows, as far as they lie in the tile that starts at row `top`.
#[inline(always)]
fn vector_starts<S: Simd>(rows: Span, top: usize) -> impl Iterator<Item = usize> {
    let Span { start, end } = rows.in_tile(top);
    (start / S::u64s::LEN..end.div_ceil(S::u64s::LEN)).map(|index| index * S::u64s::LEN)
}
